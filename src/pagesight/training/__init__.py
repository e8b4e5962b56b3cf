"""Fits models to labelled pages, and compares them on sites that they have not seen. Internal."""
