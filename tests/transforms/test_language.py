import pytest

from pagesight.transforms.language import page_language
from pagesight.transforms.layout.page import Layout
from tests.support.articles import document, paragraphs

GERMAN = "<p>Die Brücke ist seit Dienstag wieder frei, und das ist auch für die Fähre nicht ohne Folgen.</p>"


@pytest.mark.parametrize(
    ("declared", "body", "language"),
    [
        ("en_us", paragraphs(), "en-US"),
        ("", paragraphs(), "en"),
        ("{{lang}}", GERMAN, "de"),
        ("en-US", GERMAN, "de"),
        ("de-AT", GERMAN, "de-AT"),
        ("fr", "<p>The Beatles</p>", "fr"),
        ("zu", paragraphs(), "zu"),
        ("zh-hant-tw", "<p>港口大橋今天重新開放。</p>", "zh-Hant-TW"),
        ("en", "<p>港の橋が再開された。</p>", "ja"),
        ("", "<p>24.99</p>", "und"),
    ],
)
def test_the_declared_language_stands_unless_the_text_clearly_says_otherwise(render, declared, body, language):
    assert page_language(Layout(render(document(body, language=declared)))) == language
