"""Learned labels for the leaves of the area tree: the graph network for products, and the classes of news pages."""
