import pytest

from tests.support.articles import FOOTER, HEADLINE, MENU, NOTICE, STORY, STYLE, article_page, document, paragraphs

BODY = "\n\n".join(STORY)
BYLINE = "<p>By Ann Writer, 4 March 2025</p>"
TITLE = f"<h1>{HEADLINE}</h1>"
COMMENTS = [
    "I crossed it this morning and honestly I cannot see what took them two whole years, it looks exactly the same.",
    "Great news for all of us on the north bank! Thanks for following this story so closely, keep up the good work.",
]
TEASER = "The council has voted to extend the tram line to the airport, with work due to begin early next year."
THREAD = "".join(f"<div><b>Sam</b><p>{text} {number}</p></div>" for number, text in enumerate(COMMENTS * 4))
TEASERS = "".join(f"<article><h3><a href=/{at}>Story {at}</a></h3><p>{at}. {TEASER}</p></article>" for at in range(6))
with_and_without_styles = pytest.mark.parametrize("head", ["", STYLE], ids=["plain", "styled"])


@with_and_without_styles
@pytest.mark.parametrize(
    "body",
    [
        TITLE + paragraphs(),
        TITLE + BYLINE + paragraphs(),
        f"{MENU}<main>{TITLE}{BYLINE}{paragraphs()}</main>{FOOTER}",
        f"{MENU}<div>{TITLE}<div>{''.join(f'<div>{text}</div>' for text in STORY)}</div></div>{FOOTER}",
        f"{MENU}<table><tr><td>{TITLE}{'<br><br>'.join(STORY)}</td></tr></table>{FOOTER}",
        f"{MENU}<main>{TITLE}<div>{paragraphs(STORY[:2])}</div><div>Advertisement</div><div>{paragraphs(STORY[2:])}</div></main>",
    ],
    ids=["bare", "byline", "landmarks", "divs", "layout table", "split by an advert"],
)
def test_the_story_is_found_however_it_is_built(extract, body, head):
    record = extract(document(body, head))
    assert (record["headline"], record["body"]) == (HEADLINE, BODY)


@pytest.mark.parametrize("count", [1, 2])
def test_a_very_short_story(extract, count):
    assert extract(article_page(BYLINE, paragraphs(STORY[:count])))["body"] == "\n\n".join(STORY[:count])


@pytest.mark.parametrize("tag", ["div", "main", "article"])
def test_a_story_in_a_wide_central_aside_beats_a_longer_notice_in_a_fixed_bar(extract, tag):
    aside = f'<aside style="width: 800px; margin: 0 auto">{TITLE}{paragraphs()}</aside>'
    bar = f'<{tag} style="position: fixed; bottom: 0; background: #eee">{paragraphs([NOTICE, NOTICE[::-1]])}</{tag}>'
    assert extract(document(MENU + aside + bar))["body"] == BODY


def test_a_page_that_is_one_fixed_layer_keeps_its_story(extract):
    layer = f'<div style="position: fixed; inset: 0; overflow: auto">{MENU}<div>{TITLE}{paragraphs()}</div></div>'
    assert extract(document(layer))["body"] == BODY


@with_and_without_styles
@pytest.mark.parametrize(
    "intruder",
    [
        f'<figure><img src="/a.jpg" width="600" height="300"><figcaption>{TEASER}</figcaption></figure>',
        f'<div><img src="/a.jpg" width="600" height="300"><div class="caption">{TEASER}</div></div>',
        '<p><b>Read more:</b> <a href="/tram">Council votes to extend the tram line to the airport</a></p>',
        '<h3>Related stories</h3><ul><li><a href="/a">Tram line to be extended</a>'
        '<li><a href="/b">Ferry fares rise</a></ul>',
        f'<aside><h3><a href="/tram">Tram line to be extended</a></h3><p>{TEASER}</p></aside>',
        "<p>ADVERTISEMENT</p>",
        "<form><p>Sign up to our newsletter and get the best stories in your inbox every morning.</p>"
        "<input><button>Sign up</button></form>",
        f'<p style="display: none">{TEASER}</p>',
        f"<p>{STORY[0]}</p>",
    ],
    ids=["caption", "named caption", "pointer", "related", "teaser", "advert", "newsletter", "hidden", "repeat"],
)
def test_what_interrupts_the_story_is_left_out(extract, intruder, head):
    story = paragraphs(STORY[:2]) + intruder + paragraphs(STORY[2:])
    assert extract(article_page(BYLINE, story, head=head))["body"] == BODY


@with_and_without_styles
@pytest.mark.parametrize(
    "after",
    [
        f"<section><h2>Comments</h2>{paragraphs(COMMENTS)}</section>",
        f'<div id="comments">{THREAD}</div>',
        f"<div><h2>Elsewhere</h2>{TEASERS}</div>",
        f"<aside><h2>About us</h2><p>{NOTICE}</p></aside>",
        f'<div role="dialog"><p>We use cookies. {NOTICE}</p><button>Accept</button></div>',
    ],
    ids=["comments", "long thread", "teasers", "sidebar", "consent"],
)
def test_what_follows_the_story_is_left_out(extract, after, head):
    assert extract(article_page(BYLINE, after=after, head=head))["body"] == BODY


@with_and_without_styles
def test_comments_inside_the_article_element_are_left_out(extract, head):
    story = f"{paragraphs()}<section><h2>2 comments</h2>{paragraphs(COMMENTS)}</section>"
    assert extract(article_page(BYLINE, story, head=head))["body"] == BODY


def test_a_chapter_named_comments_is_kept(extract):
    story = f"{paragraphs(STORY[:2])}<h2>Comments</h2><p>{STORY[2]}</p><h2>Outlook</h2><p>{STORY[3]}</p>"
    assert STORY[2] in extract(article_page(BYLINE, story))["body"]


@with_and_without_styles
def test_subheadings_lists_tables_quotes_and_code_keep_their_order_and_shape(extract, head):
    story = (
        f"{paragraphs(STORY[:2])}<h2>What was done</h2><ul><li>New cables</li><li>A wider cycle lane</li></ul>"
        "<table><tr><th>Year</th><th>Cost</th></tr><tr><td>2023</td><td>18 million</td></tr></table>"
        f"<p>{STORY[2]}</p><blockquote>It has been a long wait, but the bridge is safe now.</blockquote>"
        f"<pre>if open:\n    cross()</pre><p>{STORY[3]}</p>"
    )
    assert extract(article_page(BYLINE, story, head=head))["body"].split("\n\n") == [
        *STORY[:2],
        "What was done",
        "New cables\nA wider cycle lane",
        "Year | Cost\n2023 | 18 million",
        STORY[2],
        "It has been a long wait, but the bridge is safe now.",
        "if open:\n    cross()",
        STORY[3],
    ]


@with_and_without_styles
@pytest.mark.parametrize(
    ("ending", "text"),
    [
        ("<p>No one was hurt.</p>", "No one was hurt."),
        ("<ol><li>Cars from Monday</li><li>Lorries from May</li></ol>", "Cars from Monday\nLorries from May"),
        (
            "<h2>Tolls</h2><table><tr><td>Car</td><td>2.50</td></tr><tr><td>Van</td><td>4.00</td></tr></table>",
            "Tolls\n\nCar | 2.50\nVan | 4.00",
        ),
    ],
    ids=["sentence", "list", "table"],
)
def test_a_story_may_end_in_something_short(extract, ending, text, head):
    assert extract(article_page(BYLINE, paragraphs() + ending, head=head))["body"] == f"{BODY}\n\n{text}"


def test_a_listing_is_kept_without_its_line_numbers(extract):
    listing = "<table><tr><td><pre>1\n2</pre></td><td><pre>$ ls -l\n$ cd /</pre></td></tr></table>"
    record = extract(article_page(BYLINE, paragraphs(STORY[:2]) + listing + paragraphs(STORY[2:])))
    assert record["body"].split("\n\n") == [*STORY[:2], "$ ls -l\n$ cd /", *STORY[2:]]


@pytest.mark.parametrize("style", ["display: none", "opacity: 0", "max-height: 0; overflow: hidden"])
def test_the_folded_part_of_a_story_is_kept(extract, style):
    story = f'{paragraphs(STORY[:1])}<div style="{style}">{paragraphs(STORY[1:])}</div>'
    assert extract(article_page(BYLINE, story))["body"] == BODY


@pytest.mark.parametrize(
    ("first", "head"),
    [
        (f'<span style="float: left; font-size: 60px">T</span>{STORY[0][1:]}', ""),
        (STORY[0], "<style>h1 + p::first-letter { float: left; font-size: 60px }</style>"),
    ],
    ids=["span", "first-letter"],
)
def test_a_drop_cap_stays_in_its_word(extract, first, head):
    assert extract(article_page(story=paragraphs([first, *STORY[1:]]), head=head))["body"] == BODY


def test_a_story_in_a_script_without_spaces(extract):
    story = [
        "港の橋は火曜日の朝、二年ぶりに通行が再開された。ケーブルに亀裂が見つかり、修理が続いていた。",
        "市によると、修理費は当初の計画を三割上回った。連絡船は今月末まで運航を続ける。",
    ]
    record = extract(
        article_page("<p>2025年3月4日 10:30</p>", paragraphs(story), language="", headline="港の橋、二年ぶりに再開")
    )
    assert (record["body"], record["language"]) == ("\n\n".join(story), "ja")
    assert record["date_published"] == "2025-03-04T10:30:00"


def test_the_evidence_encloses_the_story_and_not_the_headline(extract):
    evidence = extract(article_page(BYLINE, head=STYLE))["evidence"]
    headline, body = evidence["headline"]["rect"], evidence["body"]["rect"]
    assert body[1] > headline[1] + headline[3]
    assert (evidence["body"]["source"], body[0]) == ("visual", 280)
    assert 0.5 < evidence["body"]["confidence"] <= 1
