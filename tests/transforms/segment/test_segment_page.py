from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pagesight.schemas.area import LABELS, blocks_of
from pagesight.schemas.boxes import Box, Boxes, Kind, Visibility
from pagesight.schemas.segmenters import SEGMENTERS
from pagesight.transforms.layout.page import Layout
from pagesight.transforms.segment.page import ALGORITHMS, segment_page
from tests.support.journal import PICTURE, STORY, journal, page_of, paragraphs_at

every_algorithm = pytest.mark.parametrize("algorithm", SEGMENTERS)


def valid_blocks(page, algorithm="learned"):
    """Checks all that holds for any area tree."""
    areas, boxes = segment_page(Layout(page), algorithm), page.boxes
    owned = [box for area in areas for box in area.boxes]
    assert len(owned) == len(set(owned))
    assert set(np.flatnonzero(boxes.visible & (boxes.kind != Kind.ELEMENT))) <= set(owned)
    assert boxes.visible[owned].all()
    parents = {area.parent for area in areas}
    for at, area in enumerate(areas[1:], 1):
        assert 0 <= area.parent < at
        assert bool(area.boxes) != (at in parents)
        assert area.label in LABELS
        assert 0 <= area.importance <= 1
        if area.parent:
            outer = areas[area.parent].rect
            assert min(area.x - outer.x, area.y - outer.y, outer.right - area.rect.right) > -0.1
    assert sum(block.importance for block in blocks_of(areas)) in (0, pytest.approx(1))
    return blocks_of(areas)


@st.composite
def box_trees(draw):
    rows, open_elements = [], [0]
    place, size = st.integers(-300, 1500), st.integers(0, 700)
    for row in range(1, draw(st.integers(1, 40))):
        del open_elements[draw(st.integers(1, len(open_elements))) :]
        kind, parent = draw(st.sampled_from([Kind.ELEMENT, Kind.ELEMENT, Kind.TEXT, Kind.IMAGE])), open_elements[-1]
        is_block = kind == Kind.ELEMENT and draw(st.booleans())
        rows.append(
            Box(
                kind,
                parent,
                draw(st.sampled_from(["div", "p", "a", "table", "tr", "td", "h1", "nav", "hr", "input"])),
                draw(st.sampled_from(["word", "שלום ", "€ 4.50", "Sponsored"])) if kind == Kind.TEXT else "",
                *(draw(each) for each in (place, place, size, size)),
                visibility=draw(st.sampled_from([0, 0, 0, 1, 2, 4])),
                block=row if is_block else rows[parent - 1].block if parent else 0,
                display="block" if is_block else "inline",
                font_size=draw(st.sampled_from([0, 16, 30])),
                filled=kind == Kind.ELEMENT and draw(st.booleans()),
                background=draw(st.sampled_from([0xFFFFFF, 0x223344])),
            )
        )
        if kind == Kind.ELEMENT:
            open_elements.append(row)
    return page_of(rows)


def test_every_name_has_an_algorithm():
    assert tuple(ALGORITHMS) == SEGMENTERS


@pytest.mark.filterwarnings("error")
@given(box_trees())
def test_any_box_tree_gives_a_valid_tree_and_the_same_one_twice(page):
    for algorithm in SEGMENTERS:
        assert valid_blocks(page, algorithm) == valid_blocks(replace(page, boxes=Boxes(page.boxes.table)), algorithm)


@every_algorithm
def test_an_empty_page_has_only_its_root(algorithm):
    for page in (page_of([]), replace(page_of([]), boxes=Boxes.from_rows([]))):
        assert [area.parent for area in segment_page(Layout(page), algorithm)] == [-1]


@every_algorithm
def test_one_huge_text_is_one_block(algorithm):
    lines = [Box(Kind.TEXT, 0, "html", "word " * 30, 0, 18 * line, 1200, 18) for line in range(3000)]
    assert len(valid_blocks(page_of(lines, height=54_000), algorithm)) == 1
    assert len(valid_blocks(paragraphs_at(("x" * 2_000_000, 0, 0, 1e7, 18)), algorithm)) == 1


@every_algorithm
@pytest.mark.parametrize("text_at_each_level", [False, True])
def test_nesting_5000_deep(algorithm, text_at_each_level):
    rows, parent = [], 0
    for level in range(5000):
        top = 20 * level * text_at_each_level
        rows.append(Box(Kind.ELEMENT, parent, "div", "", 0, top, 900, 1e5 - top, block=len(rows) + 1, display="block"))
        parent = len(rows)
        if text_at_each_level or level == 4999:
            rows.append(Box(Kind.TEXT, parent, "div", f"level {level}", 0, top, 90, 18, block=parent))
    assert "level 4999" in valid_blocks(page_of(rows), algorithm)[-1].text


@every_algorithm
def test_boxes_on_top_of_each_other_and_off_the_screen(algorithm):
    page = paragraphs_at(
        *[("same place", 10, 10, 200, 20)] * 300, ("far left", -9999, 0, 80, 20), ("far", 1e6, 1e6, 9, 9)
    )
    assert valid_blocks(page, algorithm)


@every_algorithm
def test_columns_are_read_in_the_direction_of_the_script(algorithm, render):
    def columns(direction, first, second):
        cells = "".join(
            f"<div style='width:300px;background:#eee'><p>{text * 40}</p></div>" for text in (first, second)
        )
        page = render(f"<div dir={direction} style='display:flex;justify-content:space-between'>{cells}</div>")
        return [(block.text.split()[0], block.x < 600) for block in valid_blocks(page, algorithm)]

    assert list(dict.fromkeys(columns("ltr", "first ", "second "))) == [("first", True), ("second", False)]
    assert list(dict.fromkeys(columns("rtl", "ראשון ", "שני "))) == [("ראשון", False), ("שני", True)]


@every_algorithm
def test_the_story_is_apart_from_the_menu_the_side_and_the_footer(algorithm, render):
    blocks = valid_blocks(render(journal()), algorithm)
    places = [
        next(at for at, block in enumerate(blocks) if text in block.text)
        for text in ("Sport", "harbour board", "The lido reopens", "© 2025")
    ]
    assert places == sorted(set(places))


def test_the_default_labels_a_plain_page(render):
    table = "<table><tr><th>Boat<th>Leaves<tr><td>Night<td>23:00<tr><td>Morning<td>06:30</table>"
    blocks = valid_blocks(render(journal(story=[*STORY, table, f"<img src={PICTURE} width=700 height=400>"])))

    def label_of(text):
        return next(block.label for block in blocks if text in block.text)

    expected = {
        "Quay Journal": "logo",
        "Sport": "navigation",
        "Night ferry returns": "title",
        "harbour board": "content",
        "06:30": "table",
        "Boots": "advertisement",
        "© 2025": "footer",
    }
    assert {text: label_of(text) for text in expected} == expected
    weights = {block.label: block.importance for block in sorted(blocks, key=lambda block: block.importance)}
    assert weights["advertisement"] == 0 < weights["footer"] < weights["content"]


def test_a_products_card_is_content(render):
    card = f"<div><a href=/p><img src={PICTURE} width=250 height=250><h3>Kettle</h3></a><p>€24.00</p></div>"
    page = render(
        journal(story=[], side=[]).replace("<div class=text>", f"<div style=display:flex;gap:30px>{card * 3}")
    )
    assert {block.label for block in valid_blocks(page) if "€24.00" in block.text} == {"content"}


def test_a_consent_dialog_is_one_last_block(render):
    dialog = (
        "<div style='position:fixed;inset:100px;background:#fff'><p>We use cookies.</p><button>Accept</button></div>"
    )
    *blocks, last = valid_blocks(render(journal() + dialog))
    assert (last.text, last.label) == ("We use cookies.\nAccept", "none")
    assert [block.text for block in blocks] == [block.text for block in valid_blocks(render(journal()))]


def test_hidden_boxes_are_in_no_block():
    hidden = Box(Kind.TEXT, 0, "html", "hidden", 0, 30, 50, 18, Visibility.TRANSPARENT)
    (block,) = valid_blocks(page_of([Box(Kind.TEXT, 0, "html", "shown", 0, 0, 50, 18), hidden]))
    assert block.text == "shown"
