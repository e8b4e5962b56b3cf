"""Catches a change to a tagger, a word list or a feature that shifts what the shipped weights were fitted to."""

import json

import pytest

from pagesight.transforms.learned.models import shipped_models
from tests.transforms.learned.pinned_features import PINS, feature_sums

PIN_AGAIN = "run `python -m tests.transforms.learned.pinned_features`"


@pytest.fixture(scope="module")
def sums(tmp_path_factory):
    return feature_sums(tmp_path_factory.mktemp("home"))


@pytest.mark.parametrize("model", shipped_models(), ids=lambda model: model.name)
def test_a_shipped_model_sees_the_features_that_it_was_fitted_to(sums, model):
    pinned = json.loads(PINS.read_text())[model.name]
    assert pinned["version"] == model.version, f"The weights are new: {PIN_AGAIN}."
    shifted = [name for name, was in pinned["sums"].items() if sums[model.name].get(name) != pytest.approx(was, 1e-4)]
    assert not shifted, f"These features have changed. Retrain {model.name} (docs/model-card.md), then {PIN_AGAIN}."
