"""Segmenters: boxes to a tree of areas."""
