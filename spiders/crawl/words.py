"""Reads the crawl's word lists."""

from functools import cache
from importlib.resources import files

import yaml


@cache
def _meanings() -> dict[str, dict[str, list[str]]]:
    text = files(__package__).joinpath("words.yaml").read_text(encoding="utf-8")
    meanings: dict[str, dict[str, list[str]]] = yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    return meanings


@cache
def words(meaning: str) -> frozenset[str]:
    """In all languages."""
    return frozenset(phrase for phrases in _meanings()[meaning].values() for phrase in phrases)


def means(meaning: str, name: str) -> bool:
    """Whether a path segment or a query key is one of the words, however it joins its parts."""
    return name.lower().replace("_", "-") in words(meaning)


def is_tracker(host: str) -> bool:
    labels = host.split(".")
    return any(".".join(labels[start:]) in words("tracker") for start in range(len(labels) - 1))
