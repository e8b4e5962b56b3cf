"""Writes the pages that have misses, each drawn on, and an index of them, as HTML that loads and runs nothing."""

import re
from collections.abc import Sequence
from pathlib import Path

from jinja2 import Environment

from pagesight.evaluation.misses import describe
from pagesight.evaluation.tally import Tally
from pagesight.schemas.errors import UsageError
from pagesight.schemas.page import Fetch
from pagesight.transforms.draw.layers import Layer
from pagesight.transforms.draw.svg import draw_html

MAX_SHOWN_CHARS = 200
_OWN_FILE = re.compile(r"miss-\d{4,}\.html|blocks-\d{4,}\.png")
_INDEX = """<!doctype html>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Misses</title>
<style>
body { font: 14px/1.4 sans-serif; margin: 24px } table { border-collapse: collapse }
th, td { text-align: left; vertical-align: top; padding: 4px 12px; border-top: 1px solid #ddd; overflow-wrap: anywhere }
</style>
<h1>{{ rows | length }} misses</h1>
<p>On each page, the true value is marked in green and what was extracted instead in red.</p>
<table><tr><th>Page<th>Field<th>F1<th>Expected<th>Extracted
{% for name, drawing, miss in rows %}<tr>
<td>{% if drawing %}<a href="{{ drawing }}">{{ name }}</a>{% else %}{{ name }}{% endif %}
<td>{{ miss.field }}<td>{{ "%.2f" % miss.f1 }}<td>{{ shown(miss.expected) }}<td>{{ shown(miss.got) }}
{% endfor %}</table>
{% for name, file in pictures %}<p><a href="{{ file }}">The blocks of {{ name }}</a>{% endfor %}
"""


class MissReport:
    def __init__(self, folder: Path) -> None:
        self.index, self._folder = folder / "misses.html", folder
        self._rows: list[tuple[str, str | None, Tally]] = []
        self._pictures: list[tuple[str, str]] = []
        try:
            folder.mkdir(parents=True, exist_ok=True)
            for earlier in (file for file in folder.iterdir() if _OWN_FILE.fullmatch(file.name)):
                earlier.unlink()
        except OSError as error:
            raise UsageError(f"Cannot draw the misses in {folder}: {error.strerror}.") from None

    def add(self, name: str, fetch: Fetch, misses: Sequence[Tally], layers: Sequence[Layer]) -> None:
        drawing = None
        if fetch.page:
            drawing = f"miss-{len(self._rows) + 1:04}.html"
            self._write(self._folder / drawing, draw_html(fetch.page, layers, fetch.screenshot))
        self._rows += ((name, drawing, miss) for miss in misses)

    def add_picture(self, name: str, png: bytes) -> None:
        """Of a page's blocks, which are right by degrees and so are always drawn."""
        file = f"blocks-{len(self._pictures) + 1:04}.png"
        self._write(self._folder / file, png)
        self._pictures.append((name, file))

    def finish(self) -> None:
        template = Environment(autoescape=True).from_string(_INDEX)
        shown = {"rows": self._rows, "pictures": self._pictures, "shown": lambda each: describe(each)[:MAX_SHOWN_CHARS]}
        self._write(self.index, template.render(shown))

    def _write(self, file: Path, content: str | bytes) -> None:
        try:
            file.write_bytes(content.encode(errors="replace") if isinstance(content, str) else content)
        except OSError as error:
            raise UsageError(f"Cannot write {file}: {error.strerror}.") from None
