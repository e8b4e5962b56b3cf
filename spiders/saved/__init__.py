"""Renders saved pages, with scripts off and no network."""
