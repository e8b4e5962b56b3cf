"""Fits the page type classifier."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from pagesight.evaluation.labelled import LabelledPage
from pagesight.training.boosting import fit_forest
from pagesight.transforms.extract.page_features import FEATURES, MARKUP_FEATURES, URL_FEATURES, page_features
from pagesight.transforms.extract.page_type import LEARNED_TYPES, MODEL_NAME, classify_page
from pagesight.transforms.learned.forest import Forest
from pagesight.transforms.learned.model import Model
from pagesight.transforms.learned.models import Models

ROUNDS, FURTHER_ROUNDS = 150, 20
_MARKUP, _URL = np.isin(FEATURES, MARKUP_FEATURES), np.isin(FEATURES, URL_FEATURES)


class Example(NamedTuple):
    features: list[float]
    page_type: int
    weight: float


class PageTypeTrainer:
    name = MODEL_NAME

    def example(self, page: LabelledPage) -> Example | None:
        # Only products and articles label themselves or get corrected, and they would crowd out the other types.
        if page.page_type not in LEARNED_TYPES or page.origin in ("markup", "correction"):
            return None
        return Example(page_features(page.view), LEARNED_TYPES.index(page.page_type), page.weight)

    def generated(self) -> Iterator[LabelledPage]:
        from pagesight.training.page_type.generated import generated_pages

        return generated_pages()

    def fit(self, examples: Sequence[Example], base: Model | None) -> Model:
        rows, types, weights = map(np.array, zip(*examples, strict=True))
        # Rare types count for more, though not as if they were common.
        weights = weights * np.sqrt(len(types) / len(LEARNED_TYPES) / np.bincount(types)[types])
        # Each page is also seen without its markup, its URL, or both: a saved page often lacks them.
        bare = np.where(_MARKUP, 0, rows)
        forms = [rows, bare, np.where(_URL, np.nan, rows), np.where(_URL, np.nan, bare)]
        forest = fit_forest(
            np.concatenate(forms),
            np.tile(types, len(forms)),
            FEATURES,
            rounds=FURTHER_ROUNDS if base else ROUNDS,
            weights=np.tile(weights, len(forms)) / len(forms),
            classes=len(LEARNED_TYPES),
            base=base and Forest.load(base, "type", FEATURES),
            num_leaves=8,
            min_data_in_leaf=20,
            feature_fraction=0.3,
            extra_trees=True,
        )
        return Model(self.name, forest.arrays("type"))

    def score(self, model: Model, pages: Sequence[LabelledPage]) -> list[float]:
        return [float(classify_page(page.view, Models([model])) == page.page_type) for page in pages]
