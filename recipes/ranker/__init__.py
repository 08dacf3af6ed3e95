"""Trains the weights of the `extractive` method."""
