"""The visual pattern engine: every record of a data model, from a page of any layout."""
