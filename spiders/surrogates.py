"""Mends JSON that holds half of a UTF-16 pair. Scripts can leave one in a page, and UTF-8 cannot store it."""

import re

_LONE_SURROGATE = re.compile(r"(\\\\|\\ud[89ab]\w\w\\ud[c-f]\w\w)|\\ud[89a-f]\w\w", re.IGNORECASE)


def without_lone_surrogates(json_text: str) -> str:
    """Each becomes the replacement character, so offsets into a string still hold."""
    return _LONE_SURROGATE.sub(lambda match: match[1] or "\ufffd", json_text)
