"""The names of the segmentation algorithms, for sources and options that choose one."""

from typing import Literal, get_args

Segmenter = Literal["learned", "grouping", "vips", "bcs", "bom"]
SEGMENTERS: tuple[Segmenter, ...] = get_args(Segmenter)
DEFAULT_SEGMENTER: Segmenter = "learned"
