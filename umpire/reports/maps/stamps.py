"""Paints our own markup with Pillow. A sign or a counter is drawn once, and then pasted wherever it recurs."""

import cmath
import math
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from lxml import etree
from PIL import Image

from umpire.reports.maps import paths
from umpire.reports.maps.collisions import Box
from umpire.reports.maps.keeping import kept
from umpire.reports.maps.lettering import lettered
from umpire.reports.maps.raster import Raster, Rasters
from umpire.reports.maps.stencils import Card

_TRANSFORM = re.compile(r"translate\((\S+) (\S+)\)(?: scale\((\S+)\))?(?: rotate\((\S+)\))?")

_Coat = tuple[Raster, complex, str]  # with its origin, and its colour if it is a stencil


class _Pen(NamedTuple):
    width: float
    opacity: float
    dashes: str
    is_round: bool


def stamp_all(canvas: Image.Image, markup: str, origin: complex, scale: float) -> None:
    """`origin` is the pixel of the point 0, 0. What is kept lands on whole pixels, so it cannot change a picture."""
    for raster, at, colour in _coats(etree.fromstring(f"<g>{markup}</g>"), origin, scale, Box(0, 0, *canvas.size)):
        raster.lay(canvas, at, colour)


def _coats(group: etree._Element, origin: complex, turn: complex, window: Box | None) -> Iterator[_Coat]:
    """`turn` scales and rotates. Within a sign there is no `window`, as all of it is drawn and kept."""
    for element in group:
        if element.tag == "text":
            yield from lettered(element, origin, abs(turn), 1 if window else 3)
        elif element.tag != "g":
            yield from _shape(element, origin, turn, window)
        elif not (transform := element.attrib.pop("transform", "")):
            yield from _coats(element, origin, turn, window)
        else:
            by, further = _placing(transform)
            at = origin + by * turn
            if not window or next(element.iterchildren("path", "circle", "rect"), None) is None:
                yield from _coats(element, at, turn * further, window)
            elif len(element) == 1:  # its stencils serve for any colour
                yield from _coats(element, _whole(at), turn * further, None)
            else:
                yield _sign(etree.tostring(element), turn * further)[0], _whole(at), ""


def _whole(at: complex) -> complex:
    return complex(round(at.real), round(at.imag))


@lru_cache(maxsize=1024)
def _placing(transform: str) -> tuple[complex, complex]:
    if not (found := _TRANSFORM.fullmatch(transform)):
        raise ValueError(f"{transform} cannot be painted.")
    x, y, scale, degrees = found.groups()
    return complex(float(x), float(y)), cmath.rect(float(scale or 1), math.radians(float(degrees or 0)))


@kept
def _sign(markup: bytes, turn: complex) -> Rasters:
    coats = [
        (raster.image, at + raster.corner, ink) for raster, at, ink in _coats(etree.fromstring(markup), 0, turn, None)
    ]
    box = Box.holding(corner + by for image, corner, _ in coats for by in (0, complex(*image.size)))
    sign = Image.new("RGBA", (round(box.size.real), round(box.size.imag)))
    for image, corner, colour in coats:
        coat = Image.new("RGBA", image.size, colour) if colour else image
        if colour:
            coat.putalpha(image)
        sign.alpha_composite(coat, (round(corner.real - box.left), round(corner.imag - box.top)))
    return (Raster(sign, complex(box.left, box.top)).trimmed(),)


def _shape(shape: etree._Element, origin: complex, turn: complex, window: Box | None) -> Iterator[_Coat]:
    pens: list[tuple[_Pen | None, str]] = [(None, shape.get("fill", "none"))]
    if colour := shape.get("stroke"):
        width, opacity = float(shape.get("stroke-width", 1)), float(shape.get("stroke-opacity", 1))
        pen = _Pen(width, opacity, shape.get("stroke-dasharray", ""), shape.get("stroke-linecap") != "butt")
        pens.insert(0 if shape.get("paint-order") == "stroke" else 1, (pen, colour))
    path, whole = paths.of(shape), _whole(origin)
    for each, colour in pens:
        if colour == "none":
            continue
        if window:
            is_pale = each and each.opacity < 1  # so a rougher edge does not show
            yield _stencil(path, each, origin, turn, 2 if is_pale else 3, window), 0, colour
        else:
            yield _small_stencil(path, each, _whole(4 * (origin - whole)) / 4, turn)[0], whole, colour


@kept
def _small_stencil(path: str, pen: _Pen | None, origin: complex, turn: complex) -> Rasters:
    return (_stencil(path, pen, origin, turn, 8, None),)


def _stencil(path: str, pen: _Pen | None, origin: complex, turn: complex, finer: int, window: Box | None) -> Raster:
    lines = paths.dashed(path, pen.dashes) if pen and pen.dashes else paths.lines(path)
    width = pen.width * abs(turn) if pen else 0
    card = Card(lines, origin, turn, finer, width / 2, window)
    return card.stroked(width, pen.opacity, is_round=pen.is_round) if pen else card.filled()
