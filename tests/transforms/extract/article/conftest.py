import pytest

from pagesight.transforms.extract.article.extractor import ArticleExtractor
from pagesight.transforms.extract.view import View


@pytest.fixture
def extract(render):
    """`extract(html)` gives the page's one article, as JSON."""

    def extract(html, **options):
        (record,) = ArticleExtractor().extract(View(render(html, **options))).records
        return record.to_json()

    return extract
