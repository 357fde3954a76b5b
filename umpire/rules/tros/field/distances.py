"""Marching and riding by the clock, over links that have lengths, terrain and rivers."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import accumulate, pairwise
from math import ceil, dist
from typing import Any, NamedTuple
from zlib import crc32

from umpire.game.board import Board
from umpire.game.going import Riding
from umpire.game.moments import DAY, HOUR
from umpire.game.ways import Risk, Ways, cheapest
from umpire.orders.language import Foreseen, Outlook
from umpire.rules.tros.field.homing import Entries, Homing
from umpire.rules.tros.field.keys import WeatherKind
from umpire.rules.tros.marches import FORCED_MARCH, Marches, whole_minutes
from umpire.rules.tros.scenario_keys import TrosSettings
from umpire.rules.tros.state import Army

_FINE = 1000  # costs are whole numbers of this part of a unit, so that sums are exact
_JITTER = 4096
_LOTS = 2**32  # more than the lots of any route add up to
_FURTHEST_AHEAD = 1000 * HOUR  # of marching, past which no arrival is foretold


class Ground:
    """What each link costs, as a distance on a road. Weather slows all ways alike, so it changes no route."""

    def __init__(
        self, board: Board[TrosSettings], borders: Mapping[str, Mapping[str, str]], terrain: Mapping[str, int]
    ) -> None:
        """`terrain` is each place's pace."""
        self.board = board
        self._borders, self._terrain = borders, terrain
        points = {name: place.at for name, place in board.places.items() if place.at}
        self._points = points if len(points) == len(board.places) else {}
        spans = (
            (board.length(*link.between), dist(*map(points.__getitem__, link.between)))
            for link in board.links
            if self._points
        )
        fastest = max(100, board.settings.pace.off_road * max(terrain.values()) / 100)
        # No way is shorter than the crow flies at this rate, which lets a search head for its goal.
        self._least = min((length / apart for length, apart in spans if apart), default=0) * _FINE * 99.9 / fastest
        self._names = sorted(board.places)
        self._numbers = {name: number for number, name in enumerate(self._names)}
        self._spots = [complex(*self._points.get(name, ())) * self._least * _LOTS for name in self._names]
        self.exits = lru_cache(maxsize=None)(self._exits)
        self._entries = lru_cache(maxsize=32)(self._make_entries)
        self._homing = lru_cache(maxsize=32)(self._make_homing)

    def _exits(self, place: str) -> dict[str, tuple[int, bool, int]]:
        """For each link: its cost, whether it is a ford, and a lot that settles ties the same way from any start."""
        board, settings, exits = self.board, self.board.settings, {}
        for near, kind in self._borders[place].items():
            is_easy = kind == "road" or board.places[near].sea
            rate = 1 if is_easy else settings.pace.off_road * max(self._terrain[near], 1) / 100**2
            is_ford = board.link(place, near).crossing == "ford"
            exits[near] = (
                ceil(board.length(place, near) * _FINE / rate),
                is_ford,
                crc32(f"{place} {near}".encode()) % _JITTER,
            )
        return exits

    def minutes(self, one: str, other: str, pace: float, *, wades: bool) -> float:
        cost, is_ford, _ = self.exits(one)[other]
        return cost / _FINE / pace * HOUR + (is_ford and wades) * self.board.settings.pace.ford_hours * HOUR

    def route(self, ways: Ways, start: str, goal: str, ford: float = 0) -> list[str] | None:
        """`ford` is the distance that could be marched while one is crossed."""
        stops = self._homing(ways, goal, round(ford * _FINE)).route(self._numbers[start])
        return None if stops is None else [self._names[stop] for stop in stops]

    def _make_homing(self, ways: Ways, goal: str, wading: int) -> Homing:
        return Homing(self._numbers[goal], self._entries(ways, wading), self._spots)

    def _make_entries(self, ways: Ways, wading: int) -> Entries:
        @cache
        def entries(number: int) -> list[tuple[int, int]]:
            place = self._names[number]
            links = ((self._numbers[before], *self.exits(before)[place]) for before in ways.neighbours[place])
            return [(before, (cost + is_ford * wading) * _LOTS + lot) for before, cost, is_ford, lot in links]

        return entries

    def wary_route(self, ways: Ways, start: str, goal: str, risk: Risk, detour: int) -> list[str] | None:
        """A danger is worth `detour` more links."""
        least, points = self._least, self._points

        def links(place: str) -> Iterator[tuple[str, int, int]]:
            exits = self.exits(place)
            for near in ways.neighbours[place]:
                (cost, _, lot), (danger, nuisance) = exits[near], risk(near)
                yield near, cost * (1 + danger * detour), lot + nuisance * _JITTER**2

        return cheapest(
            start, goal, links, left=lambda place: int(least * dist(points[place], points[goal])) if points else 0
        )


class _Leg(NamedTuple):
    start: str
    goal: str
    minutes: int  # for the whole link
    ends: int  # minutes into the march


class TimedMarches(Marches):
    flows = True

    def __init__(self, ways: Ways, ground: Ground, weather: WeatherKind) -> None:
        super().__init__(ways, ground.board.borders, 0)
        self._ground, self._weather = ground, weather
        self._settings = ground.board.settings

    def time(self, one: str, other: str, pace: float) -> float:
        places = self._ground.board.places
        if places[one].sea != places[other].sea:
            return 1  # a landing, which the fleet can't sail away from halfway
        return self._ground.minutes(one, other, pace * self._weather.pace / 100, wades=True)

    def length(self, one: str, other: str) -> float:
        return self._ground.board.length(one, other)

    def in_one_phase(self, path: Sequence[str], pace: float) -> bool:
        return True

    def day(self, *, forced: bool, afloat: bool) -> int:
        pace = self._settings.pace
        return DAY if afloat else round((pace.hours + pace.forced_hours * forced) * HOUR)

    def sight(self, *, mounted: bool) -> float:
        sight = self._settings.sight
        return (sight.cavalry if mounted else sight.distance) * self._weather.sight / 100

    def foresee(self, outlook: Outlook[Any, Any], route: Sequence[str], pace: float) -> str:
        left = self.minutes(outlook.force, route, pace)
        if outlook.phase is None or left > _FURTHEST_AHEAD:
            outlook.phase = None
            return ""
        force, calendar = outlook.force, self._ground.board.calendar
        forced = any(term.verb == FORCED_MARCH for term in outlook.terms)
        allowed = self.day(forced=forced, afloat=force.fleet or bool(force.aboard))
        phase = max(outlook.view.phase + force.resting, outlook.phase)
        today = calendar.opens(outlook.view.phase) // DAY if outlook.marched is None else outlook.marched[0]
        marched = force.marched if outlook.marched is None else outlook.marched[1]
        legs, total = self._legs(force, route, pace), left
        while left:
            for stretch in calendar.stretches(phase):
                begins = max(stretch.start, outlook.moment)
                if left and begins < stretch.end:
                    today, marched = begins // DAY, marched * (begins // DAY == today)
                    spell = max(0, min(left, stretch.end - begins, allowed - marched))
                    outlook.trail += self._passing(legs, total - left, total - left + spell, begins)
                    left, marched, outlook.moment = left - spell, marched + spell, begins + spell
            phase += bool(left)
            if left and calendar.is_last(phase - 1):
                outlook.notes.append("The war will be over before it arrives.")
                outlook.phase = None
                return ""
        outlook.phase, outlook.marched = calendar.phase_at(outlook.moment), (today, marched)
        return f" on {calendar.when(outlook.moment)}"

    def _legs(self, force: Army, route: Sequence[str], pace: float) -> list[_Leg]:
        behind = force.toward if route[0] == force.at else force.at
        times = [whole_minutes(self.time(*link, pace)) for link in pairwise([behind, *route])]
        ends = accumulate([self.minutes(force, route[:1], pace), *times[1:]])
        return list(map(_Leg, [behind, *route], route, times, ends))

    def _passing(self, legs: Sequence[_Leg], done: int, until: int, moment: int) -> Iterator[Foreseen]:
        """The places entered between two points of a march, and where that leaves it. `moment` is the first point's."""
        for leg in (leg for leg in legs if done < leg.ends and done < until):
            if leg.ends <= until:
                yield Foreseen(moment + leg.ends - done, {leg.goal: 0})
            elif (share := (leg.ends - until) / leg.minutes) < 1:
                length = self.length(leg.start, leg.goal)
                yield Foreseen(moment + until - done, {leg.start: length * (1 - share), leg.goal: length * share})

    def _without(self, places: frozenset[str]) -> Marches:
        return TimedMarches(self._ways.without(places), self._ground, self._weather)

    def _find_route(self, start: str, goal: str, pace: float) -> tuple[str, ...] | None:
        found = self._ground.route(self._ways, start, goal, self._settings.pace.ford_hours * pace)
        return None if found is None else tuple(found)


class TimedRiding(Riding):
    """A courier rides day and night, and a ford does not hold him up."""

    def __init__(self, ways: Ways, ground: Ground, weather: WeatherKind) -> None:
        super().__init__(ways, ground.board.calendar, 0)
        self._ground = ground
        self._pace = ground.board.settings.pace.courier * weather.pace / 100
        self._plain = lru_cache(maxsize=50_000)(lambda start, goal: ground.route(ways, start, goal))

    def span(self, phase: int) -> tuple[int, int]:
        return self.calendar.opens(phase), self.calendar.opens(phase + 1)

    def time(self, one: str, other: str, share: float = 1) -> int:
        return round(self._ground.minutes(one, other, self._pace, wades=False) * share)

    def length(self, one: str, other: str) -> float:
        return self._ground.board.length(one, other)

    def route(self, start: str, goal: str, risk: Risk | None = None, detour: int = 0) -> list[str] | None:
        plain = self._plain(start, goal)
        if plain and risk and detour and any(risk(place)[0] for place in plain[:-1]):
            return self._ground.wary_route(self.ways, start, goal, risk, detour)
        return None if plain is None else list(plain)

    def arrival(self, written: int, way: Sequence[str], late: int = 0) -> tuple[int, int]:
        moment = self.calendar.opens(written) + late + sum(self.time(*link) for link in pairwise(way))
        return self.calendar.phase_at(moment), moment
