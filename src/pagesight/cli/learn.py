"""`pagesight learn`: a data model from one or two example records."""

from pathlib import Path
from typing import Annotated

import typer

from pagesight.cli import extract_options as options
from pagesight.cli.terminal import report
from pagesight.schemas.errors import PagesightError, UsageError


def learn(
    page: Annotated[str, typer.Argument(metavar="PAGE", help="A URL or a saved page that shows the examples.")],
    example: Annotated[
        list[str],
        typer.Option(metavar="FIELD=VALUE ...", help="One record's values, as the page shows them. May be repeated."),
    ],
    more: Annotated[list[str] | None, typer.Argument(hidden=True, metavar="")] = None,
    name: Annotated[
        str | None, typer.Option(help="The name of the class and its table. Default: that of --output, or record.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE.yaml", help="Instead of standard output.")
    ] = None,
    width: options.Width = 1280,
    height: options.Height = 800,
    wait: options.Wait = None,
) -> None:
    """Write a data model from one or two example records."""
    from pagesight.cli.extract_output import standard_output_to
    from pagesight.stages.inputs import fetch_inputs, list_inputs
    from pagesight.transforms.extract.patterns.learn import learn_model
    from pagesight.transforms.extract.view import View

    examples, listed = _examples([*example, *(more or ())]), list_inputs([page])
    if len(listed) > 1:
        raise UsageError(f"{page} holds several pages; name the one that shows the examples.")
    _, fetch = next(fetch_inputs(listed, (width, height), wait_level=wait))
    if fetch.page is None:
        raise PagesightError(f"{page}: {fetch.status}: {fetch.error}")
    text = learn_model(View(fetch.page), examples, name or (output.stem if output else "record"))
    with standard_output_to(output):
        print(text, end="")
    if output:
        report(text.partition("\n")[0].removeprefix("# "))


def _examples(pairs: list[str]) -> list[dict[str, str]]:
    """A field's first value belongs to the first record, its second to the second."""
    examples: list[dict[str, str]] = []
    for pair in pairs:
        field, _, value = (part.strip() for part in pair.partition("="))
        if not (field and value):
            raise UsageError(f"{pair!r} is not FIELD=VALUE; quote a value with spaces, as in title='Blue kettle'.")
        if all(field in each for each in examples):
            examples.append({})
        next(each for each in examples if field not in each)[field] = value
    return examples
