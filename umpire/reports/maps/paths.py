"""The shapes of our own markup as lines of points. One that is closed ends where it began."""

import cmath
import math
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import cycle, pairwise

from lxml import etree

Line = list[complex]

_COMMAND = re.compile(r"([A-Za-z])([^A-Za-z]*)")
_NUMBER = re.compile(r"-?(?:\d+\.?\d*|\.\d+)")
_ARGUMENTS = {"m": 2, "l": 2, "h": 1, "v": 1, "q": 4, "t": 2, "a": 7, "z": 1}
_QUARTERS = ((1, 1), (-1, 1), (-1, -1), (1, -1))
_TOLERANCE = 0.15  # how far a chord may lie from its curve


def of(shape: etree._Element) -> str:
    """Any shape as the `d` of a path."""
    if shape.tag == "path":
        return str(shape.get("d"))
    x, y, width, height, r = (float(shape.get(each, 0)) for each in ("x", "y", "width", "height", "rx"))
    if shape.tag == "circle":
        r = float(shape.attrib["r"])
        x, y, width, height = float(shape.get("cx", 0)) - r, float(shape.get("cy", 0)) - r, 2 * r, 2 * r
    elif shape.tag != "rect":
        raise ValueError(f"A <{shape.tag!s}> cannot be painted.")
    first, second, third, fourth = (f"a{r} {r} 0 0 1 {r * i} {r * j}" * bool(r) for i, j in _QUARTERS)
    right, bottom = x + width, y + height
    return f"M{x + r:f} {y:f}H{right - r:f}{first}V{bottom - r:f}{second}H{x + r:f}{third}V{y + r:f}{fourth}Z"


def dashed(path: str, pattern: str) -> list[Line]:
    """`pattern` has the lengths of dashes and of gaps, by turns."""
    return [dash for line in lines(path) for dash in _dashes(line, [float(each) for each in pattern.split()])]


def _dashes(line: Line, pattern: Sequence[float]) -> Iterator[Line]:
    lengths, dash, is_inked = cycle(pattern), line[:1], True
    left = next(lengths)
    for start, end in pairwise(line):
        while (length := abs(end - start)) > left:
            start += (end - start) * (left / length)
            if is_inked:
                yield [*dash, start]
            dash, is_inked, left = [start], not is_inked, next(lengths)
        dash.append(end)
        left -= length
    if is_inked:
        yield dash


@lru_cache(maxsize=16)  # a line is often stroked twice
def lines(path: str) -> list[Line]:
    found: list[Line] = []
    at = steer = 0j
    for command, written in _COMMAND.findall(path):
        kind, numbers = command.lower(), [float(each) for each in _NUMBER.findall(written)] or [0]
        for index in range(0, len(numbers), _ARGUMENTS[kind]):
            taken, base = numbers[index : index + _ARGUMENTS[kind]], at if command.islower() else 0j
            start, at = at, base + complex(*taken[-2:])
            match kind:
                case "m" if not index:
                    found.append([])
                case "h":
                    at = complex(at.real, start.imag)
                case "v":
                    at = complex(start.real, base.imag + taken[0])
                case "z":
                    at = found[-1][0]
                case "q" | "t":
                    steer = base + complex(*taken[:2]) if kind == "q" else 2 * start - steer
                    found[-1] += _curve(start, steer, at)
                case "a":
                    found[-1] += _arc(start, at, taken[0], bool(taken[3]), bool(taken[4]))
            found[-1].append(at)
    return [line for line in found if len(line) > 1]


def _curve(start: complex, steer: complex, end: complex) -> Line:
    bend, way = start - 2 * steer + end, 2 * (steer - start)
    steps = math.ceil(math.sqrt(abs(bend) / 4 / _TOLERANCE))
    return [start + (way + bend * (step / steps)) * (step / steps) for step in range(1, steps)]


def _arc(start: complex, end: complex, radius: float, is_large: bool, is_clockwise: bool) -> Line:
    half = (end - start) / 2
    aside = 1j * half * math.sqrt(max(0, (radius / abs(half)) ** 2 - 1))
    centre = start + half + (aside if is_large != is_clockwise else -aside)
    angle = cmath.phase((end - centre) / (start - centre)) % math.tau
    angle -= 0 if is_clockwise else math.tau
    steps = math.ceil(abs(angle) * math.sqrt(radius / 2 / _TOLERANCE))
    return [centre + (start - centre) * cmath.rect(1, angle * step / steps) for step in range(1, steps)]
