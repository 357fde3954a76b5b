"""English is never data. A sentence is made from facts, and only the facts are compared, sorted or hashed.

The sentence is stored beside them, so that what a king was told stays as he was told it.
"""

from collections.abc import Mapping
from functools import lru_cache
from string import Formatter
from typing import Any, ClassVar

import msgspec
from msgspec import Struct

from umpire.game.words import counted, listing

Facts = dict[str, Any]  # names, numbers and short keys, or lists and tables of them


class Said(str):
    __slots__ = ("aside", "facts")

    facts: Facts
    aside: Facts  # parts of the wording, for telling it in other words. They are never compared


class _Sayer(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, list | tuple):
            return listing(map(str, value), format_spec or "and")
        return counted(value, format_spec) if format_spec.isalpha() else format(value, format_spec)


def say(template: str, /, *wording: str, **facts: Any) -> Said:
    """`{force}` is a fact, `{allies}` a list of them, and `{left:phase}` gives "2 phases". A fact may go unsaid.

    `{0}` is wording that is no fact, such as a refusal's text. A fact that was itself said counts by its own facts.
    """
    stored: Facts = {}
    aside: Facts = {}
    is_simple = _has_only_names(template)
    for name, fact in facts.items():
        if isinstance(fact, Said):
            stored[name] = fact.facts
            aside.update(fact.aside)
        elif isinstance(fact, str):
            stored[name] = fact
        else:
            stored[name] = _plain(fact)
            is_simple = is_simple and not (isinstance(fact, (list, tuple)) and f"{{{name}}}" in template)
    said = Said(template.format(*wording, **facts) if is_simple else _SAYER.vformat(template, wording, facts))
    said.facts, said.aside = stored, aside
    return said


@lru_cache(maxsize=4096)
def _has_only_names(template: str) -> bool:
    """If so, and it shows no list, `str.format` gives the same sentence in a tenth of the time."""
    return all(
        name is None or (name.replace("_", "").isalnum() and not spec) for _, name, spec, _ in _SAYER.parse(template)
    )


def aside_of(text: object) -> Facts | None:
    return text.aside or None if isinstance(text, Said) else None


def facts_of(text: str) -> Facts | None:
    """None for bare words, such as a plug-in may give."""
    return text.facts if isinstance(text, Said) else None


def _plain(fact: Any) -> Any:
    """As it will come back from the store."""
    if isinstance(fact, Said):
        return fact.facts
    if isinstance(fact, (str, int)):
        return fact
    if isinstance(fact, Mapping):
        return {key: _plain(each) for key, each in fact.items()}
    return [_plain(each) for each in fact] if isinstance(fact, list | tuple) else fact


class Worded(Struct, frozen=True):
    """A stored value of which some fields only put it into words."""

    WORDING: ClassVar[tuple[str, ...]] = ("text",)
    ASIDE: ClassVar[tuple[str, ...]] = ()  # wording that an older value may lack altogether


def canonical(value: object) -> bytes:
    """The same bytes for the same value, however it was put together."""
    return _ENCODER.encode(value)


def _bare(value: object) -> str:
    if isinstance(value, Said):
        return str.__str__(value)
    raise NotImplementedError(f"{type(value).__name__} cannot be stored")


_SAYER = _Sayer()
_ENCODER = msgspec.json.Encoder(enc_hook=_bare, order="deterministic")
