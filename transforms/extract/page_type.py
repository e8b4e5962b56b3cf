"""Tells a page's type: product, product list, article, article list, blocked or other."""

from pagesight.transforms.extract.blocked import is_blocked
from pagesight.transforms.extract.page_features import FEATURES, page_features
from pagesight.transforms.extract.view import View
from pagesight.transforms.learned.forest import Forest
from pagesight.transforms.learned.models import SHIPPED, Models

MODEL_NAME = "page-type"
LEARNED_TYPES = ("product", "product-list", "article", "article-list", "other")
"""`blocked` is told by rule, so that no retrained model can take a refusal for an empty shop."""


def classify_page(view: View, models: Models = SHIPPED) -> str:
    return next(iter(page_type_chances(view, models)))


def page_type_chances(view: View, models: Models = SHIPPED) -> dict[str, float]:
    """The likeliest first."""
    if is_blocked(view):
        return {"blocked": 1.0}
    if not view.paragraphs:
        return {"other": 1.0}
    chances = Forest.load(models[MODEL_NAME], "type", FEATURES).probabilities([page_features(view)])[0]
    return dict(sorted(zip(LEARNED_TYPES, chances.tolist(), strict=True), key=lambda pair: -pair[1]))
