"""Numbers with their nouns, for messages and pages."""


def counted(number: int, one: str, many: str | None = None) -> str:
    """Such as `1 move` or `1,200 moves`."""
    return f"{number:,} {one if number == 1 else many or one + 's'}"
