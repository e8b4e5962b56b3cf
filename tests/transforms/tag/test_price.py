from decimal import Decimal

import pytest
from babel.numbers import format_currency
from hypothesis import given
from hypothesis import strategies as st

from pagesight.schemas.boxes import Box, Boxes, Kind
from pagesight.schemas.page import Page
from pagesight.training.product.made_up_shop import MARKETS
from pagesight.transforms.extract.view import View
from pagesight.transforms.tag.amounts import parse_number
from pagesight.transforms.tag.currency import minor_digits
from pagesight.transforms.tag.price import NOT_A_PRICE_SUPPORT
from tests.support.browser import FETCHED_AT


def tags(text, language="en", url="", classes=""):
    """Of a page with this one line."""
    rows = [Box(tag="p", classes=classes), Box(Kind.TEXT, 0, "p", text, width=300, height=16)]
    return View(Page(url, FETCHED_AT, Boxes.from_rows(rows), language=language)).tags("price")


def prices(text, language="en", url=""):
    return [(tag.value, tag.unit) for tag in tags(text, language, url)]


@given(st.sampled_from(MARKETS), st.integers(1, 10**8))
def test_what_a_locale_writes_is_read_back(market, units):
    locale, currency, domain, _ = market
    amount = Decimal(units).scaleb(-minor_digits(currency))
    text = format_currency(amount, currency, locale=locale)
    assert prices(text, locale.replace("_", "-"), f"https://example.{domain}/") == [(str(amount), currency)]


@given(st.text(alphabet="0123456789٣²⁹ .,'-:$€%xkr万円/|\u2396\u00a0", max_size=30))
def test_spans_of_any_text_are_ordered_numbers(text):
    spans = tags(f"{text}.", classes="price")
    assert all(0 <= span.start < span.end <= len(text) + 1 and Decimal(span.value) >= 0 for span in spans)
    assert spans == sorted(spans)


@pytest.mark.parametrize(
    ("text", "decimal", "number"),
    [
        ("1.250", None, "1250"),
        ("1.250", ".", "1.250"),
        ("0,125", None, "0.125"),
        ("1.234.567", ".", "1234567"),
        ("1 250,125", None, "1250.125"),
        ("1,29,900.00", None, "129900.00"),
        ("1'299.50", None, "1299.50"),
        ("249:-", None, "249"),
        ("24⁹⁹", None, "24.99"),
        ("１２３", None, "123"),
    ],
)
def test_numbers_keep_their_digits(text, decimal, number):
    assert str(parse_number(text, decimal)) == number


@pytest.mark.parametrize(
    ("text", "language", "found"),
    [
        ("30,00 €24,00 €", "de", [("30.00", "EUR"), ("24.00", "EUR")]),
        ("2 $24.99", "en", [("24.99", "USD")]),
        ("$24.99 CAD $30.00 CAD", "en", [("24.99", "CAD"), ("30.00", "CAD")]),
        ("10 - 20 €", "de", [("10", "EUR"), ("20", "EUR")]),
        ("Phone case 15 - 20 €", "de", [("20", "EUR")]),
        ("$1,299", "es", [("1299", "USD")]),
        ("$25.990", "en-US", [("25990", "USD")]),
        ("$3.144", "en", [("3.144", "USD")]),
        ("45p each, 1080p", "en-GB", [("0.45", "GBP")]),
        ("5¢", "en-CA", [("0.05", "CAD")]),
        ("R 20", "en-ZA", [("20", "ZAR")]),
        ("6 ft cable, R 20, ALL 3, 15% off, 4.5 stars", "en", []),
    ],
)
def test_each_sign_goes_to_its_own_number(text, language, found):
    assert prices(text, language) == found


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("$42.5K", ["42500"]),
        ("€1.2 million", ["1200000"]),
        ("1,5 Mio. €", ["1500000"]),
        ("₹ 2.40 Lakh", ["240000"]),
        ("₹2.4 - ₹2.8 lakh", ["240000", "280000"]),
        ("$500 - $2 million", ["500", "2000000"]),
        ("Rp1,2 jt", ["1200000"]),
        ("8,5 млн ₽", ["8500000"]),
        ("¥1.28万", ["12800"]),
        ("128.5万円", ["1285000"]),
        ("1億2000万円", ["120000000"]),
        ("1만 2,900원", ["12900"]),
        ("¥1,980 万能包丁", ["1980"]),
        ("$4.99 CR2032", ["4.99"]),
        ("$9 K-cups", ["9"]),
        ("TV 4K € 499", ["499"]),
    ],
)
def test_a_word_of_scale_multiplies_its_own_number(text, found):
    assert [tag.value for tag in tags(text)] == found


def test_a_size_in_an_element_of_its_own_is_no_million(render):
    assert [tag.value for tag in View(render("<p><span>$12</span><span>M</span></p>")).tags("price")] == ["12"]


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("$40 save $10", ["40"]),
        ("Save 20% now $40", ["40"]),
        ("$13.90+", ["13.90"]),
        ("Free gift with $50+", []),
        ("$18.50 or 4 payments of $5", ["18.50"]),
        ("Save 20% $40", ["40"]),
        ("Save 20% ($10)", []),
        ("Price after discount: $40", ["40"]),
        ("Price of delivery: $4", []),
        ("$10 off $50", ["50"]),
        ("58,99 € Ersparnis 14,75 €", ["58.99"]),
        ("R$ 1.299,90 ou 10x de R$ 129,99 sem juros", ["1299.90"]),
        ("4,99 € (1 kg = 9,98 €)", ["4.99"]),
        ("$20 + $5 shipping", ["20"]),
        ("Kostenloser Versand ab 50 €", []),
    ],
)
def test_other_amounts_have_little_support(text, kept):
    assert [tag.value for tag in tags(text) if tag.support > NOT_A_PRICE_SUPPORT] == kept


def test_boxes_part_numbers_that_touch(render):
    page = render("<p><s>30.00</s><b>24.00 €</b></p><p><a>Phone 15</a> <b>799 €</b></p><p><i>1</i> <i>299 €</i></p>")
    assert [tag.value for tag in View(page).tags("price")] == ["30.00", "24.00", "799", "1299"]


def test_a_pages_other_prices_prove_its_decimal_separator(render):
    for other, value in (("€0.95", "1.250"), ("€0,95", "1250")):
        assert View(render(f"<p>€1.250</p><p>{other}</p>")).tags("price")[0].value == value
