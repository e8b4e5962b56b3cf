"""Lays out a source's link graph by simulated forces (Fruchterman and Reingold, 1991)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

WIDTH, HEIGHT, MARGIN = 960, 640, 56
MIN_RADIUS, MAX_RADIUS = 3, 26
STEPS = 200
# Draws pages that nothing links to towards the rest, so that they do not squeeze it into a corner.
GRAVITY = 1.5
# More lines than this merge into a grey patch, and slow the browser down.
MAX_EDGES = 800
# Rounds of pushing overlapping circles apart, and the space to leave between two.
SPREADING_STEPS, GAP = 40, 3


class Node(NamedTuple):
    x: float
    y: float
    radius: float
    page: dict[str, Any]


@dataclass(frozen=True)
class LinkGraph:
    nodes: list[Node]
    edges: list[tuple[Node, Node]]
    width: int = WIDTH
    height: int = HEIGHT


def link_graph(pages: Sequence[dict[str, Any]], links: Sequence[tuple[str, str]]) -> LinkGraph:
    """Each page has `url` and `pagerank`, and the area of its circle follows the latter."""
    if not pages:
        return LinkGraph([], [])
    numbers = {page["url"]: number for number, page in enumerate(pages)}
    pull = np.zeros((len(pages), len(pages)))
    for url, target in links:
        if url in numbers and target in numbers and url != target:
            pull[numbers[url], numbers[target]] = 1
    # A menu's links join every page to the same few, and say little about which pages belong together.
    pull /= np.sqrt(np.maximum(np.outer(pull.sum(1), pull.sum(0)), 1))
    pull = np.maximum(pull, pull.T)
    ranks = np.array([page["pagerank"] for page in pages])
    radii = np.maximum(MAX_RADIUS * np.sqrt(ranks / ranks.max()), MIN_RADIUS)
    places = _settle(pull)
    places = (places - places.min(0)) / np.maximum(np.ptp(places, axis=0), 1e-9) if len(pages) > 1 else places * 0 + 0.5
    places = MARGIN + places * (WIDTH - 2 * MARGIN, HEIGHT - 2 * MARGIN)
    circles = np.column_stack((_spread(places, radii), radii)).round(1).tolist()
    nodes = [Node(x, y, radius, page) for (x, y, radius), page in zip(circles, pages, strict=True)]
    pairs = sorted(np.argwhere(np.triu(pull)).tolist(), key=lambda pair: -pull[pair[0], pair[1]])
    return LinkGraph(nodes, [(nodes[one], nodes[other]) for one, other in pairs[:MAX_EDGES]])


def _spread(places: NDArray[np.float64], radii: NDArray[np.float64]) -> NDArray[np.float64]:
    """The pages that every menu links to settle on top of each other, and they are the largest."""
    for _ in range(SPREADING_STEPS):
        apart = places[:, None] - places[None]
        distance = np.maximum(np.hypot(apart[..., 0], apart[..., 1]), 0.01)
        overlap = np.maximum(radii[:, None] + radii[None] + GAP - distance, 0)
        places = places + np.einsum("ij,ijk->ik", overlap / distance / 2, apart)
    return places


def _settle(pull: NDArray[np.float64]) -> NDArray[np.float64]:
    """Every pair repels and linked pairs attract, in steps that shrink to nothing. The start is always the same."""
    places = np.random.default_rng(0).uniform(-1, 1, (len(pull), 2))
    for reach in np.linspace(0.2, 0, STEPS):
        apart = places[:, None] - places[None]
        distance = np.maximum(np.hypot(apart[..., 0], apart[..., 1]), 0.01)
        strength = 1 / (len(pull) * distance**2) - pull * distance
        force = np.einsum("ij,ijk->ik", strength, apart) - GRAVITY * places
        size = np.maximum(np.linalg.norm(force, axis=1, keepdims=True), 1e-9)
        places += force / size * np.minimum(size / 4, reach)
    return places
