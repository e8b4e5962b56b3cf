import pytest

from tests.support.articles import STYLE, article_page, json_ld, paragraphs

BOTH = ["Ann Writer", "Bo Editor"]


@pytest.mark.parametrize("name", ["CMS Import", "admin", "Web Desk"])
@pytest.mark.parametrize("markup", ['<meta name="author" content="{}">', json_ld(author="{}")], ids=["meta", "json-ld"])
@pytest.mark.parametrize(
    "byline", ["<p>By Ann Writer and Bo Editor</p>", '<div class="byline">By Ann Writer and Bo Editor</div>']
)
def test_the_byline_overrules_the_markup_and_the_disagreement_is_kept(extract, name, markup, byline):
    record = extract(article_page(byline, head=markup.replace("{}", name)))
    evidence = record["evidence"]["authors"]
    assert record["authors"] == BOTH
    assert (evidence["source"], evidence["disagreement"]) == ("visual", name)


@pytest.mark.parametrize("head", ["", STYLE], ids=["plain", "styled"])
@pytest.mark.parametrize(
    ("byline", "authors"),
    [
        ("By Ann Writer", ["Ann Writer"]),
        ("By Ann Writer, Bo Editor and Chidi Okonkwo · 4 March 2025", [*BOTH, "Chidi Okonkwo"]),
        ("4 March 2025 | by Ann Writer &amp; Bo Editor | 5 min read", BOTH),
        ("By Ann Writer, Senior Political Correspondent", ["Ann Writer"]),
        ("By Ann Writer in Lisbon", ["Ann Writer"]),
        ("Photos by Kim Lens. Words by Ann Writer", ["Ann Writer"]),
        ('<span>By</span><a href="/author/ann">Ann Writer</a><a href="/author/bo">Bo Editor</a>', BOTH),
        ("Von Jörg van der Berg und Änne Müller-Lüdenscheidt", ["Jörg van der Berg", "Änne Müller-Lüdenscheidt"]),
        ("Par Jean-Luc O'Neill", ["Jean-Luc O'Neill"]),
        ("Maria Rossi · 4 March 2025", ["Maria Rossi"]),
        (
            'Written by <a href="/staff/a">Ann Writer</a> Fact checked by <a href="/staff/k">Kim Park</a>',
            ["Ann Writer"],
        ),
        ('By <a href="/staff/a">Ann Writer</a> Photos: <a href="/staff/k">Kim Park</a>', ["Ann Writer"]),
        ("김민수 기자 | 2025.03.04", ["김민수"]),
        ("By Reuters", ["Reuters"]),
    ],
)
def test_bylines(extract, byline, authors, head):
    record = extract(article_page(f"<p>{byline}</p>", head=head))
    assert record["authors"] == authors
    assert record["body"].startswith("The harbour bridge")


def test_authors_that_only_the_markup_has(extract):
    people = [{"@type": "Person", "name": name} for name in BOTH]
    record = extract(article_page(head=json_ld(author=people)))
    assert record["authors"] == BOTH
    assert record["evidence"]["authors"]["source"] == "markup"


@pytest.mark.parametrize("name", ["citation_author", "DC.creator"])
def test_catalogue_tags_put_the_surname_first(extract, name):
    head = f'<meta name="{name}" content="Writer, Ann"><meta name="{name}" content="Editor, Bo">'
    assert extract(article_page(head=head))["authors"] == BOTH


def test_people_in_the_story_its_captions_and_its_comments_are_not_authors(extract):
    story = (
        '<figure><img src="/a.jpg"><figcaption>The bridge at dawn. Photo by Kim Lens</figcaption></figure>'
        f"{paragraphs()}<p>It was opened by Maria Rossi, the mayor, who was the first to walk across it.</p>"
    )
    comments = '<div class="comments"><div class="comment-author">Sam Reader</div><p>About time.</p></div>'
    assert extract(article_page("<p>4 March 2025</p>", story, comments))["authors"] is None
