import pytest

from pagesight.transforms.extract.view import View
from pagesight.transforms.tag.identifier import find_identifiers, gtin_of


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("SKU: K-17 | EAN: 4006381333931", [("sku", "K-17"), ("gtin", "4006381333931")]),
        ("SKU: AB12 MPN: X-9", [("sku", "AB12"), ("mpn", "X-9")]),
        ("Item no. 002.937.72.", [("sku", "002.937.72")]),
        ("Kód produktu: WIND 570 II", [("sku", "WIND 570 II")]),
        ("商品番号：4548", [("sku", "4548")]),
        ("ISBN 0-306-40615-2", [("gtin", "9780306406157")]),
        ("Ref: VE900", [("code", "VE900")]),
        ("Promo code: SUMMER25", []),
        ("Item 2 of 5", []),
    ],
)
def test_a_label_says_what_kind_of_identifier_follows(text, found):
    assert [(span.unit, span.value) for span in find_identifiers(text)] == found


@pytest.mark.parametrize("gtin", ["96385074", "036000291452", "4006381333931", "10614141000415"])
def test_a_barcode_needs_its_check_digit(gtin):
    assert [digit for digit in "0123456789" if gtin_of(gtin[:-1] + digit)] == [gtin[-1]]


def test_a_label_may_stand_in_another_cell_or_touch_its_value(render):
    page = render("<table><tr><td>SKU<td>K-17</table><p><b>Article no.</b><span>204</span><i>Ships today</i></p>")
    assert [tag.value for tag in View(page).tags("identifier")] == ["K-17", "204"]
