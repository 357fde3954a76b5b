"""An image, with the pixel at which it lies."""

from typing import NamedTuple

from PIL import Image


class Raster(NamedTuple):
    image: Image.Image  # in RGBA, or a stencil in greys
    corner: complex

    @property
    def weight(self) -> int:
        return self.image.width * self.image.height * len(self.image.getbands())

    def trimmed(self) -> "Raster":
        inked = self.image.getbbox() or (0, 0, 1, 1)
        return Raster(self.image.crop(inked), self.corner + complex(*inked[:2]))

    def lay(self, canvas: Image.Image, origin: complex, colour: str = "") -> None:
        """A stencil takes the `colour`."""
        image, at = self.image, origin + self.corner
        # Pillow pastes an image through a stencil twice as fast as it pours a colour through it.
        ink = Image.new("RGB", image.size, colour) if colour else image
        canvas.paste(ink, (round(at.real), round(at.imag)), image)


Coat = tuple[Raster, complex, str]  # with its origin, and its colour if it is a stencil


def whole(pixel: complex) -> complex:
    return complex(round(pixel.real), round(pixel.imag))
