"""Trains the article model."""
