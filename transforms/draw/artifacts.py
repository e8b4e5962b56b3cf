"""The layers that show a page's artifacts."""

from pagesight.schemas.artifacts import Artifacts
from pagesight.transforms.draw.areas import blocks_layer
from pagesight.transforms.draw.layers import ORANGE, RED, Layer, Mark


def artifact_layers(artifacts: Artifacts) -> list[Layer]:
    """Named `blocks`, `chunks` and `records`."""
    chunks = [Mark(tag.rect, tag.name) for tag in artifacts.tags]
    values = [
        Mark(evidence.rect, field)
        for record in artifacts.extraction.records
        for field, evidence in record.evidence.items()
        if evidence.rect
    ]
    return [blocks_layer(artifacts.areas), Layer("chunks", chunks, color=ORANGE), Layer("records", values, color=RED)]
