"""The full-text index, its query language, and PageRank. Internal."""
