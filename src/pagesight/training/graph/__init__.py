"""Trains the graph network with PyTorch Geometric. Only `settings` and `trainer` import without it."""
