"""Renders Great Expectations' results as one page of Data Docs that loads nothing and runs nothing."""

import warnings
from functools import cache
from typing import Any

import lxml.html
from markupsafe import Markup, escape

from pagesight.quality.report import render_template

_KEPT_TAGS = frozenset(
    {
        "div",
        "span",
        "p",
        "table",
        "thead",
        "tbody",
        "tr",
        "th",
        "td",
        "ul",
        "li",
        "h1",
        "h2",
        "h3",
        "h4",
        "h5",
        "h6",
        "strong",
        "em",
        "code",
    }
)
_DROPPED_TAGS = ("script", "style", "nav", "footer", "button", "form", "iframe", "svg")
_STATUS_ICONS = {"fa-check-circle": "✅ ", "fa-times": "❌ ", "fa-exclamation-triangle": "⚠️ "}


def render_data_docs(title: str, results: list[Any]) -> str:
    return render_template("data_docs.html", title=title, suites=[_suite(result) for result in results])


def _suite(result: Any) -> Markup:
    from great_expectations.render.renderer import ValidationResultsPageRenderer

    for each in result.results:
        each.result = _escaped(each.result)
    result.meta.setdefault("run_id", "")
    with warnings.catch_warnings(action="ignore"):
        sections = ValidationResultsPageRenderer().render(result).sections
        view = _section_view()
        html = "".join(
            view.render({"section": section.to_json_dict(), "section_loop": {"index": 1}}) for section in sections
        )
    root = lxml.html.fragment_fromstring(html, create_parent="div")
    for element in list(root.iter(*_DROPPED_TAGS)):
        element.drop_tree()
    for element in list(root.iterdescendants()):
        if not isinstance(element.tag, str):
            element.drop_tree()
            continue
        # Data Docs show a status as a glyph of a font that they fetch from a CDN.
        icons = [word for icon, word in _STATUS_ICONS.items() if icon in element.get("class", "").split()]
        element.text = icons[0] if icons else element.text
        element.attrib.clear()
        if element.tag not in _KEPT_TAGS:
            element.drop_tag()
    return Markup(lxml.html.tostring(root, encoding="unicode"))


@cache
def _section_view() -> Any:
    """It keeps its compiled templates."""
    from great_expectations.render.view import DefaultJinjaSectionView

    return DefaultJinjaSectionView()


def _escaped(value: Any) -> Any:
    """The renderer puts unexpected values, which are crawled text, into its HTML as they are."""
    if isinstance(value, dict):
        return {key: _escaped(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_escaped(each) for each in value]
    return str(escape(value)) if isinstance(value, str) else value
