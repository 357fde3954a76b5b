"""Which part of the ground a picture shows."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from umpire.reports.maps.collisions import Box
from umpire.reports.maps.ground import Ground

WIDEST = 1200  # beyond this, the title and the legend grow with the map
_NARROWEST = 720
_LARGEST_WHOLE = 2000  # beyond this, a picture has too few pixels for the names
_WIDE = complex(960, 960), complex(WIDEST, WIDEST)  # the least and the most of a map that is larger still
_CLOSE = complex(600, 520), complex(720, 960)  # the same for a phone, where a name is then about 11 pixels high
_NEARLY = 1.13  # a crop that would cut off no more than this is not worth it
_MARGIN = 75  # around the focus: room for names and counters
_MOST_STARTS = 12


@lru_cache(maxsize=16)
def whole(ground: Ground) -> Box:
    margin = complex(max(46, 0.7 * ground.cell_size), max(40, 0.65 * ground.cell_size))
    corners = [point + reach for point in ground.points.values() for reach in (-margin, margin)]
    for name in () if ground.cell_size else ground.dry:
        left, top, right, bottom = ground.shapes[name].bounds
        corners += [complex(left - 18, top - 18), complex(right + 18, bottom + 18)]
    if ground.picture:
        corners = [*ground.picture, *(point + by for point in ground.points.values() for by in (-20 - 20j, 20 + 20j))]
    box = Box.holding(corners)
    return Box.around(box.centre, complex(max(box.size.real, _NARROWEST), max(box.size.imag, 300)))


def region(ground: Ground, focus: Mapping[str, float], *, close: bool) -> Box:
    """The part that holds the most of what matters. Unless `close`, all of any map that a picture can hold."""
    everything = whole(ground)
    places = sorted(focus.keys() & ground.points.keys(), key=lambda name: (-focus[name], name))
    least, most = _CLOSE if close else _WIDE
    if not places or _fits(everything.size, most * _NEARLY if close else complex(_LARGEST_WHOLE, _LARGEST_WHOLE)):
        return everything
    weighed = [(ground.points[name], focus[name]) for name in places]
    tries = (_gathered(start, weighed, most - 2 * _MARGIN * (1 + 1j)) for start, _ in weighed[:_MOST_STARTS])
    box = max(tries, key=lambda each: each[0])[1]
    wanted = box.grown(2 * _MARGIN).size
    size = complex(
        min(max(wanted.real, least.real), most.real, everything.size.real),
        min(max(wanted.imag, least.imag), most.imag, everything.size.imag),
    )
    x = min(max(box.centre.real, everything.left + size.real / 2), everything.right - size.real / 2)
    y = min(max(box.centre.imag, everything.top + size.imag / 2), everything.bottom - size.imag / 2)
    return Box.around(complex(x, y), size)


def _gathered(start: complex, weighed: Sequence[tuple[complex, float]], most: complex) -> tuple[float, Box]:
    """Grows from `start` by each point that still fits. Gives the weight that it took in too."""
    left, top, right, bottom, total = start.real, start.imag, start.real, start.imag, 0.0
    for point, weight in weighed:
        x, y = point.real, point.imag
        if right - most.real <= x <= left + most.real and bottom - most.imag <= y <= top + most.imag:
            left, top, right, bottom, total = min(left, x), min(top, y), max(right, x), max(bottom, y), total + weight
    return total, Box(left, top, right, bottom)


def _fits(size: complex, most: complex) -> bool:
    return size.real <= most.real and size.imag <= most.imag
