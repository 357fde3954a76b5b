"""Forces, in one tidy stack at each place."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from umpire.reports.maps.room import Box
from umpire.reports.maps.scene import Counter
from umpire.reports.maps.sheet import NOBODY, Sheet
from umpire.reports.maps.sites import leader
from umpire.reports.maps.svg import INK, PAPER, ink_on, mix, moved, number, shortened, tag, text, width_of

_SIZE, _AGE_SIZE, _HEIGHT, _GAP = 19, 15, 24, 2
_MOST = 4  # in a stack; the last then stands for all the rest
_REACHES = ((1, 7, 14), (22, 32, 44), (60, 80, 105, 135))


class Chip(NamedTuple):
    markup: str  # around 0, 0
    size: complex


def counters(sheet: Sheet) -> str:
    stacks = defaultdict(list)
    for counter in sheet.scene.counters:
        if counter.at in sheet.sites:
            stacks[counter.at].append(counter)
    return "".join(_stack(sheet, place, stack) for place, stack in stacks.items())


def _stack(sheet: Sheet, place: str, stack: list[Counter]) -> str:
    stack = _most_telling_first(stack)
    for reaches in _REACHES:
        for most in range(min(_MOST, len(stack)), 0, -1) if reaches is _REACHES[-1] else [_MOST]:
            chips = _chips(sheet, stack, most)
            shapes = [_arranged(chips, abreast) for abreast in (2, 1)[len(chips) == 1 :]]
            spots = [
                (not sheet.ground.holds(place, box.centre), gap, index, box, shape)
                for shape in shapes
                for gap in reaches
                for index, box in enumerate(sheet.room.near(sheet.sites[place], shape.size, -1j, (gap,)))
            ]
            if spots:
                *_, box, shape = min(spots, key=lambda spot: spot[:3])
                return leader(sheet.sites[place], sheet.room.take(box)) + moved(shape.markup, box.centre)
    # With no room anywhere near, a force matters more than what it covers.
    return moved(_arranged(_chips(sheet, stack, 2), 1).markup, sheet.points[place])


def _most_telling_first(stack: list[Counter]) -> list[Counter]:
    """Fresh before stale, and if some must be hidden, one of each realm before any realm's second."""
    stack = sorted(stack, key=lambda counter: counter.age)
    firsts = {id(counter) for counter in {counter.realm: counter for counter in reversed(stack)}.values()}
    return sorted(stack, key=lambda counter: id(counter) not in firsts) if len(stack) > _MOST else stack


def _chips(sheet: Sheet, stack: list[Counter], most: int) -> list[Chip]:
    shown = stack if len(stack) <= most else stack[: max(1, most - 1)]
    chips = []
    for counter in shown:
        words = f"{sheet.initial(counter.realm)} {shortened(counter.figure, _SIZE, 80)}".strip()
        chip = _chip(words, sheet.colour(counter.realm), counter.kind == "fleet", counter.age)
        chips.append(chip._replace(markup=sheet.told(chip.markup, *_account(counter))))
        if counter.age:
            sheet.key["as it was, phases ago"] = moved(_chip("", NOBODY, False, 2).markup, 0, 0.8)
        else:
            kind = "fleet" if counter.kind == "fleet" else "army"
            sheet.key[kind] = moved(_chip("", NOBODY, kind == "fleet", 0).markup, 0, 0.85)
    if rest := stack[len(shown) :]:
        chip = _chip(f"+{len(rest)}", PAPER, False, 0)
        chips.append(chip._replace(markup=sheet.told(chip.markup, *(": ".join(_account(each)) for each in rest))))
        sheet.key["more forces"] = moved(_chip("+", PAPER, False, 0).markup, 0, 0.85)
    return chips


def _account(counter: Counter) -> list[str]:
    return [f"{counter.realm}'s {counter.name}, at {counter.at}", *[counter.detail] * bool(counter.detail)]


def _chip(words: str, colour: str, afloat: bool, age: int) -> Chip:
    size, when = _SIZE - 2 * bool(age), f"{age} ago"
    width = max(width_of(words, size, "Bold"), width_of(when, _AGE_SIZE) if age else 18) + (20 if afloat else 10)
    height = _HEIGHT + (9 if age and words else 0)
    x, y = number(width / 2), number(height / 2)
    if afloat:
        keel = number(width / 2 - 11)
        path = f"M-{x}-{y}H{x}Q{x} {y} {keel} {y}H-{keel}Q-{x} {y}-{x}-{y}Z"
    else:
        path = f"M-{x}-{y}H{x}V{y}H-{x}Z"
    if age:
        fill, ink = mix(colour, PAPER, min(0.66 + 0.03 * age, 0.85)), mix(colour, INK, 0.65)
        markup = tag("path", d=path, fill=fill, stroke=ink, stroke_width=1.3, stroke_dasharray="3 3.5")
        markup += text(words, -7j, size, ink, "Bold") + text(when, 7.5j if words else 0, _AGE_SIZE, ink)
    else:
        markup = tag("path", d=path, fill=INK, fill_opacity=0.4, transform="translate(2 2.5)")
        markup += tag("path", d=path, fill=colour, stroke=INK, stroke_width=1.4)
        markup += text(words, -0.5j, size, ink_on(colour), "Bold")
    return Chip(markup, complex(width + _GAP + 1, height + _GAP + 1))


def _arranged(chips: Sequence[Chip], abreast: int) -> Chip:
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
