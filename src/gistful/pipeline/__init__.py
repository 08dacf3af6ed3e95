"""The steps between a call and its summary, which `summarizer.py` strings together."""
