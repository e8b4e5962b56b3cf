"""The network: an embedder of MLP, GCN or GAT layers, then a classifier."""

from itertools import pairwise
from typing import Any

import torch
from numpy.typing import NDArray
from torch_geometric.nn import GATConv, GCNConv

from pagesight.training.graph.settings import GraphSettings
from pagesight.transforms.extract.areas.network import LABELS

_LAYERS = {"mlp": torch.nn.Linear, "gcn": GCNConv, "gat": GATConv}
_ACTIVATIONS = {
    "relu": torch.relu,
    "elu": torch.nn.functional.elu,
    "leaky_relu": torch.nn.functional.leaky_relu,
    "tanh": torch.tanh,
    "sigmoid": torch.sigmoid,
    "softmax": lambda values: values.softmax(1),
}


class Network(torch.nn.Module):  # type: ignore[misc]
    def __init__(self, inputs: int, settings: GraphSettings) -> None:
        super().__init__()
        self.settings = settings
        embedder = [settings.model_name] * settings.layers
        self.kinds = [*embedder, "mlp" if settings.linear_classifier else settings.model_name]
        sizes = [inputs, *[settings.hidden_channels] * (settings.layers - 1), settings.em_size, len(LABELS)]
        self.layers = torch.nn.ModuleList(
            _LAYERS[kind](*size) for kind, size in zip(self.kinds, pairwise(sizes), strict=True)
        )

    def forward(self, values: torch.Tensor, edges: torch.Tensor) -> torch.Tensor:
        for at, (kind, layer) in enumerate(zip(self.kinds, self.layers, strict=True)):
            if at:
                values = _ACTIVATIONS[self.settings.activation_function](values)
                values = torch.nn.functional.dropout(values, self.settings.dropout, self.training)
            values = layer(values) if kind == "mlp" else layer(values, edges)
        return values

    def arrays(self) -> dict[str, NDArray[Any]]:
        """A copy of the weights, named as the NumPy evaluator reads them."""
        found: dict[str, torch.Tensor] = {}
        for at, (kind, layer) in enumerate(zip(self.kinds, self.layers, strict=True)):
            found |= {f"{at}/weight": (layer if kind == "mlp" else layer.lin).weight, f"{at}/bias": layer.bias}
            if kind == "gat":
                found |= {f"{at}/source": layer.att_src.flatten(), f"{at}/target": layer.att_dst.flatten()}
        return {name: weights.detach().cpu().numpy().copy() for name, weights in found.items()}
