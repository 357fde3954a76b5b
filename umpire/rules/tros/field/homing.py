"""The cheapest ways to one goal, from wherever they are asked for."""

from collections.abc import Callable, Sequence
from heapq import heapify, heappop, heappush
from threading import Lock

Entries = Callable[[int], Sequence[tuple[int, int]]]  # the places that lead to one, each with its link's cost


class Homing:
    """A search that spreads back from the goal, and goes on from where it stopped if a later start needs more.

    So both ends of a link, or a hundred riders bound for one seat, cost little more than one.
    Places go by number, which on a large map is far quicker than by name.
    """

    def __init__(self, goal: int, entries: Entries, points: Sequence[complex]) -> None:
        """Each link must cost more than its span between `points`."""
        self._goal, self._entries, self._points = goal, entries, points
        self._edge, self._next, self._settled = {goal: 0}, {goal: goal}, set[int]()  # the first has costs
        self._lock = Lock()  # a Board is shared between threads

    def route(self, start: int) -> list[int] | None:
        """The stops after `start`. Earlier questions don't change the answer: of equal ways, the first by number."""
        with self._lock:
            if start not in self._settled:
                self._head_for(start)
        if start not in self._settled:
            return None
        stops = []
        while start != self._goal:
            stops.append(start := self._next[start])
        return stops

    def _head_for(self, start: int) -> None:
        edge, following, settled = self._edge, self._next, self._settled
        points, entries, count, heading = self._points, self._entries, len(self._points), self._points[start]
        # A place and the least that a way through it can cost are one number, as tuples are slow to compare.
        queue = [(cost + int(abs(points[place] - heading))) * count + place for place, cost in edge.items()]
        heapify(queue)
        while queue and start not in settled:
            place = heappop(queue) % count
            if place in settled:
                continue
            settled.add(place)
            so_far = edge.pop(place)
            for before, more in entries(place):
                if before not in settled:
                    cost, known = so_far + more, edge.get(before)
                    if known is None or cost < known:
                        edge[before], following[before] = cost, place
                        heappush(queue, (cost + int(abs(points[before] - heading))) * count + before)
                    elif cost == known and place < following[before]:
                        following[before] = place
