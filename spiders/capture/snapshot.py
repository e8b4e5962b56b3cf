"""Decodes the answer of Chromium's `DOMSnapshot.captureSnapshot` into a box tree.

The snapshot reports each node's own style only. Opacity, clipping, text decoration and backgrounds act on
descendants too, so the walk carries them down.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple
from unicodedata import category
from urllib.parse import urljoin

from pagesight.schemas.boxes import Boxes, Kind, Visibility
from pagesight.spiders.capture.clipping import EVERYWHERE, Clips, clips_inside, clips_of, visibility_in
from pagesight.spiders.capture.colors import blend
from pagesight.spiders.capture.document import Document
from pagesight.spiders.capture.styles import STYLE_NAMES, Style, parse_style

SNAPSHOT_PARAMETERS = {"computedStyles": list(STYLE_NAMES)}

# Longer values are inline pictures and page state, which stay in the stored HTML.
MAX_ATTRIBUTE_CHARS = 1000

_ELEMENT_NODE, _TEXT_NODE = 1, 3
_SKIPPED = frozenset({"head", "script", "style", "template", "::first-letter", "source", "track", "param"})
_IMAGES = frozenset({"img", "svg", "canvas", "video"})
_BLOCKS_WHEN_UNRENDERED = frozenset(
    {"address", "article", "aside", "blockquote", "dd", "details", "div", "dl", "dt", "fieldset", "figcaption"}
    | {"figure", "footer", "form", "h1", "h2", "h3", "h4", "h5", "h6", "header", "li", "main", "nav", "ol", "option"}
    | {"p", "pre", "section", "summary", "table", "td", "th", "tr", "ul"}
)
_INPUTS_WITHOUT_TEXT = frozenset({"hidden", "password", "checkbox", "radio", "range", "color", "file", "image"})
_LAZY_SOURCES = ("data-src", "data-lazy-src", "data-original", "src", "data-srcset", "srcset", "poster")
_SPACES = re.compile(r"[ \t\r\n\f]+")
_NO_RECT: tuple[float, ...] = (0.0, 0.0, 0.0, 0.0)
_DEFAULT_STYLE = parse_style([""] * len(STYLE_NAMES))._replace(
    hidden=False, filled=False, italic=False, preformatted=False
)


class _Context(NamedTuple):
    """What an element hands down to its children."""

    row: int = -1
    tag: str = ""
    style: Style = _DEFAULT_STYLE
    block: int = 0
    link: str = ""
    background: int = 0xFFFFFF
    underline: bool = False
    struck: bool = False
    raised: bool = False
    fixed: bool = False
    framed: bool = False
    least: int = Visibility.SHOWN
    """No descendant is more visible than this."""
    clips: Clips = EVERYWHERE


class Decoded(NamedTuple):
    boxes: Boxes
    title: str
    width: int
    height: int
    deferred: bool
    """Some content was not laid out, because it is far from the viewport."""


def decode_snapshot(snapshot: dict[str, Any], base_url: str) -> Decoded:
    """`base_url` is what the main document's relative links refer to."""
    decoder = _Decoder(snapshot)
    main = snapshot["documents"][0]
    decoder.add_document(0, base_url, _Context(), (0.0, 0.0))
    return Decoded(
        Boxes.from_rows(decoder.rows),
        " ".join(decoder.strings[main["title"]].split()),
        round(main.get("contentWidth", 0)),
        round(main.get("contentHeight", 0)),
        any(style.deferred for style in decoder.styles.values()),
    )


class _Decoder:
    def __init__(self, snapshot: dict[str, Any]) -> None:
        self.documents = snapshot["documents"]
        self.strings = [*snapshot["strings"], ""]  # The index -1 stands for no string.
        self.styles: dict[tuple[int, ...], Style] = {}
        self.rows: list[list[Any]] = []
        self.last_text: list[Any] | None = None

    def add_document(self, index: int, base_url: str, outer: _Context, origin: tuple[float, float]) -> None:
        document = Document(self.documents[index], self.strings, origin)
        contexts = {0: outer}
        for node in document.nodes():
            if (context := contexts.get(document.parents[node])) is None:
                continue
            node_type = document.types[node]
            if node_type == _TEXT_NODE:
                self._add_text(document, node, context)
            elif node_type == _ELEMENT_NODE and (tag := document.tag(node)) not in _SKIPPED:
                inner = self._add_element(document, node, tag, context, base_url)
                if tag not in _IMAGES and tag not in ("iframe", "textarea"):
                    contexts[node] = inner

    def _style(self, document: Document, node: int) -> Style | None:
        if not (key := document.style_key(node)):
            return None
        if (style := self.styles.get(key)) is None:
            style = self.styles[key] = parse_style([self.strings[index] for index in key])
        return style

    def _add_element(self, document: Document, node: int, tag: str, outer: _Context, base_url: str) -> _Context:
        row, attributes, style = len(self.rows), document.attributes(node), self._style(document, node)
        link = _absolute(base_url, attributes["href"]) if tag == "a" and "href" in attributes else outer.link
        if style is None:
            rect, visibility = _NO_RECT, Visibility.UNRENDERED
            block = row if tag in _BLOCKS_WHEN_UNRENDERED else outer.block
            struck = outer.struck or tag in ("s", "del", "strike")
            inner = _Context(row, tag, outer.style, block, link, outer.background, outer.underline, struck, *outer[8:])
        else:
            rect, clips = document.rect(node), clips_of(style, outer.clips)
            least = max(outer.least, Visibility.TRANSPARENT * style.transparent, Visibility.CLIPPED * style.clipped)
            visibility = max(least, Visibility.TRANSPARENT * style.hidden, visibility_in(rect, clips))
            decorated = style.position not in ("absolute", "fixed")
            inner = _Context(
                row,
                tag,
                style,
                outer.block if style.inline else row,
                link,
                blend(style.background, style.background_alpha, outer.background)
                if style.background_alpha
                else outer.background,
                style.underline or (decorated and outer.underline),
                style.struck or (decorated and outer.struck),
                style.raised or tag == "sup" or (style.inline and outer.raised),
                outer.fixed or style.position == "fixed",
                outer.framed,
                least,
                # The overflow of these two belongs to the viewport.
                clips if tag in ("html", "body") else clips_inside(style, rect, clips),
            )
        is_image = tag in _IMAGES
        image = _image_source(attributes) if is_image else style.image if style else ""
        element_id, classes = attributes.pop("id", ""), attributes.pop("class", "")
        kept = tuple(
            (name, value)
            for name, value in attributes.items()
            if len(value) <= MAX_ATTRIBUTE_CHARS and name != "style" and not name.startswith("on")
        )
        own = (style.filled, style.borders, style.display, style.position) if style else (False, 0, "", "")
        kind, image = Kind.IMAGE if is_image else Kind.ELEMENT, image and _absolute(base_url, image)
        self.rows.append(
            [kind, outer.row, tag, "", *rect, visibility, *_look(inner, image, own), element_id, classes, kept]
        )
        if style is not None:
            self._add_content(document, node, attributes, rect, inner)
        return inner

    def _add_content(
        self, document: Document, node: int, attributes: dict[str, str], rect: tuple[float, ...], context: _Context
    ) -> None:
        """What an element shows without a text node: generated text, a control's value, a frame's document."""
        if context.tag.startswith("::"):
            self._add_lines((line for line in document.generated_lines(node) if _says_something(line[0])), context)
        elif context.tag in ("input", "textarea", "select"):
            if attributes.get("type", "").lower() not in _INPUTS_WITHOUT_TEXT:
                self._add_lines(iter([(f" {document.control_text(node)} ", rect)]), context)
        elif (frame := document.frames.get(node)) is not None:
            scrolling = context.style._replace(
                overflow_x="hidden", overflow_y="auto", position="relative", inline=False
            )
            least = max(context.least, Visibility.TRANSPARENT * context.style.hidden)
            framed = context._replace(framed=True, least=least, clips=clips_inside(scrolling, rect, context.clips))
            self.add_document(frame, self.strings[self.documents[frame]["baseURL"]], framed, (rect[0], rect[1]))

    def _add_text(self, document: Document, node: int, context: _Context) -> None:
        if document.is_laid_out(node):
            # Under `display: contents` the parent has no style of its own, and the text's is the only one.
            if (style := self._style(document, node)) is not None and style is not context.style:
                context = context._replace(style=style)
            self._add_lines(document.lines(node), context)
        elif context.tag != "noscript":
            self._add_lines(iter([(document.value(node), _NO_RECT)]), context)

    def _add_lines(self, lines: Iterator[tuple[str, tuple[float, ...]]], context: _Context) -> None:
        style, look = context.style, None
        for raw, rect in lines:
            text = raw if style.preformatted else _SPACES.sub(" ", raw)
            if not text or text.isspace():
                if text and self.last_text is not None and (style.preformatted or self.last_text[3][-1] != " "):
                    self.last_text[3] += text
                continue
            if rect is _NO_RECT:
                visibility = Visibility.UNRENDERED
            else:
                unseen = style.hidden or style.font_size < 1
                visibility = max(context.least, Visibility.TRANSPARENT * unseen, visibility_in(rect, context.clips))
            look = look or _look(context, "", (False, 0, "", ""))
            self.last_text = [Kind.TEXT, context.row, context.tag, text, *rect, visibility, *look, "", "", ()]
            self.rows.append(self.last_text)


def _look(context: _Context, image: str, own: tuple[bool, int, str, str]) -> tuple[Any, ...]:
    """The columns of a `Box` from `block` to `framed`."""
    style = context.style
    return (
        context.block,
        context.link,
        image,
        style.font_size,
        style.font_weight,
        style.font_family,
        style.italic,
        context.underline,
        context.struck,
        context.raised,
        context.background if style.inkless else style.color,
        context.background,
        *own,
        style.pointer,
        context.fixed,
        context.framed,
    )


def _says_something(generated: str) -> bool:
    """Bullets, arrows and the glyphs of icon fonts are decoration; a currency sign or a decimal point is not."""
    return any(
        character in ".,%" or category(character)[0] in "LN" or category(character) == "Sc" for character in generated
    )


def _image_source(attributes: dict[str, str]) -> str:
    """The picture's address, even while a lazy loader still shows a placeholder."""
    for name in _LAZY_SOURCES:
        value = attributes.get(name, "").strip()
        if value and not value.startswith("data:"):
            return value.split()[0].rstrip(",") if name.endswith("srcset") else value
    return ""


@lru_cache(maxsize=8192)
def _absolute(base_url: str, reference: str) -> str:
    try:
        return urljoin(base_url, reference.strip())
    except ValueError:
        return ""
