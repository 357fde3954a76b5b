"""Columns on the links between places: where each is at any moment, and where enemies meet."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from umpire.rules.tros import stored_keys
from umpire.rules.tros.marches import whole_minutes
from umpire.rules.tros.state import Army
from umpire.rules.tros.world import TrosPhase


class Leg(NamedTuple):
    """A spell of marching on one link. Places on it are shares of its length, from the force's `at`."""

    began: int
    start: float
    rate: float  # a minute, and less than 0 if it has turned back
    arrives: int
    ends: int  # sooner than that, if it must stop or look about it on the way


@dataclass(eq=False)
class Column:
    force: Army
    route: list[str]
    pace: float
    lent: list[Army]  # allies' armies that serve under it
    leg: Leg | None = None

    @property
    def armies(self) -> list[Army]:
        return [self.force, *self.lent]


class Meeting(NamedTuple):
    moment: int
    link: tuple[str, str]
    share: float  # from the link's first place
    forces: tuple[Army, Army]


def share_covered(phase: TrosPhase, force: Army) -> float:
    return force.covered / phase.marches.length(force.at, force.toward) if force.toward else 0


def start_leg(phase: TrosPhase, column: Column, latest: int) -> None:
    """It stops by `latest`, and where it first sees the place ahead."""
    force, marches, ahead = column.force, phase.marches, column.route[0]
    start, toward = share_covered(phase, force), force.toward or ahead
    whole, way = marches.time(force.at, toward, column.pace), 1 if ahead == toward else -1
    left = 1 - start if way > 0 else start
    arrives = phase.now + max(1, whole_minutes(left * whole))
    unseen = whole_minutes((left - phase.sight(force) / marches.length(force.at, toward)) * whole)
    column.leg = Leg(
        phase.now, start, way / whole, arrives, min(arrives, latest, phase.now + unseen if unseen > 0 else latest)
    )
    for army in column.armies:
        army.toward = toward


def end_leg(phase: TrosPhase, column: Column) -> None:
    """It stands wherever it has got to."""
    leg, force, column.leg = column.leg, column.force, None
    if leg is None:
        return
    share = min(max(leg.start + leg.rate * (phase.now - leg.began), 0), 1)
    covered = round(share * phase.marches.length(force.at, force.toward), 4)
    toward = force.toward
    for army in column.armies:
        phase.stand(army, toward if covered else "", covered)
        if phase.board.calendar.timed and phase.now > leg.began:
            army.leave_post()
            army.marched += phase.now - leg.began
            phase.stirred.add(army.id)


def next_meetings(phase: TrosPhase, columns: Collection[Column], by: int) -> list[Meeting]:
    """The first that will come about, if none changes its course."""
    legs = {id(column.force): column.leg for column in columns if column.leg}
    following = {id(army) for column in columns if column.lent and column.leg for army in column.lent}
    links: dict[tuple[str, str], list[Army]] = {}
    for force in phase.world.forces.values():
        if (toward := force.toward) and (not force.aboard or id(force) in legs) and id(force) not in following:
            links.setdefault((force.at, toward) if force.at < toward else (toward, force.at), []).append(force)

    def motion(force: Army, origin: str) -> tuple[float, float]:
        leg = legs.get(id(force))
        share, rate = (
            (leg.start + leg.rate * (phase.now - leg.began), leg.rate) if leg else (share_covered(phase, force), 0)
        )
        return (share, rate) if force.at == origin else (1 - share, -rate)

    found = []
    for link, forces in [(link, forces) for link, forces in links.items() if len(forces) > 1]:
        for one, other in combinations(sorted(forces, key=lambda force: force.id), 2):
            if one.realm != other.realm and phase.world.at_odds(one, other):
                (here, rate), (there, theirs) = motion(one, link[0]), motion(other, link[0])
                if rate != theirs and (wait := (there - here) / (rate - theirs)) > 0:
                    moment = phase.now + max(1, whole_minutes(wait))
                    found.append(Meeting(moment, link, round(here + rate * wait, 6), (one, other)))
    first = min([by, *(meeting.moment for meeting in found)])
    return sorted((each for each in found if each.moment == first and 0 <= each.share <= 1), key=lambda each: each.link)


def battlefields(phase: TrosPhase, meetings: list[Meeting], columns: Collection[Column]) -> dict[str, str]:
    """By force: the end of its link that is nearer to where it meets an enemy. In the very middle, a die decides."""
    fields: dict[str, str] = {}
    ends: dict[tuple[tuple[str, str], float], str] = {}
    ticks: dict[tuple[str, str], int] = {}  # by link, in the way that it is marched: the longest path behind it
    for force in (column.force for column in columns) if meetings else ():
        ticks[force.at, force.toward] = max(len(phase.paths[force.id]), ticks.get((force.at, force.toward), 0))
    for _, (one, other), share, forces in meetings:
        if ((one, other), share) not in ends:
            at_first = share < 0.5
            if share == 0.5:
                when = phase.now if phase.board.calendar.timed else ticks.get((one, other), 0)
                at_first = stored_keys.MEETING.roll(phase.dice, 2, one=one, other=other, tick=when) == 1
            ends[(one, other), share] = one if at_first else other
        field = next((fields[force.id] for force in forces if force.id in fields), ends[(one, other), share])
        for force in forces:
            fields.setdefault(force.id, field)
    return {force.id: fields[force.id] for meeting in reversed(meetings) for force in meeting.forces}
