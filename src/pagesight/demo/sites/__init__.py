"""Two shops and a newspaper, all invented, that change on their second day."""
