from urllib.parse import urljoin

from hypothesis import given, settings
from hypothesis import strategies as st

from pagesight.spiders.capture.references import absolute

BASES = ["https://shop.example/a/b?c#d", "http://shop.example:8000", "file:///saved/page.html", "about:srcdoc"]
PIECES = ["/", "/", "a", "b.html", ".", "..", "?", "#", ";", "=", "%20", " ", "\n", "\xa0", "é", ":"]


@settings(max_examples=500)
@given(st.sampled_from(BASES), st.sampled_from(["", "/", "https://other.example"]), st.lists(st.sampled_from(PIECES)))
def test_the_short_cut_resolves_as_the_standard_library_does(base, start, pieces):
    reference = start + "".join(pieces)
    assert absolute(base, reference) == urljoin(base, reference.strip())


def test_what_is_no_url_resolves_to_nothing():
    assert absolute(BASES[0], "http://[broken/") == ""
