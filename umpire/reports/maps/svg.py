"""SVG elements as text, and the size that lettering will have."""

import cmath
import math
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from html import escape

import shapely
from shapely.geometry.base import BaseGeometry

from umpire.accents import normalized
from umpire.reports.maps import fonts
from umpire.reports.maps.fonts import Face

INK, PAPER, LAND, SEA, SEA_INK = "#33291c", "#f8f1de", "#f0e4c3", "#a9c8d0", "#2f5f73"

LETTERING = {  # on the root of every drawing of a map
    "font_family": f"{fonts.FAMILY}, Segoe UI, Helvetica, Arial, sans-serif",
    "text_anchor": "middle",
    "stroke_linejoin": "round",
    "stroke_linecap": "round",
}

_FACES: dict[Face, str] = {"Semibold": 'font-weight="600"', "Bold": 'font-weight="700"', "It": 'font-style="italic"'}

_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def tag(name: str, inside: str = "", /, **attributes: str | float | None) -> str:
    """`stroke_width` is written stroke-width, and `class_` class. `inside` must be markup already."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{safe(value) if isinstance(value, str) else number(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{written}>{inside}</{name}>" if inside else f"<{name}{written}/>"


def safe(words: str) -> str:
    return escape(_NOT_XML.sub(" ", words))


def number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


def xy(point: complex) -> str:
    return f"{point.real:.1f} {point.imag:.1f}"


def moved(inside: str, to: complex, scale: float = 1) -> str:
    scaled = f" scale({scale:.4g})" if scale != 1 else ""
    return f'<g transform="translate({xy(to)}){scaled}">{inside}</g>'


def turned(inside: str, to: complex, heading: complex) -> str:
    """To the nearest three degrees, so that a painter meets the same signs again."""
    degrees = 3 * round(math.degrees(cmath.phase(heading)) / 3)
    return f'<g transform="translate({xy(to)}) rotate({degrees})">{inside}</g>'


def line(path: str, colour: str, width: float, dashes: str | None = None, opacity: float | None = None) -> str:
    if not path:
        return ""
    return f'<path d="{path}"{_pen(colour, width, dashes, opacity)}'


@lru_cache(maxsize=1024)
def _pen(colour: str, width: float, dashes: str | None, opacity: float | None) -> str:
    ends = "butt" if dashes and not dashes.startswith("0") else None  # a dash of no length is a round dot
    style = {"stroke_dasharray": dashes, "stroke_opacity": opacity, "stroke_linecap": ends}
    return tag("path", fill="none", stroke=colour, stroke_width=width, **style).removeprefix("<path")


def polyline(points: Iterable[complex]) -> str:
    return "M" + " ".join(map(xy, points))


def trace(shape: BaseGeometry) -> str:
    """Any shape as the `d` of a path."""
    if shape.is_empty:
        return ""
    if isinstance(shape, shapely.Polygon):
        return "".join(trace(ring) + "Z" for ring in (shape.exterior, *shape.interiors))
    if isinstance(shape, shapely.LineString | shapely.Point):
        return "M" + " ".join(f"{value:.1f}" for value in shapely.get_coordinates(shape).ravel().tolist())
    return "".join(map(trace, shapely.get_parts(shape)))


@lru_cache(maxsize=4096)
def mix(colour: str, other: str, share: float) -> str:
    """`colour` with that share of `other`."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(one + (two - one) * share) for one, two in pairs).hex()


def ink_on(colour: str) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return INK if 0.3 * red + 0.59 * green + 0.11 * blue > 150 else "#ffffff"


@lru_cache(maxsize=16384)
def _composed(words: str) -> str:
    return normalized("NFC", " ".join(_NOT_XML.sub(" ", words).split()))


def width_of(words: str, size: float, face: Face = "Semibold") -> float:
    return fonts.ems(_composed(words), face) * size


def shortened(words: str, size: float, most: float, face: Face = "Semibold") -> str:
    if width_of(words, size, face) <= most:
        return words
    words = words[: int(4 * most / size)]
    while words and width_of(words + "…", size, face) > most:
        words = words[:-1]
    return words.rstrip() + "…"


def text(words: str, at: complex, size: float, colour: str = INK, face: Face = "Semibold", halo: str = "") -> str:
    """Centred on `at`. Its length is stated, so that a browser without the font keeps within the measure."""
    rim = f' stroke="{halo}" stroke-width="{size / 5.5:.1f}" paint-order="stroke"' if halo else ""
    runs = fonts.runs(_composed(words), face)
    if any(run.family for run in runs):  # resvg would stretch each run to the whole length
        length, inside = "", _in_their_fonts(runs, at.real - width_of(words, size, face) / 2, size)
    else:
        length = f'textLength="{width_of(words, size, face):.1f}" lengthAdjust="spacingAndGlyphs" '
        inside = safe(_composed(words))
    return (
        f'<text x="{at.real:.1f}" y="{at.imag + 0.32 * size:.1f}" font-size="{number(size)}" {_FACES[face]} '
        f'{length}fill="{colour}"{rim}>{inside}</text>'
    )


def _in_their_fonts(runs: list[fonts.Run], left: float, size: float) -> str:
    """Each run is placed by itself, or resvg shapes it in the script of the first. It must order right-to-left text."""
    flows = any(unicodedata.bidirectional(letter) in ("R", "AL") for run in runs for letter in run.words)
    markup = ""
    for run in runs:
        inked = run if flows else run._replace(words=run.words.rstrip())
        family = f"'{run.family}', sans-serif" if run.family else None
        markup += tag("tspan", safe(inked.words), x=None if flows else left + inked.ems * size / 2, font_family=family)
        left += run.ems * size
    return markup
