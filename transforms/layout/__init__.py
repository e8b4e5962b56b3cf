"""Lines and paragraphs, as a reader sees them."""
