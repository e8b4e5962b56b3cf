"""One page as a labelled graph."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pagesight.evaluation.area_labels import AreaLabels, product_labels
from pagesight.evaluation.labelled import LabelledPage
from pagesight.transforms.extract.areas.graph_features import FeatureSet, Matrix, node_features
from pagesight.transforms.extract.areas.network import LABELS
from pagesight.transforms.extract.areas.nodes import area_nodes


class Graph(NamedTuple):
    features: Matrix
    texts: list[str]
    parents: NDArray[np.intp]
    first_leaf: int
    labels: AreaLabels
    site: str


def labelled_graph(page: LabelledPage, feature_set: FeatureSet) -> Graph | None:
    """None unless the name and the price are on the screen, where they are labelled at all."""
    if page.page_type != "product":
        return None
    nodes = area_nodes(page.view)
    labels = product_labels(page, nodes)
    wanted = {"name", "price"} & {*labels.known, *(field for field, value in page.truth.items() if value)}
    if not wanted or not all(LABELS.index(label) in labels.of_node for label in wanted):
        return None
    features = node_features(page.view, nodes, feature_set)
    return Graph(features, nodes.text * (feature_set == "text"), nodes.parent, nodes.first_leaf, labels, page.site)
