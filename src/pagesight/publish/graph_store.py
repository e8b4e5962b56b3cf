"""Keeps a large published graph as an Oxigraph store in the home folder, so that only its first query loads it."""

from contextlib import suppress
from pathlib import Path

from pyoxigraph import Store

from pagesight.publish.home import GRAPH_STORE, emptied, scratch_folder
from pagesight.publish.sparql import load_graph
from pagesight.schemas.errors import PagesightError

# A smaller graph, of some 5,000 items, loads into memory in a quarter of a second.
MIN_STORED_BYTES = 2**20


def queryable_graph(file: Path) -> Path:
    """What to give `query_graph`: the store, or the file if it is small or the store cannot be made."""
    if file.stat().st_size < MIN_STORED_BYTES:
        return file
    if not _store_of(file).is_dir():
        with suppress(PagesightError), scratch_folder(file.parent) as scratch:
            if not (store := _store_of(file)).is_dir():
                _fill(scratch / "store", file)
                emptied(store.parent)
                (scratch / "store").rename(store)
    return store if (store := _store_of(file)).is_dir() else file


def _store_of(file: Path) -> Path:
    stat = file.stat()
    return file.parent / GRAPH_STORE / f"{stat.st_size}-{stat.st_mtime_ns}"


def _fill(folder: Path, file: Path) -> None:
    store = Store(folder)
    load_graph(store, file)
    store.flush()
