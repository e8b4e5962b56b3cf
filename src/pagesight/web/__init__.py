"""The web app: search, source health, the inspector and the JSON routes. Internal."""
