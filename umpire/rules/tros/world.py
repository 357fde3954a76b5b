"""The truth of a `tros` campaign, and the workbench for its steps."""

from collections.abc import Mapping

from msgspec import Struct

from umpire.game.dice import Dice
from umpire.game.forces import force_id
from umpire.game.papers import Clause
from umpire.game.phase import Phase
from umpire.game.record import Inputs
from umpire.game.words import fold
from umpire.game.world import Plan, World
from umpire.rules.tros.board import TrosBoard
from umpire.rules.tros.state import Army, TrosView


class Siege(Struct):
    realm: str
    phases: int = 0  # whole ones


class TrosWorld(World[Army, TrosView], kw_only=True):
    banks: dict[str, int] = {}  # by town; a bank goes with its town
    sieges: dict[str, Siege] = {}
    fallen: list[str] = []  # dead generals, as "Red's Marshal Orlo"


class TrosPhase(Phase[TrosBoard, TrosWorld]):
    """Forces are raised, moved and removed through here, which keeps the index of places true."""

    def __init__(self, board: TrosBoard, world: TrosWorld, inputs: Inputs, dice: Dice) -> None:
        super().__init__(board, world, inputs, dice)
        self._here = world.by_place()
        self.paths = {key: [force.at] for key, force in world.forces.items()}  # this phase's, from where each began
        self.sallies: dict[str, str] = {}  # where each general who acts unbidden attacks
        self.retreating: list[tuple[Army, list[str], frozenset[str]]] = []  # with its lines, and who watches it go

    def armies(self) -> list[Army]:
        """Every army and fleet, in an order that does not depend on how they came to be."""
        return [force for _, force in sorted(self.world.forces.items())]

    def at(self, place: str) -> list[Army]:
        return sorted(self._here.get(place, ()), key=lambda force: force.id)

    def enemies(self, force: Army, place: str) -> list[Army]:
        here = self._here.get(place, ())
        return [
            other
            for other in here
            if other.realm != force.realm and not other.aboard and self.world.at_odds(force, other)
        ]

    def in_contact(self, force: Army) -> bool:
        """Whether it stands in the open with an enemy who does too."""
        in_the_open = not force.sheltering and not force.aboard
        return in_the_open and any(not enemy.sheltering for enemy in self.enemies(force, force.at))

    def passengers(self, fleet: Army) -> list[Army]:
        return [force for force in self.at(fleet.at) if force.aboard == fleet.id] if fleet.fleet else []

    def is_hostile_land(self, force: Army, place: str) -> bool:
        """Neutral land counts: it too can be taken."""
        owner = self.world.owners[place]
        return owner is None or self.world.general_opposes(force, owner)

    def came_from(self, force: Army) -> str | None:
        path = self.paths[force.id]
        return path[-2] if len(path) > 1 else None

    def plan(self, force: Army) -> Plan:
        key = force.id
        if key not in self.world.plans:
            self.world.plans[key] = Plan(self.board.start - 1)
        return self.world.plans[key]

    def step(self, force: Army) -> Clause | None:
        plan = self.world.plans.get(force.id)
        return plan.steps[0] if plan and plan.steps else None

    def has_stance(self, force: Army, stance: str) -> bool:
        plan = self.world.plans.get(force.id)
        return plan is not None and any(term.verb == stance for term in plan.terms)

    def raise_force(self, realm: str, name: str, at: str, units: Mapping[str, int]) -> Army:
        """A name that is taken gets a number."""
        taken = {fold(force.name) for force in self.world.forces.values() if force.realm == realm}
        names = (name if number == 1 else f"{name} {number}" for number in range(1, len(taken) + 2))
        force = self.board.muster(realm, next(name for name in names if fold(name) not in taken), at, units)
        self.world.add(force)
        # Orders that were written for an older force of this name are not for this one.
        self.world.plans[force.id] = Plan(self.number - 1)
        self._here.setdefault(at, []).append(force)
        self.paths[force.id] = [at]
        return force

    def move(self, force: Army, place: str) -> None:
        for moved in (force, *self.passengers(force)):
            self._leave(moved)
            self._here.setdefault(place, []).append(moved)
            self.world.move(moved, place)
            self.paths[moved.id].append(place)
            moved.sheltering, moved.besieging, moved.blockading = False, False, ""

    def disband(self, force: Army) -> None:
        self._leave(force)
        self.world.remove(force)
        self.report(force.realm, force.at).gone.append(force.id)

    def _leave(self, force: Army) -> None:
        self._here[force.at] = [other for other in self._here[force.at] if other is not force]

    def kill_general(self, force: Army) -> None:
        if force.general:
            self.world.fallen.append(force_id(force.realm, force.general))
            self.note(force, "general_killed", f"has lost its general: {force.general} is dead.")
            force.general = ""

    def note(self, force: Army, kind: str, predicate: str) -> None:
        """Log what a force did, and tell its own king."""
        self.log(kind, f"{force.id} {predicate}", force.at, {force.realm: f"{force.name} {predicate}"})
