"""Random words, prices, dates and names for generated pages."""

from datetime import date, timedelta
from random import Random
from typing import TypeVar

from pagesight.transforms import vocabulary

_Choice = TypeVar("_Choice")
_LANGUAGES = ("en", "en", "en", "de", "fr", "es")
_COMMON_WORDS, _ALL_WORDS = 150, 6000
_MONEY = {"en": ("${}.{:02}", "£{}.{:02}", "€{}.{:02}", "{}.{:02} USD", "${}"), "other": ("{},{:02} €", "{} €")}
_GIVEN = ("Anna", "David", "Maria", "Peter", "Laura", "Thomas", "Sofia", "Daniel", "Ines", "Bo", "Priya", "Kofi")


class Filler(Random):
    """A seeded source of text in one language. The words are real; their order means nothing."""

    def __init__(self, seed: str) -> None:
        from wordfreq import top_n_list

        super().__init__(seed)
        self.language = self.choice(_LANGUAGES)
        self._words = top_n_list(self.language, _ALL_WORDS)
        self._money = self.choice(_MONEY.get(self.language, _MONEY["other"]))
        self._fullness = self.choice((0.15, 1, 1))
        self._date_format = self.choice(("medium", "long", "yyyy-MM-dd"))

    def maybe(self, chance: float, html: str) -> str:
        return html if self.random() < chance else ""

    def extra(self, chance: float, html: str) -> str:
        """What the barest pages go without."""
        return self.maybe(chance * self._fullness, html)

    def one(self, *choices: _Choice) -> _Choice:
        return self.choice(choices)

    def words(self, low: int, high: int) -> str:
        count = self.randint(low, high)
        return " ".join(self.choices(self._words[_COMMON_WORDS * 4 :], k=count)).capitalize()

    def sentences(self, low: int, high: int) -> str:
        def word() -> str:
            return self._words[self.randrange(self.one(_COMMON_WORDS, _ALL_WORDS))]

        lengths = (self.randint(6, 18) for _ in range(self.randint(low, high)))
        return " ".join(" ".join(word() for _ in range(length)).capitalize() + "." for length in lengths)

    def paragraphs(self, low: int, high: int) -> str:
        longest = self.one(1, 2, 3, 5)
        return "".join(f"<p>{self.sentences(1, longest)}</p>" for _ in range(self.randint(low, high)))

    def slug(self, low: int = 1, high: int = 4) -> str:
        return self.words(low, high).lower().replace(" ", "-")

    def phrase(self, topic: str, meaning: str) -> str:
        known = vocabulary.topic(topic)[meaning]
        # The most usual phrases come first.
        return self.choice((known.get(self.language) or known["en"])[:5]).removesuffix("*").capitalize()

    def price(self) -> str:
        return self._money.format(self.randint(2, 400), self.one(0, 50, 95, 99))

    def day(self) -> str:
        from babel.dates import format_date

        if self.language == "en" and self.random() < 0.1:
            return f"{self.randint(2, 20)} hours ago"
        return format_date(date(2025, 1, 1) - timedelta(self.randrange(900)), self._date_format, self.language)

    def person(self) -> str:
        return f"{self.choice(_GIVEN)} {self.words(1, 1)}"

    def link(self, text: str) -> str:
        return f'<a href="/{self.slug()}">{text}</a>'

    def links(self, low: int, high: int, words: tuple[int, int] = (1, 2)) -> str:
        items = (f"<li>{self.link(self.words(*words))}</li>" for _ in range(self.randint(low, high)))
        return f"<ul>{''.join(items)}</ul>"

    def picture(self, width: int, height: int) -> str:
        return f'<img src="/{self.slug()}.jpg" style="display:block;width:{width}px;height:{height}px">'
