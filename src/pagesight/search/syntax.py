"""Parses a query into a tree. From tightest to loosest, the operators are NEAR, NOT, AND and OR."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

from pagesight.schemas.errors import UsageError
from pagesight.search.wildcards import has_wildcard
from pagesight.search.words import split_query_words

MAX_QUERY_CHARS = 1000
MAX_WORDS = 100
MAX_DEPTH = 20
MAX_NEAR_WORDS = 50
# Each wildcard may read the index's whole vocabulary.
MAX_WILDCARDS = 8

_QUOTES = '"“”„'
_TOKEN = re.compile(rf"[{_QUOTES}][^{_QUOTES}]*[{_QUOTES}]?|NEAR\([^()]*\)|[()]|[^\s(){_QUOTES}]+")
_OPERATORS = ("AND", "OR", "NOT")


@dataclass(frozen=True)
class Words:
    """Words in a row. Outside quotes, as in `os.path` or `東京`, any form of them will do."""

    words: tuple[str, ...]
    quoted: bool = False


@dataclass(frozen=True)
class Near:
    left: Words
    right: Words
    between: int
    """The most words between the two, in either order."""


@dataclass(frozen=True)
class Not:
    operand: "Node"


@dataclass(frozen=True)
class And:
    operands: tuple["Node", ...]


@dataclass(frozen=True)
class Or:
    operands: tuple["Node", ...]


Node: TypeAlias = Words | Near | Not | And | Or


def sought(node: Node) -> Iterator[Words]:
    """What a hit may contain: everything that is not under a NOT."""
    match node:
        case Words():
            yield node
        case Near():
            yield from (node.left, node.right)
        case And() | Or():
            for operand in node.operands:
                yield from sought(operand)


def parse_query(query: str) -> Node:
    """Raises `UsageError`, saying what is wrong."""
    if len(query) > MAX_QUERY_CHARS:
        raise UsageError(f"The query has {len(query):,} characters; the limit is {MAX_QUERY_CHARS:,}.")
    tokens = list(_tokens(query))
    words = [word for token in tokens if isinstance(token, Words) for word in token.words]
    if not words:
        raise UsageError("The query has no words." if query.strip() else "The query is empty.")
    if len(words) > MAX_WORDS:
        raise UsageError(f"The query has {len(words)} words; the limit is {MAX_WORDS}.")
    if sum(map(has_wildcard, words)) > MAX_WILDCARDS:
        raise UsageError(f"The query has more than {MAX_WILDCARDS} words with a wildcard.")
    return _Parser(tokens).parse()


def _tokens(query: str) -> Iterator[Words | str]:
    for token in _TOKEN.findall(query):
        quoted = token[0] in _QUOTES
        if quoted and (len(token) == 1 or token[-1] not in _QUOTES):
            raise UsageError("A quotation mark is never closed.")
        if token in (*_OPERATORS, "(", ")", "NEAR") or token.startswith(("NEAR(", "NEAR/")):
            yield token
        # Punctuation is not indexed, and a wildcard with no letter beside it adds nothing to find.
        elif words := tuple(word for word in split_query_words(token) if word.strip("*?")):
            yield Words(words, quoted)
        elif "*" in token:
            raise UsageError("A wildcard needs at least one letter or digit beside it.")


class _Parser:
    def __init__(self, tokens: list[Words | str]) -> None:
        self._tokens, self._at = tokens, 0

    def parse(self) -> Node:
        node = self._any(0)
        if self._next is not None:
            raise UsageError("A closing bracket has no opening one.")
        return node

    @property
    def _next(self) -> Words | str | None:
        return self._tokens[self._at] if self._at < len(self._tokens) else None

    def _take(self, token: str) -> bool:
        found = self._next == token
        self._at += found
        return found

    def _any(self, depth: int) -> Node:
        operands = [self._all(depth)]
        while self._take("OR"):
            operands.append(self._all(depth))
        return Or(tuple(operands)) if operands[1:] else operands[0]

    def _all(self, depth: int) -> Node:
        operands = [self._negation(depth)]
        while self._take("AND") or self._next not in (None, "OR", ")"):
            operands.append(self._negation(depth))
        return And(tuple(operands)) if operands[1:] else operands[0]

    def _negation(self, depth: int) -> Node:
        if depth > MAX_DEPTH:
            raise UsageError(f"The query is nested more than {MAX_DEPTH} deep.")
        if not self._take("NOT"):
            return self._proximity(depth)
        operand = self._negation(depth + 1)
        return operand.operand if isinstance(operand, Not) else Not(operand)

    def _proximity(self, depth: int) -> Node:
        """`a NEAR(2) b NEAR(3) c` asks for both pairs."""
        left, pairs = self._operand(depth), []
        while isinstance(operator := self._next, str) and operator.startswith("NEAR"):
            self._at += 1
            between, right = _distance(operator), self._operand(depth)
            if not (isinstance(left, Words) and isinstance(right, Words)):
                raise UsageError("NEAR takes a word or a phrase on each side, not a group in brackets.")
            pairs.append(Near(left, right, between))
            left = right
        return And(tuple(pairs)) if pairs else left

    def _operand(self, depth: int) -> Node:
        token = self._next
        if isinstance(token, Words):
            self._at += 1
            return token
        if self._take("("):
            node = self._any(depth + 1)
            if not self._take(")"):
                raise UsageError("An opening bracket is never closed.")
            return node
        place = f"after {self._tokens[self._at - 1]}" if self._at else f"before {token}"
        raise UsageError(f"A word or a phrase is missing {place}.")


def _distance(operator: str) -> int:
    found = re.fullmatch(r"NEAR\(\s*([0-9]+)\s*\)", operator)
    if not found or int(found[1]) > MAX_NEAR_WORDS:
        raise UsageError(f"NEAR needs a whole number from 0 to {MAX_NEAR_WORDS}, as in: steel NEAR(3) kettle.")
    return int(found[1])
