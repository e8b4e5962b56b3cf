"""Records, tables and vocabulary, each declared once. Internal."""
