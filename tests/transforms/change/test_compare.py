from dataclasses import replace
from datetime import timedelta

import pytest

from pagesight.schemas.segmenters import SEGMENTERS
from pagesight.transforms.change.clocks import without_clocks
from pagesight.transforms.change.compare import compare
from pagesight.transforms.change.digest import Digest, digest_of
from pagesight.transforms.layout.page import Layout
from pagesight.transforms.segment.page import segment_page
from tests.support.browser import FETCHED_AT
from tests.support.journal import MOST_READ, PICTURE, STORY, STYLE, WEATHER, journal, paragraphs_at

EDITED = [STORY[0], STORY[1].replace("eleven", "midnight"), STORY[2]]


def digest(page, algorithm="learned"):
    layout = Layout(page)
    return Digest.from_json(digest_of(layout, segment_page(layout, algorithm)).to_json())


@pytest.fixture(scope="module")
def diff(render):
    def compared(after, before=None, algorithm="learned"):
        return compare(digest(render(before or journal()), algorithm), digest(render(after), algorithm))

    return compared


@pytest.mark.parametrize("algorithm", SEGMENTERS)
def test_an_edited_paragraph_is_the_one_change_among_a_new_advertisement_and_a_clock(diff, algorithm):
    advertisement = "<div class=ad-slot><a href=https://tea.example/>Tea, delivered weekly</a><p>From £4</p></div>"
    comparison = diff(journal(story=EDITED, advertisement=advertisement, clock="17:05"), algorithm=algorithm)
    (change,) = comparison.to_json()["changes"]
    assert (change["kind"], change["removed"], change["added"]) == ("edited", [STORY[1]], [EDITED[1]])
    assert comparison.verdict == "changed"
    assert comparison.score > 0.02


@pytest.mark.parametrize(
    "slot",
    [
        "<div id=advertisement>{}</div>",
        "<aside class='sidebarAd'><h4>{}</h4></aside>",
        "<aside aria-label=Advertisement>{}</aside>",
        "<div><small>Sponsored</small><p>{}</p></div>",
        "<div>Anzeige<br><a href=/go>{}</a></div>",
        "<a rel=sponsored href=/go>{}</a>",
        f"<a href=https://shop.example/><img width=300 height=250 src={PICTURE} data-src='/{{}}.png'></a>",
    ],
)
def test_a_rotating_advertisement_is_no_change(diff, slot):
    comparison = diff(*(journal(advertisement=slot.format(offer)) for offer in ("Boots", "Cheap flights to the sun")))
    assert (comparison.verdict, comparison.score) == ("unchanged", 0)


def test_a_page_that_merely_has_advertisements_is_still_compared(diff):
    before, after = (journal(story=story).replace("class=page", "class='page has-ads'") for story in (STORY, EDITED))
    assert diff(after, before).counts["edited"] == 1


@pytest.mark.parametrize(
    ("earlier", "later", "is_clock"),
    [
        ("09:41", "17:05", True),
        ("9:41 AM", "5:05 PM", True),
        ("Local time in Leith: 09:41", "Local time in Leith: 17:05", True),
        ("Page built at 09:41:07 on node one", "Page built at 17:05:59 on node one", True),
        ("Sunday, 1 June 2025", "Monday, 2 June 2025", True),
        ("Sunday 09:41", "Monday 09:40", True),
        ("Last updated 2020-01-05 09:41", "Last updated 2020-01-06 10:00", True),
        ("Posted 3 minutes ago by Ann", "Posted 5 hours ago by Ann", True),
        ("Sale ends in 2h 10m", "Sale ends in 1h 59m", True),
        ("Doors open at 19:30", "Doors open at 20:00", False),
        ("09:00 to 17:00", "10:00 to 17:00", False),
        ("Delivery by 20 June 2025", "Delivery by 27 June 2025", False),
        ("Only 3 left", "Only 2 left", False),
        ("Now 12.50", "Now 13.50", False),
    ],
)
def test_a_clock_is_told_from_a_stated_time(earlier, later, is_clock):
    same = without_clocks(earlier, "en", FETCHED_AT) == without_clocks(later, "en", FETCHED_AT + timedelta(days=1))
    assert same == is_clock


def test_blocks_are_added_removed_and_moved(diff):
    def kinds(**parts):
        return [change.kind for change in diff(**parts).changes]

    assert kinds(after=journal(side=[MOST_READ])) == ["removed"]
    assert kinds(after=journal(), before=journal(side=[MOST_READ])) == ["added"]
    assert kinds(after=journal(side=[WEATHER, MOST_READ])) == ["moved"]
    assert set(kinds(after=journal(style=STYLE + ".page { flex-direction: row-reverse }"))) == {"moved"}


def test_what_a_longer_story_pushes_down_has_not_moved(diff):
    (change,) = diff(journal(story=[*STORY, "A correction follows. " * 40])).changes
    assert [unit.content[:12] for unit in change.added] == ["A correction"]


def test_a_change_weighs_as_its_block_does(diff):
    footer, story = diff(journal().replace("Printed", "Written")), diff(journal(story=EDITED))
    assert 0 < footer.score < story.score < diff(journal("Pier burns down", ["Nobody was hurt. " * 30])).score


def test_new_content_is_no_redesign_but_new_markup_or_a_new_look_is(diff):
    assert diff(journal("Pier burns down", ["Nobody was hurt. " * 30] * 9, [WEATHER])).structure < 0.3
    restyled = journal(style=STYLE.replace("sans-serif", "serif"))
    rebuilt = journal().replace("<div", "<section").replace("</div", "</section").replace("class=", "class=x-")
    assert diff(restyled).verdict == diff(rebuilt.replace(" .", " .x-")).verdict == "redesigned"


def test_swapped_prices_are_a_change():
    def shelf(*prices):
        lines = [text for name, price in zip(("Kettle", "Pan", "Mug"), prices, strict=True) for text in (name, price)]
        return digest(paragraphs_at(*((text, 0, 20 * at, 200, 18) for at, text in enumerate(lines))))

    assert compare(shelf("€10", "€20", "€5"), shelf("€20", "€10", "€5")).score > 0


def test_everything_against_nothing(render):
    full, empty = digest(render(journal())), digest(paragraphs_at())
    assert compare(full, empty).score == compare(empty, full).score == pytest.approx(0.5, abs=0.02)
    assert compare(empty, empty).verdict == compare(full, replace(full)).verdict == "unchanged"
