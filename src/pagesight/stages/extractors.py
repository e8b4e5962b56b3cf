"""Builds the extractor that a model's name or file stands for."""

from pathlib import Path

from pagesight.schemas.errors import UsageError
from pagesight.schemas.source import BUILT_IN_MODELS
from pagesight.transforms.extract.auto import AutoExtractor
from pagesight.transforms.extract.view import Extractor
from pagesight.transforms.learned.models import SHIPPED, Models


def open_extractor(model: str, models: Models = SHIPPED) -> Extractor:
    if model == "auto":
        return AutoExtractor({name: open_extractor(name, models) for name in BUILT_IN_MODELS if name != "auto"}, models)
    if model == "product":
        from pagesight.transforms.extract.product.extractor import ProductExtractor

        return ProductExtractor(models)
    if model == "article":
        from pagesight.transforms.extract.article.extractor import ArticleExtractor

        return ArticleExtractor(models)
    if model not in BUILT_IN_MODELS and not Path(model).exists():
        raise UsageError(f"{model} is no model file, and none of the built-in models: {', '.join(BUILT_IN_MODELS)}.")
    from pagesight.schemas.models.load import load_model
    from pagesight.transforms.extract.patterns.extractor import PatternExtractor

    return PatternExtractor(load_model(model))
