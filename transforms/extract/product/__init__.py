"""The product of a page that offers one: candidates from the screen, markup and scripts, and their rankers."""
