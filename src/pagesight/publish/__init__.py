"""Builds the warehouse and the graph from passing runs. Internal."""
