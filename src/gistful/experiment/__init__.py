"""Comparing summarizers: evaluation, paired tests, the report, the store and reader studies."""
