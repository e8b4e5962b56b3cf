"""One captured page as one Parquet file, so that labels stay with the very boxes that they were made on."""

from datetime import datetime
from pathlib import Path

import orjson
import pyarrow as pa

from pagesight.lake.folder import replacing
from pagesight.lake.lake import from_parquet, to_parquet
from pagesight.lake.manifest import FORMAT_VERSION
from pagesight.schemas.boxes import Boxes
from pagesight.schemas.errors import UsageError
from pagesight.schemas.page import Markup, Page

_METADATA_KEY = b"pagesight"


def write_capture(file: Path, page: Page) -> None:
    """The rows are the boxes, and the rest of the page is in the file's metadata."""
    rest = {name: value for name, value in vars(page).items() if name != "boxes"}
    table = page.boxes.table.replace_schema_metadata({_METADATA_KEY: orjson.dumps({"format": FORMAT_VERSION, **rest})})
    with replacing(file) as partial:
        partial.write_bytes(to_parquet(table))


def read_capture(file: Path) -> Page:
    try:
        table = from_parquet(file.read_bytes())
        rest = orjson.loads(table.schema.metadata[_METADATA_KEY])
    except OSError as error:
        raise UsageError(f"The capture {file} cannot be read: {error.strerror or error}.") from None
    except (pa.ArrowException, KeyError, TypeError, ValueError):
        raise UsageError(f"{file} is damaged, or is not a capture that Pagesight wrote.") from None
    if (version := rest.pop("format")) > FORMAT_VERSION:
        raise UsageError(f"{file} has format {version}; this release reads {FORMAT_VERSION}. Upgrade Pagesight.")
    rest |= {
        "fetched_at": datetime.fromisoformat(rest["fetched_at"]),
        "viewport": tuple(rest["viewport"]),
        "markup": Markup(**rest["markup"]),
    }
    return Page(boxes=Boxes(table.replace_schema_metadata()), **rest)
