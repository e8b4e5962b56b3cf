"""A product page once its name is known: what else on it belongs to that product, and what the page states of it."""

from functools import cached_property

from pagesight.schemas.tag import Tag
from pagesight.transforms.extract.product.buttons import Button, choose_buy_button
from pagesight.transforms.extract.product.state import State
from pagesight.transforms.extract.product.stated import Stated
from pagesight.transforms.extract.product.structure import Structure
from pagesight.transforms.markup import Items

# The product's own block starts at most this many lines above its name, and ends within as many below its button.
LINES_ABOVE_NAME = 6
LINES_BELOW_BUTTON = 10
MAX_BLOCK_LINES = 70


class Scene:
    def __init__(self, structure: Structure, items: Items, buttons: list[Button], name: str, title: Tag | None) -> None:
        self.structure, self.view, self.boxes = structure, structure.view, structure.boxes
        self.name, self.title, self._items, self._buttons = name, title, items, buttons
        self.anchor = title.box if title else buttons[0].box if buttons else 0
        """The box that distances are measured from."""
        self.related: list[bool] = structure.related_sections(self.anchor).tolist()

    @cached_property
    def button(self) -> Button | None:
        return choose_buy_button(self.structure, self._buttons, self.anchor, self.related)

    @cached_property
    def stated(self) -> Stated:
        view = self.view
        texts = [*(line.text for line in view.lines), *(tag.text for tag in view.tags("title"))]
        links = (self.boxes.text[box].strip() for line in view.lines if len(line.boxes) > 1 for box in line.boxes)
        others = frozenset(map(str.casefold, [*texts, *links])) - {self.name.casefold()} if self._items.all else ()
        return Stated(view.page, self._items, self.name, frozenset(others))

    @cached_property
    def state(self) -> State:
        return State(self.view.page.html, self.stated.text(None, "name") or self.name)

    @cached_property
    def block(self) -> list[int]:
        """The numbers of the lines around the name and the button that speak of this product."""
        structure, lines = self.structure, self.view.lines
        first = structure.line_of(self.anchor)
        last = structure.line_of(self.button.box) + LINES_BELOW_BUTTON if self.button else first + MAX_BLOCK_LINES // 2
        numbers = range(
            max(0, first - LINES_ABOVE_NAME), min(max(last, first + 20), first + MAX_BLOCK_LINES, len(lines))
        )
        return [number for number in numbers if not self.is_elsewhere(lines[number].boxes[0])]

    def is_elsewhere(self, box: int) -> bool:
        """In a menu, or among other products."""
        if self.related[box] or not self.structure.around(box, self.anchor).isdisjoint(("related", "chrome")):
            return True
        card = self.structure.card(box, self.anchor)
        titled = card["card_heading"] and card["card_name"]
        return bool((card["card_link"] and (card["repeated"] or card["card_picture"])) or (titled and card["repeated"]))
