"""Measures how much a text reads as words of a language, by wordfreq's lists."""

import re
from collections.abc import Iterable
from functools import cache

KNOWN_WORDS_WEIGHT, CAPITAL_WEIGHT = 0.8, 0.2

# Chinese and Japanese are read a character at a time, which needs no dictionary for cutting words.
_WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]|[^\W\d_\u3040-\u30ff\u3400-\u9fff]+(?:['’][^\W\d_]+)?")
_CLOSE_LANGUAGES = {"no": "nb", "nn": "nb", "hr": "sh", "sr": "sh", "bs": "sh", "tl": "fil"}


def words_in(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def known_words(words: list[str], languages: Iterable[str]) -> int:
    lists = [_word_list(language) for language in languages]
    return sum(any(word.replace("’", "'") in each for each in lists) for word in words)


def sentence_support(text: str, words: int, known: int) -> float:
    """Scripts without capitals are not marked down for having none."""
    capital = text[0].isalpha() and not text[0].islower()
    return KNOWN_WORDS_WEIGHT * (known / max(words, 1)) + CAPITAL_WEIGHT * capital


def list_language(language: str) -> str | None:
    """The name of the word list for a BCP 47 tag, if there is one."""
    primary = re.split("[-_]", language.lower())[0]
    primary = _CLOSE_LANGUAGES.get(primary, primary)
    return primary if primary in list_languages() else None


@cache
def list_languages() -> list[str]:
    from wordfreq import available_languages

    return sorted(available_languages("small"))


@cache
def _word_list(language: str) -> frozenset[str]:
    """Words seen at least once in a million. The full lists add typing errors, and take ten times as long to load."""
    from wordfreq import get_frequency_list

    return frozenset(word for band in get_frequency_list(language, "small") for word in band)
