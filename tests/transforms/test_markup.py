from pagesight.schemas.page import Markup
from pagesight.transforms.markup import Items, meta_text, text_of


def test_items_are_found_in_graphs_and_follow_references():
    brand = {"@id": "#brand", "@type": "schema:Brand", "name": "Hearth"}
    kettle = {"@type": ["Thing", "https://schema.org/Product"], "schema:name": "Kettle", "brand": {"@id": "#brand"}}
    items = Items(Markup(json_ld=[{"@graph": [kettle, brand]}], microdata=[{"@type": "product", "name": "Mug"}]))
    assert [items.text(item, "headline", "name") for item in items.of_type("Product")] == ["Kettle", "Mug"]
    assert items.children(kettle, "brand") == [brand]
    assert [key for _, key in items.holders(brand)] == ["@graph"]


def test_an_item_that_refers_to_itself_ends():
    item = {"@id": "#a", "@type": "Product", "name": {"@id": "#a"}}
    assert Items(Markup(json_ld=[item])).text(item, "name") == ""


def test_text_is_plain():
    assert text_of([None, {"@value": " Salt &amp;amp;\n<b>pepper</b>"}]) == "Salt & pepper"
    assert meta_text(Markup(meta={"b": ["", "2 < 3"]}), "a", "b") == "2 < 3"
