"""Measures extraction against labelled pages. Internal."""
