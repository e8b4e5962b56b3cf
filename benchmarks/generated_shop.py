"""A shop whose filters and calendar outnumber its products. On every page the traps come first."""

import re
from datetime import date, timedelta
from functools import cache
from itertools import product
from urllib.parse import parse_qsl, urlencode, urlsplit

from tests.support.site import Reply

PRODUCTS, PER_PAGE, DAYS = 300, 12, 2005
CATEGORIES = ("kettles", "lamps", "chairs", "rugs", "clocks")
FILTERS = {
    "colour": ("red", "blue", "green", "black", "white"),
    "material": ("oak", "steel", "wool", "glass"),
    "maker": ("arden", "brook", "corvo", "dale"),
    "sort": ("price", "name", "newest", "rating", "sales"),
}
SIZES = ("small", "medium", "large")
"""This filter is part of the path."""
_COMBINATIONS = len(list(product(*((None, *values) for values in (*FILTERS.values(), SIZES))))) - 1
TRAP_URLS = len(CATEGORIES) * _COMBINATIONS + DAYS

_FIRST_DAY = date(2020, 1, 1)
_STYLE = """body { font: 16px sans-serif; margin: 0 40px } nav a, aside a { margin-right: 12px }
.grid { display: grid; grid-template-columns: repeat(4, 1fr); gap: 20px } .big { font-size: 30px }"""


def product_path(number: int) -> str:
    return f"/shop/{_name(number).lower().replace(' ', '-')}"


def page_at(path: str) -> Reply | str:
    parts = urlsplit(path)
    if parts.path in _products():
        return _product_page(_products()[parts.path])
    if parts.path == "/":
        return _page("Home", "<h1>Things for the home</h1><p>Welcome. Choose a department from the menu.</p>")
    if day := re.fullmatch(r"/events/(\d{4}-\d\d-\d\d)", parts.path):
        return _calendar_page(date.fromisoformat(day[1]))
    if (found := re.fullmatch(r"/shop/(\w+)(?:/(\w+))?", parts.path)) and found[1] in CATEGORIES:
        return _list_page(found[1], found[2], dict(parse_qsl(parts.query)))
    return Reply("Not found", 404)


@cache
def _products() -> dict[str, int]:
    return {product_path(number): number for number in range(PRODUCTS)}


def _facets(number: int) -> dict[str, str]:
    choices = {**FILTERS, "size": SIZES}
    return {name: values[number // (5 + step) % len(values)] for step, (name, values) in enumerate(choices.items())}


def _name(number: int) -> str:
    facets = _facets(number)
    return f"{facets['maker']} {facets['material']} {CATEGORIES[number % 5][:-1]} {100 + number}".title()


def _price(number: int) -> str:
    return f"€{10 + number * 7 % 90}.95"


def _page(title: str, main: str) -> str:
    days = "".join(f'<a href="/events/{_FIRST_DAY + timedelta(n)}">Day {n}</a>' for n in range(0, DAYS, DAYS // 5))
    menu = "".join(f'<a href="/shop/{name}">{name.title()}</a>' for name in CATEGORIES)
    return f"<!doctype html><title>{title}</title><style>{_STYLE}</style><nav>{days}{menu}</nav><main>{main}</main>"


def _product_page(number: int) -> str:
    facets, category = _facets(number), CATEGORIES[number % 5]
    similar = "".join(f'<a href="/shop/{category}?{name}={facets[name]}">More {facets[name]}</a> ' for name in FILTERS)
    return _page(
        _name(number),
        f'<h1>{_name(number)}</h1><p class="big">{_price(number)}</p><button>Add to cart</button><p>In stock</p>'
        f"<p>A {facets['size']} piece in {facets['colour']} {facets['material']}, made to last.</p>{similar}",
    )


def _calendar_page(day: date) -> Reply | str:
    if not 0 <= (day - _FIRST_DAY).days < DAYS:
        return Reply("Not found", 404)
    links = "".join(f'<a href="/events/{day + timedelta(step)}">{day + timedelta(step)}</a> ' for step in (1, 7, -1))
    return _page(f"Events on {day}", f"<h1>Events on {day}</h1><p>Nothing is planned.</p>{links}")


def _list_page(category: str, size: str | None, query: dict[str, str]) -> str:
    page = int(query.pop("page", 1))
    wanted = {name: value for name, value in {**query, "size": size}.items() if value and name != "sort"}
    found = [n for n in range(CATEGORIES.index(category), PRODUCTS, 5) if wanted.items() <= _facets(n).items()]
    if "sort" in query:
        found.sort(key=lambda number: number * (7 + FILTERS["sort"].index(query["sort"])) % 61)

    def link(text: object, size: str | None = size, **changes: object) -> str:
        path = f"/shop/{category}" + (f"/{size}" if size else "")
        return f'<a href="{path}?{urlencode({**query, **changes})}">{text}</a> '

    filters = [link(value, **{name: value}) for name, values in FILTERS.items() for value in values]
    filters += [link(value, size=value) for value in SIZES]
    tiles = "".join(
        f'<div><a href="{product_path(number)}">{_name(number)}</a><p>{_price(number)}</p></div>'
        for number in found[(page - 1) * PER_PAGE : page * PER_PAGE]
    )
    pager = link("Next", page=page + 1) if page * PER_PAGE < len(found) else ""
    main = f'<h1>{category.title()}</h1><div>{"".join(filters)}</div><div class="grid">{tiles}</div><p>{pager}</p>'
    return _page(category.title(), main)
