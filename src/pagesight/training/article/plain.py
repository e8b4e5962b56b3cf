"""Makes a short, bare copy of a labelled page.

Labelled pages are long, and their classes say much. Many real pages are neither: a notice of three paragraphs, or a
site whose class names are generated. Training on such copies keeps the models from depending on length or names.
"""

import random

import numpy as np
import pyarrow as pa

from pagesight.schemas.boxes import BOX_SCHEMA, Boxes, Floats, Kind
from pagesight.transforms.extract.article.page import ArticlePage

MIN_BODY_PARAGRAPHS, MAX_BODY_PARAGRAPHS = 2, 7
# The share of the other paragraphs that a copy keeps is one of these.
KEPT_SHARES = (0.02, 0.08, 0.25)
# So many paragraphs under the title are kept in any case, for the byline.
BYLINE_PARAGRAPHS = 4


def plain_copy(page: ArticlePage, labels: Floats) -> tuple[Boxes, Floats]:
    """The copy's boxes, and for each the label of its paragraph. The same page always gives the same copy."""
    passages, boxes, title = page.passages, page.passages.boxes, page.landmarks.title
    chance = random.Random(passages.texts[title])
    share = chance.choice(KEPT_SHARES)
    kept = np.array([chance.random() < share for _ in labels]) & (labels == 0) & passages.shown
    kept[np.flatnonzero(labels == 1)[: chance.randint(MIN_BODY_PARAGRAPHS, MAX_BODY_PARAGRAPHS)]] = True
    kept[title : title + BYLINE_PARAGRAPHS + 1] = True
    counts = np.diff(passages.starts, append=len(passages.rows))
    kept_text, of_boxes = np.zeros(len(boxes), np.bool_), np.zeros(len(boxes), np.float32)
    kept_text[passages.rows], of_boxes[passages.rows] = np.repeat(kept, counts), np.repeat(labels, counts)

    has_text = boxes.subtree_sums(kept_text) > 0
    is_textless = (boxes.kind == Kind.IMAGE) | (np.array(boxes.tag) == "br")
    rows = np.flatnonzero(has_text | (is_textless & has_text[boxes.parent]))
    new_row = np.full(len(boxes) + 1, -1, np.int32)
    new_row[rows] = np.arange(len(rows))
    blank = [""] * len(rows)
    columns = {
        "parent": new_row[boxes.parent[rows]],
        "block": new_row[boxes.block[rows]],
        "classes": blank,
        "id": blank,
    }
    table = boxes.table.take(rows)
    for name, values in (columns | {"attributes": [[]] * len(rows)}).items():
        table = table.set_column(BOX_SCHEMA.get_field_index(name), name, pa.array(values, BOX_SCHEMA.field(name).type))
    return Boxes(table), of_boxes[rows]
