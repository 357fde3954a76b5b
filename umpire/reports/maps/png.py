"""An SVG or an image as a PNG that is small enough to mail."""

import re
from io import BytesIO

import resvg_py
from PIL import Image

from umpire.reports.maps import fonts
from umpire.reports.maps.collisions import Box
from umpire.reports.maps.svg import LETTERING, PAPER, number, tag

MOST_BYTES = 195_000
_VIEW_BOX = re.compile(r'viewBox="[-\d.]+ [-\d.]+ ([\d.]+) ([\d.]+)"')
_WIDTHS = (760, 960, 2000)  # for a small map, for a king's, and for the whole of a large one


def to_png(svg: str) -> bytes:
    found = _VIEW_BOX.search(svg)
    if not found:
        raise ValueError("The SVG has no viewBox.")
    return packed(rendered(svg, pixels_across(*map(float, found.groups())), PAPER).convert("RGB"))


def packed(full: Image.Image) -> bytes:
    picture = full
    colours = 256
    while True:
        few = _in_few_colours(picture, colours)
        for effort in (2, 6):  # the first takes a third of the time, and a sixth more room
            few.save(file := BytesIO(), "PNG", compress_level=effort)
            if file.tell() <= MOST_BYTES:
                return file.getvalue()
            if file.tell() > 1.25 * MOST_BYTES:
                break
        if colours > 64:
            colours = 64
        else:
            shrink = 0.95 * (MOST_BYTES / file.tell()) ** 0.5
            size = max(1, int(picture.width * shrink)), max(1, int(picture.height * shrink))
            picture = full.resize(size, Image.Resampling.BICUBIC)


def _in_few_colours(picture: Image.Image, colours: int) -> Image.Image:
    """They are chosen from one pixel in sixteen, as choosing takes far longer than matching."""
    sample = picture.resize((picture.width // 4 + 1, picture.height // 4 + 1), Image.Resampling.NEAREST)
    return picture.quantize(palette=sample.quantize(colours, Image.Quantize.FASTOCTREE), dither=Image.Dither.NONE)


def pixels_across(width: float, height: float) -> int:
    least, usual, most = _WIDTHS
    pixels = min(max(width, least), usual) if width < 1300 else min(width, most)
    return max(1, round(min(pixels, most * width / height)))


def part_of(markup: str, scale: float, pixels: Box, background: str | None = None) -> Image.Image:
    width, height = pixels.size.real, pixels.size.imag
    svg = tag(
        "svg",
        tag("g", markup, transform=f"scale({scale!r})"),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=" ".join(map(number, (pixels.left, pixels.top, width, height))),
        **LETTERING,
    )
    return rendered(svg, round(width), background)


def rendered(svg: str, width: int, background: str | None = None) -> Image.Image:
    png = resvg_py.svg_to_bytes(
        svg_string=svg,
        width=width,
        background=background,
        skip_system_fonts=True,
        font_files=fonts.files_for("" if svg.isascii() else svg) if "<text" in svg else [],
        font_family=fonts.FAMILY,
    )
    with Image.open(BytesIO(png), formats=["PNG"]) as image:
        return image.convert("RGBA")
