"""An image with the pixel at which it lies, and the store in which a process keeps such images."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import TypeVarTuple

import numpy as np
from PIL import Image

MOST_KEPT = 128 * 2**20  # bytes, for all campaigns together
_OVERHEAD = 2000  # bytes, for a key and the objects around the pixels

_Key = TypeVarTuple("_Key")


class Raster:
    def __init__(self, image: Image.Image, corner: complex) -> None:
        self._image, self.corner = image, corner
        self.weight = image.width * image.height * (4 if image.mode.startswith("RGB") else 1)

    @property
    def image(self) -> Image.Image:
        return self._image

    def trimmed(self) -> "Raster":
        inked = self.image.getbbox() or (0, 0, 1, 1)
        return Raster(self.image.crop(inked), self.corner + complex(*inked[:2]))

    def lay(self, canvas: Image.Image, origin: complex, colour: str = "") -> None:
        """A stencil, which is an image in greys or in black and white, takes the `colour`."""
        image, at = self.image, origin + self.corner
        ink: Image.Image | str = colour or image
        if image.mode == "L":  # Pillow pastes an image through greys twice as fast as it pours a colour through them
            ink = Image.new("RGB", image.size, colour)
        canvas.paste(ink, (round(at.real), round(at.imag)), None if image.mode == "RGB" else image)


class Sparse(Raster):
    """One in RGBA that is mostly clear, of which only the rest is kept."""

    def __init__(self, image: Image.Image, corner: complex) -> None:
        pixels = np.frombuffer(image.tobytes(), np.uint32)
        self._where = np.flatnonzero(pixels).astype(np.min_scalar_type(len(pixels) - 1))
        self._inks, self._size, self.corner = pixels[self._where], image.size, corner
        self.weight = self._where.nbytes + self._inks.nbytes

    @property
    def image(self) -> Image.Image:
        pixels = np.zeros(self._size[0] * self._size[1], np.uint32)
        pixels[self._where] = self._inks
        return Image.frombuffer("RGBA", self._size, pixels, "raw", "RGBA", 0, 1)


Rasters = tuple[Raster, ...]


class Store:
    """Like `lru_cache`, but it counts bytes. Only one thread paints at a time."""

    def __init__(self) -> None:
        self._kept: OrderedDict[Hashable, Rasters] = OrderedDict()
        self.weight = 0

    def __call__(self, make: Callable[[*_Key], Rasters]) -> Callable[[*_Key], Rasters]:
        def recall(*arguments: *_Key) -> Rasters:
            if (found := self._kept.get(key := (make, arguments))) is not None:
                self._kept.move_to_end(key)
                return found
            self._kept[key] = found = make(*arguments)
            self.weight += _weight(found)
            while self.weight > MOST_KEPT:
                self.weight -= _weight(self._kept.popitem(last=False)[1])
            return found

        return recall

    def clear(self) -> None:
        self._kept.clear()
        self.weight = 0


def _weight(rasters: Rasters) -> int:
    return _OVERHEAD + sum(raster.weight for raster in rasters)


kept = Store()
