"""Turns a page in the browser into boxes and markup."""
