"""An SVG as a PNG that is small enough to mail."""

import resvg_py


def to_png(svg: str) -> bytes:
    return resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True, background="#fff")
