from datetime import UTC, datetime

import pytest

from tests.support.articles import HEADLINE, MENU, article_page, document, json_ld, paragraphs

GERMAN = [
    "Die Hafenbrücke ist seit Dienstag wieder für den Verkehr frei, zwei Jahre nach dem Fund von Rissen in den Seilen.",
    "Die Stadt hat für die Reparatur ein Drittel mehr als geplant ausgegeben, und die Fähre fährt nur noch bis Mai.",
]


def published(value):
    return f'<meta property="article:published_time" content="{value}">'


@pytest.mark.parametrize("script", ['var built = "2026-01-15";', 'var app = {"publishedAt": "2025-01-15T08:00:00Z"};'])
def test_the_byline_beats_a_date_in_a_script(extract, script):
    record = extract(article_page("<p>By Ann Writer, 4 March 2025</p>", head=f"<script>{script}</script>"))
    assert record["date_published"] == "2025-03-04"
    assert record["evidence"]["date_published"]["text"] == "4 March 2025"


@pytest.mark.parametrize("year", [2023, 2025])
@pytest.mark.parametrize(("shown", "value"), [("3 hours ago", "05-31T22:00:00+00:00"), ("2 days ago", "05-30")])
def test_a_relative_date_counts_from_the_fetch(extract, year, shown, value):
    record = extract(article_page(f"<p>{shown}</p>"), fetched_at=datetime(year, 6, 1, 1, tzinfo=UTC))
    assert record["date_published"] == f"{year}-{value}"


@pytest.mark.parametrize("language", ["de", "en-US", ""])
@pytest.mark.parametrize("head", [published("2025-04-09"), ""], ids=["markup", "no markup"])
def test_a_german_page_means_9_april_on_screen_and_in_markup(extract, language, head):
    record = extract(article_page("<p>09.04.2025</p>", paragraphs(GERMAN), head=head, language=language))
    evidence = record["evidence"]["date_published"]
    assert (record["date_published"], evidence["text"]) == ("2025-04-09", "09.04.2025")
    assert "disagreement" not in evidence


@pytest.mark.parametrize("shown", ["3 hours ago", "04/03/2021", "March 4"])
def test_a_date_that_leaves_room_for_doubt_yields_to_the_markup(extract, shown):
    record = extract(article_page(f"<p>By Ann Writer, {shown}</p>", head=published("2021-03-04")))
    assert record["date_published"] == "2021-03-04"
    assert "disagreement" not in record["evidence"]["date_published"]


def test_the_markup_adds_the_time_and_the_zone(extract):
    record = extract(article_page("<p>4 March 2025</p>", head=json_ld(datePublished="2025-03-04T23:30:00-05:00")))
    assert record["date_published"] == "2025-03-04T23:30:00-05:00"
    assert record["evidence"]["date_published"]["source"] == "visual"


@pytest.mark.parametrize(
    ("shown", "value"), [("March 4, 2025", "2025-03-04"), ("March 4, 2025 at 9:10 pm", "2025-03-04T21:10:00-05:00")]
)
def test_utc_in_the_markup_gives_way_to_the_pages_own_zone(extract, shown, value):
    record = extract(article_page(f"<p>{shown}</p>", head=published("2025-03-05T02:10:00Z")))
    assert record["date_published"] == value
    assert "disagreement" not in record["evidence"]["date_published"]


@pytest.mark.parametrize("head", [published("2024-01-15"), json_ld(datePublished="2025-05-20T08:00:00Z")])
@pytest.mark.parametrize("byline", ["Published 4 March 2025", "By Ann Writer | 4 March 2025"])
def test_a_clear_byline_overrules_the_markup_and_the_disagreement_is_kept(extract, byline, head):
    record = extract(article_page(f"<p>{byline}</p>", head=head))
    assert record["date_published"] == "2025-03-04"
    assert record["evidence"]["date_published"]["disagreement"][:10] in head


@pytest.mark.parametrize(
    "byline",
    [
        "<p>Published 4 March 2025. Updated 6 March 2025</p>",
        "<p>Updated 6 March 2025</p><p>First published 4 March 2025</p>",
        "<p>4 March 2025 (last updated: 6 March 2025)</p>",
        '<p><time itemprop="datePublished" datetime="2025-03-04">Tue</time> '
        '<time itemprop="dateModified" datetime="2025-03-06">Thu</time></p>',
    ],
)
def test_publication_and_update_are_told_apart(extract, byline):
    record = extract(article_page(byline))
    assert (record["date_published"], record["date_modified"]) == ("2025-03-04", "2025-03-06")


def test_a_page_that_shows_only_its_last_change_keeps_the_stated_publication(extract):
    head = json_ld(datePublished="2024-01-15", dateModified="2025-03-04")
    record = extract(article_page("<p>4 March 2025</p>", head=head))
    assert (record["date_published"], record["date_modified"]) == ("2024-01-15", "2025-03-04")


def test_the_mastheads_date_is_not_the_articles(extract):
    body = f"<header><p>Sunday, 1 June 2025</p>{MENU}</header>"
    body += f"<article><h1>{HEADLINE}</h1><p>4 March 2025</p>{paragraphs()}</article>"
    assert extract(document(body))["date_published"] == "2025-03-04"


@pytest.mark.parametrize("stated", ["1741082400", "1741082400000", "20250304", "Tue Mar 04 10:00:00 UTC 2025"])
def test_markup_dates_in_other_forms(extract, stated):
    record = extract(article_page(head=published(stated)))
    assert record["date_published"][:10] == "2025-03-04"
    assert record["evidence"]["date_published"]["source"] == "markup"


def test_microdata_outside_any_item_is_read(extract):
    head = '<meta itemprop="datePublished" content="2016-03-24T06:00:00-0700">'
    assert extract(article_page("<p>March 24</p>", head=head))["date_published"] == "2016-03-24T06:00:00-07:00"


@pytest.mark.parametrize("stated", ["0001-01-01T00:00:00", "1970-01-01T00:00:00Z", "2025-13-45", "{{date}}"])
def test_a_placeholder_is_no_date(extract, stated):
    assert extract(article_page(head=published(stated)))["date_published"] is None


def test_dates_in_the_story_and_in_comments_are_not_the_articles(extract):
    story = (
        paragraphs()
        + "<p>The bridge was first opened on 12 May 1931, and was widened twice in the years after the war.</p>"
    )
    comments = (
        '<div class="comments"><p>Sam, 9 March 2025</p><p>About time.</p><p>Kim, 8 March 2025</p><p>Good.</p></div>'
    )
    assert extract(article_page(story=story, after=comments))["date_published"] is None
