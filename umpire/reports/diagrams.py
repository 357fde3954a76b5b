"""Draws a battlefield in ranks."""

from collections.abc import Mapping
from textwrap import wrap

from umpire.game.diagram import Diagram, Token
from umpire.reports.maps.svg import FONT_FAMILY, INK, LAND, PAPER, safe, tag

_LEFT, _TOP, _WIDE, _HIGH, _GAP = 190, 64, 170, 70, 26


def draw(diagram: Diagram, colours: Mapping[str, str]) -> str:
    """A gap between the upper and lower half of the rows stands for the ground between the armies."""
    half = len(diagram.rows) // 2
    width, height = _LEFT + diagram.columns * _WIDE + 16, _TOP + len(diagram.rows) * _HIGH + _GAP + 16

    def top(row: int) -> int:
        return _TOP + row * _HIGH + _GAP * (row >= half)

    parts = [tag("rect", width=width, height=height, fill=PAPER), _text(diagram.title[:70], 16, 42, 30, anchor="start")]
    for row, name in enumerate(diagram.rows):
        parts += _lines(wrap(name, 16)[:2], _LEFT - 12, top(row), 21, INK, anchor="end")
        parts += [_cell(_LEFT + column * _WIDE, top(row), LAND) for column in range(diagram.columns)]
    line = top(half) - _GAP / 2
    parts.append(tag("path", d=f"M16 {line}H{width - 16}", stroke=INK, stroke_width=2, stroke_dasharray="8 8"))
    for token in diagram.tokens:
        parts += _token(token, _LEFT + token.column * _WIDE, top(token.row), colours.get(token.realm, INK))
    return tag(
        "svg",
        "".join(parts),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width} {height}",
        width=width,
        height=height,
        font_family=f"{FONT_FAMILY}, sans-serif",
        role="img",
        aria_label=diagram.title,
    )


def _token(token: Token, left: float, top: float, colour: str) -> list[str]:
    words = wrap(token.label, 12, max_lines=2, placeholder="…")
    return [
        _cell(left, top, "#fffdf8", colour),
        tag("rect", x=left + 4, y=top + 4, width=36, height=_HIGH - 8, rx=5, fill=colour),
        _text(token.figure, left + 22, top + _HIGH / 2 + 8, 24 if len(token.figure) < 3 else 16, "#fff"),
        *_lines(words, left + 46, top, 18, INK, anchor="start"),
    ]


def _cell(left: float, top: float, fill: str, stroke: str | None = None) -> str:
    size = {"width": _WIDE - 8, "height": _HIGH - 8}
    return tag("rect", "", x=left + 4, y=top + 4, rx=5, fill=fill, stroke=stroke, stroke_width=3, **size)


def _lines(lines: list[str], x: float, top: float, size: int, fill: str, anchor: str) -> list[str]:
    first = top + _HIGH / 2 + size * (0.9 - 0.55 * len(lines))
    return [_text(line, x, first + index * size * 1.1, size, fill, anchor) for index, line in enumerate(lines)]


def _text(words: str, x: float, y: float, size: int, fill: str = INK, anchor: str = "middle") -> str:
    return tag("text", safe(words), x=x, y=y, font_size=size, font_weight="600", fill=fill, text_anchor=anchor)
