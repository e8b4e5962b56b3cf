"""`pagesight extract`: records from URLs and saved pages."""

import sys
from collections.abc import Iterator
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any

import typer

from pagesight.cli.formats import write_csv, write_json_line
from pagesight.cli.options import InputList, Inputs
from pagesight.cli.terminal import print_table, progress_bars, report

if TYPE_CHECKING:
    from pagesight.stages.results import Result


class Format(StrEnum):
    JSONL = "jsonl"
    CSV = "csv"
    TABLE = "table"


def extract(
    inputs: Inputs = None,
    input_list: InputList = None,
    model: Annotated[
        str, typer.Option(help="auto, product, article, product-list, article-list, or a model file.")
    ] = "auto",
    output_format: Annotated[
        Format | None, typer.Option("--format", help="Default: table on a terminal, else jsonl.")
    ] = None,
) -> None:
    """Extract records from URLs and saved pages."""
    from pagesight.stages.extractors import open_extractor
    from pagesight.stages.inputs import fetch_inputs, list_inputs
    from pagesight.stages.results import extract_fetch

    extractor, listed = open_extractor(model), list_inputs(inputs, input_list)
    failures = []

    def results() -> Iterator["Result"]:
        with progress_bars() as progress:
            progress("extract", 0, len(listed))
            for done, (name, fetch) in enumerate(fetch_inputs(listed), 1):
                result = extract_fetch(name, fetch, extractor)
                if result.error:
                    failures.append(name)
                    report(f"{name}: {result.status}: {result.error}")
                yield result
                progress("extract", done, max(done, len(listed)))

    match output_format or (Format.TABLE if sys.stdout.isatty() else Format.JSONL):
        case Format.JSONL:
            for result in results():
                write_json_line(result.to_json())
        case Format.CSV:
            names = list(dict.fromkeys(name for table in extractor.tables for name in table.names))
            lines = (result.to_json() for result in results())
            write_csv(["input", "status", "page_type", *names], (row for line in lines for row in _rows(line, names)))
        case Format.TABLE:
            for result in results():
                _show(result.to_json())
    if failures:
        raise typer.Exit(1)


def _rows(line: dict[str, Any], names: list[str]) -> Iterator[list[Any]]:
    for record in line["records"] or [{}]:
        yield [line["input"], line["status"], line["page_type"], *map(record.get, names)]


def _show(line: dict[str, Any]) -> None:
    """One record is shown field by field with its evidence, and several as rows."""
    if line["status"] != "ok":
        return
    records = line["records"]
    count = f"{len(records)} record{'s' * (len(records) != 1)}"
    report(f"\n{line['input']}: {line['page_type']}, {count}. {line.get('note', '')}")
    names = [
        name for name in (records[0] if records else ()) if name != "evidence" and any(each[name] for each in records)
    ]
    if len(records) == 1:
        evidence = [records[0]["evidence"].get(name, {}) for name in names]
        rows = (
            [name, records[0][name], why.get("source"), why.get("confidence")]
            for name, why in zip(names, evidence, strict=True)
        )
        print_table(["field", "value", "from", "confidence"], rows)
    elif records:
        print_table(names, ([record[name] for name in names] for record in records))
