"""Describes each paragraph by itself: its text, its look and its place in the tree."""

from collections import Counter
from collections.abc import Hashable, Iterable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pagesight.schemas.boxes import Floats, Kind
from pagesight.transforms.addresses import host_of
from pagesight.transforms.extract.article.landmarks import Landmarks
from pagesight.transforms.extract.article.passages import Indexes, Passages, range_sums
from pagesight.transforms.extract.article.stated import Stated
from pagesight.transforms.extract.article.tokens import BUCKET_BITS, name_cues, word_cues

Columns: TypeAlias = dict[str, NDArray[Any]]
"""Features by name, each with one value per paragraph."""

_ENDINGS = {**dict.fromkeys(".。।", 1), **dict.fromkeys("!?！？؟", 2), **dict.fromkeys("\"”“»’'」)", 3), ":": 4, "…": 5}
_TAGS = ("p", "li", "div", "td")
# Paragraphs this short repeat by chance, as the cells of a table do.
_MIN_QUOTED_CHARS = 40


def paragraph_features(passages: Passages, landmarks: Landmarks) -> Columns:
    columns = _text(passages) | _look(passages, landmarks) | _structure(passages, landmarks) | _names(passages)
    return columns | _position(passages, landmarks)


def peer_numbers(passages: Passages) -> dict[str, Indexes]:
    """Ways in which paragraphs are alike. Two with the same number are peers in that way."""
    boxes, box, names = passages.boxes, passages.box, passages.names
    looks = (boxes.font_size, boxes.font_weight, boxes.color, boxes.background, boxes.italic)
    families = (boxes.font_family[row] for row in box.tolist())
    parents = np.maximum(boxes.parent[passages.block], 0).tolist()
    paths = zip(passages.tags, passages.block.tolist(), parents, boxes.depth[passages.block].tolist(), strict=True)
    return {
        "style": _numbered(zip(families, *(look[box].tolist() for look in looks), strict=True)),
        "path": _numbered(
            (tag, boxes.classes[block], boxes.classes[parent], depth) for tag, block, parent, depth in paths
        ),
        "container": _numbered(names[group] for group in passages.groups[0].tolist()),
        "column": _numbered(zip(boxes.x[passages.block].tolist(), boxes.width[passages.block].tolist(), strict=True)),
        "section": np.cumsum(passages.heading > 0),
    }


def peer_features(passages: Passages, peers: dict[str, Indexes]) -> Columns:
    columns: Columns = {}
    for way, numbers in peers.items():
        count = np.bincount(numbers)[numbers]
        columns[f"{way}_prose_share"] = np.bincount(numbers, passages.prose)[numbers] / max(passages.prose.sum(), 1)
        columns[f"{way}_mean_size"] = np.bincount(numbers, passages.size)[numbers] / count
        columns[f"{way}_link_share"] = np.bincount(numbers, passages.link_share)[numbers] / count
    return columns


def markup_features(passages: Passages, stated: Stated) -> Columns:
    openings = [" ".join(text[:_MIN_QUOTED_CHARS].split()) for text in passages.texts]
    authors = {name for names in stated.authors.values() for name in names[:1]}
    is_long = passages.size >= _MIN_QUOTED_CHARS
    in_body = np.array([bool(long) and opening in stated.body for opening, long in zip(openings, is_long, strict=True)])
    return {
        # A stated body that has no more than one paragraph is a summary.
        "in_stated_body": np.where(is_long & (in_body.sum() > 1), in_body, np.nan),
        "is_description": is_long & np.array([opening in stated.description for opening in openings]),
        "opens_with_author": np.array([any(name in opening for name in authors) for opening in openings]),
    }


def shifted(values: NDArray[Any], by: int) -> Floats:
    """The value of the paragraph `by` places on; NaN beyond the page's ends."""
    padding = np.full(abs(by), np.nan, np.float32)
    padded: Floats = np.concatenate((padding, values, padding), dtype=np.float32)
    return padded[abs(by) + by :][: len(values)]


def last_before(marked: NDArray[np.bool_]) -> Indexes:
    """For each paragraph, the last marked one before it; -1 if there is none."""
    latest = np.maximum.accumulate(np.where(marked, np.arange(len(marked)), -1))
    return np.concatenate(([-1], latest[:-1]))


def first_after(marked: NDArray[np.bool_]) -> Indexes:
    """For each paragraph, the first marked one after it; the number of paragraphs if there is none."""
    return len(marked) - 1 - last_before(marked[::-1])[::-1]


def _numbered(keys: Iterable[Hashable]) -> Indexes:
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], np.intp)


def _text(passages: Passages) -> Columns:
    texts, size, (codes, starts) = passages.texts, passages.size, passages.word_codes
    words, repeats = np.diff(starts, append=len(codes)), Counter(texts)
    ending = np.array([5 if text.endswith(("...", "…]")) else _ENDINGS.get(text[-1], 0) for text in texts])
    openings = Counter(text[:_MIN_QUOTED_CHARS] for text in texts)
    columns: Columns = {
        "size": size,
        "link_share": passages.link_share,
        "function_word_share": np.add.reduceat(codes >> BUCKET_BITS & 1, starts) / words,
        "number_share": np.add.reduceat(codes >> BUCKET_BITS + 1 & 1, starts) / words,
        "ending": ending,
        "ends_in_ellipsis": ending == 5,
        "stops_per_byte": np.array([text.count(". ") + text.count(", ") + text.count("。") for text in texts]) / size,
        "separators": np.array(
            [text.count("|") + text.count("/") + text.count("·") + text.count("@") for text in texts]
        ),
        "spaces_per_byte": np.array([text.count(" ") for text in texts]) / size,
        "line_breaks": np.array([text.count("\n") for text in texts]),
        "opening": np.array(
            [text[0].isupper() + 2 * text[0].isdigit() + 3 * (not text[0].isalnum()) for text in texts]
        ),
        "letter_case": np.array([text.istitle() + 2 * text[:12].isupper() for text in texts]),
        "has_label": np.array([":" in text[:24] for text in texts]),
        "repeats": np.array([repeats[text] for text in texts]),
        "opening_repeats": np.array([openings[text[:_MIN_QUOTED_CHARS]] for text in texts]),
    }
    said = {f"says_{meaning}": passages.says(meaning) for meaning in word_cues().names}
    heading = np.maximum(last_before(passages.heading > 0), 0)
    under = {
        f"heading_{name}": said[name][heading]
        for name in ("says_related", "says_comment", "says_signup", "says_byline")
    }
    neighbours = {
        f"{name}_{side}": shifted(columns[name], by)
        for name in ("size", "link_share", "ending")
        for side, by in (("before", -1), ("after", 1))
    }
    return columns | said | under | neighbours | {"heading_link_share": passages.link_share[heading]}


def _look(passages: Passages, landmarks: Landmarks) -> Columns:
    """Relative to the story, so that a page reads the same with and without its style sheets."""
    boxes, box, block, rows = passages.boxes, passages.box, passages.block, passages.rows
    story = np.arange(landmarks.story_first, landmarks.story_last + 1)
    typical = story[passages.size[story].argmax()]
    left, width = boxes.x[block], boxes.width[block]
    overlap = np.minimum(left + width, left[typical] + width[typical]) - np.maximum(left, left[typical])
    rendered = np.where(width > 0, 1, np.nan)
    pictures = np.cumsum(boxes.kind == Kind.IMAGE)
    site = host_of(passages.layout.page.url).removeprefix("www.") or "file:"
    rules = np.searchsorted(boxes.elements("hr"), np.arange(len(boxes)))
    first_rows = rows[passages.starts]
    return {
        "visibility": boxes.visibility[box],
        "fixed": boxes.fixed[box] & ~boxes.fixed[box[landmarks.title]],
        "framed": boxes.framed[box],
        "font_ratio": boxes.font_size[box] / landmarks.font_size,
        "bold_share": passages.share_of_text(boxes.font_weight[rows] >= 600),
        "italic_share": passages.share_of_text(boxes.italic[rows]),
        "story_color": boxes.color[box] == boxes.color[box[typical]],
        "story_background": boxes.background[box] == boxes.background[box[typical]],
        "column_overlap": rendered * overlap / np.maximum(np.minimum(width, width[typical]), 1),
        "width_ratio": rendered * width / max(width[typical], 1),
        "pictures_before": np.diff(pictures[first_rows], prepend=0),
        "pictures_after": np.diff(pictures[first_rows], append=pictures[-1]),
        "starts_with_link": np.array([bool(boxes.link[row]) for row in first_rows.tolist()]),
        "ends_with_link": np.array([bool(boxes.link[each.boxes[-1]]) for each in passages.paragraphs]),
        "links_within_site": passages.share_of_text(np.array([site in boxes.link[row] for row in rows.tolist()])),
        "rules_before": rules[first_rows] - rules[first_rows[typical]],
        "follows_rule": np.diff(rules[first_rows], prepend=0),
        "links_into_page": np.array(["#" in boxes.link[row] for row in box.tolist()]),
    }


def _structure(passages: Passages, landmarks: Landmarks) -> Columns:
    boxes, tags, every = passages.boxes, np.array(passages.tags), np.arange(len(passages))
    controls = np.zeros(len(boxes))
    controls[boxes.elements("input", "button", "textarea", "select")] = 1
    controls_under, pictures_under = boxes.subtree_sums(controls), boxes.subtree_sums(boxes.kind == Kind.IMAGE)
    columns: Columns = {f"is_{tag}": tags == tag for tag in _TAGS}
    columns |= {"heading": passages.heading, "heading_before": shifted(passages.heading, -1)}
    columns["depth_below_story"] = boxes.depth[passages.block] - boxes.depth[passages.block[landmarks.story_first]]
    for level, groups in enumerate(passages.groups, 1):
        first, stop = passages.first[groups], passages.stop[groups]
        count, size = stop - first, passages.sums(passages.size, groups)
        columns |= {
            f"group{level}_paragraphs": count,
            f"group{level}_mean_size": size / count,
            f"group{level}_link_share": passages.sums(passages.size * passages.link_share, groups) / size,
            f"group{level}_prose_share": passages.sums(passages.prose, groups) / max(passages.prose.sum(), 1),
            f"group{level}_claim": landmarks.group_scores[groups],
            f"group{level}_pictures": pictures_under[groups] / count,
            f"group{level}_controls": controls_under[groups] / count,
            f"group{level}_holds_title": (first <= landmarks.title) & (landmarks.title < stop),
            f"group{level}_place": (every - first) / np.maximum(count - 1, 1),
        }
    return columns


def _names(passages: Passages) -> Columns:
    """For each meaning, the share of the page's text in the nearest element so named; NaN if there is none."""
    cues, every = passages.ancestor_cues, np.arange(len(passages))
    shares = passages.sums(passages.size, passages.ancestors) / passages.size.sum()
    columns: Columns = {}
    for meaning in name_cues().names:
        named = cues & name_cues().bit(meaning) != 0
        nearest = named.argmax(1)
        columns[f"outside_{meaning}"] = np.where(named[every, nearest], 1 - shares[every, nearest], np.nan)
    articles = passages.boxes.elements("article")
    nesting = np.isin(passages.ancestors, articles).sum(1)
    return columns | {"articles_around": nesting}


def _position(passages: Passages, landmarks: Landmarks) -> Columns:
    every, prose, ancestors = np.arange(len(passages)), passages.prose, passages.ancestors
    total, before = max(prose.sum(), 1), np.cumsum(prose) - prose
    first, stop = passages.first[ancestors], passages.stop[ancestors]
    columns: Columns = {
        "after_title": np.clip(every - landmarks.title, -30, 30),
        "prose_since_title": (before - before[landmarks.title]) / total,
        "after_story_first": np.clip(every - landmarks.story_first, -30, 30),
        "after_story_last": np.clip(every - landmarks.story_last, -30, 30),
        "title_likeness": landmarks.title_likeness,
    }
    for name, other in (("title", landmarks.title), ("story", landmarks.story_first)):
        common = ancestors[every, ((first <= other) & (other < stop)).argmax(1)]
        columns[f"text_share_with_{name}"] = passages.sums(passages.size, common) / passages.size.sum()
        columns[f"steps_to_{name}"] = passages.boxes.depth[passages.block] - passages.boxes.depth[common]
    comments = passages.says("comment") & (passages.size < 60) & (every > landmarks.story_first + 2)
    columns["comment_labels_before"] = np.cumsum(comments)
    for side, low, high in (("before", every - 5, every), ("after", every + 1, every + 6)):
        low, high = np.clip(low, 0, len(every)), np.clip(high, 0, len(every))
        columns[f"prose_{side}"] = range_sums(prose > 0, low, high)
        columns[f"links_{side}"] = range_sums(passages.link_share, low, high)
    return columns
