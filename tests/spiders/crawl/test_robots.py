import pytest

from pagesight.schemas.errors import PageError
from pagesight.spiders.crawl.robots import Robots, read_directives


def allows(text, path, status=200):
    try:
        Robots.from_answer("robots.txt", status, text.encode()).check("https://shop.example" + path)
    except PageError:
        return False
    return True


@pytest.mark.parametrize(
    ("text", "allowed", "disallowed"),
    [
        ("\ufeffUser-agent: *\r\nDisallow: /a", "/A", "/ab"),
        ("User-agent: *\nDisallow: /a\nAllow: /a/b", "/a/b", "/a/c"),
        ("User-agent: *\nDisallow: /a\nAllow: /a\nDisallow: /b", "/a", "/b"),
        ("User-agent: *\nDisallow: /*.php$", "/x.php?y", "/d/x.php"),
        ("User-agent: *\nDisallow: /caf%C3%A9", "/cafe", "/café"),
        ("User-agent: *\nDisallow: /a\n\nUser-agent: PAGESIGHT/2\nDisallow: /b", "/a", "/b"),
        ("User-agent: pagesight\nDisallow: /a\nUser-agent: x\nUser-agent: pagesight\nDisallow: /b", "/c", "/b"),
        ("User-agent: page\nDisallow: /a\n\nUser-agent: *\nDisallow: /b", "/a", "/b"),
        ("User-agent: *\n" + "# padding\n" * 50_000 + "Disallow: /b", "/a", "/b"),
    ],
    ids=lambda value: value[-24:],
)
def test_rules(text, allowed, disallowed):
    assert allows(text, allowed)
    assert not allows(text, disallowed)


@pytest.mark.parametrize(("status", "allowed"), [(401, True), (403, True), (404, True), (429, False), (500, False)])
def test_a_missing_file_allows_all_and_a_failing_one_nothing(status, allowed):
    assert allows("User-agent: *\nDisallow: /a", "/a", status) == allows("", "/b", status) == allowed


@pytest.mark.parametrize(
    ("headers", "meta", "expected"),
    [
        (["none"], {}, (True, True, False)),
        (["otherbot: noindex, nofollow"], {}, (False, False, False)),
        (["Pagesight: noindex", "max-snippet: 20, noarchive"], {}, (True, False, True)),
        ([], {"robots": ["max-image-preview:none, index"]}, (False, False, False)),
        ([], {"robots": ["NOINDEX NOFOLLOW"], "otherbot": ["noarchive"]}, (True, True, False)),
        ([], {"pagesight": ["no-cache"]}, (False, False, True)),
    ],
)
def test_directives(headers, meta, expected):
    assert read_directives(headers, meta) == expected
