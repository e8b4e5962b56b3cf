"""Pagesight turns shops and news sites into tables by how their pages look.

The names in `__all__` are the whole Python API. Every submodule is internal, and may change in any release.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pagesight._api import Block, Evidence, Extracted, Record, Segmented, UsageError, extract, segment

__all__ = ["Block", "Evidence", "Extracted", "Record", "Segmented", "UsageError", "extract", "segment"]


def __getattr__(name: str) -> Any:
    """Loads the API on first use, so that the command line starts without it."""
    if name in __all__:
        return getattr(import_module("pagesight._api"), name)
    raise AttributeError(f"module 'pagesight' has no attribute {name!r}")
