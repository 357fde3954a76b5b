"""Paints the paths, circles and rectangles of our own markup. `turn` scales and rotates them."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from lxml import etree

from umpire.reports.maps import paths
from umpire.reports.maps.collisions import Box
from umpire.reports.maps.keeping import kept
from umpire.reports.maps.raster import Coat, Raster, whole
from umpire.reports.maps.stencils import Card

_FINER, _FINER_IN_A_SIGN = 3, 8
_CASING = 85  # its grey on a card, where its line is white


class _Pen(NamedTuple):
    width: float
    opacity: float
    dashes: str
    is_round: bool

    @classmethod
    def of(cls, shape: etree._Element) -> "_Pen":
        width, opacity = float(shape.get("stroke-width", 1)), float(shape.get("stroke-opacity", 1))
        return cls(width, opacity, shape.get("stroke-dasharray", ""), shape.get("stroke-linecap") != "butt")

    def draw(self, card: Card, path: str, ink: float) -> Card:
        lines = paths.dashed(path, self.dashes) if self.dashes else paths.lines(path)
        return card.stroke(lines, self.width, ink, is_round=self.is_round)


def painted(alike: Sequence[etree._Element], origin: complex, turn: complex, window: Box | None) -> Iterator[Coat]:
    """Shapes with one outline, the lowest first. With no `window` they are part of a sign, and are kept."""
    path, coats = paths.of(alike[0]), [coat for shape in alike for coat in _pens(shape)]
    match coats:
        case [(_Pen(dashes="") as casing, rim), (_Pen(opacity=1) as line, colour)] if (
            window and casing.width > line.width
        ):
            card = Card(paths.lines(path), origin, turn, _FINER, casing.width, window)
            image, corner = line.draw(casing.draw(card, path, _CASING / 255), path, 1).cut()
            image.putpalette(_ramp(rim, casing.opacity, colour), "RGBA")
            yield Raster(image.convert("RGBA"), corner), 0, ""
        case _ if window:
            yield from ((_stencil(path, pen, origin, turn, window), 0, colour) for pen, colour in coats)
        case _:
            aside = whole(4 * (origin - whole(origin))) / 4
            yield from ((_in_a_sign(path, pen, aside, turn)[0], whole(origin), colour) for pen, colour in coats)


def _pens(shape: etree._Element) -> list[tuple[_Pen | None, str]]:
    """Each with its colour. None fills."""
    pens: list[tuple[_Pen | None, str]] = [] if (fill := shape.get("fill", "none")) == "none" else [(None, fill)]
    if colour := shape.get("stroke"):
        pens.insert(0 if shape.get("paint-order") == "stroke" else 1, (_Pen.of(shape), colour))
    return pens


@lru_cache(maxsize=256)
def _ramp(casing: str, opacity: float, line: str) -> bytes:
    """From clear to the casing, and on to the line. So an arrow takes one card and not two."""
    rim, ink = bytes.fromhex(casing[1:]), bytes.fromhex(line[1:])
    channels = zip((*rim, 0), (*rim, 255 * opacity), (*ink, 255), strict=True)
    ramps = [np.interp(np.arange(256), (0, _CASING, 255), stops) for stops in channels]
    return np.transpose(ramps).round().astype(np.uint8).tobytes()


@kept
def _in_a_sign(path: str, pen: _Pen | None, origin: complex, turn: complex) -> list[Raster]:
    return [_stencil(path, pen, origin, turn, None)]


def _stencil(path: str, pen: _Pen | None, origin: complex, turn: complex, window: Box | None) -> Raster:
    lines = paths.lines(path)
    card = Card(lines, origin, turn, _FINER if window else _FINER_IN_A_SIGN, pen.width if pen else 0, window)
    return (pen.draw(card, path, pen.opacity) if pen else card.fill(lines)).cut()
