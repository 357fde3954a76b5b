"""Rivers, with their names, bridges and fords."""

from collections import defaultdict
from collections.abc import Iterator

from umpire.game.scenario import Link
from umpire.reports.maps import signs
from umpire.reports.maps.collisions import Box
from umpire.reports.maps.links import crossing_point, divide
from umpire.reports.maps.sheet import Sheet
from umpire.reports.maps.sites import BRIDGE_DOWN
from umpire.reports.maps.svg import PAPER, SEA_INK, line, shortened, text, trace, turned, width_of

_SIZE = 19


def rivers(sheet: Sheet) -> str:
    course = "".join(trace(divide(sheet, *link.between)) for link in _shown(sheet) if not _is_diagonal(sheet, link))
    if course:
        sheet.key["river"] = _water("M-16 3q8-10 16-3t16-3")
    return _water(course)


def crossings(sheet: Sheet) -> str:
    marks = ((at, mark) for at, here in sheet.scene.marks.items() for mark in here)
    down = {frozenset((at, mark.toward)) for at, mark in marks if mark.kind == BRIDGE_DOWN}
    parts = []
    for link in _shown(sheet):
        if link.crossing:
            one, other = link.between
            meaning = BRIDGE_DOWN if frozenset(link.between) in down else link.crossing
            sheet.key[meaning] = {"bridge": signs.bridge, "ford": signs.ford, BRIDGE_DOWN: signs.broken_bridge}[
                meaning
            ]()
            at = sheet.room.take(Box.around(crossing_point(sheet, one, other), 18 + 18j)).centre
            sign = turned(sheet.key[meaning], at, sheet.points[other] - sheet.points[one])
            parts.append(sheet.told(sign, f"{link.river}: {meaning}", f"Between {one} and {other}"))
    return "".join(parts)


def river_names(sheet: Sheet) -> str:
    """Each once, where there is room, and as near the middle of what is shown as may be."""
    courses = defaultdict(list)
    for link in _shown(sheet):
        courses[str(link.river)].append(crossing_point(sheet, *link.between))
    parts = []
    for river, points in courses.items():
        words, middle = shortened(river, _SIZE, 160, "It"), sum(points) / len(points)
        size = complex(width_of(words, _SIZE, "It") + 4, _SIZE)
        near = sorted(points, key=lambda at: abs(at - middle))[:20]
        if box := next((box for at in near for box in sheet.room.near(Box.around(at, 8 + 8j), size, 1, (7, 14))), None):
            parts.append(text(words, sheet.room.take(box).centre, _SIZE, SEA_INK, "It", PAPER))
    return "".join(parts)


def _shown(sheet: Sheet) -> Iterator[Link]:
    return (link for link in sheet.ground.rivers if not sheet.shown.isdisjoint(link.between))


def _is_diagonal(sheet: Sheet, link: Link) -> bool:
    """Squares that meet only at a corner have no side for a river to follow."""
    return bool(sheet.board.grid) and len(sheet.ground.shared_corners(*link.between)) == 1


def _water(path: str) -> str:
    return line(path, SEA_INK, 6.4) + line(path, "#7db4cf", 4.2)
