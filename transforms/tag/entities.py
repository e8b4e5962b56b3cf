"""Finds persons and places with a named-entity model that the user names."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from pagesight.schemas.errors import UsageError
from pagesight.schemas.tag import Span

BATCH_TEXTS = 32
# A longer text could pass the 512 tokens that such models read.
MAX_TEXT_CHARS = 500

_GROUPS = {"person": ("PER", "PERSON"), "place": ("LOC", "LOCATION", "GPE")}


def find_entities(texts: list[str], kind: str, model: str) -> Iterator[list[Span]]:
    """The spans of each text. `model` is a folder, or a name on the Hugging Face hub."""
    found = _pipeline(model)([text[:MAX_TEXT_CHARS] for text in texts], batch_size=BATCH_TEXTS) if texts else []
    for text, entities in zip(texts, found, strict=True):
        wanted = [each for each in entities if each["entity_group"].upper() in _GROUPS[kind]]
        yield [
            Span(each["start"], each["end"], text[each["start"] : each["end"]], float(each["score"])) for each in wanted
        ]


@cache
def _pipeline(model: str) -> Any:
    try:
        from transformers import pipeline
    except ImportError:
        raise UsageError(f"the named-entity model {model} needs the extra `pagesight[language-models]`") from None
    try:
        return pipeline("token-classification", model=model, aggregation_strategy="first", trust_remote_code=False)
    except (OSError, ValueError) as error:
        raise UsageError(f"cannot load the named-entity model {model}: {str(error).splitlines()[0]}") from None
