"""A page with its right answers, and the reader of a folder of them."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from pagesight.schemas.errors import PagesightError
from pagesight.schemas.page import Page
from pagesight.transforms.extract.view import View


@dataclass(frozen=True, eq=False)
class LabelledPage:
    page: Page
    truth: Mapping[str, Any]
    """A line of `truth.jsonl`. A missing key is not labelled; an empty list means that the page has no such value."""
    site: str
    """Pages of one site are never on both sides of a split."""
    weight: float = 1.0
    origin: str = "labelled"
    """Who gave the truth: `labelled` (a folder), `markup` (the page itself), `correction`, or `generated`."""
    folder: Path | None = None
    """The labelled folder that it came from."""

    @cached_property
    def view(self) -> View:
        return View(self.page)

    @property
    def page_type(self) -> str | None:
        """As labelled, or as the labelled fields imply."""
        truth = self.truth
        if "page_type" in truth:
            return str(truth["page_type"])
        if "records" in truth:
            fields = {field for record in truth["records"] for field in record}
            return "product-list" if {"name", "price"} <= fields else "article-list" if "headline" in fields else None
        if truth.keys() & {"headline", "body", "authors", "date", "date_published", "with"}:
            return "article"
        return "product" if truth.keys() & {"name", "price", "sku", "availability", "gtin"} else None


def read_folder(folder: Path) -> Iterator[LabelledPage]:
    from pagesight.spiders.saved.pages import SavedFile, render_files

    truths = [json.loads(line) for line in (folder / "truth.jsonl").read_text().split("\n") if line.strip()]
    files = [SavedFile(folder / truth["file"], truth.get("url")) for truth in truths]
    for truth, (file, fetch) in zip(truths, render_files(files), strict=True):
        if not fetch.page:
            raise PagesightError(f"{file.path}: {fetch.error}")
        yield LabelledPage(fetch.page, truth, truth["site"], folder=folder)
