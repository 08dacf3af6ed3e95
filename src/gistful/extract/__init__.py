"""Extractive methods: each scores sentences, and `select` chooses among them."""
