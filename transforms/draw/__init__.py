"""Draws a page, with rectangles and arrows over it, as PNG or as inert SVG and HTML."""
