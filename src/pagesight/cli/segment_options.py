"""What `segment`, `diff` and `evaluate` share: their options, and the writing of their files."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from pagesight.cli.terminal import report
from pagesight.schemas.errors import UsageError
from pagesight.schemas.segmenters import Segmenter


class ReportFormat(StrEnum):
    JSONL = "jsonl"
    TABLE = "table"


ReportFormatOption = Annotated[
    ReportFormat | None, typer.Option("--format", help="Default: table on a terminal, else jsonl.")
]
Algorithm = Annotated[Segmenter, typer.Option(case_sensitive=False, help="The segmenter.")]
Width = Annotated[int, typer.Option(metavar="PX", min=200, max=4096, help="The width of the browser's window.")]


def wants_table(chosen: ReportFormat | None) -> bool:
    return chosen is ReportFormat.TABLE if chosen else sys.stdout.isatty()


def write_file(file: Path, data: bytes) -> None:
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(data)
    except OSError as error:
        raise UsageError(f"{file} cannot be written: {error.strerror}.") from None
    report(f"wrote {file}")
