"""Roads, ridges and passes, and the signs that say which places adjoin where their shapes would mislead."""

from collections import defaultdict
from typing import NamedTuple
from zlib import crc32

import shapely
from shapely import LineString
from shapely.geometry.base import BaseGeometry

from umpire.reports.maps import signs
from umpire.reports.maps.collisions import Box
from umpire.reports.maps.sheet import Sheet
from umpire.reports.maps.svg import INK, PAPER, SEA_INK, line, moved, turned, xy

_SAMPLE = "M-16 0H16"
_PEAKS_APART = 15


class Ways(NamedTuple):
    """What the links of one map depend on, beyond the Board."""

    show_all: bool  # where many neighbours are false, every true one is shown
    built: frozenset[frozenset[str]]  # roads


def ways_of(sheet: Sheet) -> Ways:
    marks = ((at, mark) for at, here in sheet.scene.marks.items() for mark in here)
    built = frozenset(
        frozenset((at, mark.toward)) for at, mark in marks if mark.kind == "road" and mark.toward in sheet.points
    )
    return Ways(len(_barred(sheet)) * 8 > len(sheet.shown), built)


def _barred(sheet: Sheet) -> list[tuple[str, str]]:
    if sheet.board.picture or sheet.board.grid:
        return []
    return [pair for pair in sheet.ground.barred if sheet.shown.issuperset(pair)]


def links(sheet: Sheet, chosen: Ways) -> str:
    board, ground, barred, (show_all, built) = sheet.board, sheet.ground, _barred(sheet), chosen
    ways: dict[str, str] = defaultdict(str)
    peaks, gaps = list[complex](), []
    for link in ground.links_of(sheet.shown):
        one, other = link.between
        if link.kind in ("ridge", "pass"):
            crest = divide(sheet, one, other)
            middle = _along(crest, crest.length / 2)
            if not board.picture or link.kind == "ridge":
                peaks += [at for at in _peaks(crest) if link.kind == "ridge" or abs(at - middle) > 19]
            if link.kind == "pass":
                ways["track"] += _over(sheet, one, other)
                gaps.append(turned(signs.gap(), middle, sheet.points[other] - sheet.points[one]))
                sheet.room.take(Box.around(middle, 18 + 18j))
        elif link.kind == "road" or frozenset(link.between) in built:
            ways["road"] += (_over if link.crossing else _way)(sheet, one, other)
        elif board.grid and abs(sheet.points[one] - sheet.points[other]) < 1.6 * ground.cell_size:
            continue
        elif show_all or not ground.adjoin(one, other):
            ways["sea way" if board.places[one].sea or board.places[other].sea else "track"] += _way(sheet, one, other)
    ways["no crossing"] = "".join(_crosses(_spaced(divide(sheet, *pair), 13)) for pair in barred)
    parts = []
    for kind in ("no crossing", "sea way", "track", "road"):
        if ways[kind]:
            parts.append(_stroke(kind, ways[kind]))
            sheet.key[kind] = _stroke(kind, _crosses([-12, 0, 12]) if kind == "no crossing" else _SAMPLE)
    if peaks:
        sheet.key["ridge"] = moved(signs.peak(), -6 - 1j) + moved(signs.peak(), 6 + 2j)
    if gaps:
        sheet.key["pass"] = signs.gap()
    for at in sorted(peaks, key=lambda at: at.imag):
        parts.append(moved(signs.peak(), at, 0.8 + crc32(xy(at).encode()) % 40 / 100))
    return "".join(parts + gaps)


def _stroke(kind: str, path: str) -> str:
    match kind:
        case "road":
            return line(path, "#7b5a33", 4.6) + line(path, "#f6e3ae", 2.2)
        case "track":
            return line(path, PAPER, 4.5, opacity=0.5) + line(path, "#6b4f2c", 2.8, "0.1 6")
        case "sea way":
            return line(path, SEA_INK, 2.6, "0.1 7")
    return line(path, PAPER, 5.5) + line(path, INK, 2.2)


def _crosses(points: list[complex]) -> str:
    return "".join(f"M{xy(at - 3.5 - 3.5j)}l7 7m0-7l-7 7" for at in points)


def _over(sheet: Sheet, one: str, other: str) -> str:
    """By way of their pass, bridge or ford."""
    start, end = sheet.points[one], sheet.points[other]
    return f"M{xy(start)}Q{xy(2 * crossing_point(sheet, one, other) - (start + end) / 2)} {xy(end)}"


def crossing_point(sheet: Sheet, one: str, other: str) -> complex:
    if sheet.board.grid:
        return (sheet.points[one] + sheet.points[other]) / 2
    between = divide(sheet, one, other)
    return _along(between, between.length / 2)


def _way(sheet: Sheet, one: str, other: str) -> str:
    start, end = sheet.points[one], sheet.points[other]
    if sheet.board.grid:
        return f"M{xy(start)} {xy(end)}"
    if sheet.board.places[one].sea:  # stop short of the sea's name
        start += (end - start) * min(0.3, 26 / abs(end - start))
    if sheet.board.places[other].sea:
        end += (start - end) * min(0.3, 26 / abs(end - start))
    third, chance = (end - start) / 3, crc32(f"{one} {other}".encode())
    first, second = ((chance >> shift & 255) / 255 - 0.5 for shift in (0, 8))
    return f"M{xy(start)}C{xy(start + third * (1 + 0.7j * first))} {xy(end - third * (1 + 0.7j * second))} {xy(end)}"


def divide(sheet: Sheet, one: str, other: str) -> BaseGeometry:
    """Their border, or else a line across the way from one to the other."""
    if sheet.board.grid and len(side := sheet.ground.shared_corners(one, other)) == 2:
        return LineString([(at.real, at.imag) for at in side])
    if sheet.ground.adjoin(one, other):
        longest: BaseGeometry = max(shapely.get_parts(sheet.ground.border(one, other)), key=lambda part: part.length)
        return longest.simplify(4)
    start, end = sheet.points[one], sheet.points[other]
    across = (end - start) / abs(end - start) * 28j
    return LineString([(at.real, at.imag) for at in ((start + end) / 2 - across, (start + end) / 2 + across)])


def _along(crest: BaseGeometry, distance: float) -> complex:
    point = crest.interpolate(distance)
    return complex(point.x, point.y)


def _spaced(crest: BaseGeometry, apart: float) -> list[complex]:
    count = max(1, min(60, round(crest.length / apart)))
    return [_along(crest, (index + 0.5) * crest.length / count) for index in range(count)]


def _peaks(crest: BaseGeometry) -> list[complex]:
    return [at + (2 + 2j) * (-1) ** index for index, at in enumerate(_spaced(crest, _PEAKS_APART))]
