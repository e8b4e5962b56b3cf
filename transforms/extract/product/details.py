"""Finds a product's brand, description and address."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from urllib.parse import urlsplit

from pagesight.schemas.geometry import enclose
from pagesight.schemas.urls import normalize_url
from pagesight.transforms import vocabulary
from pagesight.transforms.extract.product.found import INFERRED, STATED, Found, from_markup, from_screen
from pagesight.transforms.extract.product.scene import Scene
from pagesight.transforms.layout.lines import Line
from pagesight.transforms.markup import meta_text

MAX_BRAND_CHARS = 40
# Specifications follow the product's block, within this many lines of its name.
MAX_DETAIL_LINES = 200
MIN_DESCRIPTION_CHARS = 40
MAX_DESCRIPTION_CHARS = 5000


def product_url(scene: Scene) -> str:
    """The canonical address, if it is this page's by a shorter way. A variant keeps an address of its own."""
    url = normalize_url(scene.view.page.url)
    for canonical in map(normalize_url, scene.view.page.markup.links.get("canonical", [])[:1]):
        with suppress(ValueError):
            ours, theirs = urlsplit(url), urlsplit(canonical)
            last = theirs.path.rstrip("/").rpartition("/")[2]
            same = last and ours.path.rstrip("/").endswith("/" + last) and ours.query == theirs.query
            if (same and ours.netloc == theirs.netloc and not ours.fragment) or (ours.scheme == "file" and last):
                return canonical
    return url


def find_brand(scene: Scene) -> Found[str] | None:
    markup = scene.view.page.markup
    stated = scene.stated.text(None, "brand", "manufacturer") or meta_text(markup, "product:brand", "og:brand")
    if stated and "://" not in stated and len(stated) <= 2 * MAX_BRAND_CHARS:
        lines = (scene.view.lines[number] for number in scene.block)
        line = next((each for each in lines if each.text.casefold().endswith(stated.casefold())), None)
        return from_screen(stated, line.text, line.rect, STATED, stated) if line else from_markup(stated)
    return next(_labelled_brands(scene), None) or next(_named_brands(scene), None)


def _labelled_brands(scene: Scene) -> Iterator[Found[str]]:
    label, lines = vocabulary.pattern("products", "brand"), scene.view.lines
    for number in _detail_lines(scene):
        line = lines[number]
        if not (match := label.match(line.text)) or scene.is_elsewhere(line.boxes[0]):
            continue
        rest = line.text[match.end() :]
        if not rest.strip(" :：") and number + 1 < len(lines) and not scene.boxes.link[line.boxes[0]]:
            line = lines[number + 1]
            value, rect = line.text, line.rect
        elif rest.lstrip().startswith((":", "：")) or match.end() + 1 in line.starts:
            value = rest.strip(" :：").split(" | ")[0].split(" · ")[0]
            rect = line.span_rect(scene.boxes, match.end(), len(line.text))
        else:
            continue
        if 1 < len(value) <= MAX_BRAND_CHARS and ":" not in value:
            yield from_screen(value, value, rect, STATED)


def _named_brands(scene: Scene) -> Iterator[Found[str]]:
    for line in (scene.view.lines[number] for number in scene.block):
        short = len(line.text) <= MAX_BRAND_CHARS and len(line.text.split()) <= 3 and line.text != scene.name
        if short and "brand" in scene.structure.near(line.boxes[0], 2) and ":" not in line.text:
            value = line.text.removeprefix("by ").removeprefix("By ")
            yield from_screen(value, line.text, line.rect, INFERRED)


def find_description(scene: Scene) -> Found[str] | None:
    """The markup's, unless the screen has one that is fuller: markup often holds only its first words."""
    stated = scene.stated.text(None, "description")
    lines = _description_lines(scene, stated)
    text = _join(scene, lines)[:MAX_DESCRIPTION_CHARS]
    opening = " ".join(stated.rstrip(".… ").split())[:MIN_DESCRIPTION_CHARS]
    if text and (not stated or (opening in " ".join(text.split()) and len(text) >= len(stated))):
        return from_screen(text, text, enclose(line.rect for line in lines), STATED if stated else INFERRED)
    stated = stated or meta_text(scene.view.page.markup, "og:description", "description")
    return from_markup(stated[:MAX_DESCRIPTION_CHARS]) if stated else None


def _description_lines(scene: Scene, stated: str) -> list[Line]:
    """Under a heading that announces it, in an element named for it, or else the first running text."""
    structure, lines, heading = scene.structure, scene.view.lines, vocabulary.pattern("products", "description")
    priced = {tag.line for tag in scene.view.tags("price")}
    best, best_rank = -1, 0
    for number in _detail_lines(scene):
        line, box = lines[number], lines[number].boxes[0]
        if (
            len(line.text) < MIN_DESCRIPTION_CHARS / 2
            or number in priced
            or line.text in scene.name
            or box < scene.anchor
        ):
            continue
        if structure.leads_away[box] or (" " not in line.text and line.text.isascii()):
            continue
        rank = 4 * stated.startswith(line.text[:30]) + 2 * bool(heading.fullmatch(lines[number - 1].text.rstrip(":")))
        rank += 2 * ("description" in structure.near(box, 3))
        rank += scene.boxes.tag[box] == "p" and structure.characters_in(structure.parent[box]) >= MIN_DESCRIPTION_CHARS
        if rank > best_rank and not scene.is_elsewhere(box):
            best, best_rank = number, rank
    return _passage(scene, best) if best >= 0 else []


def _passage(scene: Scene, first: int) -> list[Line]:
    """From one line on: the rest of the element named for the description, or else of its run of paragraphs."""
    structure, boxes, lines = scene.structure, scene.boxes, scene.view.lines
    start = lines[first].boxes[0]
    block = int(boxes.block[start])
    named = (box for box in [*boxes.ancestors(start)][:4] if "description" in structure.near(box + 1, 1))
    scope = next((box for box in named if not structure.contains(box, scene.anchor)), block)
    stop = structure.end[scope]
    while scope == block and stop < structure.end[structure.parent[block]] and boxes.tag[stop] in ("p", "ul"):
        if structure.characters_in(stop) < MIN_DESCRIPTION_CHARS:
            break
        stop = structure.end[stop]
    return lines[first : max(first + 1, structure.line_of(stop))]


def _join(scene: Scene, lines: list[Line]) -> str:
    """A newline between blocks."""
    blocks = [scene.boxes.block[line.boxes[0]] for line in lines]
    gaps = ["", *(" " if above == below else "\n" for above, below in pairwise(blocks))]
    return "".join(gap + line.text for gap, line in zip(gaps, lines, strict=False))


def _detail_lines(scene: Scene) -> range:
    first = scene.block[0] if scene.block else 0
    return range(first, min(first + MAX_DETAIL_LINES, len(scene.view.lines)))
