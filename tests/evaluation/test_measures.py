import numpy as np
import pytest

from pagesight.evaluation.classes import ClassScores
from pagesight.evaluation.measures import compare, summarize


def scores(*pages):
    tallies = [tally for truth, records in pages for tally in compare(truth, records)]
    return {score.field: (score.precision, score.recall) for score in summarize(tallies)}


def test_a_wrong_value_costs_both_and_a_missing_one_only_recall():
    pages = [({"price": ["5.00"]}, [{"price": found}]) for found in ("5", "6", None, None)]
    assert scores(*pages, ({"price": []}, [{}]), ({}, [{"price": "1"}])) == {"price": (1 / 2, 1 / 4)}


@pytest.mark.parametrize(
    ("truth", "record", "right"),
    [
        ({"name": ["Steel kettle"]}, {"name": "Acme steel kettle"}, True),
        ({"name": ["Steel kettle"]}, {"name": "Steel pan"}, False),
        ({"sku": ["A-1", "B-2"]}, {"sku": "B-2"}, True),
        ({"availability": ["InStock"]}, {"availability": None}, True),
        ({"availability": ["OutOfStock"]}, {"availability": "Discontinued"}, True),
        ({"availability": ["OutOfStock"]}, {"availability": None}, False),
        ({"headline": "Bridge closes!"}, {"headline": "BRIDGE closes"}, True),
        ({"date": "2025-03-04"}, {"date_published": "2025-03-04T23:00:00-05:00"}, True),
        ({"authors": ["Ann Writer", "Bo Editor"]}, {"authors": ["Bo Editor", "Ann Writer"]}, True),
        ({"authors": ["Ann Writer", "Bo Editor"]}, {"authors": ["Ann Writer"]}, False),
        ({"authors": []}, {"authors": ["Ann Writer"]}, False),
    ],
)
def test_when_a_value_is_right(truth, record, right):
    assert [tally.f1 for tally in compare(truth, [record])] == [right]


def test_a_body_is_measured_by_runs_of_four_words_and_by_snippets():
    truth = {"body": "a b c d e f g", "with": ["b c", "f g"], "without": ["x", "y"]}
    assert scores((truth, [{"body": "a b\nc d e x"}])) == {"body": (2 / 3, 2 / 4), "snippets": (1 / 2, 1 / 2)}


def test_each_true_item_of_a_list_is_matched_once():
    pan, pot = {"name": "Pan", "price": "5.00", "url": "https://a.example/pan"}, {"name": "Pot", "price": "7.00"}
    found = [pan, pan, pot | {"price": "8.00"}]
    assert scores(({"records": [pan, pot]}, found)) == {"records": (1 / 3, 1 / 2), "url": (1, 1)}


def test_custom_records_are_measured_by_their_values():
    true = [{"grade": "Diesel", "cost": "$1,003.70", "day": "3/4/2025"}]
    assert scores(({"records": true}, [{"grade": "Petrol", "cost": "1003.7", "day": "2025-03-04"}])) == {
        "values": (2 / 3, 2 / 3)
    }


@pytest.mark.parametrize(
    ("shown", "right", "wrong"),
    [
        ("24,50 €", "24.50", "2450"),
        ("1.299,00", "1299", "1.299"),
        ("1,250 km", "1250", "1.25"),
        ("-3 °C", "-3", "3"),
        ("04.03.2025", "2025-03-04", "2025-04-03"),
        ("25/04/2025", "2025-04-25", "2025-04-24"),
    ],
)
def test_a_custom_value_may_be_written_as_any_country_does(shown, right, wrong):
    found = [tally.right for value in (right, wrong) for tally in compare({"records": [{"a": shown}]}, [{"a": value}])]
    assert found == [1, 0]


def test_nomination_forgives_what_predictive_accuracy_does_not():
    measured = ClassScores(["none", "price", "cart"])
    measured.add(np.array([0, 1, 0]), np.array([[0.1, 0.9, 0], [0.4, 0.6, 0], [0.3, 0, 0.7]]), known=["price"])
    assert (measured.nomination, measured.predictive) == ({"price": 1}, {"price": 0})
    assert measured.confusion.tolist() == [[1, 1, 0], [0, 1, 0], [0, 0, 0]]
    assert (measured.accuracy, measured.macro_f1) == pytest.approx((2 / 3, 2 / 3))
