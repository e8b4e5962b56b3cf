"""Tells a site's own artwork from a picture of what the page is about, by its file name."""

from typing import Literal

from pagesight.transforms import vocabulary
from pagesight.transforms.addresses import file_name
from pagesight.transforms.spelling import split_name


def is_decoration(url: str, site: Literal["shop", "publisher"], subject: str = "") -> bool:
    """`subject` is the product's name, whose words say nothing: a "Logo tee" has its picture in `logo-tee.jpg`."""
    words = set(split_name(file_name(url))).difference(split_name(subject))
    return any(not words.isdisjoint(vocabulary.phrases("pictures", meaning)) for meaning in ("site", site))
