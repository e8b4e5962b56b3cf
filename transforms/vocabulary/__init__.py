"""Words that signal a meaning, kept as data: one YAML file per topic, holding `meaning: {language: [phrases]}`."""

import re
from functools import cache
from importlib.resources import files

import yaml

# These scripts put no spaces between words, so a phrase in them may start or end anywhere.
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_WORD_CHARACTER = re.compile(f"[^\\W{_UNSPACED}]")


@cache
def topic(name: str) -> dict[str, dict[str, list[str]]]:
    text = files(__name__).joinpath(f"{name}.yaml").read_text(encoding="utf-8")
    # The base loader keeps `no` (Norwegian) and `on` as strings.
    meanings: dict[str, dict[str, list[str]]] = yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    return meanings


def phrases(name: str, meaning: str) -> list[str]:
    """In all languages, because pages often declare the wrong one. Longest first."""
    found = {phrase.lower() for in_language in topic(name)[meaning].values() for phrase in in_language}
    return sorted(found, key=lambda phrase: (-len(phrase), phrase))


@cache
def pattern(name: str, meaning: str) -> re.Pattern[str]:
    """Finds any of the phrases as whole words, in any case. A trailing `*` stands for the rest of a word."""
    spaced: dict[str, list[str]] = {}
    unspaced: dict[str, list[str]] = {}
    for phrase in phrases(name, meaning):
        rest = re.escape(phrase[1:].removesuffix("*")).replace(r"\ ", r"\s+")
        ending = r"\w*" if phrase.endswith("*") else r"(?![^\W\d])" if _WORD_CHARACTER.match(phrase[-1]) else ""
        (spaced if _WORD_CHARACTER.match(phrase) else unspaced).setdefault(phrase[0], []).append(rest + ending)
    choices = [rf"(?<![^\W\d]){_by_initial(spaced)}"] if spaced else []
    return re.compile("|".join([*choices, _by_initial(unspaced)] if unspaced else choices), re.IGNORECASE)


def _by_initial(rests: dict[str, list[str]]) -> str:
    """The engine tries alternatives one by one, so those with one first letter are rejected together."""
    groups = "|".join(f"{re.escape(initial)}(?:{'|'.join(each)})" for initial, each in rests.items())
    return f"(?=[{re.escape(''.join(rests))}])(?:{groups})"
