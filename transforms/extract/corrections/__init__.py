"""Applies the corrections of users to what an extractor reads."""
