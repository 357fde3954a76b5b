"""The outlines of groups of cells."""

from collections.abc import Sequence

import shapely
from shapely.geometry.base import BaseGeometry

from umpire.game.scenario import Point
from umpire.scenario.making.mesh import Mesh

Box = tuple[float, float, float, float]
Shape = tuple[Point, list[list[Point]]]  # a point well inside it, and a ring for each piece


def shapes(mesh: Mesh, groups: Sequence[Sequence[int]], frame: Box, tolerance: float = 0) -> list[Shape]:
    """They are simplified all together, so that neighbours still meet."""
    box = shapely.box(*frame)
    areas = [shapely.MultiPolygon(_polygons(_union(mesh, cells).intersection(box))) for cells in groups]
    if tolerance:
        areas = list(shapely.get_parts(shapely.GeometryCollection(list(shapely.coverage_simplify(areas, tolerance)))))
    return [_shape(area, mesh[cells[0]].point) for area, cells in zip(areas, groups, strict=True)]


def _union(mesh: Mesh, cells: Sequence[int]) -> BaseGeometry:
    rings = [mesh[cell].ring for cell in cells if len(mesh[cell].ring) > 2]
    return shapely.union_all([part for ring in rings for part in _polygons(shapely.make_valid(shapely.Polygon(ring)))])


def _polygons(area: BaseGeometry) -> list[shapely.Polygon]:
    if isinstance(area, shapely.Polygon):
        return [] if area.is_empty else [area]
    return [polygon for part in getattr(area, "geoms", ()) for polygon in _polygons(part)]


def _shape(area: BaseGeometry, otherwise: Point) -> Shape:
    parts = sorted(_polygons(shapely.normalize(area)), key=lambda part: -part.area)
    if not parts:
        return otherwise, []
    rings = [[(round(x, 1), round(y, 1)) for x, y in part.exterior.coords[:-1]] for part in parts]
    x, y = shapely.maximum_inscribed_circle(parts[0], tolerance=parts[0].length / 200).coords[0]
    return (round(x), round(y)), [ring for ring in rings if len(set(ring)) > 2]
