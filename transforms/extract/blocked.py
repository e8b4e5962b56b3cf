"""Tells a page that turns the visitor away, whatever its HTTP status, from a page with content."""

import re

import numpy as np

from pagesight.transforms import vocabulary
from pagesight.transforms.extract.view import View

# A refusal is short. The wordiest, from content delivery networks, explain themselves in about 1,000 characters.
MAX_PROSE_CHARS = 1500
# Under a title that does not say so, only a page with next to nothing else on it is a refusal.
MAX_UNTITLED_CHARS = 700
# A refusal fills its heading. A book called "Access Denied: The Practice and Policy of Internet Filtering" does not.
MIN_HEADING_SHARE = 0.3
_TITLE_PARTS = re.compile(r"\s[-–—|·]\s|[!.…:]+\s*")


def is_blocked(view: View) -> bool:
    # A challenge is often a dialog that mentions cookies, so this reads all that is visible.
    boxes = view.boxes
    lengths = np.fromiter(map(len, boxes.text), np.int32, len(boxes)) * boxes.visible
    prose = [row for row in np.flatnonzero(lengths).tolist() if not boxes.link[row]]
    if lengths[prose].sum() > MAX_PROSE_CHARS:
        return False
    headings = [boxes.text_of(row) for row in boxes.elements("h1", "h2") if boxes.visible[row]]
    if any(map(_is_refusal, [view.page.title, *headings[:2]])):
        return not _has_content(view)
    text = " ".join(" ".join(boxes.text[row] for row in prose).split()).replace("’", "'")
    refuses = len(text) <= MAX_UNTITLED_CHARS and vocabulary.pattern("blocked", "refusal").search(text)
    # A contact form may carry a robot test; a challenge asks for one answer at most.
    fields = sum(boxes.visible[boxes.elements("input", "textarea", "select")].tolist())
    return bool(refuses) and fields <= 2 and not _has_content(view)


def _is_refusal(heading: str) -> bool:
    text = heading.replace("’", "'").lower()
    found = vocabulary.pattern("blocked", "refusal").search(text)
    if found and len(found[0]) >= MIN_HEADING_SHARE * len(text):
        return True
    return _TITLE_PARTS.split(text)[0].replace(",", "").strip() in vocabulary.phrases("blocked", "bare_refusal")


def _has_content(view: View) -> bool:
    """A product or a story may be named like a refusal, but then it has a price or a byline."""
    byline = vocabulary.pattern("page_types", "by").match
    return bool(view.tags("price")) or any(byline(view.lines[tag.line].text) for tag in view.tags("person"))
