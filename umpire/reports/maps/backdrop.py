"""The ground of a picture, from rasters that are made once for a Board: tiles, and a stencil for each place.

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
from umpire.reports.maps.paths import Line
from umpire.reports.maps.png import part_of
from umpire.reports.maps.raster import Raster, Rasters, Sparse, kept
from umpire.reports.maps.rivers import rivers
from umpire.reports.maps.scene import Scene
from umpire.reports.maps.sheet import Sheet
from umpire.reports.maps.stencils import Card
from umpire.reports.maps.svg import INK, PAPER

_TILE = 256  # pixels across
_OVERHANG = 30  # how far a sign or a stroke may reach from its place


def lay_ground(canvas: Image.Image, sheet: Sheet, origin: complex, scale: float) -> None:
    """On a canvas of paper. `origin` is the whole pixel at which the point 0, 0 lies."""
    board, ground = sheet.board, sheet.ground
    columns, rows = (
        range(int(-start // _TILE), int((length - 1 - start) // _TILE) + 1)
        for start, length in ((origin.real, canvas.width), (origin.imag, canvas.height))
    )
    tiles = [complex(column, row) * _TILE for row in rows for column in columns]
    for tile in tiles:
        for beneath in _beneath(board, scale, tile):
            beneath.lay(canvas, origin)
    for name, colour, opacity in terrain.washes(sheet):
        for stencil in _wash(ground, scale, name, opacity):
            stencil.lay(canvas, origin, colour)
    for stencil, colour in _realms(sheet, scale):
        stencil.lay(canvas, origin, colour)
    ways = links.ways_of(sheet)
    for tile in tiles:
        near = _area(tile, scale)
        built = frozenset(
            pair for pair in ways.built if Box.holding(map(sheet.points.__getitem__, pair)).grown(_OVERHANG).meets(near)
        )
        _lines(board, scale, tile, ways._replace(built=built))[0].lay(canvas, origin)


def _realms(sheet: Sheet, scale: float) -> Iterator[tuple[Raster, str]]:
    """A province's share of the band and the border depends only on which of its neighbours are its owner's too."""
    ground, borders = sheet.ground, list[Raster]()
    for name in () if sheet.board.grid else terrain.dry(sheet):
        if owner := sheet.owner(name):
            owners = [(near, sheet.owner(near)) for near in ground.near(name)]
            fellows = tuple(near for near, his in owners if his == owner)
            for band in _band(ground, scale, name, fellows):
                yield band, sheet.colour(owner)
            # Between two realms, only one of the two provinces draws the border.
            borders += _border(
                ground, scale, name, tuple(near for near, his in owners if his == owner or (his and near < name))
            )
    yield from ((border, INK) for border in borders)


@kept
def _beneath(board: Board[Any], scale: float, tile: complex) -> Rasters:
    sheet = _sheet(board, scale, tile)
    is_hidden = not (board.grid or board.picture) and sheet.ground.provinces.contains(shapely.box(*sheet.frame))
    return (
        ()
        if is_hidden
        else (Raster(part_of(terrain.beneath(sheet), scale, _pixels(tile), PAPER).convert("RGB"), tile),)
    )


@kept
def _lines(board: Board[Any], scale: float, tile: complex, ways: links.Ways) -> Rasters:
    sheet = _sheet(board, scale, tile)
    markup = terrain.outlines(sheet) + rivers(sheet)
    references = country.references(sheet)
    sheet.shown |= sheet.ground.linked_across(sheet.frame)
    return (Sparse(part_of(markup + links.links(sheet, ways) + references, scale, _pixels(tile)), tile),)


def _area(tile: complex, scale: float) -> Box:
    return Box.holding([tile / scale, (tile + _TILE * (1 + 1j)) / scale]).grown(_OVERHANG)


def _sheet(board: Board[Any], scale: float, tile: complex) -> Sheet:
    return Sheet(board, Scene("", {}, {}), False, _area(tile, scale))


def _pixels(tile: complex) -> Box:
    return Box.holding([tile, tile + _TILE * (1 + 1j)])


@kept
def _wash(ground: Ground, scale: float, name: str, opacity: float) -> Rasters:
    """One that hides what is beneath has hard edges, which are quick to paste. Its outline covers them."""
    stencil = Card(ground.rings(name), 0, scale, 4).filled(opacity)
    if opacity < 1:
        return (stencil,)
    return (Raster(stencil.image.convert("1", dither=Image.Dither.NONE), stencil.corner),)


@kept
def _band(ground: Ground, scale: float, name: str, fellows: tuple[str, ...]) -> Rasters:
    if not (lines := _frontier(ground, name, fellows)):
        return ()
    stroke = Card(lines, 0, scale, 2, terrain.BAND * scale).stroked(2 * terrain.BAND * scale, terrain.BAND_OPACITY)
    [inside] = _wash(ground, scale, name, 1)
    band = Image.new("L", stroke.image.size)
    by = stroke.corner - inside.corner
    within = inside.image.crop(
        (round(by.real), round(by.imag), round(by.real) + band.width, round(by.imag) + band.height)
    )
    band.paste(stroke.image, mask=within)
    return (Raster(band, stroke.corner).trimmed(),)


@kept
def _border(ground: Ground, scale: float, name: str, apart_from: tuple[str, ...]) -> Rasters:
    lines, width = _frontier(ground, name, apart_from), terrain.BORDER * scale
    return (Card(lines, 0, scale, 4, width / 2).stroked(width),) if lines else ()


def _frontier(ground: Ground, name: str, apart_from: tuple[str, ...]) -> list[Line]:
    """A place's outline, apart from where it meets those others."""
    return [line for others, line in ground.stretches(name) if others.isdisjoint(apart_from)]
