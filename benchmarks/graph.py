"""Cross-validates the graph network by site: each embedder, feature set and loss against one base setting.

python -m benchmarks.graph FOLDER... [--only NAME...]
"""

import argparse
import gzip
import json
from collections import Counter
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import numpy as np

from pagesight.cli.terminal import print_table
from pagesight.evaluation.classes import ClassScores
from pagesight.evaluation.labelled import read_folder
from pagesight.schemas.boxes import Kind
from pagesight.training.folds import site_folds
from pagesight.training.graph.examples import labelled_graph
from pagesight.training.graph.fitting import fit_network
from pagesight.training.graph.settings import read_settings
from pagesight.transforms.extract.areas.network import LABELS, forward
from pagesight.transforms.extract.areas.sentences import embed_sentences
from pagesight.transforms.learned.forest import softmax

SETTINGS = Path(__file__).with_name("graph-small.yaml")
FOLDS = 3
CHANGES = {
    "base": {},
    **{name: {"model_name": name} for name in ("mlp", "gcn")},
    **{name: {"features": name} for name in ("basic", "text")},
    **{name: {"loss_function": name} for name in ("cel", "balanced_cel", "focal", "weighted_focal", "balanced_focal")},
}
_ELEMENT_KEYS = {"image": "image_nodes", "add-to-cart": "add_to_cart_node", "cart": "cart_nodes"}


def with_element_areas(page):
    """fathom-products marks elements by their place in a list; the nth with the same tag, id and class is ours."""
    if not page.truth.get("elements") or "boxes" not in page.truth:
        return page
    boxes, ours = page.page.boxes, {}
    for box in np.flatnonzero(boxes.kind != Kind.TEXT).tolist():
        ours.setdefault((boxes.tag[box], boxes.id[box], *boxes.classes[box].split()), []).append(box)
    listed = json.loads(gzip.decompress((page.folder / page.truth["boxes"]).read_bytes()))
    named = [(each["tag"], each.get("attrs", {})) for each in listed]
    keys = [(tag, attributes.get("id", ""), *attributes.get("class", "").split()) for tag, attributes in named]
    counts, areas = Counter(keys), {}
    for label, name in _ELEMENT_KEYS.items():
        marked = [
            at
            for at in np.ravel(page.truth["elements"].get(name, []))
            if len(ours.get(keys[at], ())) == counts[keys[at]]
        ]
        found = [ours[keys[at]][keys[:at].count(keys[at])] for at in marked]
        areas[label] = [boxes.rect(box) for box in found if boxes.visible[box]]
    return replace(page, truth={**page.truth, "areas": areas})


def cross_validate(graphs, settings):
    scores = ClassScores(LABELS)
    for train, test in site_folds([graph.site for graph in graphs], FOLDS):
        model = fit_network([graphs[at] for at in train], settings)
        for graph in (graphs[at] for at in test):
            features = graph.features
            if graph.texts:
                features = np.hstack((features, embed_sentences(graph.texts, settings.encoder)))
            chances = softmax(forward(model, features, graph.parents))
            scores.add(graph.labels.of_node[graph.first_leaf :], chances[graph.first_leaf :], graph.labels.known)
    return scores


def rows(pages, names):
    graphs = {}
    for name in names:
        settings = read_settings(SETTINGS).model_copy(update=CHANGES[name])
        if settings.features not in graphs:
            graphs[settings.features] = list(filter(None, (labelled_graph(page, settings.features) for page in pages)))
        scores = cross_validate(graphs[settings.features], settings)
        predictive = [scores.predictive.get(label, np.nan) for label in LABELS[1:]]
        figures = scores.accuracy, scores.macro_f1, fmean(scores.nomination.values()), *predictive
        yield [name, len(graphs[settings.features]), *(f"{each:.3f}" for each in (*figures, scores.mean_predictive))]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--only", nargs="+", choices=CHANGES, default=list(CHANGES))
    options = parser.parse_args()
    pages = [with_element_areas(page) for folder in options.folders for page in read_folder(folder)]
    header = ["change", "pages", "accuracy", "macro F1", "nomination", *LABELS[1:], "mean predictive"]
    print_table(header, rows(pages, options.only))


if __name__ == "__main__":
    main()
