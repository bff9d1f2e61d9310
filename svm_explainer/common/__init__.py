"""What scene/ and data/ both need. Neither imports the other, since each is slow to load."""

MAX_POINTS = 5000  # on the pages
LONGEST_QUOTE = 40


def quote(value: object) -> str:
    """Return a user's value, shortened and in quotation marks, for use in a message."""
    text = str(value)
    return f"“{text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + '…'}”"


def counted(count: int, noun: str) -> str:
    """Return "1 row" or "2,000 rows". For a live number there is `live.count`."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"
