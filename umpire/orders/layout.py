"""Cuts a mail's text into items: it finds where each letter ends, and joins orders that were wrapped."""

import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from umpire.game.words import fold
from umpire.orders.grammar import Grammar
from umpire.orders.lines import Cancel, Command, Faulty, ForceOrder, Heading, Line, Query, RealmOrder, classify, tidy

_WRAPPED = 55  # a line and the next one's first word must be this long for a mail client to have parted them
_MOST_JOINED = 30  # lines
_ENDS = ("end", "end of letter", "end letter", "end of message")
_JOINERS = ("then", "via", "and", "by", "if", "to", "into", "as", "at")


@dataclass
class Item:
    text: str
    line: Line
    letter: str = ""  # the text under a Heading


def items(text: str, grammar: Callable[[], Grammar]) -> Iterator[Item]:
    """`grammar` is asked for afresh each time, as one order may raise the force that the next names."""
    lines = [_printable(line) for line in unicodedata.normalize("NFC", text).splitlines()]
    at = 0
    while at < len(lines):
        item = Item(tidy(lines[at]), classify(grammar(), tidy(lines[at])))
        at += 1
        if isinstance(item.line, Heading):
            at = _take_letter(grammar(), item, item.line, lines, at)
        elif isinstance(item.line, Query):
            while at < len(lines) and lines[at].strip() and classify(grammar(), tidy(lines[at])) is None:
                item.line.text = f"{item.line.text} {lines[at].strip()}".strip()
                at += 1
        elif isinstance(item.line, ForceOrder | RealmOrder | Faulty):
            at = _take_wrapped(grammar(), item, lines, at)
        if fold(item.text) not in ("", *_ENDS):
            yield item


def _printable(line: str) -> str:
    if line.isprintable():
        return line
    spaced = (" " if letter.isspace() else letter for letter in line)
    return "".join(
        letter
        for letter in spaced
        if unicodedata.category(letter) not in ("Cc", "Cs") and letter not in "\ufeff\u200b\u00ad"
    )


def _take_letter(grammar: Grammar, item: Item, heading: Heading, lines: list[str], at: int) -> int:
    if at < len(lines) and not heading.opening and _runs_on(item.text, lines[at]):
        joined = classify(grammar, f"{item.text} {lines[at].strip()}")
        if isinstance(joined, Heading) and joined.to and not joined.fault and not joined.opening:
            item.line = heading = joined
            at += 1
    end = at
    # The next letter's heading stops this one too, or a forgotten End would send both to the first king.
    while end < len(lines) and fold(lines[end]) not in _ENDS and not _is_heading(grammar, lines[end]):
        end += 1
    body = lines[at:end]
    item.letter = "\n".join(line.rstrip() for line in [heading.opening, *body]).strip("\n")
    if end < len(lines) and fold(lines[end]) in _ENDS:
        return end + 1
    stray = next((line for line in [*body, *lines[end : end + 1]] if _is_order(grammar, line)), None)
    if stray is not None:
        heading.fault = (
            f'This letter has no "End" line, and "{tidy(stray)[:80]}" reads as an order. So the letter was not sent, '
            'and nothing in it was obeyed. Send it again with "End" on a line of its own, and your orders after that.'
        )
    return end


def _is_heading(grammar: Grammar, line: str) -> bool:
    if not fold(line).startswith(("letter to ", "letter for ", "send letter to ", "send a letter to ")):
        return False
    found = classify(grammar, tidy(line))
    return isinstance(found, Heading) and (bool(found.to) or len(line.split()) == 3)


def _is_order(grammar: Grammar, line: str) -> bool:
    found = classify(grammar, tidy(line))
    if isinstance(found, Faulty):
        return ":" in line
    if isinstance(found, Cancel):
        return grammar.lexicon.names_own_force(found.what) or fold(found.what).startswith("letter")
    return isinstance(found, ForceOrder | RealmOrder | Command | Query) or _is_heading(grammar, line)


def _take_wrapped(grammar: Grammar, item: Item, lines: list[str], at: int) -> int:
    """Join the following lines that belong to this order, and return the index after them."""
    text, taken = item.text, at
    for end in range(at, min(len(lines), at + _MOST_JOINED)):
        more, before = tidy(lines[end]), lines[end - 1]
        alone = classify(grammar, more)
        if not more or isinstance(alone, Heading | Query | Cancel | Command):
            break
        if ":" in more and alone is not None:
            break
        joined = classify(grammar, f"{text} {more}")
        runs_on = _runs_on(before, more)
        begins_step = bool(grammar.verbs_beginning(fold(more).partition(" ")[0]))
        if _is_clean(alone) and not (_is_clean(joined) and not _is_clean(item.line)):
            break
        is_prose = isinstance(item.line, ForceOrder) and bool(item.line.prose) and runs_on
        if isinstance(alone, Faulty) and not (_is_clean(joined) or is_prose or begins_step or _dangles(before)):
            break  # it is an order of its own, though a faulty one
        if not (runs_on or begins_step or (_is_clean(joined) and not _is_clean(item.line))):
            break
        text = f"{text} {more}"
        # A sound order keeps only what makes sense with it, or what plainly goes on with its sentence.
        goes_on = (
            runs_on and not before.rstrip().endswith((".", "!")) and (more[0].islower() or not _is_clean(item.line))
        )
        if joined and (_is_clean(joined) or goes_on or is_prose or _dangles(before)):
            item.text, item.line, taken = text, joined, end + 1
    return taken


def _is_clean(line: Line) -> bool:
    return isinstance(line, RealmOrder) or (isinstance(line, ForceOrder) and not line.prose)


def _dangles(line: str) -> bool:
    return line.rstrip().endswith((":", ";")) or fold(line).rpartition(" ")[2] in _JOINERS


def _runs_on(line: str, more: str) -> bool:
    first = more.strip().partition(" ")[0]
    starts_on = first.startswith((";", ",")) or (first.islower() and first in _JOINERS) or fold(first) == "then"
    return bool(first) and (_dangles(line) or starts_on or len(line) + 1 + len(first) > _WRAPPED)
