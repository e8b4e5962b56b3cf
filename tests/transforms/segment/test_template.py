from dataclasses import replace

import pytest

from pagesight.schemas.area import blocks_of
from pagesight.transforms.layout.page import Layout
from pagesight.transforms.segment.page import segment_page
from pagesight.transforms.segment.template import mark_templates
from tests.support.journal import STORY, journal


@pytest.fixture(scope="module")
def pages(render):
    return [render(journal(f"Story {number}", [text])) for number, text in enumerate(STORY)]


def marked(pages):
    segmented = [(page, segment_page(Layout(page))) for page in pages]
    mark_templates(segmented)
    return blocks_of(segmented[0][1])


def test_what_repeats_is_template_and_weighs_less(pages):
    blocks = marked(pages)
    assert [block.text for block in blocks if not block.template] == ["Story 0", STORY[0]]
    assert blocks[-1].importance < marked(pages[:1])[-1].importance


def test_one_page_its_copy_and_other_sites_make_no_template(pages):
    for others in ([], pages[:1], [replace(page, url="https://other.example/") for page in pages[1:]]):
        assert not any(block.template for block in marked([pages[0], *others]))


def test_a_title_that_another_page_quotes_is_no_template(pages, render):
    front = render(journal("Latest", ["<a href=/0>Story 0</a>"]))
    assert [block.template for block in marked([pages[0], front]) if block.label == "title"] == [False]
