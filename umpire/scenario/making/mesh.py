"""Ground as a mesh of cells, and ways to group them."""

import heapq
import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from umpire.game.scenario import Point


@dataclass(frozen=True)
class Cell:
    point: Point
    ring: Sequence[Point]
    near: Sequence[int]


Mesh = Sequence[Cell]


class Joins:
    """Which things have been joined to which, directly or not."""

    def __init__(self) -> None:
        self._above: dict[int, int] = {}

    def root(self, one: int) -> int:
        while (above := self._above.get(one, one)) != one:
            self._above[one] = self._above.get(above, above)
            one = self._above[one]
        return one

    def join(self, one: int, other: int) -> bool:
        """Whether they were apart until now."""
        one, other = self.root(one), self.root(other)
        self._above[one] = other
        return one != other


def pieces(mesh: Mesh, cells: Iterable[int]) -> list[list[int]]:
    """The connected groups, largest first."""
    left, found = set(cells), []
    for first in sorted(left):
        if first in left:
            left.remove(first)
            piece = [first]
            for cell in piece:
                fresh = sorted(left.intersection(mesh[cell].near))
                left.difference_update(fresh)
                piece += fresh
            found.append(piece)
    return sorted(found, key=len, reverse=True)


def centre(mesh: Mesh, cells: Collection[int]) -> Point:
    x, y = (sum(mesh[cell].point[axis] for cell in cells) / len(cells) for axis in (0, 1))
    return x, y


def middle(mesh: Mesh, cells: Collection[int]) -> int:
    point = centre(mesh, cells)
    return min(cells, key=lambda cell: math.dist(mesh[cell].point, point))


def slices(mesh: Mesh, cells: Sequence[int], count: int, angle: float = 0) -> list[Sequence[int]]:
    """Equal shares, by halving across the longer way again and again. A share may not be connected."""
    if count == 1:
        return [cells]
    ways = [
        sorted((mesh[cell].point[0] * math.cos(turn) + mesh[cell].point[1] * math.sin(turn), cell) for cell in cells)
        for turn in (angle, angle + math.pi / 2)
    ]
    ordered = [cell for _, cell in max(ways, key=lambda way: way[-1][0] - way[0][0])]
    half = count // 2
    cut = len(cells) * half // count
    return slices(mesh, ordered[:cut], half, angle) + slices(mesh, ordered[cut:], count - half, angle)


def divide(mesh: Mesh, piece: Sequence[int], count: int, angle: float = 0) -> list[list[int]]:
    """A connected piece as so many compact, connected parts."""
    seeds = [middle(mesh, share) for share in slices(mesh, piece, min(count, len(piece)), angle)]
    for _ in range(2):
        seeds = [middle(mesh, part) for part in _nearest(mesh, piece, seeds)]
    return _nearest(mesh, piece, seeds)


def borders(mesh: Mesh, groups: Mapping[int, int]) -> dict[tuple[int, int], list[tuple[int, int]]]:
    """For each two groups that meet, the pairs of cells at which they do."""
    found: dict[tuple[int, int], list[tuple[int, int]]] = {}
    for cell, group in groups.items():
        for near in mesh[cell].near:
            if group < groups.get(near, group):
                found.setdefault((group, groups[near]), []).append((cell, near))
    return dict(sorted(found.items()))


def numbered(groups: Iterable[Iterable[int]]) -> dict[int, int]:
    return {cell: number for number, cells in enumerate(groups) for cell in cells}


def _nearest(mesh: Mesh, piece: Sequence[int], seeds: Sequence[int]) -> list[list[int]]:
    left = set(piece)
    parts: list[list[int]] = [[] for _ in seeds]
    front = [(-1.0, part, seed) for part, seed in enumerate(seeds)]
    while front:
        _, part, cell = heapq.heappop(front)
        if cell in left:
            left.remove(cell)
            parts[part].append(cell)
            for near in left.intersection(mesh[cell].near):
                heapq.heappush(front, (math.dist(mesh[near].point, mesh[seeds[part]].point), part, near))
    return parts
