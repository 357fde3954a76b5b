"""Paints our own markup with Pillow. A sign or a counter is drawn once, and then pasted wherever it recurs."""

import cmath
import math
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

from lxml import etree
from PIL import Image

from umpire.reports.maps.collisions import Box
from umpire.reports.maps.keeping import kept
from umpire.reports.maps.lettering import lettered
from umpire.reports.maps.raster import Coat, Raster, whole
from umpire.reports.maps.shapes import painted

_TRANSFORM = re.compile(r"translate\((\S+) (\S+)\)(?: scale\((\S+)\))?(?: rotate\((\S+)\))?")


def stamp_all(canvas: Image.Image, markup: str, origin: complex, scale: float) -> None:
    """`origin` is the pixel of the point 0, 0. What is kept lands on whole pixels, so it cannot change a picture."""
    for raster, at, colour in _coats(etree.fromstring(f"<g>{markup}</g>"), origin, scale, Box(0, 0, *canvas.size)):
        raster.lay(canvas, at, colour)


def _coats(group: etree._Element, origin: complex, turn: complex, window: Box | None) -> Iterator[Coat]:
    """`turn` scales and rotates. Within a sign there is no `window`, as all of it is drawn and kept."""
    for _, (element, *alike) in groupby(group, lambda element: element.get("d") or element):
        if element.tag == "text":
            yield from lettered(element, origin, abs(turn), 1 if window else 3)
        elif element.tag != "g":
            yield from painted([element, *alike], origin, turn, window)
        elif not (transform := element.attrib.pop("transform", "")):
            yield from _coats(element, origin, turn, window)
        else:
            by, further = _placing(transform)
            at = origin + by * turn
            if not window or next(element.iterchildren("path", "circle", "rect"), None) is None:
                yield from _coats(element, at, turn * further, window)
            elif further.imag:  # it seldom recurs at this angle and in this colour, but its stencils serve for any
                yield from _coats(element, whole(at), turn * further, None)
            else:
                yield _sign(etree.tostring(element), turn * further)[0], whole(at), ""


@lru_cache(maxsize=1024)
def _placing(transform: str) -> tuple[complex, complex]:
    if not (found := _TRANSFORM.fullmatch(transform)):
        raise ValueError(f"{transform} cannot be painted.")
    x, y, scale, degrees = found.groups()
    return complex(float(x), float(y)), cmath.rect(float(scale or 1), math.radians(float(degrees or 0)))


@kept
def _sign(markup: bytes, turn: complex) -> list[Raster]:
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
    return [Raster(sign, complex(box.left, box.top)).trimmed()]
