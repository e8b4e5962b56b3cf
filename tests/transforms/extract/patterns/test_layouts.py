"""One short model must give the same records, whichever way the page lays them out."""

import random

import pytest

from tests.support.lists import books, records, site

BOOKS = books()
MODEL = "fields: {title: text, author: text, price: price, discount: percent}"
STYLE = """
.title{font-weight:bold;font-size:17px} .author{color:#666} .price{color:#060} .off{color:#c00}
.grid{display:grid;grid-template-columns:repeat(3,1fr);gap:20px} td,th{padding:6px;text-align:left}
"""


def parts(book, tag="div"):
    texts = {"title": book["title"], "author": book["author"], "price": f"${book['price']}", "off": off(book)}
    return [f'<{tag} class="{name}">{text}</{tag}>' if text else "" for name, text in texts.items()]


def off(book):
    return f"{book['discount']}% off" if book["discount"] else ""


def cells(book):
    return [book["title"], book["author"], f"${book['price']}", off(book)]


def each(template, tag="div"):
    return "".join(template.format(*parts(book, tag)) for book in BOOKS)


def table(rows, cell="<td>"):
    return "<table>" + "".join("<tr>" + "".join(cell + text for text in row) for row in rows) + "</table>"


def placed(place):
    """Every text at its own coordinates, in no order."""
    texts = [
        f'<div style="position:absolute;white-space:nowrap;{place(at, part)}">{text}</div>'
        for at, book in enumerate(BOOKS)
        for part, text in enumerate(parts(book, "span"))
        if text
    ]
    random.Random(1).shuffle(texts)
    return f'<div style="position:relative;height:600px">{"".join(texts)}</div>'


HEADER = ["Title", "Author", "Price", "Discount"]
ROWS = [cells(book) for book in BOOKS]
CARD = "<div>{}{}{}{}</div>"
LAYOUTS = {
    "cards": f'<div class="grid">{each("<div>{}{}{}{}</div>")}</div>',
    "cards with the price on top": f'<div class="grid">{each("<div>{3}{2}{0}{1}</div>")}</div>',
    "cards in rows": "".join(
        '<div class="grid">' + "".join(f"<div>{''.join(parts(book))}</div>" for book in BOOKS[at : at + 3]) + "</div>"
        for at in range(0, len(BOOKS), 3)
    ),
    "inline blocks": each('<span style="display:inline-block;width:250px;margin:4px">{}<br>{}<br>{} {}</span>', "span"),
    "masonry": f'<div style="columns:3">{each("<div style=break-inside:avoid;padding:9px>{}{}{}{}</div>")}</div>',
    "rows": each('<div style="display:flex;gap:12px;padding:8px"><div style="flex:1">{}{}</div>{}{}</div>'),
    "list items": f"<ol>{each('<li>{} by {}, {} {}', 'span')}</ol>",
    "lines": f"<p>{each('{} {} {} {}<br>', 'span')}</p>",
    "plain lines": "<ul>" + "".join(f"<li>{' | '.join(filter(None, row))}" for row in ROWS) + "</ul>",
    "siblings": each("{}{}{}{}<hr>"),
    "siblings with the price on top": each("<br>{2}{3}{0}{1}"),
    "siblings that all look the same": "".join(f"<p>{a}<p>{b}<p>{c} {d}" for a, b, c, d in ROWS),
    "table with a total": table([HEADER, *ROWS, ["Total", "", "$900.00", ""]]),
    "definition list": f"<dl>{each('<dt>{}<dd>{}<dd>{} {}', 'span')}</dl>",
    "table": table(ROWS).replace("<table>", "<table><thead><tr><th>" + "<th>".join(HEADER) + "<tbody>"),
    "table without a header": table(ROWS),
    "table with a plain header": table([HEADER, *ROWS]),
    "table in another language": table([["Název", "Napsal", "Cena", "Sleva"], *ROWS]),
    "table with other columns": table(
        [
            ["No.", "Author", "Publisher", "Discount", "Title", "Postage", "Price"],
            *([f"{at}", b, f"Press House {at}", d, a, f"${at}.50", c] for at, (a, b, c, d) in enumerate(ROWS, 1)),
        ]
    ),
    "table on its side": table(zip(HEADER, *ROWS, strict=True)),
    "table of two rows a record": f"<table>{each('<tr><td colspan=3>{}<tr><td>{}<td>{}<td>{}', 'span')}</table>",
    "two tables": "<h2>Fiction</h2>" + table([HEADER, *ROWS[:5]]) + "<h2>Verse</h2>" + table([HEADER, *ROWS[5:]]),
    "rows under a header of their own": "".join(
        f"<div style='display:flex;font-weight:{700 if row is HEADER else 400}'>"
        + "".join(f"<div style='width:25%'>{text}</div>" for text in row)
        + "</div>"
        for row in [HEADER, *ROWS]
    ),
    "CSS grid": '<div style="display:grid;grid-template-columns:3fr 2fr 1fr 1fr;gap:8px">'
    + "".join(f"<div>{text}</div>" for row in [HEADER, *ROWS] for text in row)
    + "</div>",
    "one element a column": '<div style="display:flex;gap:30px">'
    + "".join(
        "<div>" + "".join(f'<div style="height:30px">{text}</div>' for text in column) + "</div>"
        for column in zip(*(parts(book, "span") for book in BOOKS), strict=True)
    )
    + "</div>",
    "placed rows": placed(lambda at, part: f"top:{at * 40}px;left:{(0, 560, 720, 840)[part]}px"),
    "placed cards": placed(
        lambda at, part: f"top:{at // 2 * 120 + min(part, 2) * 24}px;left:{at % 2 * 540 + (part == 3) * 300}px"
    ),
    "labels": "".join(
        f"<div style='margin:12px'>{'<br>'.join(f'{a}: {b}' for a, b in zip(HEADER, row, strict=True) if b)}</div>"
        for row in ROWS
    ),
    "labels in bold, in any order": "".join(
        "<div style='margin:12px'>"
        + "".join(
            random.Random(at).sample(
                [f"<p><b>{a}:</b> {b}" for a, b in zip(HEADER, row, strict=True) if b], 3 + bool(row[3])
            )
        )
        + "</div>"
        for at, row in enumerate(ROWS)
    ),
    "a small table a record": "".join(
        table([(a, b) for a, b in zip(HEADER, row, strict=True) if b]) + "<hr>" for row in ROWS
    ),
    "scrolling sideways": '<div style="display:flex;overflow-x:auto">'
    + each(CARD.replace("<div>", "<div style='flex:none;width:400px'>"))
    + "</div>",
    "scrolling down": f'<div style="height:120px;overflow-y:scroll">{each(CARD)}</div>',
    "right to left": f'<div dir="rtl">{table([HEADER, *ROWS])}</div>',
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_same_records_from_any_layout(render, layout):
    found = records(render(site(LAYOUTS[layout], STYLE)), MODEL)
    assert sorted(found, key=str) == sorted(BOOKS, key=str)


@pytest.mark.parametrize("count", [1, 2, 3])
def test_a_very_short_list(render, count):
    cards = "".join(f"<div>{''.join(parts(book))}</div>" for book in BOOKS[:count])
    assert records(render(site(f'<div class="grid">{cards}</div>', STYLE)), MODEL) == BOOKS[:count]


def test_records_come_in_the_order_of_reading_whatever_the_markup(render):
    assert records(render(site(LAYOUTS["placed cards"], STYLE)), MODEL) == BOOKS


@pytest.mark.parametrize("others", ["", ", price: {tagger: price, optional: true}", ", price: price"])
def test_the_identifying_field_may_be_called_optional(render, others):
    page = render(site("".join(f"<div><h3>{book['title']}</h3><p>${book['price']}</div>" for book in books())))
    model = f"id: title\nfields: {{title: {{optional: true}}{others}}}"
    assert records(page, model, "title") == [(book["title"],) for book in books()]
