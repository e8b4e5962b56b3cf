"""The names of the segmentation algorithms, for sources and options that choose one."""

from typing import Literal, get_args

Segmenter = Literal["grouping"]
SEGMENTERS: tuple[Segmenter, ...] = get_args(Segmenter)
DEFAULT_SEGMENTER: Segmenter = "grouping"
