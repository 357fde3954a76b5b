"""The ground of a picture, from patches that are made once for a Board: tiles, and stencils for each place.

From the bottom: tiles of the sea and the terrain; the washes and realms' borders of this Scene; tiles of lines.
"""

from collections.abc import Iterator
from typing import Any

import shapely
from PIL import Image

from umpire.game.board import Board
from umpire.reports.maps import country, links, terrain
from umpire.reports.maps.collisions import Box
from umpire.reports.maps.ground import Ground
from umpire.reports.maps.keeping import kept
from umpire.reports.maps.patches import Solid, Specks, as_image, blank
from umpire.reports.maps.paths import Line
from umpire.reports.maps.png import part_of
from umpire.reports.maps.raster import Raster
from umpire.reports.maps.rivers import rivers
from umpire.reports.maps.scene import Scene
from umpire.reports.maps.sheet import Sheet
from umpire.reports.maps.stencils import Card
from umpire.reports.maps.svg import INK, PAPER

_TILE = 256  # pixels across
_OVERHANG = 30  # how far a sign or a stroke may reach from its place


def ground_picture(sheet: Sheet, size: tuple[int, int], origin: complex, scale: float) -> Image.Image:
    """`origin` is the whole pixel at which the point 0, 0 lies."""
    board, ground, canvas = sheet.board, sheet.ground, blank(*size, PAPER)
    columns, rows = (
        range(int(-start // _TILE), int((length - 1 - start) // _TILE) + 1)
        for start, length in zip((origin.real, origin.imag), size, strict=True)
    )
    tiles = [complex(column, row) * _TILE for row in rows for column in columns]
    for tile in tiles:
        for beneath in _beneath(board, scale, tile):
            beneath.lay(canvas, origin)
    for name, colour, opacity in terrain.washes(sheet):
        [wash] = _tint(ground, scale, name, opacity) if opacity < 1 else _solid(ground, scale, name)
        wash.lay(canvas, origin, colour)
    for stencil, colour in _realms(sheet, scale):
        stencil.lay(canvas, origin, colour)
    ways = links.ways_of(sheet)
    for tile in tiles:
        near = _area(tile, scale)
        built = frozenset(
            pair for pair in ways.built if Box.holding(map(sheet.points.__getitem__, pair)).grown(_OVERHANG).meets(near)
        )
        _lines(board, scale, tile, ways._replace(built=built))[0].lay(canvas, origin)
    return as_image(canvas)


def _realms(sheet: Sheet, scale: float) -> Iterator[tuple[Specks, str]]:
    """A province's share of the band and the border depends only on who holds its neighbours."""
    ground, borders = sheet.ground, list[Specks]()
    for name in () if sheet.board.grid else terrain.dry(sheet):
        if owner := sheet.owner(name):
            owners = [(near, sheet.owner(near)) for near in ground.near(name)]
            fellows = tuple(near for near, his in owners if his == owner)
            for band in _band(ground, scale, name, fellows):
                yield band, sheet.colour(owner)
            # Between two realms, only one of the two provinces draws the border.
            left_out = tuple(near for near, his in owners if his == owner or (his and near < name))
            borders += _border(ground, scale, name, left_out)
    yield from ((border, INK) for border in borders)


@kept
def _beneath(board: Board[Any], scale: float, tile: complex) -> list[Solid]:
    sheet = _sheet(board, scale, tile)
    is_hidden = not (board.grid or board.picture) and sheet.ground.provinces.contains(shapely.box(*sheet.frame))
    return [] if is_hidden else [Solid(_tile(terrain.beneath(sheet), scale, tile, PAPER))]


@kept
def _lines(board: Board[Any], scale: float, tile: complex, ways: links.Ways) -> list[Specks]:
    sheet = _sheet(board, scale, tile)
    markup = terrain.outlines(sheet) + rivers(sheet)
    references = country.references(sheet)
    sheet.shown |= sheet.ground.linked_across(sheet.frame)
    return [Specks(_tile(markup + links.links(sheet, ways) + references, scale, tile))]


def _area(tile: complex, scale: float) -> Box:
    return Box.holding([tile / scale, (tile + _TILE * (1 + 1j)) / scale]).grown(_OVERHANG)


def _sheet(board: Board[Any], scale: float, tile: complex) -> Sheet:
    return Sheet(board, Scene("", {}, {}), False, _area(tile, scale))


def _tile(markup: str, scale: float, tile: complex, background: str | None = None) -> Raster:
    return Raster(part_of(markup, scale, Box.holding([tile, tile + _TILE * (1 + 1j)]), background), tile)


@kept
def _solid(ground: Ground, scale: float, name: str) -> list[Solid]:
    """The place's outline covers its hard edge."""
    return [Solid(_filled(ground.rings(name), scale, 1))]


@kept
def _tint(ground: Ground, scale: float, name: str, opacity: float) -> list[Specks]:
    return [Specks(_filled(ground.rings(name), scale, opacity))]


def _filled(rings: list[Line], scale: float, opacity: float) -> Raster:
    return Card(rings, 0, scale, 4).fill(rings, opacity).cut()


@kept
def _band(ground: Ground, scale: float, name: str, fellows: tuple[str, ...]) -> list[Specks]:
    if not (lines := _frontier(ground, name, fellows)):
        return []
    stroke = Card(lines, 0, scale, 2, 2 * terrain.BAND).stroke(lines, 2 * terrain.BAND, terrain.BAND_OPACITY).cut()
    return [Specks(stroke, within=_solid(ground, scale, name)[0])]


@kept
def _border(ground: Ground, scale: float, name: str, left_out: tuple[str, ...]) -> list[Specks]:
    lines, width = _frontier(ground, name, left_out), terrain.BORDER
    return [Specks(Card(lines, 0, scale, 4, width).stroke(lines, width).cut())] if lines else []


def _frontier(ground: Ground, name: str, left_out: tuple[str, ...]) -> list[Line]:
    """A place's outline, apart from where it meets those others."""
    return [line for others, line in ground.stretches(name) if others.isdisjoint(left_out)]
