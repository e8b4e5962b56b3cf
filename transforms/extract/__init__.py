"""Extractors: a page to records with evidence."""
