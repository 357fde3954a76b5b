"""Each realm looks about it, and its king is told."""

from copy import copy

from umpire.game.knowledge import Report
from umpire.game.phase import AT_COURT
from umpire.game.record import Move
from umpire.game.view import Mark, Sighting
from umpire.rules.tros.state import Army
from umpire.rules.tros.world import TrosPhase


def gather_news(phase: TrosPhase) -> None:
    world, board = phase.world, phase.board
    scene = _Scene(phase)
    posts: dict[str, set[str]] = {realm: set() for realm in world.crowns}
    for place, owner in world.owners.items():
        if owner:
            posts[owner].add(place)
    for force in phase.armies():
        posts[force.realm].add(force.at)
        phase.report(force.realm, force.at).forces.append(copy(force))
        if len(path := phase.paths[force.id]) > 1:
            phase.record.moves.append(Move(force.id, force.realm, tuple(path)))
    for realm, view in world.views.items():
        if view.sees_all:
            scene.show(phase.report(realm), realm, list(board.places))
            view.seats = {
                other: crown.seat for other, crown in world.crowns.items() if crown.seat != board.seats[other]
            }
        else:
            for origin in sorted(posts[realm] | phase.reports[realm].keys() - {AT_COURT}):
                around = [near for near, kind in board.borders[origin].items() if kind != "ridge"]
                scene.show(phase.report(realm, origin), realm, [origin, *(around if origin in posts[realm] else ())])
        view.banks = {
            place: world.banks[place]
            for place in sorted(posts[realm])
            if world.owners[place] == realm and world.banks.get(place)
        }


class _Scene:
    """What anyone who looks at a place would see there."""

    def __init__(self, phase: TrosPhase) -> None:
        self._owners = phase.world.owners
        self._sightings: dict[str, list[Sighting]] = {}
        sized = phase.board.settings.fog != "open"
        for force in phase.armies():
            size = phase.board.rough_size(force.ap)[0] if sized else ""
            sighting = Sighting(
                force.name, force.realm, force.at, phase.number + 1, force.kind, size, force.outward_state()
            )
            self._sightings.setdefault(force.at, []).append(sighting)
        self._marks = marks(phase)

    def show(self, report: Report[Army], realm: str, places: list[str]) -> None:
        for place in places:
            report.owners[place] = self._owners[place]
            if place in self._marks:
                report.marks[place] = self._marks[place]
            report.sightings += [seen for seen in self._sightings.get(place, ()) if seen.realm != realm]


def marks(phase: TrosPhase) -> dict[str, list[Mark]]:
    found: dict[str, list[Mark]] = {}
    for town, siege in phase.world.sieges.items():
        found.setdefault(town, []).append(Mark("siege", f"besieged by {siege.realm}", siege.realm))
    return found
