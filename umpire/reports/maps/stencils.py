"""Stencils of areas and strokes, in pixels. Pillow's edges are hard, so each is cut `finer` and then reduced."""

import cmath
import math
from collections import Counter
from collections.abc import Iterator, Sequence

import shapely
from PIL import Image, ImageDraw

from umpire.reports.maps.collisions import Box
from umpire.reports.maps.paths import Line
from umpire.reports.maps.raster import Raster


class Card:
    """Large enough for some lines and a `rim` of pixels around them, or for as much of that as is in the `window`."""

    def __init__(
        self,
        lines: Sequence[Line],
        origin: complex,
        turn: complex,
        finer: int,
        rim: float = 0,
        window: Box | None = None,
    ) -> None:
        box = Box.holding([origin + at * turn for line in lines for at in line] or [origin]).grown(rim)
        if window:
            box = Box(*map(max, box[:2], window[:2]), *map(min, box[2:], window[2:]))
        left, top, right, bottom = map(math.floor, box)
        self._corner, self._finer = complex(left, top), finer
        self._image = Image.new("L", (max(1, right - left + 1) * finer, max(1, bottom - top + 1) * finer))
        self._pen = ImageDraw.Draw(self._image)
        origin, turn = (origin - self._corner) * finer, turn * finer
        self._lines = [[origin + at * turn for at in line] for line in lines]

    def filled(self, opacity: float = 1) -> Raster:
        """A ring within another is a hole."""
        for ring, is_hole in _nested([_pairs(line) for line in self._lines if len(line) > 3]):
            self._pen.polygon(ring, 0 if is_hole else round(255 * opacity))
        return Raster(self._image.reduce(self._finer), self._corner)

    def stroked(self, width: float, opacity: float = 1, *, is_round: bool = True) -> Raster:
        ink, across = round(255 * opacity), max(1, round(width * self._finer))
        half = (across - 1) / 2
        for line in self._lines:
            self._pen.line(_pairs(line), ink, across)
            for at in (line[0], *_corners(line, half), line[-1]) if is_round else ():
                self._pen.ellipse((at.real - half, at.imag - half, at.real + half, at.imag + half), ink)
        return Raster(self._image.reduce(self._finer), self._corner)


def _pairs(line: Line) -> list[tuple[float, float]]:
    return [(at.real, at.imag) for at in line]


def _corners(line: Line, half: float) -> Iterator[complex]:
    """Where it turns so sharply that the stroke would have a crack."""
    for before, at, after in zip(line, line[1:], line[2:], strict=False):
        if at == before or abs(cmath.phase((after - at) / (at - before))) * half > 1:
            yield at


def _nested(rings: list[list[tuple[float, float]]]) -> list[tuple[list[tuple[float, float]], bool]]:
    """The outermost first, each with whether it is a hole."""
    if len(rings) < 2:
        return [(ring, False) for ring in rings]
    shapes = [shapely.Polygon(ring) for ring in rings]
    inside = shapely.STRtree(shapes).query(shapely.point_on_surface(shapes), "within").T.tolist()
    depths = Counter(inner for inner, outer in inside if shapes[inner].area < shapes[outer].area)
    return [(rings[index], depths[index] % 2 == 1) for index in sorted(range(len(rings)), key=depths.__getitem__)]
