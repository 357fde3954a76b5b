"""Cuts a dispatch's facts down until its mail is short enough for Gmail to show whole."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from msgspec import Struct, structs

from umpire.reports.types import WHOLE, Rendered

Facts = dict[str, Any]

# Of both forms together. Gmail clips at 102 KB, and the encoding for mail adds to them.
MOST_BYTES = 88_000
_WRITTEN_AS_ONE = bytes(range(128)).replace(b"=", b"")  # quoted-printable writes any other byte as three

_TABLES = (
    *("forces", "others", "towns", "provinces", "sections", "colleagues", "gazetteer", "rivers", "ownerless"),
    *("gained", "lost", "forces_gone", "seen", "idle"),
)
_ROWS = (60, 30, 15, 8, 4, 2, 1)
_CHARACTERS_A_ROW = 250


def fitted(render: Callable[[Facts], Rendered], facts: Facts) -> Rendered:
    """Tables give way first, and then all else. A mail that was cut has its whole text to attach."""
    mail = whole = render(facts)
    if _fits(mail):
        return mail
    everything = [name for name, fact in facts.items() if isinstance(fact, list | tuple) or name in ("filed", "lead")]
    for names, rows in [*((_TABLES, rows) for rows in _ROWS[:4]), *((everything, rows) for rows in _ROWS)]:
        shown = (
            facts
            | {
                name: _cut(facts[name], min(rows, 8) if names is everything and name in _TABLES else rows)
                for name in names
                if name in facts
            }
            | {"cut": WHOLE}
        )
        if _fits(mail := render(shown)):
            break
    return replace(mail, whole=whole.text)


def _fits(mail: Rendered) -> bool:
    bodies = (mail.text + mail.html).encode()
    return len(bodies) + 2 * len(bodies.translate(None, _WRITTEN_AS_ONE)) <= MOST_BYTES


def _cut(fact: Any, rows: int) -> Any:
    if isinstance(fact, str):
        most = rows * _CHARACTERS_A_ROW
        return fact if len(fact) <= most else fact[:most] + " […]"
    if isinstance(fact, dict):
        return {name: _cut(each, rows) for name, each in fact.items()}
    if isinstance(fact, Struct):
        return structs.replace(fact, **_cut(structs.asdict(fact), rows))
    if isinstance(fact, tuple) and not all(isinstance(each, str) for each in fact):
        return tuple(_cut(each, rows) for each in fact)  # a record, such as a lesson
    return [_cut(each, rows) for each in fact[:rows]] if isinstance(fact, list | tuple) else fact
