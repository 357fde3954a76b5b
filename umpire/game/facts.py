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
    said = Said(_sentence(template, wording, facts))
    said.facts, said.aside = facts, {}
    for name, fact in facts.items():
        if type(fact) is not str:
            facts[name] = _plain(fact)
            said.aside.update(aside_of(fact) or {})
    return said


def _sentence(template: str, wording: tuple[str, ...], facts: Facts) -> str:
    """Most templates have no format and show no list, and `str.format` fills those far sooner."""
    names = _bare_names(template)
    if names is None or any(isinstance(facts.get(name), (list, tuple)) for name in names):
        return _SAYER.vformat(template, wording, facts)
    return template.format(*wording, **facts)


@lru_cache(maxsize=4096)
def _bare_names(template: str) -> list[str] | None:
    """Of its fields, unless one is more than a name."""
    fields = [(name, spec) for _, name, spec, _ in _SAYER.parse(template) if name is not None]
    is_bare = all(name.replace("_", "").isalnum() and not spec for name, spec in fields)
    return [name for name, _ in fields] if is_bare else None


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
