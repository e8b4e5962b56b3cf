"""Marks the blocks that repeat across the pages of a site."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from urllib.parse import urlsplit

from pagesight.schemas.area import Area, blocks_of
from pagesight.schemas.page import Page
from pagesight.transforms.segment.importance import weigh

# A line or picture belongs to the template when this share of a site's pages show it, and two at least. It is under a
# half, because a site's products and its articles each have furniture of their own.
MIN_PAGE_SHARE = 0.4
# A block is template when this much of it is. The rest may be a basket count, or the current item of a menu.
MIN_BLOCK_SHARE = 0.8
_PICTURE_CHARS = 20


def mark_templates(pages: Iterable[tuple[Page, list[Area]]]) -> None:
    """Sets `template`, and weighs each page's blocks again. A host with only one page has no template."""
    sites = defaultdict(list)
    for page, areas in pages:
        sites[urlsplit(page.url).netloc].append((page, areas))
    for of_site in sites.values():
        shown = [[_shown(page, block) for block in blocks_of(areas)] for page, areas in of_site]
        # Two addresses of one page are no evidence.
        distinct = {frozenset(key for block in blocks for key in block) for blocks in shown}
        least = max(2, MIN_PAGE_SHARE * len(distinct))
        repeated = {key for key, count in Counter(key for keys in distinct for key in keys).items() if count >= least}
        for (page, areas), blocks in zip(of_site, shown, strict=True):
            for block, sizes in zip(blocks_of(areas), blocks, strict=True):
                common = sum(size for key, size in sizes.items() if key in repeated)
                block.template = common >= MIN_BLOCK_SHARE * sum(sizes.values())
            _mark_inner(areas)
            weigh(areas, page.viewport[1])


def _shown(page: Page, block: Area) -> dict[tuple[str, float], int]:
    """A block's lines and pictures, each with its length. A box that is neither goes by its tag.

    The size is part of the key: a product's own name and picture also stand, smaller, in the cards of other pages.
    """
    boxes, shown = page.boxes, {}
    sizes = zip(block.boxes, boxes.font_size[block.boxes].tolist(), boxes.width[block.boxes].tolist(), strict=True)
    for box, font_size, width in sizes:
        if text := boxes.text[box].strip():
            shown[text, font_size] = len(text)
        else:
            shown[boxes.image[box] or boxes.tag[box], round(width)] = _PICTURE_CHARS
    return shown


def _mark_inner(areas: Sequence[Area]) -> None:
    """An inner area is template when all its blocks are."""
    mixed = {0}
    for at in range(len(areas) - 1, 0, -1):
        area = areas[at]
        area.template = area.template if area.boxes else at not in mixed
        if not area.template:
            mixed.add(area.parent)
