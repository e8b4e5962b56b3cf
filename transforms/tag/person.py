"""Finds people's names by their shape, their first word and the words before them."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from pagesight.schemas.tag import Span, Tag
from pagesight.transforms import vocabulary
from pagesight.transforms.layout.page import Layout
from pagesight.transforms.tag.spans import span_to_tag

# Supports: after "By" or "Dr."; with a known given name or an initial; two or three capitalised words and no more.
ANNOUNCED, FAMILIAR, SHAPE_ONLY = 0.9, 0.75, 0.3
MAX_NAME_WORDS = 4
# Names are tagged in bylines, lists and cells. A longer line is running text, which would double the cost.
MAX_LINE_CHARS = 80

_WORD = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*\.?")


def tag_persons(layout: Layout) -> Iterable[Tag]:
    for number, line in enumerate(layout.lines):
        if len(line.text) <= MAX_LINE_CHARS and " " in line.text:
            for span in find_persons(line.text):
                if span.support > SHAPE_ONLY:
                    yield span_to_tag(layout, "person", number, span)


def find_persons(text: str) -> list[Span]:
    """Runs of two to four capitalised words, from left to right. Scripts without capitals are not covered."""
    if sum(map(str.isupper, text)) < 2:
        return []
    spans: list[Span] = []
    for before, run in _capitalised_runs(text):
        names = [_bare(word) for word in run if _bare(word) not in words_of("particle")]
        if not 2 <= len(names) <= MAX_NAME_WORDS or len(names[-1]) < 2:
            continue
        start, end = run[0].start(), run[-1].end() - run[-1][0].endswith(".")
        joined = bool(spans) and text[spans[-1].end : start].strip(" ,").lower() in ("", "&", *words_of("and"))
        if before in words_of("byline") or before in words_of("honorific"):
            support = ANNOUNCED
        elif names[0].partition("-")[0] in words_of("given_name") or any(map(_is_initial, run)):
            support = FAMILIAR
        else:
            support = SHAPE_ONLY
        support = max(support, spans[-1].support) if joined else support
        if support > SHAPE_ONLY or len(names) < MAX_NAME_WORDS:
            spans.append(Span(start, end, text[start:end], support))
    return spans


@cache
def words_of(meaning: str) -> frozenset[str]:
    return frozenset(vocabulary.phrases("persons", meaning))


@cache
def _outside_names() -> frozenset[str]:
    return words_of("not_a_name") | words_of("honorific") | words_of("byline") - words_of("particle")


def _capitalised_runs(text: str) -> Iterator[tuple[str, list[re.Match[str]]]]:
    """Each run, with the word before it in lower case."""
    outside, particles = _outside_names(), words_of("particle")
    before = ""
    run: list[re.Match[str]] = []
    for word in _WORD.finditer(text):
        bare = _bare(word)
        if run and (text[run[-1].end() : word.start()].strip() or _ends_sentence(run[-1])):
            yield before, _trimmed(run)
            before, run = "", []
        opens_byline = not run and bare in words_of("byline")
        named = word[0][0].isupper() and (bare not in outside or _is_initial(word)) and not opens_byline
        if named or (run and bare in particles):
            run.append(word)
            continue
        if run:
            yield before, _trimmed(run)
        before, run = bare, []
    if run:
        yield before, _trimmed(run)


def _trimmed(run: list[re.Match[str]]) -> list[re.Match[str]]:
    """Without a job title or a particle at the end. Two words stay, for Ann Writer may be a name."""
    roles = [at for at, word in enumerate(run) if at >= 2 and _bare(word) in words_of("role")]
    run = run[: min(roles, default=len(run))]
    while len(run) > 1 and run[-1][0].islower():
        run.pop()
    return run


def _bare(word: re.Match[str]) -> str:
    return word[0].rstrip(".").lower()


def _is_initial(word: re.Match[str]) -> bool:
    return len(word[0]) == 2 and word[0][1] == "."


def _ends_sentence(word: re.Match[str]) -> bool:
    return word[0].endswith(".") and len(word[0]) > 3
