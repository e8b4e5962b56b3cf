"""Tells a site's own artwork from a picture of what the page is about, by its file name."""

import re
from typing import Literal

from pagesight.transforms import vocabulary
from pagesight.transforms.addresses import file_name

_WORD = re.compile("[A-Z]?[a-z]+|[A-Z]+(?![a-z])")


def is_decoration(url: str, site: Literal["shop", "publisher"], subject: str = "") -> bool:
    """`subject` is the product's name, whose words say nothing: a "Logo tee" has its picture in `logo-tee.jpg`."""
    named, own = ({word.lower() for word in _WORD.findall(text)} for text in (file_name(url), subject))
    return any(not (named - own).isdisjoint(vocabulary.phrases("pictures", meaning)) for meaning in ("site", site))
