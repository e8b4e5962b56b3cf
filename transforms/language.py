"""The language of a page: the one that it declares, unless its text clearly says otherwise."""

import re
from collections import Counter
from functools import cache
from weakref import WeakKeyDictionary

from pagesight.transforms import vocabulary
from pagesight.transforms.layout.page import Layout

UNDETERMINED = "und"
# The longest text boxes are the running text; this many hold some 500 words.
SAMPLE_BOXES = 50
# Function words that it takes to name a language, and to overrule a declared one.
MIN_WORDS_TO_GUESS, MIN_WORDS_TO_OVERRULE = 2, 8
# Neighbouring languages share function words, so the declared one stands unless another has this many times more.
OVERRULING_RATIO = 2.0
# Brand names and menus put Latin letters on every page, so another script counts from this share of the letters.
MIN_SCRIPT_SHARE = 0.3

_TAG = re.compile(r"([a-z]{2,3})(?:[-_]([a-z]{4})(?![a-z]))?(?:[-_]([a-z]{2}|\d{3}))?(?![a-z])", re.IGNORECASE)
_LETTERS = re.compile(r"[^\W\d_]")
_KANA = re.compile("[\u3040-\u30ff]")
_SCRIPTS = {
    "zh": re.compile("[\u3040-\u30ff\u3400-\u9fff]"),
    "ko": re.compile("[\uac00-\ud7af]"),
    "th": re.compile("[\u0e00-\u0e7f]"),
    "el": re.compile("[\u0370-\u03ff]"),
    "he": re.compile("[\u05d0-\u05ea]"),
    "bn": re.compile("[\u0980-\u09ff]"),
    "ta": re.compile("[\u0b80-\u0bff]"),
    "ka": re.compile("[\u10a0-\u10ff]"),
    "hy": re.compile("[\u0530-\u058f]"),
}
_known: WeakKeyDictionary[Layout, str] = WeakKeyDictionary()


def page_language(layout: Layout) -> str:
    """A BCP 47 tag, or `und` where neither the markup nor the text tells."""
    if layout not in _known:
        longest = layout.characters.argsort(kind="stable")[-SAMPLE_BOXES:].tolist()
        sample = " ".join(layout.boxes.text[box] for box in longest if layout.characters[box])
        _known[layout] = _check(declared_language(layout), sample)
    return _known[layout]


def declared_language(layout: Layout) -> str:
    """From `lang` or OpenGraph, in the usual letter case: `en_us` gives `en-US`."""
    for stated in (layout.page.language, *layout.page.markup.meta.get("og:locale", ())):
        if match := _TAG.match(stated.strip()):
            language, script, region = match.groups("")
            return "-".join(filter(None, (language.lower(), script.title(), region.upper())))
    return UNDETERMINED


@cache
def function_words() -> dict[str, frozenset[str]]:
    return {language: frozenset(words) for language, words in vocabulary.topic("language")["function_words"].items()}


def _check(declared: str, sample: str) -> str:
    primary = declared.partition("-")[0]
    if by_script := _language_of_script(sample):
        return declared if primary == by_script else by_script
    counts = Counter(sample.lower().split())
    hits = {language: sum(map(counts.__getitem__, words)) for language, words in function_words().items()}
    best = max(hits, key=hits.__getitem__)
    if declared == UNDETERMINED:
        return best if hits[best] >= MIN_WORDS_TO_GUESS else declared
    if primary in hits and hits[best] >= max(MIN_WORDS_TO_OVERRULE, OVERRULING_RATIO * hits[primary]):
        return best
    return declared


def _language_of_script(sample: str) -> str | None:
    if not sample or sum(character > "\u036f" for character in sample[::7]) * 7 < len(sample) * MIN_SCRIPT_SHARE / 2:
        return None
    letters = len(_LETTERS.findall(sample))
    for language, script in _SCRIPTS.items():
        if len(script.findall(sample)) > MIN_SCRIPT_SHARE * letters:
            return "ja" if language == "zh" and _KANA.search(sample) else language
    return None
