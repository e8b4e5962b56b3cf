"""Turns URLs and files into rendered pages. Internal."""
