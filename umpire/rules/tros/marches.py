"""The quickest march, where a phase spent wholly on roads goes further."""

import itertools
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from math import ceil
from typing import Any

from umpire.game.ways import Ways, cheapest
from umpire.orders.language import Outlook
from umpire.rules.tros.state import Army

Path = tuple[str, ...]

FORCED_MARCH = "forced march"  # a stance


def whole_minutes(minutes: float) -> int:
    return ceil(round(minutes, 2))


def spend(outlook: Outlook[Any, Any], phases: int) -> str:
    """Let campaigning phases pass, and say in which the last of them falls: " in Mid Spring 1801"."""
    board = outlook.board
    if outlook.phase is None or not phases:
        return ""
    if outlook.force.resting and outlook.phase == outlook.view.phase and not board.is_winter(outlook.phase):
        phases += 1
    for _ in range(phases):
        outlook.phase += 1 + board.is_winter(outlook.phase)
    outlook.moment = board.calendar.opens(outlook.phase)
    if board.calendar.timed:
        return f" by {board.calendar.when(outlook.moment)}"
    return f" in {board.calendar.name(outlook.phase - 1)}"


class Marches:
    """Each link is one step, a pace is so many of them a phase, and the clock plays no part. See TimedMarches."""

    flows = False  # whether each step follows the last at once, and not with the next phase

    def __init__(self, ways: Ways, borders: Mapping[str, Mapping[str, str]], road_bonus: int) -> None:
        self._ways = ways
        self._borders = borders
        self._road_bonus = road_bonus
        self._moves = lru_cache(maxsize=None)(self._find_moves)
        self._route = lru_cache(maxsize=50_000)(self._find_route)
        self._avoiding = lru_cache(maxsize=32)(self._without)

    def route(self, start: str, goal: str, pace: float, avoid: Collection[str] = ()) -> list[str] | None:
        found = (self._avoiding(frozenset(avoid)) if avoid else self)._route(start, goal, pace)
        return None if found is None else list(found)

    def time(self, one: str, other: str, pace: float) -> float:
        return 1

    def length(self, one: str, other: str) -> float:
        return 1

    def minutes(self, force: Army, route: Sequence[str], pace: float) -> int:
        """The time that it spends marching, from where it stands."""
        if not force.toward:
            return sum(whole_minutes(self.time(*link, pace)) for link in itertools.pairwise([force.at, *route]))
        share = force.covered / self.length(force.at, force.toward)
        first = self.time(force.at, force.toward, pace) * (share if route[0] == force.at else 1 - share)
        return whole_minutes(first) + sum(whole_minutes(self.time(*link, pace)) for link in itertools.pairwise(route))

    def day(self, *, forced: bool, afloat: bool) -> int:
        """The minutes for which a force will march in a day."""
        return 10**6

    def sight(self, *, mounted: bool) -> float:
        return 1

    def foresee(self, outlook: Outlook[Any, Any], route: Sequence[str], pace: float) -> str:
        """Let the march's time pass, and say when it ends."""
        return spend(outlook, self.phases(outlook.force.at, route, pace))

    def in_one_phase(self, path: Sequence[str], pace: float) -> bool:
        """`path` begins with the place that the force starts from."""
        entered = len(path) - 1
        on_roads = all(self._borders[one][other] == "road" for one, other in itertools.pairwise(path))
        return entered <= pace + (self._road_bonus if on_roads else 0)

    def phases(self, start: str, route: Sequence[str], pace: float) -> int:
        phases, move = 0, [start]
        for place in route:
            if len(move) == 1 or not self.in_one_phase([*move, place], pace):
                phases, move = phases + 1, move[-1:]
            move.append(place)
        return phases

    def _without(self, places: frozenset[str]) -> "Marches":
        return Marches(self._ways.without(places), self._borders, self._road_bonus)

    def _find_moves(self, start: str, pace: float) -> dict[str, Path]:
        """Every place within one phase, with the shortest way there."""
        moves: dict[str, Path] = {}
        for reach, roads_only in ((pace + self._road_bonus, True), (pace, False)):
            paths: dict[str, Path] = {start: ()}
            edge = [start]
            for _ in range(int(reach)):
                edge, behind = [], edge
                for place in behind:
                    for near in self._ways.neighbours[place]:
                        if near not in paths and (not roads_only or self._borders[place][near] == "road"):
                            paths[near] = (*paths[place], near)
                            edge.append(near)
            moves |= {
                place: path for place, path in paths.items() if place not in moves or len(path) < len(moves[place])
            }
        return moves

    def _find_route(self, start: str, goal: str, pace: float) -> Path | None:
        def links(place: str) -> list[tuple[str, int, int]]:
            return [(further, 1, len(move)) for further, move in self._moves(place, pace).items()]

        if goal in (near := self._moves(start, pace)):
            return near[goal]
        if (stops := cheapest(start, goal, links, keep_first=True)) is None:
            return None
        return tuple(
            place for one, other in itertools.pairwise([start, *stops]) for place in self._moves(one, pace)[other]
        )
