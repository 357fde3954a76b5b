"""Paints what `svg.text` wrote."""

import math
from collections.abc import Iterator
from itertools import repeat

from lxml import etree
from PIL import Image, ImageDraw

from umpire.reports.maps import fonts
from umpire.reports.maps.collisions import Box
from umpire.reports.maps.fonts import Face
from umpire.reports.maps.keeping import kept
from umpire.reports.maps.png import part_of
from umpire.reports.maps.raster import Coat, Raster

_FINE = 60  # pixels to the em, at least; in smaller type FreeType would bend the letters to fit the pixels
_FACES: dict[str | None, Face] = {"600": "Semibold", "700": "Bold", None: "It"}


def lettered(text: etree._Element, at: complex, scale: float, steps: int) -> Iterator[Coat]:
    """`at` is the pixel of 0, 0, and each pixel has `steps`."""
    if len(text):
        yield _in_other_fonts(etree.tostring(text, encoding="unicode"), scale)[0], at, ""
        return
    words, face, size = text.text or "", _FACES[text.get("font-weight")], float(text.attrib["font-size"]) * scale
    halo, colours = float(text.get("stroke-width", 0)) * scale / 2, (text.get("stroke", ""), text.get("fill", ""))
    left = at + complex(float(text.attrib["x"]), float(text.attrib["y"])) * scale - fonts.ems(words, face) * size / 2
    for word in words.split():  # a word recurs more often than a line does
        middle = left + (width := fonts.ems(word, face) * size) / 2
        (x, right), (y, down) = divmod(round(middle.real * steps), steps), divmod(round(middle.imag * steps), steps)
        stencils = _stencils(word, face, size, halo, complex(right, down) / steps)
        yield from zip(stencils, repeat(complex(x, y)), colours[not halo :])
        left += width + fonts.ems(" ", face) * size


@kept
def _stencils(word: str, face: Face, size: float, halo: float, at: complex) -> list[Raster]:
    """That of the halo, if there is one, and that of the letters. The middle of their baseline is `at`."""
    finer = min(8, math.ceil(_FINE / size))
    font = fonts.packaged(face, max(1, round(size * finer)))
    left, top = math.ceil((fonts.ems(word, face) + 1) * size / 2 + 1), math.ceil(1.3 * size + 1)
    stencils = []
    for rim in (max(1, round(halo * finer)), 0) if halo else (0,):
        fine = Image.new("L", (2 * left * finer, math.ceil(top + 0.6 * size + 1) * finer))
        middle = round((left + at.real) * finer), round((top + at.imag) * finer)
        ImageDraw.Draw(fine).text(middle, word, 255, font, "ms", stroke_width=rim)
        stencils.append(Raster(fine.reduce(finer), -complex(left, top)).trimmed())
    return stencils


@kept
def _in_other_fonts(markup: str, scale: float) -> list[Raster]:
    """By resvg, which can join and order the letters of any script wherever it runs."""
    text = etree.fromstring(markup)
    middle, size = complex(float(text.attrib["x"]), float(text.attrib["y"])), float(text.attrib["font-size"])
    reach = complex(size * (1 + sum(len(run.text or "") for run in text)), 1.5 * size)
    pixels = Box(*(math.floor(side * scale) for side in Box.around(middle, 2 * reach))).grown(1)
    return [Raster(part_of(markup, scale, pixels), complex(pixels.left, pixels.top)).trimmed()]
