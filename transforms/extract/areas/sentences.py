"""Sentence embeddings for the `text` feature set. They alone need the `language-models` extra."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from pagesight.schemas.errors import UsageError
from pagesight.transforms.extract.areas.graph_features import Matrix

DEFAULT_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
# The start of a text tells a button from a name; reading on would only cost time.
MAX_TOKENS = 16
BATCH_TEXTS = 256


def embed_sentences(texts: Sequence[str], encoder: str) -> Matrix:
    """The mean of each text's token vectors; zeros for an empty text. `encoder` is a model's name or folder."""
    tokenizer, network = _load(encoder)
    import torch

    distinct = sorted({text for text in texts if text}, key=lambda text: (len(text), text))
    vectors = np.zeros((len(distinct) + 1, network.config.hidden_size), np.float32)
    with torch.inference_mode():
        for start in range(0, len(distinct), BATCH_TEXTS):
            batch = distinct[start : start + BATCH_TEXTS]
            tokens = tokenizer(batch, padding=True, truncation=True, max_length=MAX_TOKENS, return_tensors="pt")
            mask = tokens["attention_mask"].unsqueeze(-1)
            vectors[start : start + len(batch)] = (network(**tokens).last_hidden_state * mask).sum(1) / mask.sum(1)
    row = {text: at for at, text in enumerate(distinct)}
    return vectors[[row.get(text, -1) for text in texts]]


@cache
def _load(encoder: str) -> tuple[Any, Any]:
    try:
        import torch  # noqa: F401
        from transformers import AutoModel, AutoTokenizer
    except ImportError:
        raise UsageError("The text feature set needs `pip install 'pagesight[language-models]'`.") from None
    try:
        return AutoTokenizer.from_pretrained(encoder), AutoModel.from_pretrained(encoder, use_safetensors=True).eval()
    except (OSError, ValueError) as error:
        raise UsageError(f"Cannot load the sentence encoder {encoder}: {error}") from None
