"""Forces, in one tidy stack at each place."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from umpire.game.forces import force_id
from umpire.reports.maps.collisions import Box
from umpire.reports.maps.scene import Counter
from umpire.reports.maps.sheet import NOBODY, Sheet
from umpire.reports.maps.sites import leader
from umpire.reports.maps.svg import INK, PAPER, ink_on, line, mix, moved, number, shortened, tag, text, width_of

_SIZE, _AGE_SIZE, _HEIGHT, _GAP = 19, 15, 23, 5
_MOST = 4  # in a stack; the last then stands for all the rest
_TRIES = ((_MOST, (1, 7, 14, 22, 32)), (2, (1, 7, 14, 22, 32, 44)), (_MOST, (44, 60, 80, 105, 135)))
_FLAG = "M5 7V-6L14-2.5 5 1"
SIZES = ("small", "middling", "large", "vast")


class Chip(NamedTuple):
    markup: str  # around 0, 0
    size: complex


def counters(sheet: Sheet, *, in_the_open: bool) -> str:
    """Those in the open are on a link or a nameless cell, where no sign says where they stand."""
    stacks: dict[Box, list[Counter]] = defaultdict(list)
    for counter in sheet.scene.counters:
        is_open = bool(counter.toward) or sheet.board.places[counter.at].is_nameless
        if is_open == in_the_open and (site := site_of(sheet, counter)):
            stacks[site].append(counter)
    freshest = sorted(stacks, key=lambda site: (min(counter.age for counter in stacks[site]), -len(stacks[site])))
    put = _in_the_open if in_the_open else _stack
    return "".join(put(sheet, site, _most_telling_first(stacks[site])) for site in freshest)


def site_of(sheet: Sheet, counter: Counter) -> Box | None:
    if not counter.toward:
        return sheet.sites.get(counter.at)
    start, end = sheet.points[counter.at], sheet.points[counter.toward]
    at = start + (end - start) * min(1, counter.covered / sheet.board.length(counter.at, counter.toward))
    return Box.around(complex(round(at.real), round(at.imag)), 0) if sheet.frame.holds(at) else None


def _in_the_open(sheet: Sheet, site: Box, stack: list[Counter]) -> str:
    """On the very spot if it is free, or else beside a dot."""
    shape = _arranged(_chips(sheet, stack, _MOST), 1)
    if sheet.room.is_free(box := Box.around(site.centre, shape.size)):
        return moved(shape.markup, sheet.room.take(box).centre)
    dot = tag("circle", r=4.5, fill=sheet.colour(stack[0].realm), stroke=INK, stroke_width=1.3)
    return _stack(sheet, sheet.room.take(site.grown(4)), stack) + moved(dot, site.centre)


def _stack(sheet: Sheet, site: Box, stack: list[Counter]) -> str:
    """Near its place, on its own ground, as far as may be."""
    place = stack[0].at
    for most, gaps in _TRIES:
        chips = _chips(sheet, stack, most)
        shapes = [_arranged(chips, abreast) for abreast in ((2, 1) if chips[1:] else (1,))]
        if spot := _best_spot(sheet, site, place, shapes, gaps):
            box, shape = spot
            tie = "" if sheet.board.places[place].sea and sheet.ground.holds(place, box.centre) else leader(site, box)
            sheet.room.take(box)
            return tie + moved(shape.markup, box.centre)
    # With no room anywhere near, a force matters more than what it covers.
    shape = _arranged(_chips(sheet, stack, 2), 1)
    return moved(shape.markup, sheet.room.take(Box.around(site.centre, shape.size)).centre)


def _best_spot(sheet: Sheet, site: Box, place: str, shapes: list[Chip], gaps: Sequence[int]) -> tuple[Box, Chip] | None:
    best, least = None, math.inf
    for shape, gap in product(shapes, gaps):
        for turn, box in enumerate(sheet.room.near(site, shape.size, -1j, (gap,)) if gap < least else ()):
            if (cost := gap + turn / 3) >= least:
                break
            if (cost := cost + 30 * (not sheet.board.grid and not sheet.ground.holds(place, box.centre))) < least:
                best, least = (box, shape), cost
    return best


def _most_telling_first(stack: list[Counter]) -> list[Counter]:
    """Fresh before stale, and if some must be hidden, one of each realm before any realm's second."""
    stack = sorted(stack, key=lambda counter: counter.age)
    firsts = {id(counter) for counter in {counter.realm: counter for counter in reversed(stack)}.values()}
    return sorted(stack, key=lambda counter: id(counter) not in firsts) if len(stack) > _MOST else stack


def _chips(sheet: Sheet, stack: list[Counter], most: int) -> tuple[Chip, ...]:
    shown = stack if len(stack) <= most else stack[: max(1, most - 1)]
    chips = []
    for counter in shown:
        afloat = counter.kind == "fleet"
        colour = sheet.colour(counter.realm)
        chip = _chip(sheet.initial(counter.realm), counter.figure, colour, afloat, counter.age, counter.ago)
        if counter.figure in SIZES:
            sheet.key[counter.figure] = _sample_bars(SIZES.index(counter.figure) + 1)
        if sheet.interactive:
            told = sheet.told(chip.markup, *_account(counter))
            chip = chip._replace(markup=tag("g", told, data_force=force_id(counter.realm, counter.name)))
        chips.append(chip)
        if counter.ago:
            sheet.key["as last seen"] = _sample(2, "ago")
        elif counter.age:
            sheet.key["phases since last seen"] = _sample(2)
        else:
            sheet.key[counter.kind] = _sample(afloat=afloat)
    if rest := stack[len(shown) :]:
        chip = _chip("", f"+{len(rest)}", PAPER)
        chips.append(chip._replace(markup=sheet.told(chip.markup, *(": ".join(_account(each)) for each in rest))))
        sheet.key["more forces"] = moved(_chip("", "+", PAPER).markup, 0, 0.85)
    return tuple(chips)


@cache
def _sample(age: int = 0, ago: str = "", *, afloat: bool = False) -> str:
    return moved(_chip("", "", NOBODY, afloat, age, ago).markup, 0, 0.8 if age else 0.85)


@cache
def _sample_bars(count: int) -> str:
    return moved(_bars(count, INK), -6, 1.1)


def _account(counter: Counter) -> list[str]:
    where = f"on the way from {counter.at} to {counter.toward}" if counter.toward else f"at {counter.at}"
    return [f"{counter.realm}'s {counter.name}, {where}", *[counter.detail] * bool(counter.detail)]


@lru_cache(maxsize=4096)
def _chip(initial: str, figure: str, colour: str, afloat: bool = False, age: int = 0, ago: str = "") -> Chip:
    """A rough size is shown by bars, as its word would crowd the map."""
    bars = SIZES.index(figure) + 1 if figure in SIZES else 0
    words = initial if bars else f"{initial} {shortened(figure, _SIZE, 80)}".strip()
    size, when = _SIZE - 2 * bool(age), ago or f"{age} ago"
    sign = 2 + 5.5 * bars if bars else 0 if figure else 16
    inner = width_of(words, size, "Bold") + sign
    width = max(inner, width_of(when, _AGE_SIZE) if age else 22) + (18 if afloat else 10)
    height = _HEIGHT + 8 * bool(age)
    x, y = number(width / 2), number(height / 2)
    keel = number(width / 2 - 10)
    path = f"M-{x}-{y}H{x}Q{x} {y} {keel} {y}H-{keel}Q-{x} {y}-{x}-{y}Z" if afloat else f"M-{x}-{y}H{x}V{y}H-{x}Z"
    if age:
        fill, ink, row = mix(colour, PAPER, min(0.66 + 0.03 * age, 0.85)), mix(colour, INK, 0.65), -7j
        markup = tag("path", d=path, fill=fill, stroke=ink, stroke_width=1.3, stroke_dasharray="3 3.5")
        markup += text(when, 7j, _AGE_SIZE, ink)
    else:
        ink, row = ink_on(colour), -0.5j
        markup = line(path, INK, 4.4) + tag("path", d=path, fill=colour, stroke="#ffffff", stroke_width=1.8)
    markup += text(words, row - sign / 2, size, ink, "Bold") if words else ""
    if sign:
        markup += moved(_bars(bars, ink) if bars else line(_FLAG, ink, 1.8), row + inner / 2 - sign)
    return Chip(markup, complex(width + _GAP, height + _GAP))


def _bars(count: int, ink: str) -> str:
    return tag("path", d="".join(f"M{3 + 5.5 * bar} 6h4v-{6 + 2.5 * bar}h-4Z" for bar in range(count)), fill=ink)


@lru_cache(maxsize=1024)
def _arranged(chips: tuple[Chip, ...], abreast: int) -> Chip:
    rows = [chips[start : start + abreast] for start in range(0, len(chips), abreast)]
    sizes = [complex(sum(chip.size.real for chip in row), max(chip.size.imag for chip in row)) for row in rows]
    whole = Box.around(0, complex(max(size.real for size in sizes), sum(size.imag for size in sizes)))
    markup, top = "", whole.top
    for row, size in zip(rows, sizes, strict=True):
        left = -size.real / 2
        for chip in row:
            markup += moved(chip.markup, complex(left + chip.size.real / 2, top + size.imag / 2))
            left += chip.size.real
        top += size.imag
    return Chip(markup, whole.size)
