"""Keeps names, counters and signs off each other."""

import cmath
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

_SQUARE = 80


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, centre: complex, size: complex) -> "Box":
        one, other = centre - size / 2, centre + size / 2
        return cls(one.real, one.imag, other.real, other.imag)

    @classmethod
    def holding(cls, points: Iterable[complex]) -> "Box":
        points = list(points)
        xs, ys = [point.real for point in points], [point.imag for point in points]
        return cls(min(xs), min(ys), max(xs), max(ys))

    @property
    def centre(self) -> complex:
        return complex(self.left + self.right, self.top + self.bottom) / 2

    @property
    def size(self) -> complex:
        return complex(self.right - self.left, self.bottom - self.top)

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def holds(self, point: complex) -> bool:
        return self.left <= point.real <= self.right and self.top <= point.imag <= self.bottom

    def meets(self, other: "Box") -> bool:
        return (
            self.left < other.right and other.left < self.right and self.top < other.bottom and other.top < self.bottom
        )

    def beside(self, size: complex, towards: complex, gap: float = 1) -> complex:
        """The centre of something of that size which lies against this box, on the side given."""
        reach = (self.size + size) / 2 + complex(gap, gap)
        towards /= max(abs(towards.real), abs(towards.imag))
        return self.centre + complex(towards.real * reach.real, towards.imag * reach.imag)


_NOTHING = Box(math.inf, math.inf, math.inf, math.inf)


@lru_cache(maxsize=64)
def _compass(first: complex, count: int = 16) -> list[tuple[float, float]]:
    """Directions all round, the nearest to `first` first, each as a point on the edge of a square."""
    turns = sorted(range(-count // 2 + 1, count // 2 + 1), key=abs)
    ways = (first * cmath.rect(1, turn * cmath.tau / count) for turn in turns)
    return [(way.real / (most := max(abs(way.real), abs(way.imag))), way.imag / most) for way in ways]


class Room:
    def __init__(self, frame: Box) -> None:
        self._inside = frame.grown(-3)
        self._taken: dict[tuple[int, int], list[Box]] = defaultdict(list)

    def take(self, box: Box) -> Box:
        for x in range(int(box.left // _SQUARE), int(box.right // _SQUARE) + 1):
            for y in range(int(box.top // _SQUARE), int(box.bottom // _SQUARE) + 1):
                self._taken[x, y].append(box)
        return box

    def is_free(self, box: Box) -> bool:
        return not self._obstacle(*box)

    def _obstacle(self, left: float, top: float, right: float, bottom: float) -> Box | None:
        """This and `near` use plain numbers, as a crowded map tries thousands of spots."""
        inside = self._inside
        if left < inside[0] or top < inside[1] or right > inside[2] or bottom > inside[3]:
            return _NOTHING
        rows = range(int(top // _SQUARE), int(bottom // _SQUARE) + 1)
        for x in range(int(left // _SQUARE), int(right // _SQUARE) + 1):
            for y in rows:
                for other in self._taken.get((x, y), ()):
                    if left < other[2] and other[0] < right and top < other[3] and other[1] < bottom:
                        return other
        return None

    def near(self, anchor: Box, size: complex, first: complex, gaps: tuple[float, ...]) -> Iterator[Box]:
        """The free spots around `anchor`, the best first."""
        corner, reach, width, height = anchor.centre - size / 2, (anchor.size + size) / 2, size.real, size.imag
        last = before = _NOTHING  # the ways go left and right by turns, so what was in the way before last may be again
        for gap in gaps:
            x, y, across, down = corner.real, corner.imag, reach.real + gap, reach.imag + gap
            for east, south in _compass(first):
                left, top = x + east * across, y + south * down
                right, bottom, last, before = left + width, top + height, before, last
                if left < last[2] and last[0] < right and top < last[3] and last[1] < bottom:
                    continue
                if found := self._obstacle(left, top, right, bottom):
                    last = found
                else:
                    yield Box(left, top, right, bottom)

    def find(self, anchor: Box, size: complex, first: complex) -> Box:
        """Takes a spot for a sign that must be shown, even if there is no room for it."""
        spots = self.near(anchor, size, first, (1, 8, 16, 28, 44, 64, 90))
        return self.take(next(spots, Box.around(anchor.beside(size, first), size)))
