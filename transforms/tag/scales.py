"""Reads what multiplies a number: `$42.5K`, `₹2.4 lakh`, `8,5 млн ₽`, `128.5万円`."""

import re
from functools import cache

from pagesight.transforms import vocabulary

SCALE_LETTER = re.compile(r"[kKM](?![\w/-])")
LETTER_POWERS = {"k": 3, "K": 3, "M": 6}

# A whole word, unlike the start of `CR2032`; or one character that runs on into the amount's rest, as in `1万2000円`.
_WORD = re.compile(r" ?([\u3400-\ud7af](?=[\d円元원])|[^\W\d_]+(?![\w-]))\.?")


def scale_after(text: str, end: int, *, letters: bool) -> tuple[int, int] | None:
    """The power of ten for the number that ends at `end`, and where its word ends.

    A lone K or M may as well be a screen or a size, so it counts only where the caller allows `letters`.
    """
    if letters and (letter := SCALE_LETTER.match(text, end)):
        return LETTER_POWERS[letter[0]], letter.end()
    word = _WORD.match(text, end)
    power = _powers().get(word[1].lower()) if word else None
    return (power, word.end()) if word and power else None


@cache
def _powers() -> dict[str, int]:
    return {word: int(power) for power in vocabulary.topic("scales") for word in vocabulary.phrases("scales", power)}
