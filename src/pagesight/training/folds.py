"""Splits by site, so that a figure says how a model does on sites that it has never seen."""

from collections.abc import Iterable, Iterator, Sequence
from hashlib import blake2b

FOLDS = 5


def shuffled_sites(sites: Iterable[str]) -> list[str]:
    """In an order that looks random, and that is the same whichever other sites there are."""
    return sorted(set(sites), key=lambda site: blake2b(site.encode(errors="replace")).digest())


def site_folds(sites: Sequence[str], count: int = FOLDS) -> Iterator[tuple[list[int], list[int]]]:
    """Given each example's site: the positions to train on and the positions to test on, for each fold."""
    order = shuffled_sites(sites)
    count = min(count, len(order))
    if count < 2:
        return
    fold_of = {site: at % count for at, site in enumerate(order)}
    for fold in range(count):
        yield (
            [at for at, site in enumerate(sites) if fold_of[site] != fold],
            [at for at, site in enumerate(sites) if fold_of[site] == fold],
        )
