"""Stencils of areas and strokes, in pixels. Pillow's edges are hard, so each is cut `finer` and then reduced."""

import cmath
import math
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import Self

import shapely
from PIL import Image, ImageDraw

from umpire.reports.maps.collisions import Box
from umpire.reports.maps.paths import Line
from umpire.reports.maps.raster import Raster


class Card:
    """Large enough for `lines` in a stroke of that `width`, or for as much of them as is in the `window`.

    The point 0, 0 lies at the pixel `origin`, and `turn` scales and rotates. An `ink` is from 0 to 1.
    """

    def __init__(
        self,
        lines: Sequence[Line],
        origin: complex,
        turn: complex,
        finer: int,
        width: float = 0,
        window: Box | None = None,
    ) -> None:
        box = Box.holding([origin + at * turn for line in lines for at in line] or [origin]).grown(
            width * abs(turn) / 2
        )
        if window:
            box = Box(*map(max, box[:2], window[:2]), *map(min, box[2:], window[2:]))
        left, top, right, bottom = map(math.floor, box)
        self._corner, self._finer = complex(left, top), finer
        self._origin, self._turn = (origin - self._corner) * finer, turn * finer
        self._image = Image.new("L", (max(1, right - left + 1) * finer, max(1, bottom - top + 1) * finer))
        self._pen = ImageDraw.Draw(self._image)

    def fill(self, rings: Sequence[Line], ink: float = 1) -> Self:
        """A ring within another is a hole."""
        for ring, is_hole in _nested([self._pixels(ring) for ring in rings if len(ring) > 3]):
            self._pen.polygon(ring, 0 if is_hole else round(255 * ink))
        return self

    def stroke(self, lines: Sequence[Line], width: float, ink: float = 1, *, is_round: bool = True) -> Self:
        grey, across = round(255 * ink), max(1, round(width * abs(self._turn)))
        half = (across - 1) / 2
        for line in lines:
            self._pen.line(self._pixels(line), grey, across)
            corners = _corners(line, half) if line[2:] else []
            if is_round:
                for x, y in self._pixels([line[0], *(at for _, at, _ in corners), line[-1]]):
                    self._pen.ellipse((x - half, y - half, x + half, y + half), grey)
                continue
            for before, at, after in corners:  # a whole disc could reach past the end of a dash
                turn = cmath.phase((after - at) / (at - before))
                outward = cmath.phase(at - before) - math.copysign(math.pi / 2, turn)
                fan = [at + cmath.rect(width / 2, outward + turn * step / 3) for step in range(4)]
                self._pen.polygon(self._pixels([at, *fan]), grey)
        return self

    def cut(self) -> Raster:
        return Raster(self._image.reduce(self._finer), self._corner)

    def _pixels(self, line: Line) -> list[tuple[float, float]]:
        origin, turn = self._origin, self._turn
        return [((pixel := origin + at * turn).real, pixel.imag) for at in line]


def _corners(line: Line, half: float) -> list[tuple[complex, complex, complex]]:
    """Where it turns so sharply that the stroke would have a crack, each with the points before and after."""
    points = [at for at, _ in groupby(line)]
    threes = zip(points, points[1:], points[2:], strict=False)
    return [(one, at, other) for one, at, other in threes if abs(cmath.phase((other - at) / (at - one))) * half > 1]


def _nested(rings: list[list[tuple[float, float]]]) -> list[tuple[list[tuple[float, float]], bool]]:
    """The outermost first, each with whether it is a hole."""
    if len(rings) < 2:
        return [(ring, False) for ring in rings]
    shapes = [shapely.Polygon(ring) for ring in rings]
    inside = shapely.STRtree(shapes).query(shapely.point_on_surface(shapes), "within").T.tolist()
    depths = Counter(inner for inner, outer in inside if shapes[inner].area < shapes[outer].area)
    return [(rings[index], depths[index] % 2 == 1) for index in sorted(range(len(rings)), key=depths.__getitem__)]
