"""Remarks on how a file was read. They travel with the table, so that no guess is silent."""

import pandas as pd


def notes(table: pd.DataFrame) -> tuple[str, ...]:
    """Return what the user should know about the reading of this table, as plain sentences."""
    return table.attrs.get("notes", ())


def add_notes(table: pd.DataFrame, *sentences: str) -> None:
    table.attrs["notes"] = (*notes(table), *sentences)
