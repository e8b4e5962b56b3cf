"""Reads whether a short text says that a product is in stock, sold out, on pre-order and so on."""

from functools import lru_cache

from pagesight.transforms import vocabulary

_STATES = ("Discontinued", "BackOrder", "PreOrder", "OutOfStock", "InStock")


@lru_cache(maxsize=4096)
def read_availability(text: str) -> str | None:
    """A schema.org ItemAvailability name. None also for "Tell me when it is in stock" and "Not available in stores"."""
    for state in _STATES:
        if match := vocabulary.pattern("stock", state).search(text):
            # What follows a comma or a dash is another statement: "In stock, free delivery".
            clause = next((part for part in _clauses(text) if match[0] in part), text)
            return None if vocabulary.pattern("stock", "elsewhere").search(clause) else state
    return None


def _clauses(text: str) -> list[str]:
    for mark in (". ", ", ", " - ", " – ", " — ", "! ", " · ", " ("):
        text = text.replace(mark, "|")
    return text.split("|")
