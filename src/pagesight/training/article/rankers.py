"""Fits the rankers that choose the headline, the date and the authors."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from pagesight.training.article.examples import ChoiceExample
from pagesight.training.boosting import fit_forest
from pagesight.transforms.learned.forest import Forest

ROUNDS, ADDED_ROUNDS = 150, 15
SETTINGS: dict[str, Any] = {
    "num_leaves": 8,
    "min_data_in_leaf": 20,
    "feature_fraction": 0.3,
    "lambda_l2": 10.0,
    "learning_rate": 0.08,
}
# Labelled sets leave out the pages that have no date or no author. So each page is shown once more without its right
# candidates, at this weight, to teach that a comment's date or a photographer is not the next best thing.
ABSENT_WEIGHT = 0.1


def fit_ranker(examples: Sequence[ChoiceExample], base: Forest | None) -> Forest:
    absent = [
        replace(each, rows=each.rows[~each.right], right=each.right[~each.right], weight=each.weight * ABSENT_WEIGHT)
        for each in examples
        if each.right.any() and not each.right.all()
    ]
    shown = [*examples, *absent]
    sizes = [len(each.right) for each in shown]
    return fit_forest(
        np.concatenate([each.rows for each in shown]),
        np.concatenate([each.right for each in shown]),
        examples[0].names,
        rounds=ADDED_ROUNDS if base else ROUNDS,
        weights=np.repeat([each.weight for each in shown], sizes),
        groups=sizes,
        base=base,
        **SETTINGS,
    )
