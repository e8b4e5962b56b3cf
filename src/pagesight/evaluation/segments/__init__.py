"""Measures segmenters against true blocks."""
