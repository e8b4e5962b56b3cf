"""Rewrites a page's blocks as HTML5 sectioning elements."""
