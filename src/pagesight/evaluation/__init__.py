"""Measures extraction against labelled pages."""
