"""The links that one kind of traveller can use, and the quickest routes along them."""

from collections.abc import Callable, Iterator, Mapping, Sequence

Risk = Callable[[str], tuple[int, int]]


class Ways:
    def __init__(self, neighbours: Mapping[str, Sequence[str]]) -> None:
        self.neighbours = neighbours
        self._searches: dict[str, tuple[dict[str, int], list[str]]] = {}

    def distance(self, start: str, goal: str) -> int | None:
        return self._distances(start, goal).get(goal)

    def outward(self, start: str) -> Iterator[str]:
        """Every place within reach, nearest first."""
        seen, edge = {start}, [start]
        while edge:
            yield from edge
            edge = sorted({near for place in edge for near in self.neighbours[place]} - seen)
            seen.update(edge)

    def route(self, start: str, goal: str, risk: Risk | None = None, detour: int = 0) -> list[str] | None:
        """The places entered on the way, or None if there is no way.

        `risk` gives a place's danger, which is worth up to `detour` more places to avoid,
        and its nuisance, which only settles ties.
        """
        shortest = self.distance(start, goal)
        if not shortest:
            return None if shortest is None else []
        longest = shortest + detour
        distances = self._distances(start, goal, longest)
        # Walk back from the goal, keeping only places from which the start is still within reach.
        layer: dict[str, tuple[int, int, tuple[str, ...]]] = {goal: (0, 0, ())}
        found = []
        for length in range(1, longest + 1):
            behind: dict[str, tuple[int, int, tuple[str, ...]]] = {}
            for place, (danger, nuisance, rest) in layer.items():
                more_danger, more_nuisance = risk(place) if risk else (0, 0)
                way = (danger + more_danger, nuisance + more_nuisance, (place, *rest))
                for before in self.neighbours[place]:
                    in_reach = distances.get(before, longest) + length <= longest
                    if in_reach and (before not in behind or way < behind[before]):
                        behind[before] = way
            if arrived := behind.pop(start, None):
                found.append((arrived[0], length, arrived[2]))
                if not arrived[0]:
                    break
            layer = behind
        return list(min(found)[2])

    def _distances(self, start: str, goal: str, depth: int = 0) -> dict[str, int]:
        """Distances from `start`, searched only as far as has been needed."""
        distances, edge = self._searches.get(start) or ({start: 0}, [start])
        while edge and (goal not in distances or distances[edge[0]] < depth):
            further = distances[edge[0]] + 1
            edge = list({near: None for place in edge for near in self.neighbours[place] if near not in distances})
            distances.update(dict.fromkeys(edge, further))
        self._searches[start] = distances, edge
        return distances
