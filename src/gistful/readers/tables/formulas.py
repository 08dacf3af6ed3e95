"""Keeping text from being run by the spreadsheet that opens a CSV file."""

from typing import Any


def inert(cell: Any) -> Any:
    """The cell, with an apostrophe in front if it is text that would be taken for a formula."""
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_formula else cell
