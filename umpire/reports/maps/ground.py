"""The shapes of a Board's places, worked out once."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import compress, groupby
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
import shapely
from shapely import LineString, Polygon, STRtree
from shapely.geometry.base import BaseGeometry

from umpire.game.board import Board
from umpire.game.scenario import Link
from umpire.reports.maps.cells import cells
from umpire.reports.maps.collisions import Box
from umpire.reports.maps.paths import Line
from umpire.reports.maps.points import Projection, settle

_SLIVER = 1.5  # outlines that are this near are taken to meet
_NEAR = 10
_STEP = 10
_OFFSHORE = 52
_SHORTEST = 14  # a shorter border looks like a corner

_grounds: WeakKeyDictionary[Board[Any], "Ground"] = WeakKeyDictionary()


def ground_of(board: Board[Any]) -> "Ground":
    if board not in _grounds:
        _grounds[board] = Ground(board)
    return _grounds[board]


class Ground:
    def __init__(self, board: Board[Any]) -> None:
        self.points, project = settle(board)
        self.picture = (project(0), project(complex(pic.width, pic.height))) if (pic := board.picture) else None
        self.rivers = [link for link in board.links if link.river]
        self.terrains = sorted(set(board.terrains.values()))
        self.cell_corners = _cell_corners(board, project)
        self.cell_size = abs(project(board.grid.on_map(1j)) - project(board.grid.on_map(0))) if board.grid else 0
        self.shapes = _outlines(board, project) if not board.grid else _polygons(self.cell_corners)
        self.outland: BaseGeometry = Polygon()
        if not board.picture and len(self.shapes) < len(self.points):
            made, outland = cells(board, self.points)
            if self.shapes:
                drawn = shapely.union_all(list(self.shapes.values()))
                made = {name: shape - drawn for name, shape in made.items() if name not in self.shapes}
            else:
                self.outland = outland
            self.shapes |= {name: shape for name, shape in made.items() if not shape.is_empty}
        self.dry = [name for name in self.points if name in self.shapes and not board.places[name].sea]
        if self.dry and not board.picture and not board.grid:
            self.points |= {name: self._inshore(name) for name in self.shapes if board.places[name].sea}
        self._links, self._dry = board.borders, set(self.dry)
        self._points = np.array(list(self.points.values()), complex)
        self._names = list(self.shapes)
        self._tree = STRtree(list(self.shapes.values()))
        shapely.prepare(list(self.shapes.values()))
        self._all_links, self._links_of = list(board.links), defaultdict[str, list[int]](list)
        for index, link in enumerate(board.links):
            for end in link.between:
                self._links_of[end].append(index)
        self._spans = STRtree(
            [shapely.box(*Box.holding(map(self.points.__getitem__, link.between))) for link in board.links]
        )
        self.united = lru_cache(maxsize=256)(self._united)
        self.border = lru_cache(maxsize=None)(self._border)
        self.shallows = lru_cache(maxsize=None)(self._shallows)
        self.near = lru_cache(maxsize=None)(self._near)
        self.stretches = lru_cache(maxsize=None)(self._stretches)
        self.adjoin = lru_cache(maxsize=None)(self._adjoin)
        self._corners = lru_cache(maxsize=None)(self._corners_of)

    @cached_property
    def land(self) -> BaseGeometry:
        return _closed(shapely.union_all([self.outland, *(self.shapes[name] for name in self.dry)]))

    @cached_property
    def provinces(self) -> BaseGeometry:
        """All the ground that is washed with a colour."""
        united = self.land - self.outland
        shapely.prepare(united)
        return united

    @cached_property
    def coast(self) -> BaseGeometry:
        return self.land.boundary

    def _inshore(self, sea: str) -> complex:
        """A sea's name and fleets keep near the coast, so that open water need not take up the picture."""
        at = self.points[sea]
        way = shapely.shortest_line(shapely.Point(at.real, at.imag), self.land)
        if way.length <= _OFFSHORE:
            return at
        nearer = way.interpolate(way.length - _OFFSHORE)
        return complex(nearer.x, nearer.y) if self.shapes[sea].contains(nearer.buffer(30, quad_segs=2)) else at

    def within(self, area: BaseGeometry) -> set[str]:
        return {self._names[index] for index in self._tree.query(area)}

    def at(self, area: Box) -> list[str]:
        """The places whose points are in it, in the Board's order."""
        xs, ys = self._points.real, self._points.imag
        held = (area.left <= xs) & (xs <= area.right) & (area.top <= ys) & (ys <= area.bottom)
        return list(compress(self.points, held.tolist()))

    def linked_across(self, area: Box) -> set[str]:
        """The ends of the links that may pass through it."""
        return {
            end for index in self._spans.query(shapely.box(*area)).tolist() for end in self._all_links[index].between
        }

    def links_of(self, places: Iterable[str]) -> list[Link]:
        """In the Board's order."""
        return [self._all_links[at] for at in sorted({at for name in places for at in self._links_of.get(name, ())})]

    def rings(self, place: str) -> list[Line]:
        rings = shapely.get_rings(shapely.get_parts(self.shapes[place]))
        return [[complex(x, y) for x, y in shapely.get_coordinates(ring).tolist()] for ring in rings]

    def _stretches(self, place: str) -> list[tuple[frozenset[str], Line]]:
        """Its outline, in the stretches along which the same other dry places meet it."""
        others, stretches = [name for name in self.near(place) if name != place], []
        shapes = np.array([[self.shapes[name]] for name in others], object).reshape(-1, 1)
        for ring in shapely.get_rings(shapely.get_parts(self.shapes[place].segmentize(_STEP))):
            corners, start = shapely.get_coordinates(ring), 0
            meets, points = (
                shapely.dwithin(shapes, shapely.points(corners), 2 * _SLIVER),
                corners[:, 0] + corners[:, 1] * 1j,
            )
            for along, steps in groupby((meets[:, :-1] & meets[:, 1:]).T.tolist()):
                end = start + len(list(steps))
                stretches.append((frozenset(compress(others, along)), points[start : end + 1].tolist()))
                start = end
        return stretches

    def _near(self, place: str) -> list[str]:
        """The dry places that a band along its border could touch, itself among them."""
        found = sorted(self._tree.query(self.shapes[place], "dwithin", _NEAR).tolist())
        return [name for index in found if (name := self._names[index]) in self._dry]

    def holds(self, place: str, point: complex) -> bool:
        return place not in self.shapes or bool(shapely.contains_xy(self.shapes[place], point.real, point.imag))

    def _adjoin(self, one: str, other: str) -> bool:
        """Whether the eye would take them for neighbours."""
        if one not in self.shapes or other not in self.shapes:
            return False
        shared = list(self._corners(one) & self._corners(other))
        if shared and any(abs(corner - shared[0]) > 3 * _SHORTEST for corner in shared):
            return True
        return self.border(one, other).length > _SHORTEST

    @cached_property
    def barred(self) -> list[tuple[str, str]]:
        """Places that look like neighbours, and have no link."""
        shapes = list(self.shapes.values())
        found = self._tree.query(shapes, "dwithin", _SLIVER).T.tolist() if shapes else []
        pairs = [(self._names[one], self._names[other]) for one, other in sorted(found) if one < other]
        return [(one, other) for one, other in pairs if other not in self._links[one] and self.adjoin(one, other)]

    def shared_corners(self, one: str, other: str) -> list[complex]:
        """Of two cells of a grid."""
        return [at for at in self.cell_corners[one] if any(abs(at - near) < 0.1 for near in self.cell_corners[other])]

    def _corners_of(self, place: str) -> set[complex]:
        return {complex(x, y) for x, y in shapely.get_coordinates(self.shapes[place]).tolist()}

    def _border(self, one: str, other: str) -> BaseGeometry:
        if one not in self.shapes or other not in self.shapes:
            return LineString()
        near = self.shapes[one].boundary & self.shapes[other].buffer(_SLIVER, quad_segs=1)
        lines = [part for part in shapely.get_parts(near) if isinstance(part, LineString) and not part.is_empty]
        return shapely.line_merge(shapely.MultiLineString(lines))

    def _shallows(self, reach: float) -> BaseGeometry:
        return self.land.simplify(1.5).buffer(reach, quad_segs=4).simplify(0.4)

    def _united(self, places: tuple[str, ...]) -> BaseGeometry:
        return _closed(shapely.union_all([self.shapes[name] for name in places]))


def _closed(shape: BaseGeometry) -> BaseGeometry:
    """Without the slivers that are left between outlines that nearly meet."""
    return shape.buffer(_SLIVER, quad_segs=1).buffer(-_SLIVER, quad_segs=1)


def _cell_corners(board: Board[Any], project: Projection) -> dict[str, list[complex]]:
    if not (grid := board.grid):
        return {}
    first = [project(grid.on_map(corner)) - project(grid.on_map(0)) for corner in grid.corners((0, 0))]
    middles = {name: project(complex(*place.at or (0, 0))) for name, place in board.places.items()}
    return {name: [middle + corner for corner in first] for name, middle in middles.items()}


def _polygons(corners: dict[str, list[complex]]) -> dict[str, BaseGeometry]:
    rings = [[(round(at.real, 3), round(at.imag, 3)) for at in ring] for ring in corners.values()]
    return dict(zip(corners, shapely.polygons(rings), strict=True))


def _outlines(board: Board[Any], project: Projection) -> dict[str, BaseGeometry]:
    shapes = {}
    for name, place in board.places.items():
        rings = [[project(complex(*corner)) for corner in ring] for ring in place.outline if len(ring) > 2]
        pieces = [Polygon([(point.real, point.imag) for point in ring]) for ring in rings]
        shape = shapely.union_all([shapely.make_valid(p, method="structure", keep_collapsed=False) for p in pieces])
        if shape.area:
            shapes[name] = shape
    if shapes:
        # An outline has no holes, so a lake or an enclave is cut out of whatever surrounds it.
        names, whole = list(shapes), list(shapes.values())
        for outer, inner in sorted(STRtree(whole).query(whole, "contains_properly").T.tolist()):
            shapes[names[outer]] -= whole[inner]
    return shapes
