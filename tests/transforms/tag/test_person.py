import pytest

from pagesight.transforms.extract.view import View
from pagesight.transforms.tag.person import ANNOUNCED, FAMILIAR, SHAPE_ONLY, find_persons
from tests.support.articles import document


@pytest.mark.parametrize(
    ("text", "persons"),
    [
        ("By Zadok Writer and Bo Editor", [("Zadok Writer", ANNOUNCED), ("Bo Editor", ANNOUNCED)]),
        ("Von Ursula von der Berg, Berlin", [("Ursula von der Berg", ANNOUNCED)]),
        ("Dr. Xu Li Staff Writer", [("Xu Li", ANNOUNCED)]),
        ("J. K. Okafor", [("J. K. Okafor", FAMILIAR)]),
        ("A talk with Jean-Luc O'Neill.", [("Jean-Luc O'Neill", FAMILIAR)]),
        ("Анна Петрова", [("Анна Петрова", FAMILIAR)]),
        ("Steel Kettle", [("Steel Kettle", SHAPE_ONLY)]),
        ("Privacy Policy", []),
        ("It rained in Lisbon. Shops closed", []),
        ("", []),
    ],
)
def test_names_and_their_support(text, persons):
    assert [(span.value, span.support) for span in find_persons(text)] == persons


def test_a_page_is_tagged_only_where_more_than_the_shape_speaks_for_a_name(render):
    (tag,) = View(render(document("<h1>Steel Kettle</h1><p>By <b>Ann</b> Writer</p>"))).tags("person")
    assert (tag.text, tag.line) == ("Ann Writer", 1)
