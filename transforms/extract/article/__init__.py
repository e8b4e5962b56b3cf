"""Extracts the article of a page: its body by a classifier, its other fields by rankers."""
