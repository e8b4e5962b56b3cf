"""Fits the rankers of the product extractor."""
