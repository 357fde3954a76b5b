"""Every nation learns where all forces stand and how strong they are, and no more."""

from copy import copy

from umpire.game.view import Mark, Sighting
from umpire.game.words import listing
from umpire.rules.concord.world import ConcordWorld, Season


def gather_news(phase: Season) -> None:
    world, shown, hosts = phase.world, marks(phase.world), phase.world.hosts()
    for realm, view in world.views.items():
        report = phase.report(realm)
        others = [force for force in hosts if force.realm != realm]
        report.owners, report.marks = dict(world.owners), shown
        report.forces = [copy(force) for force in hosts if force.realm == realm]
        report.sightings = [
            Sighting(
                force.name, force.realm, force.at, report.seen, force.kind, force.figure(), f"strength {force.strength}"
            )
            for force in others
        ]
        view.strengths = {force.id: force.strength for force in others}
        view.stock, view.features, view.control = dict(world.stocks[realm]), dict(world.features), dict(world.control)
        view.access = [pair for pair in world.access if realm in pair]
        view.seats = {
            other: crown.seat for other, crown in world.crowns.items() if crown.seat != phase.board.seats[other]
        }


def marks(world: ConcordWorld) -> dict[str, list[Mark]]:
    found = {place: [Mark("feature", listing(names))] for place, names in world.features.items() if names}
    for place, forces in world.by_place().items():
        owner = world.owners[place]
        for realm in sorted({force.realm for force in forces}):
            if owner and world.king_opposes(owner, realm) and (owner, realm) not in world.access:
                found.setdefault(place, []).append(Mark("invasion", f"invaded by {realm}", realm))
    return found
