"""Works out which of a page's paragraphs make up a labelled body."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence

import numpy as np

from pagesight.schemas.boxes import Floats
from pagesight.transforms.spelling import plain

# A text of this many letters does not turn up in a body by chance. Longer ones are looked for in pieces of this size.
PIECE_LETTERS = 24
MIN_SHARE_FOUND = 0.5
# A short paragraph of the body lies within this many paragraphs of a long one, or of another that is known.
MAX_SHORT_REACH = 4


def body_labels(paragraphs: Sequence[str], body: str) -> Floats:
    """1 for each paragraph of the body, else 0. Text that the page repeats, as in a pull quote, counts once."""
    letters, truth = [plain(paragraph) for paragraph in paragraphs], plain(body)
    spans = _place_long(letters, truth)
    placed = sorted(spans)
    for order, step in ((range(len(letters)), 1), (range(len(letters) - 1, -1, -1), -1)):
        last = None
        for at in order:
            short = at not in spans and 0 < len(letters[at]) < PIECE_LETTERS
            if short and last is not None and abs(at - last) <= MAX_SHORT_REACH:
                following = bisect_left(placed, at)
                if span := _place_short(
                    letters[at], truth, spans, last, placed[max(0, following - 1) : following + 1], step
                ):
                    spans[at] = span
            last = at if at in spans else last
    labels = np.zeros(len(paragraphs), np.float32)
    labels[list(spans)] = 1
    return labels


def snippet_labels(paragraphs: Sequence[str], inside: Iterable[str], outside: Iterable[str]) -> Floats:
    """Where only snippets are labelled: 1 and 0 for the paragraphs that hold them, and NaN for all others."""
    texts = [" ".join(paragraph.split()) for paragraph in paragraphs]
    labels = np.full(len(texts), np.nan, np.float32)
    for label, snippets in ((0, outside), (1, inside)):
        for snippet in (" ".join(snippet.split()) for snippet in snippets):
            holders = [at for at, text in enumerate(texts) if snippet in text]
            if label == 0 or len(holders) == 1:
                labels[holders] = label
    return labels


def _place_long(letters: list[str], truth: str) -> dict[int, tuple[int, int]]:
    """Each long paragraph's span in `truth`. The longest claim first; of two alike, the one in better company."""
    found = {at: pieces for at, text in enumerate(letters) if (pieces := _pieces_found(text, truth))}
    company = np.convolve([len(found.get(at, ())) for at in range(len(letters))] + [0], np.ones(7))[3:]
    claimed, spans = np.zeros(len(truth), np.bool_), {}
    for at in sorted(found, key=lambda at: (-len(letters[at]), -company[at])):
        starts = []
        for piece in found[at]:
            start = truth.find(piece)
            while start >= 0 and claimed[start + PIECE_LETTERS // 2]:
                start = truth.find(piece, start + 1)
            starts += [start] * (start >= 0)
        if len(starts) >= MIN_SHARE_FOUND * (len(letters[at]) // PIECE_LETTERS):
            for start in starts:
                claimed[start : start + PIECE_LETTERS] = True
            middle = starts[len(starts) // 2]
            near = [start for start in starts if abs(start - middle) <= len(letters[at])]
            spans[at] = min(near), max(near) + PIECE_LETTERS
    return spans


def _pieces_found(text: str, truth: str) -> list[str]:
    pieces = [text[at : at + PIECE_LETTERS] for at in range(0, len(text) - PIECE_LETTERS + 1, PIECE_LETTERS)]
    found = [piece for piece in pieces if piece in truth]
    return found if len(found) >= MIN_SHARE_FOUND * len(pieces) else []


def _place_short(
    text: str, truth: str, spans: dict[int, tuple[int, int]], last: int, around: list[int], step: int
) -> tuple[int, int] | None:
    """It must come right after `last` in the body (or before it, going backwards), and ahead of the next long one."""
    beyond = [spans[at] for at in around if (at - last) * step > 0]
    if step > 0:
        low = spans[last][1]
        high = min([low + 2 * PIECE_LETTERS + len(text), *(start for start, _ in beyond if start >= low)])
        start = truth.find(text, low, high)
    else:
        high = spans[last][0]
        low = max([0, high - PIECE_LETTERS - len(text), *(end for _, end in beyond if end <= high)])
        start = truth.rfind(text, low, high)
    return (start, start + len(text)) if start >= 0 else None
