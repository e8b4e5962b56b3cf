"""Cuts a page into areas, pieces and tagged chunks, for both methods."""
