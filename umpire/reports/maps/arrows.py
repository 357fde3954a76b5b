"""Plans, moves and couriers' rides."""

from collections import Counter
from functools import cache, lru_cache
from itertools import groupby, pairwise

from umpire.reports.maps import signs
from umpire.reports.maps.collisions import Box
from umpire.reports.maps.scene import Arrow
from umpire.reports.maps.sheet import NOBODY, Sheet
from umpire.reports.maps.svg import INK, PAPER, line, mix, moved, polyline, tag, turned, xy

KINDS = ("courier", "plan", "move")
_STYLES = {"plan": (5.5, "11 5"), "move": (6.0, None), "courier": (3.0, "9 3 2 3")}  # width and dashes
_MEANINGS = {"plan": "as ordered", "move": "move", "courier": "courier"}
_CLEAR = 19  # of the place where it ends


def arrows(sheet: Sheet) -> str:
    lanes: Counter[tuple[str, str]] = Counter()
    drawn: dict[str, list[str]] = {kind: [] for kind in KINDS}
    for arrow in sheet.scene.arrows:
        stops = [stop for stop, _ in groupby(arrow.path)]
        if len(stops) > 1 and not sheet.shown.isdisjoint(stops):
            drawn[arrow.kind].append(
                sheet.told(tag("g", _arrow(sheet, arrow, stops, lanes)), arrow.detail or arrow.realm)
            )
            sheet.key[_MEANINGS[arrow.kind]] = _sample(arrow.kind)
    return "".join(sheet.layer(f"{kind}s", drawn[kind]) for kind in KINDS)


def dice(sheet: Sheet) -> str:
    """Drawn last, in whatever room is left."""
    parts = []
    for arrow in sheet.scene.arrows:
        for place, roll in arrow.rolls:
            if place in sheet.sites:
                sheet.key["courier's roll"] = signs.die(5, NOBODY)
                die = signs.die(roll, sheet.colour(arrow.realm))
                at = sheet.room.find(sheet.sites[place], 21 + 21j, 1).centre
                parts.append(
                    sheet.told(moved(die, at), f"{arrow.realm}'s courier rolled {roll} at {place}", arrow.detail)
                )
        if arrow.caught and arrow.path and (place := arrow.path[-1]) in sheet.sites:
            sheet.key["caught"] = signs.caught()
            at = sheet.room.find(sheet.sites[place], 21 + 21j, 1).centre
            parts.append(sheet.told(moved(signs.caught(), at), f"Caught at {place}", arrow.detail))
    return sheet.layer("couriers", parts)


def _arrow(sheet: Sheet, arrow: Arrow, stops: list[str], lanes: Counter[tuple[str, str]]) -> str:
    """Each leg bows to its right, and further for each arrow that went that way before."""
    bend, apart = (0, 12) if sheet.board.grid else (0.14, 16)
    path = f"M{xy(sheet.points[stops[0]])}"
    for index, leg in enumerate(pairwise(stops), 2):
        start, end = sheet.points[leg[0]], sheet.points[leg[1]]
        length = abs(end - start)
        bow = (start + end) / 2 + (end - start) / length * 1j * (bend * length + apart * (lanes[leg] % 5))
        lanes[leg] += 1
        if index == len(stops):
            heading = (end - bow) / abs(end - bow)
            tip = end - heading * min(_CLEAR, length / 4)
            end = tip - heading * 2.4 * _STYLES[arrow.kind][0]
        path += f"Q{xy(bow)} {xy(end)}"
    if arrow.kind != "courier":
        sheet.room.take(Box.around(tip - heading * 9, 14 + 14j))
    return _stroke(arrow.kind, path, tip, heading, mix(sheet.colour(arrow.realm), INK, 0.2))


@cache
def _sample(kind: str) -> str:
    return _stroke(kind, "M-18 0H4", 18, 1, NOBODY)


@lru_cache(maxsize=256)
def _head(width: float, colour: str) -> str:
    head = polyline(width * corner for corner in (0, -3.4 + 1.8j, -2.7, -3.4 - 1.8j)) + "Z"
    return tag("path", d=head, fill=colour, stroke=PAPER, stroke_width=2.6, paint_order="stroke")


def _stroke(kind: str, path: str, tip: complex, heading: complex, colour: str) -> str:
    width, dashes = _STYLES[kind]
    point = turned(_head(width, colour), tip, heading)
    return line(path, PAPER, width + 3, opacity=0.85) + line(path, colour, width, dashes) + point
