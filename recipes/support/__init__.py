"""Rebuilds the two weight files of gistful.verify."""
