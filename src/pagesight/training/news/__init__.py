"""Trains the classifiers of news areas."""
