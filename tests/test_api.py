import asyncio
from decimal import Decimal

import pytest

import pagesight
from tests.support.shop import product_page


def test_extract_and_segment_work_inside_a_notebooks_event_loop(tmp_path):
    (page := tmp_path / "kettle.html").write_text(product_page("Steel kettle", "24.00"), encoding="utf-8")

    async def notebook():
        return pagesight.extract(page, tmp_path / "gone.html"), pagesight.segment(page, algorithm="vips")

    (kettle, gone), (segmented,) = asyncio.run(notebook())
    (record,) = kettle.records
    assert (kettle.page_type, record["price"], record["gtin"]) == ("product", Decimal("24.00"), None)
    assert (record.evidence["price"].text, record.evidence["price"].source) == ("€24.00", "visual")
    assert (gone.status, gone.records) == ("not_found", [])
    assert any("Steel kettle" in block.text for block in segmented.blocks)


def test_wrong_arguments_raise():
    for call in (
        pagesight.extract,
        lambda: pagesight.extract("a.html", model="none"),
        lambda: pagesight.segment("a.html", algorithm="x"),
    ):
        with pytest.raises(pagesight.UsageError):
            call()
