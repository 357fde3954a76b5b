"""Rasters of the ground, in forms that take little room and are quickly laid on an array of RGBA pixels.

Pillow would blend every pixel of a tile, of which perhaps one in forty has any ink.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from umpire.reports.maps.raster import Raster

Pixels = NDArray[np.uint32]

_PIXEL = np.dtype("<u4")  # red is its lowest byte
_LARGE = 2_000_000  # pixels, which is more than a dispatch has
_RED_AND_BLUE, _GREEN = np.uint32(0xFF00FF), np.uint32(0xFF00)


def blank(width: int, height: int, colour: str) -> Pixels:
    """It takes the place of the last, since fresh memory costs more than painting on it does."""
    canvas = _memory(1 + width * height // _LARGE)[: width * height].reshape(height, width)
    canvas.fill(_pixel(colour))
    return canvas


@lru_cache(maxsize=1)
def _memory(large: int) -> Pixels:
    return np.empty(large * _LARGE, _PIXEL)


def as_image(canvas: Pixels) -> Image.Image:
    return Image.frombytes("RGB", canvas.shape[::-1], canvas.data, "raw", "RGBX")


@lru_cache(maxsize=1024)
def _pixel(colour: str) -> np.uint32:
    return np.uint32(int.from_bytes(bytes.fromhex(colour[1:]), "little"))


def _array(image: Image.Image) -> NDArray[np.uint32 | np.uint8]:
    return np.frombuffer(image.tobytes(), np.uint8 if image.mode == "L" else _PIXEL)


class Solid:
    """It hides what is beneath it, and is kept as runs of like pixels. A stencil gets hard edges."""

    def __init__(self, raster: Raster) -> None:
        self._size, self._corner = raster.image.size, raster.corner
        pixels = _array(raster.image) > 127 if raster.image.mode == "L" else _array(raster.image)
        ends = np.append(np.flatnonzero(pixels[1:] != pixels[:-1]), len(pixels) - 1)
        self._runs, self._lengths = pixels[ends], np.diff(ends, prepend=-1).astype(np.int32)
        self.weight = self._runs.nbytes + self._lengths.nbytes

    def lay(self, canvas: Pixels, origin: complex, colour: str = "") -> None:
        (width, height), at = self._size, origin + self._corner
        x, y = round(at.real), round(at.imag)
        under = canvas[max(0, y) : max(0, y + height), max(0, x) : max(0, x + width)]
        over = self._runs.repeat(self._lengths).reshape(height, width)[max(0, -y) :, max(0, -x) :]
        over = over[: under.shape[0], : under.shape[1]]
        np.copyto(under, _pixel(colour) if colour else over, where=over if colour else True)


class Specks:
    """It is blended with what is beneath it, and only the pixels that have ink are kept."""

    def __init__(self, raster: Raster, within: Solid | None = None) -> None:
        """`within` is a stencil that it must keep to."""
        self._size, self._corner, pixels = raster.image.size, raster.corner, _array(raster.image)
        inked = np.flatnonzero(pixels != 0)
        if within:
            inside = np.zeros(self._size[::-1], _PIXEL)
            within.lay(inside, -self._corner, "#ffffff")
            inked = inked[inside.ravel()[inked] != 0]
        self._rows, self._columns = (
            each.astype(np.uint16) for each in np.divmod(inked.astype(np.uint32), self._size[0])
        )
        self._inks = pixels[inked]
        self.weight = self._rows.nbytes + self._columns.nbytes + self._inks.nbytes

    def lay(self, canvas: Pixels, origin: complex, colour: str = "") -> None:
        (height, width), at, inks = canvas.shape, origin + self._corner, self._inks
        x, y = round(at.real), round(at.imag)
        rows, columns = self._rows.astype(np.intp) + y, self._columns.astype(np.intp) + x
        if min(x, y, width - x - self._size[0], height - y - self._size[1]) < 0:
            shown = (rows >= 0) & (rows < height) & (columns >= 0) & (columns < width)
            rows, columns, inks = rows[shown], columns[shown], inks[shown]
        ink, share = (_pixel(colour), inks.astype(np.uint32)) if colour else (inks, inks >> 24)
        share += share >> 7  # of 256
        flat, where, rest = canvas.reshape(-1), rows * width + columns, 256 - share
        under = flat[where]
        red_and_blue = ((under & _RED_AND_BLUE) * rest + (ink & _RED_AND_BLUE) * share) >> 8 & _RED_AND_BLUE
        flat[where] = red_and_blue | ((under & _GREEN) * rest + (ink & _GREEN) * share) >> 8 & _GREEN
