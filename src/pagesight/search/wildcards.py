"""Wildcards in a word: `*` stands for any letters, `?` for one."""

import re
from fnmatch import fnmatchcase


def has_wildcard(word: str) -> bool:
    return "*" in word or "?" in word


def literal_prefix(spelt: str) -> str:
    return spelt.replace("?", "*").partition("*")[0]


def wildcard_pattern(spelt: str) -> str:
    """The regular expression for a folded word. A `?` at its end may be a question mark, and so may match nothing."""
    body = spelt.rstrip("?")
    parts = (".*" if part[0] == "*" else "." if part == "?" else re.escape(part) for part in re.findall(r"\*+|.", body))
    return "".join(parts) + ".?" * (len(spelt) - len(body))


def fits(spelt: str, term: str) -> bool:
    """Agrees with `wildcard_pattern`, but takes linear time where Python's own expressions would backtrack."""
    body = spelt.rstrip("?")
    return any(fnmatchcase(term, body + "?" * count) for count in range(len(spelt) - len(body) + 1))
