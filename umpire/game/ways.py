"""The links that one kind of traveller can use, and the quickest routes along them."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from heapq import heappop, heappush
from itertools import chain
from math import inf
from threading import Lock

Risk = Callable[[str], tuple[int, int]]
_Chain = tuple[()] | tuple[str, "_Chain"]  # a place and the rest of the way, so that a step back copies nothing
_Way = tuple[int, int, _Chain]  # after its danger and its nuisance
_Found = tuple[float, _Chain]  # after its danger

_SEARCHING = Lock()  # a Board is shared between threads, and each search goes on from where the last one stopped


def cheapest(
    start: str,
    goal: str,
    links: Callable[[str], Iterable[tuple[str, int, int]]],
    *,
    keep_first: bool = False,
    left: Callable[[str], int] = lambda place: 0,
) -> list[str] | None:
    """The stops after `start`. `links` gives each next stop with two costs, of which the second settles ties.

    Of equal ways to a stop, the one from the first place by name is kept, or with `keep_first` the first found.
    `left` speeds the search, by giving the least that the rest of the way can cost.
    """
    queue, best = [(0, 0, start, 0)], {start: ((0, 0), start)}
    while queue:
        _, minor, place, major = heappop(queue)
        if place == goal:
            stops = []
            while place != start:
                stops.append(place)
                place = best[place][1]
            return stops[::-1]
        if (major, minor) == best[place][0]:
            for near, more_major, more_minor in links(place):
                cost, known = (major + more_major, minor + more_minor), best.get(near)
                if known is None or cost < known[0]:
                    best[near] = cost, place
                    heappush(queue, (cost[0] + left(near), cost[1], near, cost[0]))
                elif not keep_first and cost == known[0]:
                    best[near] = min(known, (cost, place))
    return None


class Ways:
    def __init__(self, neighbours: Mapping[str, Sequence[str]]) -> None:
        self.neighbours = neighbours
        self._searches: dict[str, tuple[dict[str, int], list[str]]] = {}

    def without(self, places: Collection[str]) -> "Ways":
        """The same links, but for those to and from these places."""
        if not places:
            return self
        beside = {near for place in places for near in self.neighbours[place]}
        cut = {place: [near for near in self.neighbours[place] if near not in places] for place in beside}
        return Ways({**self.neighbours, **cut, **dict.fromkeys(places, ())})

    def without_links(self, links: Collection[tuple[str, str]]) -> "Ways":
        cut = {*links, *(link[::-1] for link in links)}
        ends = {end: [near for near in self.neighbours[end] if (end, near) not in cut] for end, _ in cut}
        return Ways({**self.neighbours, **ends}) if cut else self

    def distance(self, start: str, goal: str) -> int | None:
        return self._distances(start, goal).get(goal)

    def outward(self, start: str) -> Iterator[str]:
        """Every place within reach, nearest first."""
        seen, edge = {start}, [start]
        while edge:
            yield from edge
            edge = sorted({near for place in edge for near in self.neighbours[place]} - seen)
            seen.update(edge)

    def spread(self, starts: Iterable[str], cost: Callable[[str, str], float], most: float = inf) -> dict[str, float]:
        """The least cost from any of `starts` to each place, up to `most`. A link that costs `inf` is shut."""
        queue, found = [(0.0, start) for start in sorted(starts)], {}
        while queue:
            far, place = heappop(queue)
            if place not in found:
                found[place] = far
                for near in self.neighbours[place]:
                    if near not in found and inf > (further := far + cost(place, near)) <= most:
                        heappush(queue, (further, near))
        return found

    def route(self, start: str, goal: str, risk: Risk | None = None, detour: int = 0) -> list[str] | None:
        """The places entered on the way, or None if there is no way.

        `risk` gives a place's danger, which is worth up to `detour` more places to avoid,
        and its nuisance, which only settles ties.
        """
        shortest = self.distance(start, goal)
        if not shortest:
            return None if shortest is None else []
        best = self._safer(start, goal, risk, shortest, (inf, ()))
        if best[0] and detour:
            best = self._safer(start, goal, risk, shortest + detour, best)
        route, rest = [], best[1]
        while rest:
            place, rest = rest
            route.append(place)
        return route

    def _safer(self, start: str, goal: str, risk: Risk | None, longest: int, best: _Found) -> _Found:
        """The shortest of the safest ways of up to `longest` places, if it is safer than `best`."""
        distances, neighbours = self._distances(start, goal, longest - 1), self.neighbours
        # Walk back from the goal, keeping only places from which the start is still within reach.
        layer: dict[str, _Way] = {goal: (0, 0, ())}
        for spare in range(longest - 1, -1, -1):
            ways = []
            for place, (danger, nuisance, rest) in layer.items():
                more_danger, more_nuisance = risk(place) if risk else (0, 0)
                if danger + more_danger < best[0]:
                    ways.append((danger + more_danger, nuisance + more_nuisance, (place, rest)))
            layer = {
                before: way
                for way in sorted(ways, reverse=True)  # so that the best into each place is the one that stays
                for before in neighbours[way[2][0]]
                if distances.get(before, longest) <= spare
            }
            if arrived := layer.pop(start, None):
                best = arrived[0], arrived[2]
        return best

    def _distances(self, start: str, goal: str, depth: int = 0) -> dict[str, int]:
        """Distances from `start`, searched only as far as has been needed."""
        with _SEARCHING:
            distances, edge = self._searches.get(start) or ({start: 0}, [start])
            while edge and (goal not in distances or distances[edge[0]] < depth):
                further = distances[edge[0]] + 1
                edge, behind = [], edge
                for near in chain.from_iterable(map(self.neighbours.__getitem__, behind)):
                    if near not in distances:
                        distances[near] = further
                        edge.append(near)
            self._searches[start] = distances, edge
        return distances
