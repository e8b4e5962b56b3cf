"""The default method: finds the repeating units first, then solves all fields together inside them."""
