"""Fits LightGBM trees, on one thread and from one seed, and converts them to a `Forest`."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pagesight.transforms.learned.forest import MAX_LEAVES, Forest, Scores

SEED = 42
DEFAULTS = {
    "learning_rate": 0.1,
    "num_leaves": 16,
    "min_data_in_leaf": 10,
    "feature_fraction": 0.6,
    "lambda_l2": 1.0,
    "max_bin": 63,
}
_FIXED = {
    "seed": SEED,
    "num_threads": 1,
    "deterministic": True,
    "force_col_wise": True,
    "verbosity": -1,
    "use_missing": False,
    "feature_pre_filter": False,
}
# Stands for NaN while fitting, so that a missing value goes left at every split, as it does in a `Forest`.
_MISSING = -1e30
Objective = Callable[[Scores, Any], tuple[Scores, Scores]]


def fit_forest(
    rows: ArrayLike,
    labels: ArrayLike,
    names: Sequence[str],
    *,
    rounds: int = 100,
    weights: ArrayLike | None = None,
    groups: Sequence[int] | None = None,
    classes: int = 1,
    linear: ArrayLike | None = None,
    base: Forest | None = None,
    **settings: Any,
) -> Forest:
    """By default a binary classifier; `settings` are LightGBM's, and may name another objective.

    With `groups`, the sizes of runs of rows, it learns to choose one row of each run (see `choice_objective`).
    The trees correct what `linear`, a weight per feature, or `base`, an earlier forest, already scores.
    """
    import lightgbm

    table = np.asarray(rows, np.float32).reshape(-1, len(names))
    start = base or without_trees(names, classes, linear)
    objective: str | Objective = "binary" if classes == 1 else "multiclass"
    if groups is not None:
        objective = choice_objective(labels, groups, weights)
    settings = {"objective": objective, "num_class": classes, **DEFAULTS, **settings, **_FIXED}
    if settings["num_leaves"] > MAX_LEAVES:
        raise ValueError(f"a tree may have at most {MAX_LEAVES} leaves")
    data = lightgbm.Dataset(
        np.where(np.isnan(table), _MISSING, table),
        np.asarray(labels, np.float32),
        weight=None if weights is None else np.asarray(weights, np.float32),
        group=groups,
        init_score=start.scores(table) if base or linear is not None else None,
    )
    booster = lightgbm.train(settings, data, rounds)
    return _with_trees(start, [tree["tree_structure"] for tree in booster.dump_model()["tree_info"]])


def choice_objective(labels: ArrayLike, groups: Sequence[int], weights: ArrayLike | None = None) -> Objective:
    """Softmax over each group and "none", whose score is 0. Any row labelled 1 is right; if there is none, "none" is.

    So `choice_probabilities(forest.scores(group))` gives the chance of each row, and the rest is the chance of none.
    """
    right, sizes = np.asarray(labels) > 0, np.asarray(groups)
    sizes = sizes[sizes > 0]
    starts = np.cumsum(sizes) - sizes
    weight = 1.0 if weights is None else np.asarray(weights, np.float64)

    def gradients(scores: Scores, _data: Any) -> tuple[Scores, Scores]:
        top = np.maximum(np.maximum.reduceat(scores, starts), 0)
        powers = np.exp(scores - np.repeat(top, sizes))
        chance = powers / np.repeat(np.add.reduceat(powers, starts) + np.exp(-top), sizes)
        target = powers * right / np.repeat(np.maximum(np.add.reduceat(powers * right, starts), 1e-300), sizes)
        return (chance - target) * weight, np.maximum(chance * (1 - chance), 1e-6) * weight

    return gradients


def fit_calibration(scores: ArrayLike, right: ArrayLike) -> tuple[float, float]:
    """Platt scaling: the slope and intercept for `Forest.calibrated`, from scores on held-out sites."""
    from scipy.optimize import minimize

    score, hit = np.asarray(scores, np.float64), np.asarray(right, np.bool_)
    # Platt's softened targets keep the fit finite when the scores separate the classes.
    target = np.where(hit, (hit.sum() + 1) / (hit.sum() + 2), 1 / ((~hit).sum() + 2))

    def loss(line: Scores) -> float:
        odds = line[0] * score + line[1]
        return float((np.logaddexp(0, odds) - target * odds).sum())

    slope, intercept = minimize(loss, [1.0, 0.0], bounds=[(0, None), (None, None)]).x
    return float(slope), float(intercept)


def without_trees(names: Sequence[str], classes: int, linear: ArrayLike | None) -> Forest:
    """A purely linear model."""
    weights = np.zeros((len(names), classes)) if linear is None else linear
    return Forest(
        names=np.array(names),
        feature=np.zeros((0, 0), np.int32),
        threshold=np.zeros((0, 0), np.float32),
        left_leaves=np.zeros((0, 0), np.uint8),
        leaf_value=np.zeros((0, 1), np.float32),
        linear=np.asarray(weights, np.float32).reshape(len(names), classes),
        calibration=np.array([1.0, 0.0]),
    )


def _with_trees(start: Forest, trees: list[dict[str, Any]]) -> Forest:
    flat = [_flatten(tree) for tree in trees]
    leaves = max([start.leaf_value.shape[1], *(len(values) for _, values in flat)])
    before = len(start.leaf_value)

    def grown(old: NDArray[Any], shape: tuple[int, int], dtype: Any) -> NDArray[Any]:
        new = np.zeros(shape, dtype)
        new[: old.shape[0], : old.shape[1]] = old
        return new

    shape = leaves - 1, before + len(flat)
    feature, threshold = grown(start.feature, shape, np.int32), grown(start.threshold, shape, np.float32)
    left_leaves = grown(start.left_leaves, shape, np.min_scalar_type(2**leaves - 1))
    leaf_value = grown(start.leaf_value, (shape[1], leaves), np.float32)
    for tree, (splits, values) in enumerate(flat, before):
        leaf_value[tree, : len(values)] = values
        for at, split in enumerate(splits):
            feature[at, tree], threshold[at, tree], left_leaves[at, tree] = split
    return replace(start, feature=feature, threshold=threshold, left_leaves=left_leaves, leaf_value=leaf_value)


def _flatten(tree: dict[str, Any]) -> tuple[list[tuple[int, np.float32, int]], list[float]]:
    splits, values = [], []

    def visit(node: dict[str, Any]) -> None:
        if "leaf_value" in node:
            values.append(node["leaf_value"])
            return
        first = len(values)
        visit(node["left_child"])
        splits.append((node["split_feature"], _rounded_down(node["threshold"]), 2 ** len(values) - 2**first))
        visit(node["right_child"])

    visit(tree)
    return splits, values


def _rounded_down(threshold: float) -> np.float32:
    """A 32-bit value is above this exactly when it is above LightGBM's 64-bit threshold."""
    nearest = np.float32(threshold)
    return nearest if float(nearest) <= threshold else np.nextafter(nearest, np.float32(-np.inf))
