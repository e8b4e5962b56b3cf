import orjson
import pytest

from pagesight.spiders.capture.markup import read_markup

URL = "https://shop.example/a/"


def block(text):
    return f'<script type="application/ld+json">{text}</script>'


@pytest.mark.parametrize(
    "broken", ['{"name": ', "", "17", "[" * 100_000, '{"a":' * 500 + "1" + "}" * 500], ids=range(5)
)
def test_a_broken_block_costs_only_itself(broken):
    assert read_markup(block(broken) + block('{"price": 24.50}'), URL).markup.json_ld == [{"price": "24.50"}]


@pytest.mark.parametrize("text", ['<!-- {"name": "a\nb"} -->', '//<![CDATA[\n{"name": "a\\nb",};\n//]]>'])
def test_a_sloppy_block_is_read_and_can_be_stored(text):
    assert orjson.dumps(read_markup(block(text), URL).markup.json_ld) == b'[{"name":"a\\nb"}]'


def test_microdata_meta_tags_and_links():
    head = read_markup(
        """<html lang="de"><meta property="OG:title" content="Kessel"><link rel="canonical" href="../b">
        <div itemscope itemtype="https://schema.org/Product"><span itemprop="name">Kessel</span></div>""",
        URL,
    )
    assert (head.language, head.markup.meta) == ("de", {"og:title": ["Kessel"]})
    assert head.markup.links == {"canonical": ["https://shop.example/b"]}
    assert [(item["@type"], item["name"]) for item in head.markup.microdata] == [("Product", "Kessel")]


def test_half_of_a_surrogate_pair_is_replaced_and_a_whole_one_kept():
    markup = read_markup(block(r'{"name": "a\ud83d \ud83d\ude00 \\ud83d"}'), URL).markup
    assert markup.json_ld == [{"name": "a\ufffd 😀 \\ud83d"}]
