"""Rebuilds the check's English parser."""
