"""Keeps whole versions of the index, in the lake and in a local folder. A pointer names the current one in each.

tantivy never changes a file that it has written, so a generation shares most files with the last: by hard links
in the folder, and by name in the lake.
"""

import fcntl
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import file_digest
from pathlib import Path
from secrets import token_hex

from pydantic import BaseModel, ValidationError

from pagesight.lake.folder import replacing
from pagesight.lake.store import Store, StoreError
from pagesight.schemas.errors import PagesightError, UsageError
from pagesight.search.catalog import CATALOG_FILE

INDEX_FORMAT = 1
POINTER_FILE = "current.json"
_POINTER_KEY, _FILES_PREFIX = f"index/{POINTER_FILE}", "index/files/"
# These keep their names when their content changes.
_REWRITTEN = ("meta.json", ".managed.json", CATALOG_FILE)


class Generation(BaseModel):
    format: int = INDEX_FORMAT
    name: str
    files: dict[str, str]
    """The SHA-256 of each file, which is its name in the lake."""


def local_generation(folder: Path) -> Generation | None:
    try:
        return _parse((folder / POINTER_FILE).read_bytes())
    except FileNotFoundError:
        return None


def fetch_index(store: Store, folder: Path) -> None:
    """Bring the folder in line with the lake."""
    with _locked(folder):
        _fetch(store, folder)


@contextmanager
def next_generation(store: Store, folder: Path) -> Iterator[Path]:
    """Gives a private copy of the index, empty at first, which becomes the current one if the block succeeds."""
    with _locked(folder):
        base, version = _fetch(store, folder)
        with _draft(folder) as draft:
            inherited, last = (base.files, folder / base.name) if base else ({}, folder)
            for name in inherited:
                _share(last / name, draft / name)
            yield draft
            names = sorted(file.name for file in draft.iterdir() if file.suffix != ".lock")
            files = {name: (name not in _REWRITTEN and inherited.get(name)) or _digest(draft / name) for name in names}
            if files != inherited:
                generation = Generation(name=draft.name, files=files)
                _store(store, draft, generation, set(inherited.values()), version)
                _point(folder, generation)
        _sweep_lake(store, set(files.values()))


def _fetch(store: Store, folder: Path) -> tuple[Generation | None, str | None]:
    """A pointer that cannot be read counts as no index, so that the next update builds one afresh."""
    found = store.read_versioned(_POINTER_KEY)
    wanted, local = found and _parse(found[0]), local_generation(folder)
    if wanted and not (wanted == local and all((folder / wanted.name / name).exists() for name in wanted.files)):
        at_hand = {digest: folder / local.name / name for name, digest in local.files.items()} if local else {}
        with _draft(folder) as draft:
            for name, digest in wanted.files.items():
                if digest in at_hand and at_hand[digest].exists():
                    _share(at_hand[digest], draft / name)
                else:
                    store.download(_FILES_PREFIX + digest, draft / name)
            shutil.rmtree(folder / wanted.name, ignore_errors=True)
            draft.rename(folder / wanted.name)
            _point(folder, wanted)
    return wanted, found and found[1]


def _store(store: Store, draft: Path, generation: Generation, stored: set[str], version: str | None) -> None:
    for name, digest in generation.files.items():
        if digest not in stored:
            store.upload(_FILES_PREFIX + digest, draft / name)
    if not store.swap(_POINTER_KEY, generation.model_dump_json().encode(), version):
        raise StoreError("another task replaced the search index meanwhile; publish again")


def _sweep_lake(store: Store, needed: set[str]) -> None:
    for entry in list(store.entries(_FILES_PREFIX)):
        if entry.key.removeprefix(_FILES_PREFIX) not in needed:
            store.delete(entry.key)


@contextmanager
def _draft(folder: Path) -> Iterator[Path]:
    """A new subfolder. Afterwards only the current generation is left; open readers keep the files that they mapped."""
    draft = folder / token_hex(8)
    draft.mkdir()
    try:
        yield draft
    finally:
        current = local_generation(folder)
        for child in folder.iterdir():
            if child.is_dir() and not (current and child.name == current.name):
                shutil.rmtree(child, ignore_errors=True)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with (folder / ".lock").open("a") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield
    except OSError as error:
        raise PagesightError(f"the search index in {folder} cannot be written: {error.strerror or error}") from error


def _point(folder: Path, generation: Generation) -> None:
    with replacing(folder / POINTER_FILE) as partial:
        partial.write_text(generation.model_dump_json())


def _parse(data: bytes) -> Generation | None:
    try:
        generation = Generation.model_validate_json(data)
    except ValidationError:
        return None
    if generation.format > INDEX_FORMAT:
        raise UsageError(
            f"The search index has format {generation.format}; this release reads {INDEX_FORMAT}. Upgrade."
        )
    return generation


def _share(existing: Path, new: Path) -> None:
    if existing.name not in _REWRITTEN:
        # Some file systems have no hard links.
        with suppress(OSError):
            new.hardlink_to(existing)
            return
    shutil.copyfile(existing, new)


def _digest(file: Path) -> str:
    with file.open("rb") as opened:
        return file_digest(opened, "sha256").hexdigest()
