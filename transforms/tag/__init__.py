"""Taggers: lines to typed spans, each with a support."""
