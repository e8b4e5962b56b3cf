"""One small object per source that lists its verdicts, so that publishing need not open every run."""

import json
from collections.abc import Callable
from secrets import token_hex
from typing import NamedTuple

from pagesight.lake.lake import Lake
from pagesight.lake.manifest import Manifest, Run, Stage
from pagesight.lake.store import StoreError
from pagesight.schemas.verdict import Verdict


class Entry(NamedTuple):
    status: str
    revision: str
    """Changes whenever what the run contributes to the warehouse does."""


def read_ledger(lake: Lake, source: str) -> dict[str, Entry]:
    """By run id, oldest first."""
    found = lake.store.read_versioned(_key(source))
    return _parse(source, found[0]) if found else {}


def judged_sources(lake: Lake) -> list[str]:
    return [folder.removeprefix("source=") for folder in lake.store.folders("ledgers/")]


def enter_verdict(lake: Lake, run: Run, status: str, revision: str | None = None) -> None:
    _update(lake, run.source, lambda entries: {**entries, run.id: Entry(status, revision or token_hex(8))})


def restore_ledger(lake: Lake, source: str) -> None:
    """Writes a source's ledger anew from its verdicts."""
    verdicts = filter(None, (lake.manifest(run, Stage.VALIDATE) for run in lake.runs(source)))
    if entries := {each.run.id: Entry(each.details["status"], token_hex(8)) for each in verdicts}:
        lake.store.write(_key(source), json.dumps(entries).encode())


def read_verdict(lake: Lake, run: Run) -> tuple[Manifest, Verdict]:
    if (manifest := lake.manifest(run, Stage.VALIDATE)) is None:
        raise StoreError(f"the lake at {lake.store.url} has no verdict on the run {run.id} of {run.source}")
    return manifest, Verdict.model_validate(manifest.details)


def _update(lake: Lake, source: str, change: Callable[[dict[str, Entry]], dict[str, Entry]]) -> None:
    while True:
        found = lake.store.read_versioned(_key(source))
        entries = change(_parse(source, found[0]) if found else {})
        if lake.store.swap(_key(source), json.dumps(entries, sort_keys=True).encode(), found[1] if found else None):
            return


def _parse(source: str, data: bytes) -> dict[str, Entry]:
    try:
        return {run_id: Entry(*entry) for run_id, entry in sorted(json.loads(data).items())}
    except (ValueError, TypeError, AttributeError):
        raise StoreError(f"{_key(source)} is damaged; `pagesight publish --rebuild` writes it anew") from None


def _key(source: str) -> str:
    return f"ledgers/source={source}/runs.json"
