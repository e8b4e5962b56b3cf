"""Learned models at extraction time: their file format, the shipped weights, and NumPy evaluators."""
