"""Compares texts whatever their case, spaces and punctuation."""

import re

_NAME_PART = re.compile("[A-Z]?[a-z]+|[A-Z]+(?![a-z])")


def plain(text: str) -> str:
    """Letters and digits only, in one case: two spellings of one value compare equal."""
    return "".join(filter(str.isalnum, text.casefold()))


def split_name(name: str) -> list[str]:
    """The words of a class or a file name, in lower case: `storyBody` and `story-body` have the same."""
    return [part.lower() for part in _NAME_PART.findall(name)]
