"""Outlines from points: each place has the ground nearest to it, with edges that wander."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import pairwise
from random import Random
from statistics import median
from typing import Any

import shapely
from shapely import MultiPoint, Point, Polygon, STRtree
from shapely.geometry.base import BaseGeometry

from umpire.game.board import Board
from umpire.reports.maps.points import SPACING

_BEYOND = 900  # how far the ground goes on past the outermost place

Corner = tuple[float, float]


def cells(board: Board[Any], points: Mapping[str, complex]) -> tuple[dict[str, BaseGeometry], BaseGeometry]:
    """Each place's shape, and the nameless land that goes on where the map ends without a sea."""
    names = list(points)
    sites = [Point(point.real, point.imag) for point in points.values()]
    tree = STRtree(sites)
    rim = _rim(board, points)
    behind = [names[index] for index in tree.nearest(rim)]
    every = MultiPoint(sites + rim)
    plain = shapely.voronoi_polygons(every, extend_to=every.envelope.buffer(_BEYOND), ordered=True).geoms
    wander = _Wander(finest=7 if len(names) < 400 else 14)
    wet = [board.places[name].sea for name in names + behind]
    rings = [[(round(x, 2), round(y, 2)) for x, y in cell.exterior.coords] for cell in plain]
    rings = _blunted(rings, wet, sites + rim)
    for ring, is_sea, site in zip(rings, wet, sites + rim, strict=True):
        wander.note(ring, is_sea, complex(site.x, site.y))
    shapes = [wander.shape(ring) for ring in rings]
    pieces = {name: [shape] for name, shape in zip(names, shapes, strict=False)}
    outland: list[BaseGeometry] = []
    for name, shape in zip(behind, shapes[len(names) :], strict=True):
        (pieces[name] if board.places[name].sea else outland).append(shape)
    whole = {name: shapely.union_all(parts) if parts[1:] else parts[0] for name, parts in pieces.items()}
    return whole, shapely.union_all(outland)


def _blunted(rings: list[list[Corner]], wet: list[bool], sites: list[Point]) -> list[list[Corner]]:
    """Where two seas meet one province, its cell comes to a spike. This draws the spike in."""
    meeting = defaultdict(list)
    for index, ring in enumerate(rings):
        for corner in ring[1:]:
            meeting[corner].append(index)
    drawn_in = {}
    for corner, indexes in meeting.items():
        dry = [sites[index] for index in indexes if not wet[index]]
        if len(dry) == 1 and len(indexes) > 2:
            way = complex(dry[0].x, dry[0].y) - complex(*corner)
            cape = complex(*corner) + way * 0.5 * max(0, 1 - 0.6 * SPACING / abs(way))
            drawn_in[corner] = cape.real, cape.imag
    return [[drawn_in.get(corner, corner) for corner in ring] for ring in rings]


def _rim(board: Board[Any], points: Mapping[str, complex]) -> list[Point]:
    """Unnamed points around the map, which give the outermost places an outer edge."""
    discs = []
    for name, point in points.items():
        lengths = [abs(point - points[other]) for other in board.borders[name]] or [2 * SPACING]
        reach = min(max(1.1 * median(lengths), 1.2 * SPACING), 4 * SPACING)
        discs.append(Point(point.real, point.imag).buffer(reach, quad_segs=3))
    rim, chance = [], Random(0)
    for part in shapely.get_parts(shapely.union_all(discs)):
        count = int(part.exterior.length // 85)
        for index in range(count):
            on = part.exterior.interpolate(index / count, normalized=True)
            rim.append(Point(on.x + chance.uniform(-14, 14), on.y + chance.uniform(-14, 14)))
    return rim


class _Wander:
    """Each edge is bent once, and both of its cells use the same line."""

    def __init__(self, finest: float) -> None:
        self._finest = finest
        self._sides: dict[tuple[Corner, Corner], list[tuple[bool, complex]]] = defaultdict(list)
        self._lines: dict[tuple[Corner, Corner], list[Corner]] = {}
        self._chance = Random(0)

    def note(self, ring: list[Corner], is_sea: bool, site: complex) -> None:
        for one, other in pairwise(ring):
            self._sides[min(one, other), max(one, other)].append((is_sea, site))

    def shape(self, ring: list[Corner]) -> BaseGeometry:
        corners: list[Corner] = []
        for one, other in pairwise(ring):
            edge = min(one, other), max(one, other)
            if edge not in self._lines:
                self._lines[edge] = self._line(*edge)
            corners += self._lines[edge][:: 1 if one < other else -1][:-1]
        shape = Polygon(corners)
        return shape if shape.is_valid else shapely.make_valid(shape, method="structure", keep_collapsed=False)

    def _line(self, one: Corner, other: Corner) -> list[Corner]:
        (wet, site), *across = self._sides[one, other]
        if not across:
            return [one, other]
        wet_too, other_site = across[0]
        roughness = 0.27 if wet != wet_too else 0.05 if wet else 0.17
        line, length = [complex(*one), complex(*other)], abs(complex(*one) - complex(*other))
        for _ in range(6):
            if length < self._finest:
                break
            most = min(roughness * length, 0.11 * abs(site - other_site)) / length
            bent = line[:1]
            for start, end in pairwise(line):
                bent += [(start + end) / 2 + (end - start) * 1j * self._chance.uniform(-most, most), end]
            line, length = bent, length / 2
        return [(point.real, point.imag) for point in line]
