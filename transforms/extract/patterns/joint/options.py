"""Ranks the slots that one field could take, each completed by those that stand in for it in other units."""

from dataclasses import dataclass, field
from statistics import fmean

from pagesight.transforms.extract.patterns.joint.cues import FieldCues, words_of
from pagesight.transforms.extract.patterns.joint.quality import Judge
from pagesight.transforms.extract.patterns.joint.slots import ByUnit, Slot
from pagesight.transforms.extract.patterns.page.chunk import Chunk
from pagesight.transforms.extract.patterns.page.tree import same_size
from pagesight.transforms.extract.patterns.published.metrics import DEFAULT_WEIGHTS

# Two slots are one thing in two dresses (black or red, plain or sponsored) if at most this share of units has both.
MAX_TOGETHER_SHARE = 0.15
# A stand-in in another look needs this share of the slot's support, and counts for this much of a value.
MIN_STAND_IN_SUPPORT, STAND_IN_WORTH = 0.5, 0.9
# How much more a slot is worth under a header or label that names the field, or with the example in it.
LABEL_GAIN = 3.0
MARKUP_GAIN = 0.25
# What is left for a slot without the label that the model names, where the page has that label nowhere.
UNLABELLED = 0.6
# A slot of less support holds no values of the field. An optional field is as likely to be absent, and asks for more.
MIN_SUPPORT, MIN_OPTIONAL_SUPPORT = 0.12, 0.4
# `nth` counts the slots that this share of the units has.
MIN_COUNTED_SHARE = 0.3
MAX_OPTIONS = 6


@dataclass(eq=False)
class Option:
    slot: Slot
    quality: float
    """From 0 to about 1, without the labels."""
    label: float
    stand_ins: ByUnit = field(default_factory=dict)
    foreign: set[int] = field(default_factory=set)
    """The units whose stand-in has another look."""
    coverage: float = 0.0
    position: float = 0.0
    """Its place in a unit's order of reading, from 0 to 1."""

    @property
    def score(self) -> float:
        return self.quality * (1 + LABEL_GAIN * self.label)


@dataclass(frozen=True)
class Wish:
    """What one field asks of a slot."""

    cues: FieldCues
    identifying: bool
    prominent: float
    weights: dict[str, float]
    """Of the metrics."""
    label_on_page: bool
    examples: frozenset[Chunk]
    """The chunks that read as one of the field's examples."""
    rivals: int
    """How many fields of the class have the same tagger."""


def rank_options(judge: Judge, slots: list[Slot], wish: Wish) -> list[Option]:
    model_field, count = wish.cues.field, len(judge.places.units)
    least = MIN_OPTIONAL_SUPPORT if model_field.optional else 0 if wish.cues.is_text else MIN_SUPPORT
    options = [_option(judge, slot, wish) for slot in slots if slot.support >= least]
    if model_field.nth:
        counted = [
            each
            for each in options
            if len(each.slot.chunks) >= MIN_COUNTED_SHARE * count and not each.slot.sample[0].cut
        ]
        chosen = sorted(counted, key=lambda option: option.position)[model_field.nth - 1 : model_field.nth]
    elif model_field.labels and wish.label_on_page:
        chosen = [option for option in options if option.label]
    else:
        chosen = options
    chosen = sorted(chosen, key=lambda each: -each.score * len(each.slot.chunks) ** 0.5)[: MAX_OPTIONS + wish.rivals]
    donors = sorted(options, key=lambda option: -option.quality)
    most = max((_values(option.slot) for option in chosen), default=1)
    for option in chosen:
        _borrow(judge, option, donors, wish)
    for option in chosen:
        option.coverage = (len(option.slot.chunks) + STAND_IN_WORTH * len(option.stand_ins)) / count
        option.quality *= option.coverage ** _power(wish, "pattern-count", 0.5 if model_field.optional else 0.8)
        if model_field.limit != 1:
            option.quality *= (_values(option.slot) / most) ** 0.3
    return sorted(chosen, key=lambda option: -option.score)


def _option(judge: Judge, slot: Slot, wish: Wish) -> Option:
    cues = wish.cues
    label = judge.label(slot, cues)
    if wish.examples and any(not wish.examples.isdisjoint(held) for held in slot.chunks.values()):
        label = 1.0
    # The sentence tagger marks down every name that is not in the dictionary, so its support counts for less.
    support = slot.support ** _power(wish, "tag-support", 0.5 if cues.tagger == "sentence" else 1)
    content = judge.content(slot, cues, prominent=wish.prominent) * _variety(slot, wish)
    # Under its own header, a column of digits or of one repeated word is as good a text as any.
    quality = support * (content + (max(content, 0.8) - content) * label * (not cues.field.like))
    if judge.named_in_markup(slot, cues):
        quality *= 1 + MARKUP_GAIN * (1 - wish.prominent / 2)
    if cues.field.labels and not label:
        quality *= UNLABELLED
    units, firsts = judge.places.units, [(number, slot.chunks[number][0]) for number in list(slot.chunks)[:3]]
    position = fmean(
        (units[number].pieces.index(chunk.piece) + (chunk.start - judge.sheet.pieces[chunk.piece].start) / 1e4)
        / len(units[number].pieces)
        for number, chunk in firsts
        if chunk.piece in units[number].pieces
    )
    return Option(slot, quality, label, position=position)


def _variety(slot: Slot, wish: Wish) -> float:
    """A value that is the same in every unit is part of the template: a label, a button, an icon."""
    if len(slot.sample) < 2 or wish.cues.tagger in ("availability", "currency"):
        return 1.0
    share = (len({chunk.text for chunk in slot.sample}) - 1) / (len(slot.sample) - 1)
    if not (wish.cues.is_text or wish.cues.tagger in ("link", "image", "person", "place")):
        return 0.8 + 0.2 * share**0.3
    floor = 0.2 if len(slot.sample) > 2 else 0.4
    variety = floor + (1 - floor) * share ** (0.4 if wish.identifying or wish.prominent else 0.15)
    if not wish.identifying:
        return float(variety)
    words = [word for chunk in slot.sample for word in words_of(chunk.text)] or [""]
    fresh = len(set(words)) / len(words)
    return float(variety ** _power(wish, "unique-id", 1) * fresh ** _power(wish, "unique-words", 0.1))


def _power(wish: Wish, metric: str, usual: float) -> float:
    """Here the metrics multiply, so a weight acts as a power: twice the default weight squares the factor."""
    return usual * wish.weights.get(metric, 0) / DEFAULT_WEIGHTS[metric]


def _values(slot: Slot) -> int:
    return sum(map(len, slot.chunks.values()))


def _borrow(judge: Judge, option: Option, donors: list[Option], wish: Wish) -> None:
    own, sheet = option.slot, judge.sheet
    first = sheet.pieces[own.sample[0].piece]
    for is_alike in (True, False):
        for donor in donors:
            if len(own.chunks) + len(option.stand_ins) == len(judge.places.units):
                return
            slot, other = donor.slot, sheet.pieces[donor.slot.sample[0].piece]
            if slot is own or (sheet.tree.look(first.owner) == sheet.tree.look(other.owner)) != is_alike:
                continue
            if _stands_in(judge, option, donor, wish, is_alike):
                fresh = slot.chunks.keys() - own.chunks.keys() - option.stand_ins.keys()
                option.stand_ins.update((number, slot.chunks[number]) for number in fresh)
                option.foreign.update(() if is_alike else fresh)


def _stands_in(judge: Judge, option: Option, donor: Option, wish: Wish, is_alike: bool) -> bool:
    own, slot, sheet = option.slot, donor.slot, judge.sheet
    same_role = own.place.role == slot.place.role
    if own.place.header != slot.place.header and own.place.header and slot.place.header:
        return False
    if same_role and own.place is not slot.place and own.place.split in ("column", "caption"):
        return (
            own.place.split == "column"
            and not own.place.header
            and own.place.units.isdisjoint(slot.place.units)
            and sheet.boxes.display[sheet.tree.frame[sheet.pieces[own.sample[0].piece].box]] != "table-cell"
        )
    if option.label > donor.label + 0.3 and not own.place.header and wish.cues.field.labels:
        return False
    # A number in a title is no stand-in for a missing rating: the title is there in every unit.
    specific = same_role or wish.cues.tagger in ("price", "regular-price", "availability")
    present = slot.chunks.keys() if specific else slot.place.units
    if len(present & own.chunks.keys()) > MAX_TOGETHER_SHARE * len(present):
        return False
    if is_alike:
        return slot.sample[0].cut is own.sample[0].cut or not wish.cues.is_text
    if slot.support < MIN_STAND_IN_SUPPORT * own.support:
        return False
    if wish.identifying or not (wish.cues.is_text or wish.cues.tagger in ("number", "integer", "person", "place")):
        return True
    one, other = (sheet.pieces[each.sample[0].piece] for each in (own, slot))
    frames = {sheet.tree.path[sheet.tree.frame[each.box]] for each in (one, other)}
    return (
        len(frames) == 1
        and same_size(sheet.tree.size[one.box], sheet.tree.size[other.box])
        and abs(option.position - donor.position) < 0.2
    )
