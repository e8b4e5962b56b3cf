"""The layers that show what changed between two captures."""

from pagesight.transforms.change.compare import Comparison
from pagesight.transforms.draw.layers import BLUE, GREEN, ORANGE, RED, Layer, Mark

KIND_COLORS = {"added": GREEN, "removed": RED, "moved": BLUE, "edited": ORANGE}


def change_layers(comparison: Comparison) -> tuple[list[Layer], list[Layer]]:
    """For the earlier capture and the later one. A change has the same number on both."""
    numbered = [(change, f"{number} {change.kind}") for number, change in enumerate(comparison.changes, 1)]
    edited = [change for change in comparison.changes if change.kind == "edited"]
    before = [Mark(change.before.rect, label, KIND_COLORS[change.kind]) for change, label in numbered if change.before]
    after = [Mark(change.after.rect, label, KIND_COLORS[change.kind]) for change, label in numbered if change.after]
    lost = [Mark(unit.rect) for change in edited for unit in change.removed]
    gained = [Mark(unit.rect) for change in edited for unit in change.added]
    return (
        [Layer("changed blocks", before, color=ORANGE), Layer("old text", lost, color=RED)],
        [Layer("changed blocks", after, color=ORANGE), Layer("new text", gained, color=GREEN)],
    )
