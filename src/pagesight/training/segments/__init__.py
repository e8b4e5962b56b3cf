"""Fits the default segmenter and the labeller of blocks."""
