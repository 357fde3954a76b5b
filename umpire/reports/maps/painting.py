"""A Scene as a PNG. It looks as `drawing.draw` would, and is put together from pieces that are drawn once."""

from threading import Lock
from typing import Any

from PIL import Image, ImageDraw

from umpire.game.board import Board
from umpire.reports.maps import drawing, png
from umpire.reports.maps.backdrop import ground_picture
from umpire.reports.maps.scene import Scene
from umpire.reports.maps.sheet import Sheet
from umpire.reports.maps.stamps import stamp_all
from umpire.reports.maps.svg import INK, PAPER, mix

_ENLARGED = 1.1  # the scale of every narrow map; pictures share their pieces only at the same scale
_easel = Lock()  # pictures share what is kept, and the memory in which the ground is laid


def paint(board: Board[Any], scene: Scene) -> bytes:
    with _easel:
        painted = picture(board, scene)
    return png.packed(painted)


def picture(board: Board[Any], scene: Scene) -> Image.Image:
    sheet = Sheet(board, scene, False)
    _, figures = drawing.layers(sheet, with_ground=False)
    page = drawing.page(sheet)
    scale = png.pixels_across(page.size.real, page.size.imag) / page.size.real
    scale = _ENLARGED if scale > 1.03 else 1 if scale > 0.99 else scale

    def pixel(point: complex) -> tuple[int, int]:
        return round(point.real * scale), round(point.imag * scale)

    origin = -complex(*pixel(complex(*sheet.frame[:2])))
    body = ground_picture(sheet, pixel(sheet.frame.size), origin, scale)
    stamp_all(body, figures, origin, scale)
    whole, (left, top) = Image.new("RGB", pixel(page.size), PAPER), pixel(page.corner)
    whole.paste(body, (left, top))
    pen, weight = ImageDraw.Draw(whole), page.scale * scale
    for out, colour, width in ((1, INK, 2), (5, mix(INK, PAPER, 0.2), 1)):
        by = round(out * weight)
        box = left - by, top - by, left + body.width + by - 1, top + body.height + by - 1
        pen.rectangle(box, outline=colour, width=max(1, round(width * weight)))
    stamp_all(whole, page.margins, 0, scale)
    return whole
