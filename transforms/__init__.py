"""Pure functions of a captured page: segment, tag, extract. Internal."""
