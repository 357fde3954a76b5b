"""Finds points for places that have none, so that distance on the map follows distance in links."""

import cmath
from collections.abc import Mapping, Sequence
from random import Random

import numpy as np
from shapely import Point, STRtree

GOLDEN_TURN = 2.39996  # radians; successive turns by it never line up
_PIVOTS = 40  # each place is measured against so many others, and its neighbours
_NEIGHBOURS = 18
_MOVES = 600_000
_SHAKEN_FLAT = 200  # places; in a larger map, the springs may leave a fold that the first guess has

Graph = Sequence[list[int]]


def lay_out_land_first(near: Graph, fixed: Mapping[int, complex], step: float, seas: set[int]) -> list[complex]:
    """A sea is a short cut between coasts, which would draw it inland. So it is put off its shore afterwards."""
    land = [place for place in range(len(near)) if place not in seas]
    number = {place: index for index, place in enumerate(land)}
    overland = [[number[other] for other in near[place] if other in number] for place in land]
    if not seas or not land or not seas.isdisjoint(fixed) or len(_hops(overland, 0)) < len(land):
        return lay_out(near, fixed, step)
    laid = lay_out(overland, {number[place]: at for place, at in fixed.items()}, step)
    points = dict(zip(land, laid, strict=True))
    ashore = STRtree([Point(at.real, at.imag) for at in laid])

    def openness(at: complex) -> float:
        return float(ashore.query_nearest(Point(at.real, at.imag), return_distance=True)[1][0])

    for sea in sorted(seas):
        if shore := [points[other] for other in near[sea] if other in number]:
            middle = sum(shore) / len(shore)
            points[sea] = max(
                (middle + cmath.rect(1.1 * step, turn * cmath.tau / 24) for turn in range(24)), key=openness
            )
    return lay_out(near, points, step)


def lay_out(near: Graph, fixed: Mapping[int, complex], step: float) -> list[complex]:
    """`near` lists each place's neighbours by number, and a link should be `step` long."""
    near = _joined(near)
    pivots = _pivots(near)
    points = _first_guess(near, fixed, pivots, step)
    springs = [(one, other, hops) for one, row in pivots.items() for other, hops in enumerate(row) if hops]
    for one, beside in enumerate(near):
        beyond = {far: 2 for other in beside[:_NEIGHBOURS] for far in near[other][:_NEIGHBOURS]}
        springs += [(one, other, hops) for other, hops in (beyond | dict.fromkeys(beside, 1)).items() if one < other]
    springs = [spring for spring in springs if spring[0] not in fixed or spring[1] not in fixed]
    Random(0).shuffle(springs)
    rounds = max(6, min(60, _MOVES // (len(springs) + 1)))
    for done in range(rounds):
        heat = 3 * 0.015 ** (done / (rounds - 1))
        for one, other, hops in springs:
            gap = points[other] - points[one] or 1j
            pull = gap * (1 - hops * step / abs(gap)) * min(1, heat / hops) / 2
            if one not in fixed:
                points[one] += pull
            if other not in fixed:
                points[other] -= pull
    return points


def _hops(near: Graph, start: int) -> dict[int, int]:
    found, queue = {start: 0}, [start]
    for place in queue:
        for other in near[place]:
            if other not in found:
                found[other] = found[place] + 1
                queue.append(other)
    return found


def _joined(near: Graph) -> Graph:
    """Parts with no link between them are set out in rows, as if there were one."""
    joined, heads = [list(beside) for beside in near], list[int]()
    seen: set[int] = set()
    for place in range(len(near)):
        if place not in seen:
            seen.update(_hops(near, place))
            heads.append(place)
    row = max(1, round(len(heads) ** 0.5))
    for index, head in enumerate(heads):
        for before in [index - 1] * bool(index % row) + [index - row] * (index >= row):
            joined[head].append(heads[before])
            joined[heads[before]].append(head)
    return joined


def _pivots(near: Graph) -> dict[int, list[int]]:
    """Places far from each other, each with its distance to every place."""
    pivots: dict[int, list[int]] = {}
    from_first = _hops(near, 0)
    nearest = [from_first[place] + len(near) for place in range(len(near))]
    while len(pivots) < min(_PIVOTS, len(near)):
        pivot = nearest.index(max(nearest))
        hops = _hops(near, pivot)
        pivots[pivot] = [hops[place] for place in range(len(near))]
        nearest = list(map(min, nearest, pivots[pivot]))
    return pivots


def _first_guess(near: Graph, fixed: Mapping[int, complex], pivots: dict[int, list[int]], step: float) -> list[complex]:
    points = dict(fixed)
    if not fixed:
        # West to east is the longest way across; north to south is the way least like it.
        west, east, *_ = [*pivots.values()] * 2
        span = max(west) or 1
        across = [(a * a - b * b) / (2 * span) for a, b in zip(west, east, strict=True)]
        aside = [hops * hops - (x + span / 2) ** 2 for hops, x in zip(west, across, strict=True)]
        north = _hops(near, aside.index(max(aside)))
        south = _hops(near, max(north, key=north.__getitem__))
        down = [(north[at] ** 2 - south[at] ** 2) / (2 * max(north.values()) or 1) for at in range(len(near))]
        is_large = len(near) > _SHAKEN_FLAT
        spread = _spread(list(pivots.values()), across, down) if is_large else map(complex, across, down)
        return [step * (point + cmath.rect(0.2, at * GOLDEN_TURN)) for at, point in enumerate(spread)]
    queue = list(fixed)
    for place in queue:
        for other in near[place]:
            if other not in points:
                points[other] = points[place] + cmath.rect(step, other * GOLDEN_TURN)
                queue.append(other)
    return [points[place] for place in range(len(near))]


def _spread(hops: list[list[int]], across: list[float], down: list[float]) -> list[complex]:
    """Classical scaling of the distances from the pivots, turned to face as the two rough axes do."""
    squares = np.array(hops, float) ** 2
    squares -= squares.mean(axis=0)
    squares -= squares.mean(axis=1, keepdims=True)
    _, weights, axes = np.linalg.svd(squares / 2, full_matrices=False)
    flat = axes[:2] * weights[:2, None] ** 0.5 * (len(across) / len(hops)) ** 0.25
    left, _, right = np.linalg.svd(np.array([across, down]) @ flat.T, full_matrices=False)
    return [complex(x, y) for x, y in (left @ right @ flat).T.tolist()]
