"""Turns words and element names into numbers: a bucket for the learned lexicon, and bits for the vocabulary's cues."""

import re
from functools import cache, lru_cache
from zlib import crc32

from pagesight.transforms import vocabulary
from pagesight.transforms.language import function_words
from pagesight.transforms.spelling import split_name

BUCKET_BITS = 18
BUCKET_MASK = (1 << BUCKET_BITS) - 1
# The words of a few hundred pages; most of a page's words are then looked up, not worked out.
_CACHED_TOKENS = 2**16
_SHORTEST_STEM = 3

_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(r"\w+|©")
_WORD_OR_PAIR = re.compile(rf"[{_UNSPACED}]{{1,2}}|[^\W{_UNSPACED}]+|©")
_HAS_UNSPACED = re.compile(f"[{_UNSPACED}]")


class Cues:
    """The meanings of one vocabulary topic, each as a bit."""

    def __init__(self, topic: str) -> None:
        self.names = tuple(vocabulary.topic(topic))
        self._words: dict[str, int] = {}
        self._stems: dict[str, int] = {}
        for name in self.names:
            for phrase in vocabulary.phrases(topic, name):
                table, word = self._stems if phrase.endswith("*") else self._words, phrase.removesuffix("*")
                table[word] = table.get(word, 0) | self.bit(name)
        self._stem_lengths: dict[str, set[int]] = {}
        for stem in self._stems:
            self._stem_lengths.setdefault(stem[:_SHORTEST_STEM], set()).add(len(stem))

    def bit(self, name: str) -> int:
        return 1 << self.names.index(name)

    def of(self, word: str) -> int:
        bits = self._words.get(word, 0)
        for length in self._stem_lengths.get(word[:_SHORTEST_STEM], ()):
            bits |= self._stems.get(word[:length], 0)
        return bits


@cache
def word_cues() -> Cues:
    return Cues("article_words")


@cache
def name_cues() -> Cues:
    return Cues("article_elements")


def split_words(text: str) -> list[str]:
    """In lower case. Scripts without spaces are cut into pairs of characters."""
    pattern = _WORD if text.isascii() or not _HAS_UNSPACED.search(text) else _WORD_OR_PAIR
    return pattern.findall(text.lower())


def bucket(token: str) -> int:
    return crc32(token.encode(errors="replace")) & BUCKET_MASK


@lru_cache(_CACHED_TOKENS)
def word_code(word: str) -> int:
    """From the lowest bits up: its bucket, whether it is a function word, whether it is a number, and its cues."""
    is_number = word[0].isdigit()
    flags = int(word in _function_words()) | is_number << 1 | word_cues().of(word) << 2
    return bucket("0" * len(word) if is_number else word) | flags << BUCKET_BITS


@lru_cache(_CACHED_TOKENS)
def name_code(name: str) -> tuple[int, tuple[int, ...]]:
    """The cues and the buckets of one tag name, class or id."""
    parts = split_name(name) or [name]
    # Content systems list an article's tags and author among its classes; they say nothing of its layout.
    if len(parts) > 1 and parts[0] in ("tag", "category", "has", "no", "with"):
        return 0, ()
    bits = 0
    for part in parts:
        bits |= name_cues().of(part)
    return bits, tuple(bucket(f".{token}") for token in {*parts, "-".join(parts)})


@cache
def _function_words() -> frozenset[str]:
    return frozenset().union(*function_words().values())
