"""A small news page whose parts a test can swap, and box trees built without a browser."""

from pagesight.schemas.boxes import Box, Boxes, Kind
from pagesight.schemas.page import Page
from tests.support.browser import FETCHED_AT

STORY = [
    "The harbour board voted on Monday to bring back the night ferry, which last sailed two winters ago. Islanders "
    "had collected four thousand signatures, more than the island has residents.",
    "The first boat will leave the north quay at eleven and wait an hour before it returns. Fares stay as they are, "
    "and bicycles travel free until the end of the year, the chair of the board said.",
    "Not everyone is pleased. People who live along the quay remember the noise of the old engines, and want the "
    "crew to switch them off while the boat lies at its berth overnight.",
]
PICTURE = "data:image/gif;base64,R0lGODlhAQABAAAAACwAAAAAAQABAAACAkQBADs="
STYLE = """
body { margin: 0; font: 16px/1.5 sans-serif } div.top { background: #123; color: #fff; padding: 16px 40px }
.top a { color: #fff } .menu { display: flex; gap: 24px; list-style: none; padding: 0 } .logo { font-size: 30px }
.page { display: flex; gap: 60px; padding: 30px 40px } .story { width: 760px } .side { width: 300px }
.box { border: 1px solid #ccc; padding: 12px; margin-bottom: 40px } div.bottom { background: #eee; padding: 30px 40px }
"""
MOST_READ = "<div class=box><h3>Most read</h3><ul>{}</ul></div>".format(
    "".join(f"<li><a href=/{word}>The {word} reopens</a>" for word in ("pier", "library", "bakery", "lido"))
)
WEATHER = "<div class=box><h3>Weather</h3><p>Rain spreads from the west by noon, and clears during the night.</p></div>"
JOURNAL_BLOCKS = [
    {"xpath": f"/html/body/{path}", "type": label}
    for path, label in (
        ("div[1]", "header"),
        ("div[1]/ul", "navigation"),
        ("div[2]", "content"),
        ("div[2]/div[1]/h1", "title"),
        ("div[2]/div[1]/div", "content"),
        ("div[2]/div[2]/div[1]", "navigation"),
        ("div[3]", "footer"),
    )
]


def journal(
    headline="Night ferry returns",
    story=STORY,
    side=(MOST_READ, WEATHER),
    advertisement="<div class=ad-slot><a href=https://boots.example/>Boots for all weathers</a></div>",
    clock="09:41",
    style=STYLE,
    direction="ltr",
):
    menu = "".join(f"<li><a href=/{name}>{name}</a>" for name in ("Town", "Sport", "Culture", "Opinion"))
    return f"""<!doctype html><html lang=en dir={direction}><title>Journal</title><style>{style}</style>
    <div class=top id=header><a class=logo href=/>Quay Journal</a><ul class=menu>{menu}</ul><div>{clock}</div></div>
    <div class=page id=content>
      <div class=story><h1>{headline}</h1><div class=text>{"".join(f"<p>{text}</p>" for text in story)}</div></div>
      <div class=side>{"".join(side)}{advertisement}</div>
    </div>
    <div class=bottom id=footer>© 2025 Quay Journal. Printed and published on the quay.</div>"""


def page_of(rows, width=1280, height=800):
    """`rows` lie under one root element, which is row 0."""
    root = Box(tag="html", width=width, height=height, display="block")
    return Page("https://site.example/", FETCHED_AT, Boxes.from_rows([root, *rows]), width=width, height=height)


def paragraphs_at(*places):
    """A page with one `<p>` for each `(text, x, y, width, height)`."""
    rows = []
    for text, *rect in places:
        element = len(rows) + 1
        rows += [
            Box(Kind.ELEMENT, 0, "p", "", *rect, block=element, display="block"),
            Box(Kind.TEXT, element, "p", text, *rect, block=element),
        ]
    return page_of(rows)
