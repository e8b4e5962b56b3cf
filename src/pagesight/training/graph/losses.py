"""Cross-entropy and focal loss, each plain, class-weighted or class-balanced."""

import torch

from pagesight.training.graph.settings import GraphSettings


def class_weights(counts: torch.Tensor, settings: GraphSettings) -> torch.Tensor:
    """Inverse to each class's count or, when balanced, to its effective number of samples (Cui et al., 2019)."""
    counts = counts.clamp(min=1).double()
    if settings.loss_function.startswith("weighted"):
        weights = 1 / counts
    elif settings.loss_function.startswith("balanced"):
        weights = (1 - settings.beta) / (1 - settings.beta**counts)
    else:
        weights = torch.ones_like(counts)
    return (weights / weights.mean()).float()


def leaf_loss(
    scores: torch.Tensor, labels: torch.Tensor, known: torch.Tensor, weights: torch.Tensor, settings: GraphSettings
) -> torch.Tensor:
    """The weighted mean over leaves. `known` is leaves by classes: a class not marked on a page is not judged there."""
    logs = scores.masked_fill(~known, -1e4).log_softmax(1)
    own = logs.gather(1, labels[:, None])[:, 0]
    spread = (logs * known).sum(1) / known.sum(1)
    losses = -(1 - settings.label_smoothing) * own - settings.label_smoothing * spread
    if settings.loss_function.endswith("focal"):
        # Lin et al., 2017. The clamp keeps the gradient finite for a gamma under 1.
        losses = losses * (1 - own.exp()).clamp(min=1e-6) ** settings.gamma
    return (losses * weights[labels]).sum() / weights[labels].sum()
