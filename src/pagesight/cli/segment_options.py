"""What the commands that render, segment and draw pages share: two options, and the writing of their files."""

from pathlib import Path
from typing import Annotated

import typer

from pagesight.cli.terminal import report
from pagesight.schemas.errors import UsageError
from pagesight.schemas.segmenters import Segmenter

Algorithm = Annotated[Segmenter, typer.Option(case_sensitive=False, help="The segmenter.")]
Width = Annotated[int, typer.Option(metavar="PX", min=200, max=4096, help="The width of the browser's window.")]


def write_file(file: Path, data: bytes) -> None:
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(data)
    except OSError as error:
        raise UsageError(f"{file} cannot be written: {error.strerror}.") from None
    report(f"wrote {file}")
