"""Turns the attributes of all of a snapshot's boxes into the columns `id`, `classes` and `attributes`."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

# Longer values are inline pictures and page state, which stay in the stored HTML.
MAX_ATTRIBUTE_CHARS = 1000

_OWN_COLUMNS = {"id": "id", "class": "classes"}


def attribute_columns(boxes: Sequence[Sequence[int]], strings: list[str]) -> dict[str, pa.Array]:
    """Each box has names and values in turn, as indexes of `strings`, whose last is empty."""
    texts = pa.array(strings, pa.string())
    rows = np.repeat(np.arange(len(boxes)), np.fromiter(map(len, boxes), np.intp) // 2)
    names, values = (np.fromiter(chain.from_iterable(boxes), np.intp) % len(strings)).reshape(-1, 2).T
    # A script can give an element the same name in two namespaces, and a map has each key once.
    firsts = np.sort(np.unique(rows * len(strings) + names, return_index=True)[1])
    rows, names, values = rows[firsts], names[firsts], values[firsts]

    columns, kept = {}, pc.utf8_length(texts).to_numpy()[values] <= MAX_ATTRIBUTE_CHARS
    numbers = {strings[number]: number for number in np.unique(names).tolist()}
    for name, column in _OWN_COLUMNS.items():
        found, picked = names == numbers.get(name, -1), np.full(len(boxes), len(strings) - 1)
        picked[rows[found]] = values[found]
        columns[column] = texts.take(picked)
    kept &= np.isin(names, [number for name, number in numbers.items() if _is_kept(name)])
    offsets = np.searchsorted(rows[kept], np.arange(len(boxes) + 1)).astype(np.int32)
    return columns | {"attributes": pa.MapArray.from_arrays(offsets, texts.take(names[kept]), texts.take(values[kept]))}


def _is_kept(name: str) -> bool:
    return name not in _OWN_COLUMNS and name != "style" and not name.startswith("on")
