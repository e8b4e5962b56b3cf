"""Sums a page up in the numbers that tell its type: what stands by its heading, what repeats, what it states."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import compress
from urllib.parse import unquote, urlsplit

import numpy as np

from pagesight.schemas.page import Markup
from pagesight.schemas.tag import Tag
from pagesight.transforms import vocabulary
from pagesight.transforms.extract.product.stated import MIN_NAME_LIKENESS
from pagesight.transforms.extract.view import View
from pagesight.transforms.markup import Items, meta_text, types_of
from pagesight.transforms.tag.price import SECONDARY_SUPPORT
from pagesight.transforms.tag.title import likeness

Features = dict[str, float]

MARKUP_FEATURES = (
    *("products_stated", "articles_stated", "list_stated", "heading_is_product"),
    *("og_product", "og_article", "time_stated"),
)
URL_FEATURES = ("url_known", "url_root", "url_words", "url_date", "url_product", "url_list", "url_article", "url_other")
FEATURES = (
    *MARKUP_FEATURES,
    *URL_FEATURES,
    *(
        "heading_words",
        "heading_in_title",
        "heading_linked",
        "named_other",
        "named_cart",
        "in_article",
        "heading_place",
    ),
    *("prices", "price_run", "lone_price_gap", "run_price_gap", "first_price_peers", "price_size", "prices_in_prose"),
    *("own_price_gap", "related_before_run", "price_run_share", "cart_link", "no_price", "identifier_gap"),
    *("buy", "buy_gap", "stock_gap", "specification", "browse", "total", "read_on", "password"),
    *("prose", "prose_run", "prose_run_share", "prose_before_teasers", "prose_before_prices", "link_share"),
    *("teaser_run", "teaser_words", "teaser_gap", "teaser_share", "summaries"),
    *("date_run", "date_gap", "first_date_peers", "by_gap"),
)

# A label or a button is shorter than this, and a sentence of running text is longer.
MAX_LABEL_CHARS = 45
MIN_PROSE_CHARS = 60
# Two like things may be a price and its former price; three are a list.
MIN_RUN = 3
# A menu entry has a word or two, a headline more.
MIN_TEASER_WORDS, MIN_TEASER_CHARS = 3, 8
# A link may share its line with a date or a price.
MIN_LINKED_SHARE = 0.5
# A date with a byline and a reading time fits in this; a sentence that mentions a date seldom does.
MAX_DATE_LINE_CHARS = 120
# The heading of a row of other products stands at most this many paragraphs before their first price.
MAX_RELATED_GAP = 6
# Stands for the distance to something that the page does not have.
FAR = 500
_WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]{1,2}|[^\W\u3040-\u30ff\u3400-\u9fff]+")
_LETTERS = re.compile(r"[^\W\d]{2,}")
_URL_DATE = re.compile(r"/(?:19|20)\d\d[/-]?[01]\d")
_HEADING_TAGS = ("h1", "h2", "h3", "h4")
_OTHER = ("about", "terms", "help", "account")


def page_features(view: View) -> list[float]:
    """In the order of `FEATURES`. Those of a URL are 0 for a saved page that has none."""
    items = Items(view.page.markup)
    features = _markup_features(view.page.markup, items) | _url_features(view.page.url)
    if view.paragraphs:
        outline = _Outline(view)
        features |= outline.heading(items) | outline.prices() | outline.labels() | outline.text() | outline.dates()
    return [features.get(name, 0) for name in FEATURES]


def _markup_features(markup: Markup, items: Items) -> Features:
    types = Counter(name for item in items.all for name in types_of(item))
    kind = meta_text(markup, "og:type").lower()
    return {
        "products_stated": types["product"] + types["productgroup"],
        "articles_stated": sum(count for name, count in types.items() if name.endswith(("article", "posting"))),
        "list_stated": types["itemlist"] + types["collectionpage"] + types["searchresultspage"],
        "og_product": ("product" in kind and "group" not in kind) or "product:price:amount" in markup.meta,
        "og_article": "article" in kind,
        "time_stated": "article:published_time" in markup.meta,
    }


def _url_features(url: str) -> Features:
    if not url.startswith(("http://", "https://")):
        return {}
    parts = urlsplit(url)
    path = re.sub(r"(?:/(?:index|default|home))?\.[a-z]{3,5}$", "", unquote(parts.path).lower())
    steps = [step for step in path.split("/") if step]
    if steps and re.fullmatch(r"[a-z]{2}(?:[-_][a-z]{2})?", steps[0]) and steps[0] != "dp":
        del steps[0]
    return {
        "url_known": True,
        "url_root": not steps and not parts.query,
        "url_words": max((len(_WORD.findall(step.replace("_", " "))) for step in steps), default=0),
        "url_date": bool(_URL_DATE.search(path)),
        "url_product": any(_says("product_folder", step) for step in steps[:-1]),
        "url_list": any(_says("list_folder", step) for step in steps),
        "url_article": any(_says("article_folder", step) for step in steps[:-1]),
        "url_other": bool(steps) and _names((*_OTHER, "cart"), re.sub(r"[-_]", " ", steps[-1])),
    }


def _says(meaning: str, text: str) -> bool:
    return bool(vocabulary.pattern("page_types", meaning).fullmatch(text))


def _names(meanings: Iterable[str], text: str) -> bool:
    """Whether a short heading starts with one of the phrases."""
    return len(text.split()) <= 4 and any(vocabulary.pattern("page_types", each).match(text) for each in meanings)


class _Outline:
    """The paragraphs, placed around the main heading. A gap is a number of paragraphs."""

    def __init__(self, view: View) -> None:
        self.view, self.boxes, self.paragraphs = view, view.boxes, view.paragraphs
        boxes = view.boxes
        self.first = np.array([paragraph.boxes[0] for paragraph in self.paragraphs])
        self.length = np.array([len(paragraph.text) for paragraph in self.paragraphs])
        linked = view.characters * np.fromiter(map(bool, boxes.link), np.bool_, len(boxes))
        self.linked = np.add.reduceat(linked, self.first) > MIN_LINKED_SHARE * self.length
        self.in_heading = boxes.inside(boxes.elements(*_HEADING_TAGS))[self.first]
        self.chrome = boxes.inside(boxes.elements("nav", "footer"))[self.first]
        self.prose = (self.length >= MIN_PROSE_CHARS) & ~self.linked & ~self.in_heading & ~self.chrome
        self.title_words = set(_WORD.findall(view.page.title.lower()))
        self.main = self._main_heading()

    def heading(self, items: Items) -> Features:
        text = self.paragraphs[self.main].text
        stated = (items.text(item, "name") for item in items.of_type("Product", "ProductGroup"))
        names = text, re.split(r"\s[-–—|·:]\s|: ", self.view.page.title)[0]
        return {
            "heading_words": len(_WORD.findall(text)),
            "heading_in_title": self._title_share(text),
            "heading_is_product": any(likeness(name, text) >= MIN_NAME_LIKENESS for name in stated),
            "heading_place": self.main / len(self.paragraphs),
            "heading_linked": self.linked[self.main],
            "named_other": any(_names(_OTHER, name) for name in names),
            "in_article": self.boxes.inside(self.boxes.elements("article"))[self.first[self.main]],
            "named_cart": any(_names(["cart"], name) for name in names),
        }

    def prices(self) -> Features:
        tags = [tag for tag in self.view.tags("price") if tag.support >= SECONDARY_SUPPORT]
        box_at = {
            at: tag.box for tag, at in zip(tags, self._places(tags), strict=True) if not self.boxes.struck[tag.box]
        }
        shown = {at: box for at, box in box_at.items() if not self.prose[at]}
        peers = self._peers(shown)
        after = [at for at in shown if at >= self.main]
        run = [at for at in after if peers[at] >= MIN_RUN]
        # A label such as "Price" or "From" may stand beside a page's own price, but no sentence, and no other name.
        bare = [at for at in shown if peers[at] < MIN_RUN and len(_LETTERS.findall(self.paragraphs[at].text)) <= 2]
        before_run = self.paragraphs[self.main + 1 : run[0] if run else 0][-MAX_RELATED_GAP:]
        related = vocabulary.pattern("products", "related").search
        sizes = self.boxes.font_size[list(shown.values())]
        return {
            "prices": len(shown),
            "price_run": max(peers.values(), default=0),
            "lone_price_gap": self._gap(at for at in shown if peers[at] < MIN_RUN and at >= self.main - 1),
            "own_price_gap": self._gap(at for at in bare if at >= self.main - 1 and not self.linked[at]),
            "related_before_run": any(len(each.text) <= MAX_LABEL_CHARS and related(each.text) for each in before_run),
            "price_run_share": sum(count >= MIN_RUN for count in peers.values()) / (~self.chrome).sum().clip(1),
            "run_price_gap": self._gap(run),
            "first_price_peers": peers[after[0]] if after else 0,
            "price_size": self.boxes.font_size[shown[after[0]]] / np.median(sizes) if after else 1,
            "prices_in_prose": len(box_at) - len(shown),
            "prose_before_prices": self._prose_until(after[0] if after else None),
        }

    def labels(self) -> Features:
        boxes = self.boxes
        places = np.flatnonzero(self.length <= MAX_LABEL_CHARS).tolist()
        # Matching only at the start is what keeps this cheap on a page of a thousand labels.
        texts = [self.paragraphs[at].text for at in places]

        def starting_with(*meanings: str, topic: str = "page_types") -> list[int]:
            matches = (map(vocabulary.pattern(topic, meaning).match, texts) for meaning in meanings)
            return sorted({at for found in matches for at in compress(places, found)})

        buy = starting_with("add_to_cart", "buy", topic="products")
        return {
            "buy": len(buy),
            "buy_gap": self._gap(buy),
            "stock_gap": self._gap(starting_with("InStock", "OutOfStock", topic="stock")),
            "identifier_gap": self._gap(starting_with("sku", "gtin", "mpn", topic="identifiers")),
            "no_price": bool(starting_with("no_price", topic="products")),
            "cart_link": bool(starting_with("cart")),
            "specification": len(starting_with("specification")),
            "browse": len(starting_with("browse")),
            "total": any(at > self.main for at in starting_with("total"))
            + any(at > self.main for at in starting_with("checkout")),
            "read_on": len(starting_with("read_on")),
            "by_gap": self._gap(starting_with("by")),
            "password": any(kind == "password" and boxes.visible[box] for box, kind in boxes.attribute("type").items()),
        }

    def text(self) -> Features:
        holders = self.boxes.parent[[paragraph.block for paragraph in self.paragraphs]] + 1
        prose = self.length * self.prose
        run = np.bincount(holders, prose).max()
        links = np.flatnonzero(self.linked & ~self.chrome).tolist()
        words = {at: len(_WORD.findall(self.paragraphs[at].text)) for at in links if self.length[at] > MIN_TEASER_CHARS}
        titles = [at for at in words if words[at] >= MIN_TEASER_WORDS - self.in_heading[at]]
        peers = self._peers({at: self.first[at] for at in titles})
        teasers = [at for at in titles if peers[at] >= MIN_RUN]
        longest = max(peers.values(), default=0)
        first_teaser = next((at for at in teasers if at >= self.main), None)
        return {
            "prose": prose.sum(),
            "prose_run": run,
            "prose_run_share": run / self.length[~self.chrome].sum() if run else 0,
            "prose_before_teasers": self._prose_until(first_teaser),
            "link_share": self.length[links].sum() / max(1, self.length[~self.chrome].sum()),
            "teaser_run": longest,
            "teaser_words": np.mean([words[at] for at in teasers]) if teasers else 0,
            "teaser_gap": FAR if first_teaser is None else first_teaser - self.main,
            "teaser_share": len([at for at in teasers if at >= self.main]) / (~self.chrome[self.main :]).sum().clip(1),
            "summaries": sum(self.prose[at + 1 : at + 3].any() for at in teasers),
        }

    def dates(self) -> Features:
        tags = self.view.tags("date")
        dated = {
            at: tag.box
            for tag, at in zip(tags, self._places(tags), strict=True)
            if self.length[at] <= MAX_DATE_LINE_CHARS
        }
        peers = self._peers(dated)
        nearest = min(dated, key=lambda at: abs(at - self.main), default=None)
        return {
            "date_run": max(peers.values(), default=0),
            "date_gap": self._gap(dated),
            "first_date_peers": 0 if nearest is None else peers[nearest],
        }

    def _main_heading(self) -> int:
        """The big text that the title repeats, rather than the logo."""
        boxes = self.boxes
        in_h1 = boxes.inside(boxes.elements("h1"))[self.first]
        size = np.minimum(boxes.font_size[self.first] / max(1, self.view.body_font_size), 2.5)
        score = size + in_h1 + 0.3 * self.in_heading - 0.8 * self.linked - self.chrome - 2 * (self.length > 200)
        likely = np.argsort(-score, kind="stable")[:12].tolist()
        return int(max(likely, key=lambda at: score[at] + 2 * self._title_share(self.paragraphs[at].text)))

    def _title_share(self, text: str) -> float:
        words = set(_WORD.findall(text.lower()))
        return len(words & self.title_words) / max(1, len(words | self.title_words))

    def _places(self, tags: list[Tag]) -> list[int]:
        places: list[int] = (np.searchsorted(self.first, [tag.box for tag in tags], "right") - 1).tolist()
        return places

    def _peers(self, box_at: dict[int, int]) -> dict[int, int]:
        """For each of these paragraphs, how many of them look alike and lie as deep in the tree."""
        boxes = self.boxes
        looks = {
            at: (boxes.font_size[box], boxes.font_weight[box], boxes.tag[box], boxes.depth[box])
            for at, box in box_at.items()
        }
        counts = Counter(looks.values())
        return {at: counts[look] for at, look in looks.items()}

    def _gap(self, places: Iterable[int]) -> int:
        return min((abs(at - self.main) for at in places), default=FAR)

    def _prose_until(self, end: int | None) -> int:
        return int((self.length * self.prose)[self.main : end].sum())
