"""The title above the map and the legend below it."""

from functools import lru_cache

from shapely import box

from umpire.reports.maps import signs
from umpire.reports.maps.collisions import Box
from umpire.reports.maps.counters import SIZES
from umpire.reports.maps.fonts import Face
from umpire.reports.maps.ground import Ground
from umpire.reports.maps.sheet import Sheet
from umpire.reports.maps.svg import INK, LAND, PAPER, SEA, line, mix, moved, shortened, tag, text, trace, width_of

HEAD = 58
_SIZE, _ROW, _SIGN = 21, 33, 40
_ORDER = (
    "town",
    "seat",
    "port",
    "depot",
    "road",
    "track",
    "sea way",
    "river",
    "bridge",
    "bridge down",
    "ford",
    "ridge",
    "pass",
    "no crossing",
    "army",
    "fleet",
    *SIZES,
)
_LOCATOR = 130


def title(sheet: Sheet, width: float) -> str:
    """The scene's title, and the campaign's too if there is room for both."""
    words = sheet.scene.title
    size = max(22, min(32, width / (width_of(words, 1, "Bold") or 1)))
    words = shortened(words, size, width + 1, "Bold")
    markup = _from(words, 0.5j * HEAD, size, "Bold")
    campaign, wide = sheet.board.title, width_of(sheet.board.title, 24, "It")
    if campaign not in words and width_of(words, size, "Bold") + wide + 30 < width:
        markup += _from(campaign, complex(width - wide - 3, HEAD / 2 + 2), 24, "It")
    return markup


def legend(sheet: Sheet, width: float) -> tuple[str, float]:
    """Only the signs that are on this map. Gives its height too."""
    realms = [
        (realm, moved(signs.province(sheet.colour(realm), sheet.initial(realm)), 0, 1.35))
        for realm in sheet.initials
        if realm in sheet.realms
    ]
    rank = {meaning: index for index, meaning in enumerate(_ORDER)}
    key = sorted(sheet.key.items(), key=lambda entry: rank.get(entry[0], len(rank)))
    markup, y, least = "", 10.0, 0.0
    if sheet.frame != sheet.whole:
        width -= _LOCATOR + 12
        markup, least = moved(_locator(sheet), complex(width + 12, 14)), _LOCATOR + 46
    groups: list[tuple[list[tuple[str, str]], Face]] = [(realms, "Bold"), (key, "Semibold")]
    for entries, face in groups:
        x = 0.0
        for meaning, sign in entries:
            meaning = shortened(meaning, _SIZE, width - _SIGN - 6, face)
            wide = _SIGN + 3 + width_of(meaning, _SIZE, face)
            if x and x + wide > width:
                x, y = 0, y + _ROW
            markup += moved(sign, complex(x + _SIGN / 2, y + _ROW / 2))
            markup += _from(meaning, complex(x + _SIGN + 3, y + _ROW / 2), _SIZE, face)
            x += wide + 14
        y += _ROW if entries else 0
    return markup, max(y + 10, least)


def _from(words: str, left: complex, size: float, face: Face) -> str:
    return text(words, left + width_of(words, size, face) / 2, size, INK, face)


def _locator(sheet: Sheet) -> str:
    """The whole map in small, with the part that is shown, and a dot for each force beyond it."""
    whole = sheet.whole
    scale = _LOCATOR / max(whole.size.real, whole.size.imag)
    corner = (complex(_LOCATOR, _LOCATOR) - whole.size * scale) / 2 - complex(whole.left, whole.top) * scale
    markup = moved(_in_small(sheet.ground, whole, scale), corner, scale)
    beyond = {(each.at, each.realm) for each in sheet.scene.counters if not sheet.frame.holds(sheet.points[each.at])}
    for place, realm in sorted(beyond):
        dot = tag("circle", r=4, fill=sheet.board.colour(realm), stroke=INK, stroke_width=0.8)
        markup += moved(dot, corner + sheet.points[place] * scale)
    shown = Box.around(corner + sheet.frame.centre * scale, sheet.frame.size * scale)
    markup += tag("g", line(trace(box(*shown)), signs.BLOOD, 2.2))  # or a painter would keep the whole as one sign
    return markup + text("the part shown", complex(_LOCATOR / 2, _LOCATOR + 14), 19, INK, "It")


@lru_cache(maxsize=16)
def _in_small(ground: Ground, whole: Box, scale: float) -> str:
    land = ground.land.simplify(0.7 / scale).intersection(box(*whole))
    markup = tag("path", d=trace(box(*whole)), fill=SEA if not land.is_empty else LAND)
    markup += tag("path", d=trace(land), fill=LAND, fill_rule="evenodd")
    return markup + line(trace(box(*whole)), mix(INK, PAPER, 0.3), 1 / scale)
