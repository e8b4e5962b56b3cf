"""The default segmenter and the labeller: boosted trees over the look and the place of each element."""
