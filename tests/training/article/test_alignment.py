import numpy as np

from pagesight.training.article.alignment import body_labels, snippet_labels
from tests.support.articles import NOTICE, STORY


def test_a_short_paragraph_counts_only_in_its_place():
    page = ["Costs", "Home", *STORY[:2], "Share", "Costs", *STORY[2:], "The end.", "Costs", NOTICE]
    body = "\n".join([*STORY[:2], "Costs", *STORY[2:], "The end."])
    assert body_labels(page, body).tolist() == [0, 0, 1, 1, 0, 1, 1, 1, 1, 0, 0]


def test_a_pull_quote_and_a_teaser_of_the_story_are_no_body():
    page = [STORY[0], *["Menu"] * 5, *STORY[:2], STORY[2][:60], *STORY[2:]]
    assert body_labels(page, " ".join(STORY)).tolist() == [0, 0, 0, 0, 0, 0, 1, 1, 0, 1, 1]


def test_case_spaces_and_punctuation_do_not_matter():
    assert body_labels(STORY, "".join(STORY).upper().replace(",", " ;")).all()


def test_snippets_leave_other_paragraphs_unlabelled():
    labels = snippet_labels([STORY[0], STORY[1], NOTICE], ["reopened  to traffic"], ["terms of service"])
    np.testing.assert_equal(labels, [1, np.nan, 0])
