"""Renders the pages that trainers make up. They are only ever trained on: no reported figure counts them."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from pagesight.evaluation.labelled import LabelledPage


class MadeUpPage(NamedTuple):
    site: str
    """Each page is a site of its own."""
    html: str
    url: str
    truth: Mapping[str, Any]


def render_made_up(pages: Iterable[MadeUpPage], weight: float = 1.0) -> Iterator[LabelledPage]:
    from pagesight.spiders.saved.pages import SavedFile, render_files

    with TemporaryDirectory() as folder:
        files = {SavedFile(Path(folder, f"{page.site}.html"), page.url): page for page in pages}
        for saved, page in files.items():
            saved.path.write_text(page.html, encoding="utf-8")
        for saved, fetch in render_files(files):
            if fetch.page:
                yield LabelledPage(fetch.page, files[saved].truth, files[saved].site, weight, origin="generated")
