"""The page, the HTTP service and reader studies. Needs the `serve` extra."""
