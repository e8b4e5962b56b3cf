"""Compares a page's records with its truth, field by field, and sums the comparisons to precision, recall and F1."""

from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean
from typing import Any, NamedTuple

from pagesight.evaluation.labelled import LabelledPage
from pagesight.evaluation.lists import Json, compare_lists
from pagesight.evaluation.matching import SAME, as_list, shingles
from pagesight.evaluation.tally import Tally, harmonic_mean
from pagesight.transforms.extract.view import Extractor

_LIST_FIELDS = ("authors", "breadcrumbs")
# These have many parts on one page. Averaging by page keeps a long page from outweighing a short one.
_AVERAGED_BY_PAGE = ("body", "records", "values")


class Score(NamedTuple):
    field: str
    pages: int
    precision: float
    recall: float
    f1: float
    exact: float
    """The share of pages where the field is wholly right."""


def compare(truth: Json, records: Sequence[Json]) -> Iterator[Tally]:
    """One tally for each field that is labelled. `records` are as `pagesight extract` prints them."""
    if "records" in truth:
        yield from compare_lists(truth["records"], records)
        return
    record = records[0] if records else {}
    for key, true in truth.items():
        field = "date_published" if key == "date" else key
        if field in SAME:
            # A shop that says nothing about stock has the product.
            found = record.get(field) or ("InStock" if field == "availability" and record else record.get(field))
            yield _compare_value(field, true, found)
    body = record.get("body") or ""
    if "body" in truth:
        true_runs, found_runs = shingles(truth["body"] or ""), shingles(body)
        right = (true_runs & found_runs).total()
        yield Tally("body", right, found_runs.total(), true_runs.total(), truth["body"], body)
    if "with" in truth or "without" in truth:
        yield _compare_snippets(as_list(truth.get("with")), as_list(truth.get("without")), body)


def summarize(tallies: Iterable[Tally]) -> list[Score]:
    by_field: dict[str, list[Tally]] = {}
    for tally in tallies:
        by_field.setdefault(tally.field, []).append(tally)
    return [_score(field, found) for field, found in by_field.items()]


def score_pages(extractor: Extractor, pages: Iterable[LabelledPage]) -> list[float]:
    """For each page, the mean F1 of its labelled fields."""
    scores = []
    for page in pages:
        records = [record.to_json() for record in extractor.extract(page.view).records]
        scores.append(fmean([tally.f1 for tally in compare(page.truth, records)] or [0.0]))
    return scores


def _compare_value(field: str, true: Any, found: Any) -> Tally:
    accepted = [true] if field in _LIST_FIELDS and true else as_list(true)
    given = bool(as_list(found))
    right = given and any(SAME[field](each, found) for each in accepted)
    return Tally(field, int(right), int(given), int(bool(accepted)), true, found)


def _compare_snippets(wanted: list[str], unwanted: list[str], body: str) -> Tally:
    text = " ".join(body.split())
    missing = [snippet for snippet in wanted if " ".join(snippet.split()) not in text]
    extra = [snippet for snippet in unwanted if " ".join(snippet.split()) in text]
    right = len(wanted) - len(missing)
    return Tally("snippets", right, right + len(extra), len(wanted), missing, extra)


def _score(field: str, tallies: list[Tally]) -> Score:
    if field in _AVERAGED_BY_PAGE:
        precision = fmean([tally.precision for tally in tallies if tally.found or not tally.true] or [0.0])
        recall = fmean(tally.recall for tally in tallies)
        f1 = harmonic_mean(precision, recall) if field == "body" else fmean(tally.f1 for tally in tallies)
    else:
        total = Tally(field, *(sum(getattr(tally, count) for tally in tallies) for count in ("right", "found", "true")))
        precision, recall, f1 = total.precision, total.recall, total.f1
    return Score(field, len(tallies), precision, recall, f1, fmean(tally.f1 == 1 for tally in tallies))
