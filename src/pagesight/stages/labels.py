"""Keeps the labels that were made by clicking, as labelled folders that `train` and `evaluate` read."""

import fcntl
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal, get_args

from pagesight.lake.capture_file import write_capture
from pagesight.lake.folder import replacing
from pagesight.schemas.errors import PagesightError
from pagesight.schemas.page import Page, page_id
from pagesight.schemas.text_files import read_text
from pagesight.schemas.urls import normalize_url
from pagesight.stages.workspace import Workspace

Kind = Literal["records", "blocks"]
Truth = dict[str, Any]
TRUTH_FILE = "truth.jsonl"


def read_label(workspace: Workspace, kind: Kind, source: str, page: Page) -> Truth:
    """What is labelled on this very capture."""
    return next((truth for truth in _read(workspace.labels / kind) if _is_of(truth, source, page)), {})


def save_label(workspace: Workspace, kind: Kind, source: str, page: Page, labels: Truth | None) -> Path:
    """Adds to what the capture has already; None removes its labels. Gives the folder."""
    folder, capture = workspace.labels / kind, _capture_name(source, page)
    with _editing(folder) as truths:
        earlier = next((truth for truth in truths if _is_of(truth, source, page)), {})
        truths[:] = [truth for truth in truths if truth is not earlier]
        if labels is not None:
            write_capture(folder / capture, page)
            truths.append({**earlier, "capture": capture, "url": page.url, "source": source, **labels})
    return folder


def erase_labels(workspace: Workspace, source: str | None = None, url: str | None = None) -> None:
    """Removes the labels and captures of a source, of a URL, or of a URL in one source."""

    def is_erased(truth: Truth) -> bool:
        same_url = url is None or normalize_url(truth.get("url", "")) == normalize_url(url)
        return same_url and source in (None, truth.get("source"))

    for kind in get_args(Kind):
        if (workspace.labels / kind / TRUTH_FILE).exists():
            with _editing(workspace.labels / kind) as truths:
                truths[:] = [truth for truth in truths if not is_erased(truth)]


def _capture_name(source: str, page: Page) -> str:
    return f"captures/{page_id(f'{source} {page.url} {page.fetched_at.timestamp()}')}.parquet"


def _is_of(truth: Truth, source: str, page: Page) -> bool:
    return truth.get("capture") == _capture_name(source, page)


def _read(folder: Path) -> list[Truth]:
    file = folder / TRUTH_FILE
    try:
        return [dict(json.loads(line)) for line in read_text(file).split("\n") if line.strip()] if file.exists() else []
    except (ValueError, TypeError) as error:
        raise PagesightError(f"{file} is not one JSON object on each line ({error}). It was left as it is.") from None


@contextmanager
def _editing(folder: Path) -> Iterator[list[Truth]]:
    """Gives the lines to change in place. A capture goes when its line does."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with (folder / ".lock").open("a") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            truths = _read(folder)
            yield truths
            with replacing(folder / TRUTH_FILE) as partial:
                partial.write_text("".join(json.dumps(truth) + "\n" for truth in truths))
            needed = {truth.get("capture") for truth in truths}
            for file in folder.glob("captures/*.parquet"):
                if f"captures/{file.name}" not in needed:
                    file.unlink()
    except OSError as error:
        raise PagesightError(f"Cannot write the labels in {folder}: {error.strerror or error}.") from error
