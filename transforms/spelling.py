"""Compares texts whatever their case, spaces and punctuation."""


def plain(text: str) -> str:
    """Letters and digits only, in one case: two spellings of one value compare equal."""
    return "".join(filter(str.isalnum, text.casefold()))
