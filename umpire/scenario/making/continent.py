"""A random continent in its sea, with a cell for each province."""

import heapq
import math
from dataclasses import dataclass
from itertools import pairwise
from random import Random

import shapely

from umpire.game.scenario import Point
from umpire.scenario.making.mesh import Cell, Mesh, pieces
from umpire.scenario.making.outlines import Box

SPACING = 100  # between the points of neighbouring provinces
_JITTER = 0.24 * SPACING
_MARGIN = 1.9 * SPACING  # of sea round the land
_CORNER = 0.1 * SPACING  # a shorter border can't be seen on the map, so it is no link
_WIDER = 1.3  # than it is tall, as a page or a screen is


@dataclass(frozen=True)
class Continent:
    mesh: Mesh
    land: list[int]
    ocean: list[int]
    frame: Box


def raise_continent(provinces: int, random: Random) -> Continent:
    # Waves round the shore make its capes and gulfs. A larger continent has room for finer ones.
    counts = range(3, 6 + round(math.sqrt(provinces) / 2))
    waves = [(count, random.uniform(0.2, 0.55) / count, random.uniform(0, math.tau)) for count in counts[:16]]

    def depth(point: Point) -> float:
        x, y = point[0] / _WIDER, point[1]
        bearing = math.atan2(y, x)
        return math.hypot(x, y) / math.exp(sum(size * math.sin(count * bearing + turn) for count, size, turn in waves))

    points = sorted(_scatter(round(1.1 * math.sqrt(provinces)) + 5, random), key=depth)
    left, top = (min(point[axis] for point in points[:provinces]) - _MARGIN for axis in (0, 1))
    right, bottom = (max(point[axis] for point in points[:provinces]) + _MARGIN for axis in (0, 1))
    points = [(x, y) for x, y in points if left + 9 < x < right - 9 and top + 9 < y < bottom - 9]
    frame = (0, 0, round(right - left), round(bottom - top))
    mesh = _cells([(round(x - left), round(y - top)) for x, y in points], frame, random)
    land, front, seen = [], [0], {0}
    for _ in range(provinces):  # cells are numbered from the heart outwards
        land.append(heapq.heappop(front))
        for near in set(mesh[land[-1]].near) - seen:
            seen.add(near)
            heapq.heappush(front, near)
    return Continent(mesh, land, pieces(mesh, set(range(len(mesh))).difference(land))[0], frame)


def _scatter(reach: int, random: Random) -> list[Point]:
    return [
        (
            (column + row % 2 / 2) * SPACING + random.uniform(-_JITTER, _JITTER),
            row * SPACING * math.sqrt(0.75) + random.uniform(-_JITTER, _JITTER),
        )
        for row in range(-reach, reach + 1)
        for column in range(-reach, reach + 1)
    ]


def _cells(points: list[Point], frame: Box, random: Random) -> list[Cell]:
    box = shapely.box(*frame)
    areas = shapely.voronoi_polygons(shapely.MultiPoint(points), extend_to=box, ordered=True)
    rings = [
        [(round(x), round(y)) for x, y in area.exterior.coords]
        for area in shapely.normalize(shapely.intersection(shapely.get_parts(areas), box))
    ]
    sides: dict[tuple[Point, Point], list[int]] = {}
    for number, ring in enumerate(rings):
        for one, other in pairwise(ring):
            if one != other:
                sides.setdefault((min(one, other), max(one, other)), []).append(number)
    bends: dict[tuple[Point, Point], list[Point]] = {}
    near: list[list[int]] = [[] for _ in points]
    for (one, other), cells in sorted(sides.items()):
        bends[one, other] = _bends(one, other, random) if len(cells) == 2 else []
        bends[other, one] = bends[one, other][::-1]
        if len(cells) == 2 and math.dist(one, other) >= _CORNER:
            near[cells[0]].append(cells[1])
            near[cells[1]].append(cells[0])
    return [
        Cell(
            point,
            [bend for side in pairwise(ring) if side in bends for bend in (side[0], *bends[side])],
            sorted(beside),
        )
        for point, ring, beside in zip(points, rings, near, strict=True)
    ]


def _bends(one: Point, other: Point, random: Random) -> list[Point]:
    """So that a border wanders, and does not look ruled."""
    across, down = other[0] - one[0], other[1] - one[1]
    steps = int(math.hypot(across, down) / (SPACING / 5))
    found: list[Point] = []
    for step in range(1, steps):
        along, aside = step / steps, random.uniform(-0.3, 0.3) / steps
        found.append((round(one[0] + across * along - down * aside), round(one[1] + down * along + across * aside)))
    return found
