"""The truth of a `tros` campaign, and the workbench for its steps."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

from msgspec import Struct

from umpire.game.dice import Dice
from umpire.game.facts import Said, say
from umpire.game.forces import Force, force_id
from umpire.game.going import Riding
from umpire.game.knowledge import Report
from umpire.game.papers import Clause
from umpire.game.phase import AT_COURT, Phase
from umpire.game.record import Inputs
from umpire.game.renaming import Renaming
from umpire.game.sending import PostHouse
from umpire.game.view import Mark
from umpire.game.words import fold
from umpire.game.world import Courier, Crown, Plan, World
from umpire.orders.language import Language
from umpire.rules.tros.board import TrosBoard, bridges_marked
from umpire.rules.tros.marches import Marches
from umpire.rules.tros.state import Army, Fort, Siege, TrosView


class Court(Struct, omit_defaults=True):
    """What a king keeps to himself."""

    free_hqs: int = 0
    commissions: int = 0  # bought, beyond the free ones
    hand: list[str] = []
    offers: list[str] = []
    offered: list[str] = []
    last_word: dict[str, int] = {}  # when each realm's latest treaty letter was written
    announced: list[str] = []  # the allies of whom he last sent word to his generals
    announced_peace: list[str] = []


class TrosWorld(World[Army, TrosView], kw_only=True):
    banks: dict[str, int] = {}  # by town; a bank goes with its town
    sieges: dict[str, Siege] = {}
    fallen: list[str] = []  # dead generals, as "Red's Marshal Orlo"
    courts: dict[str, Court] = {}
    held_since: dict[str, int] = {}
    new_ports: list[str] = []
    roads: list[tuple[str, str]] = []  # built in play
    bridges_down: list[tuple[str, str]] = []  # each link with its places in order
    weather: str = ""  # today's kind
    weather_ahead: list[str] = []  # for the days that the scenario has fixed
    forts: list[Fort] = []
    inspired: list[str] = []  # forces that will fight their next battle the better for a card

    def forts_between(self, one: str, other: str) -> list[Fort]:
        return [fort for fort in self.forts if {fort.place, fort.toward} == {one, other}]

    def exported(self) -> dict[str, object]:
        return {"weather": self.weather or None}

    def sentries(self, one: str, other: str) -> list[str]:
        return [fort.realm for fort in self.forts_between(one, other)]


@dataclass(frozen=True, kw_only=True)
class Influence:
    """The part of an add-on that the steps of `tros` consult."""

    treaties: Mapping[str, Callable[["TrosPhase", Courier[Army]], None]] = field(default_factory=dict)
    battle_bonus: Callable[["TrosPhase", Army], int] = lambda phase, force: 0  # a percentage
    battle_notes: Callable[["TrosPhase", Army], list[Said]] = lambda phase, force: []  # for the tabletop sheet
    marks: Callable[[TrosWorld], Mapping[str, list[Mark]]] = lambda world: {}
    watch: Callable[["TrosPhase"], Any] | None = None  # makes a Watch, in place of the usual one
    fighting: Any = None  # a Fighting, in place of the usual one
    befalls: Callable[["TrosPhase", Army, str], None] = lambda phase, force, what: None  # such as "hunger"
    receives: Callable[["TrosPhase", Courier[Army]], bool] = lambda phase, courier: False  # takes an order for itself
    spreads: Callable[["TrosPhase", str], None] | None = None  # the reports of a realm that has posts
    at_dusk: Callable[["TrosPhase"], None] = lambda phase: None  # as each day ends
    at_dawn: Callable[["TrosPhase"], None] = lambda phase: None  # after that, for the day to come


def is_busy(plan: Plan) -> bool:
    """Whether anything is left to do, beyond staying put until another order comes."""
    return bool(plan.queued) or any(step.verb != "hold" or step.number or step.is_timed for step in plan.steps)


class TrosPhase(Phase[TrosBoard, TrosWorld]):
    """Forces are raised, moved, renamed and removed through here, which keeps the index of places true."""

    language: ClassVar[Language]
    add_ons: ClassVar[Sequence[Influence]] = ()

    def __init__(self, board: TrosBoard, world: TrosWorld, inputs: Inputs, dice: Dice) -> None:
        super().__init__(board, world, inputs, dice)
        self._here = world.by_place()
        self._realms: dict[str, dict[str, Army]] = {realm: {} for realm in world.crowns}
        for key, force in world.forces.items():
            self._realms[force.realm][key] = force
        self.paths = {key: [force.at] for key, force in world.forces.items()}  # this phase's, from where each began
        self.began_under = {
            key: force.post or world.head(force.realm) for key, force in world.forces.items() if world.posts
        }
        self.busy = {key for key, plan in world.plans.items() if is_busy(plan)}  # as the phase began
        self.plans_written = {key: plan.written for key, plan in world.plans.items()}  # likewise
        self.looking = False  # whether the phase has come to its last look
        self.stirred: set[str] = set()  # forces that have marched by the clock, if only part of a link
        self.counts: dict[str, int] = {}  # the die by which a realm misjudges a force, by both their names
        self.sallies: dict[str, str] = {}  # where each general who acts unbidden attacks
        self.stood: set[str] = set()  # the forces that there were before Winter's recruiting
        self.plays: Counter[tuple[str, str]] = Counter()  # cards sprung so far, by realm and effect
        self.gifts: Counter[tuple[str, str]] = Counter()  # AP on their way, by giver and receiver
        self.swayed: list[tuple[str, str, int]] = []  # the town, who played the card, and the phases that it adds
        self.clashes: list[tuple[str, list[list[str]], int | None]] = []  # each battle's place, sides and winner
        self.roles: dict[str, str] = {}  # "winner", "loser" or "draw", for each force that has fought
        self.beaten: list[str] = []  # each realm, once for every battle that it has lost
        self.fought = False  # whether this phase's battles are over
        self.spied: list[Clause] = []  # each force that a spy watches, and for which realm
        self.haste: dict[str, int] = {}  # by force, the places that a card adds to its pace
        self.mired: set[str] = set()  # forces that a card keeps from moving
        self.sorties: set[str] = set()  # forces that have come out from behind the walls
        self.dug_in: set[str] = set()  # armies whose cautious generals stand on the defensive
        self.wary: set[str] = set()  # those of them that would rather be behind walls
        self.landed: dict[str, str] = {}  # by army, the fleet that it has just left
        self.assaults: list[tuple[Fort, Army, str]] = []  # each fort that has stopped an army, and where
        self.retreating: list[tuple[Army, list[str], frozenset[str]]] = []  # with its lines, and who watches it go

    @property
    def marches(self) -> Marches:
        return self.board.going(self.world.roads, self.world.bridges_down, self.world.weather).marches

    @property
    def riding(self) -> Riding:
        return self.board.going(self.world.roads, self.world.bridges_down, self.world.weather).riding

    def marches_known(self, force: Army) -> Marches:
        """As its general believes them to be."""
        world = self.world
        down = {*bridges_marked(world.view_for(force)), *force.found_down}
        seen = {link for link in down if force.at in link}
        return self.board.going(world.roads, down - seen | seen.intersection(world.bridges_down), world.weather).marches

    def learn_bridges(self, force: Army) -> bool:
        """Its general looks at the bridges where he stands. True if one is down that he had not seen to be."""
        before = set(force.found_down)
        now = {link for link in before if force.at not in link} | {
            link for link in self.world.bridges_down if force.at in link
        }
        force.found_down = tuple(sorted(now))
        return bool(now - before)

    def close_day(self) -> None:
        for each in self.add_ons:
            each.at_dusk(self)
        for force in self.world.forces.values():
            force.marched = 0
        for each in self.add_ons:
            each.at_dawn(self)

    def sight(self, force: Army) -> float:
        return self.marches.sight(mounted=self.board.has_cavalry(force))

    def distance(self, force: Army, near: str) -> float:
        """To its own place, or to one next to that."""
        if near == force.at:
            return force.covered
        return self.marches.length(force.at, near) + force.covered * (-1 if near == force.toward else 1)

    def can_see(self, force: Army, near: str) -> bool:
        """Whether it can make out who is at its own place, or at one next to that."""
        reach = 0 if self.board.hides(near) else self.sight(force)
        return self.distance(force, near) <= reach + 0.001

    def oncoming(self, force: Army) -> list[Army]:
        """The enemies in sight who are marching on its place."""
        if not self.marches.flows:
            return []
        others = (other for near in sorted(self.board.borders[force.at]) for other in self._here.get(near, ()))
        coming = (other for other in others if other.toward == force.at and self.world.at_odds(force, other))
        return [other for other in coming if self.distance(force, other.at) - other.covered <= self.sight(force)]

    def nearer_end(self, force: Army) -> str:
        return min((force.toward, force.at), key=lambda end: self.distance(force, end))

    def battle_bonus(self, force: Army) -> int:
        return sum(each.battle_bonus(self, force) for each in self.add_ons)

    def befall(self, force: Army, what: str) -> None:
        for each in self.add_ons:
            each.befalls(self, force, what)

    def found_realm(self, name: str, seat: str) -> None:
        """It is everyone's enemy, and has nothing yet."""
        world = self.world
        model = world.views[min(world.views)]
        world.crowns[name], world.courts[name] = Crown(seat), Court()
        world.views[name] = type(model)(realm=name, phase=self.number, seat=seat, sees_all=model.sees_all)
        self.reports[name], self._realms[name] = {}, {}

    def armies(self) -> list[Army]:
        """Every army and fleet, in an order that does not depend on how they came to be."""
        return [force for _, force in sorted(self.world.forces.items())]

    def armies_of(self, realm: str) -> list[Army]:
        return [force for _, force in sorted(self._realms[realm].items())]

    def at(self, place: str) -> list[Army]:
        """Without those that have left it, and are on their way to another."""
        return sorted((force for force in self._here.get(place, ()) if not force.toward), key=lambda force: force.id)

    def beside(self, force: Army) -> list[Army]:
        """It and all that stand with it, in a place or on the road."""
        return sorted((other for other in self._here[force.at] if other.way() == force.way()), key=lambda each: each.id)

    def enemies(self, force: Army, place: str) -> list[Army]:
        here = self._here.get(place, ())
        return [
            other
            for other in here
            if other.realm != force.realm and not other.aboard and not other.toward and self.world.at_odds(force, other)
        ]

    def in_contact(self, force: Army) -> bool:
        """Whether it stands in the open with an enemy who does too."""
        in_the_open = not force.sheltering and not force.aboard and not force.toward
        return in_the_open and any(not enemy.sheltering for enemy in self.enemies(force, force.at))

    def passengers(self, fleet: Army) -> list[Army]:
        aboard = (force for force in self._here.get(fleet.at, ()) if force.aboard == fleet.id) if fleet.fleet else ()
        return sorted(aboard, key=lambda force: force.id)

    def is_hostile_land(self, force: Army, place: str) -> bool:
        """Neutral land counts: it too can be taken."""
        owner = self.world.owners[place]
        return owner is None or self.world.general_opposes(force, owner)

    def is_port(self, place: str) -> bool:
        return self.board.places[place].port or place in self.world.new_ports

    def barring_fort(self, force: Army, ahead: str) -> Fort | None:
        forts = self.world.forts_between(force.at, ahead)
        return next((fort for fort in forts if self.world.general_opposes(force, fort.realm)), None)

    def harbour(self, fleet: Army) -> str | None:
        """A port of its own realm that it lies off, where ports give shelter."""
        coasts = sorted(self.board.borders[fleet.at]) if self.board.settings.harbours else []
        return next((port for port in coasts if self.is_port(port) and self.world.owners[port] == fleet.realm), None)

    def spares(self, force: Army, realm: str | None) -> bool:
        """Whether its general was born in that realm, and is asked to serve against it."""
        return realm is not None and realm == self.board.homeland(force) and self.world.general_opposes(force, realm)

    def room(self, fleet: Army) -> int:
        """The AP that it can still take aboard."""
        return self.board.capacity(fleet) - sum(army.ap for army in self.passengers(fleet))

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

    def free_name(self, realm: str, name: str) -> str:
        """A name that is taken gets a number."""
        taken = {fold(force.name) for force in self._realms[realm].values()}
        names = (name if number == 1 else f"{name} {number}" for number in range(1, len(taken) + 2))
        return next(name for name in names if fold(name) not in taken)

    def rename(self, realm: str, key: str, name: str) -> None:
        renaming = Renaming(realm, key, name, Army.relink)
        renaming.apply(self)
        self.world.inspired = [renaming.id_of(each) for each in self.world.inspired]
        self._realms[realm] = {force.id: force for force in self._realms[realm].values()}
        if key in self.paths:
            self.paths[renaming.new] = self.paths.pop(key)

    def raise_force(self, realm: str, name: str, at: str, units: Mapping[str, int]) -> Army:
        force = self.board.muster(realm, self.free_name(realm, name), at, units)
        self.world.add(force)
        # Orders that were written for an older force of this name are not for this one.
        self.world.plans[force.id] = Plan(self.number - 1)
        self._here.setdefault(at, []).append(force)
        self._realms[realm][force.id] = force
        self.paths[force.id] = [at]
        return force

    def move(self, force: Army, place: str) -> None:
        for moved in (force, *self.passengers(force)):
            self._leave(moved)
            self._here.setdefault(place, []).append(moved)
            self.world.move(moved, place)
            self.paths[moved.id].append(place)
            moved.toward, moved.covered = "", 0
            moved.leave_post()

    def stand(self, force: Army, toward: str, covered: float) -> None:
        """On the link from its place, or with no `toward` back in that place."""
        for each in (force, *self.passengers(force)):
            each.toward, each.covered = toward, covered

    def disband(self, force: Army) -> None:
        origin = self.origin_of(force)
        self._leave(force)
        self.world.remove(force)
        del self._realms[force.realm][force.id]
        self.world.inspired = [key for key in self.world.inspired if key != force.id]
        self.report(force.realm, origin).gone.append(force.id)

    def _leave(self, force: Army) -> None:
        self._here[force.at] = [other for other in self._here[force.at] if other is not force]

    def appoint(self, general: str, force: Army) -> None:
        for other in self._realms[force.realm].values():
            other.general = "" if other.general == general else other.general
        force.general, force.successor = general, False

    def kill_general(self, force: Army, *, succeeded: bool = False) -> None:
        force.successor = succeeded
        if force.general in self.world.riders(force):
            self.fallen_posts.setdefault(force.general, "killed")
        if force.general:
            self.world.fallen.append(force_id(force.realm, force.general))
            sequel = " A subordinate takes over, and carries on with its orders." * succeeded
            text = say("has lost its general: {general} is dead.{0}", sequel, general=force.general)
            self.note(force, "general_killed", text)
            force.general = ""

    def post(self, key: str, hour: int = 0) -> PostHouse:
        return PostHouse(self, key, hour)

    def report(self, realm: str, origin: str = AT_COURT) -> Report[Army]:
        """Where there are posts, what happens in a place goes with the forces that are there at the time."""
        if self.world.has_posts(realm) and not self.looking and origin in self.board.places:
            origin = "\n".join([origin, *(force.id for force in self.at(origin) if force.realm == realm)])
        return super().report(realm, origin)

    def origin_of(self, force: Force) -> str:
        """Its place and, where there are posts, the ids of the forces that stand together, each on a line."""
        if not self.world.has_posts(force.realm) or (self.looking and not force.way()[0]):
            return force.at
        together = (other for other in self._here.get(force.at, ()) if other.way() == force.way())
        return "\n".join([force.at, *sorted(other.id for other in together if other.realm == force.realm)])

    def stations(self, realm: str) -> dict[str, tuple[list[Army], list[str]]]:
        """By origin: the realm's forces there, and its named posts."""
        found: dict[str, tuple[list[Army], list[str]]] = {}
        for force in self.armies_of(realm):
            found.setdefault(self.origin_of(force), ([], []))[0].append(force)
        for name in sorted(self.world.posts_of(realm)):
            escort = self.world.forces.get(self.world.posts[name].rides_with)
            found.setdefault(self.origin_of(escort) if escort else self.world.posts[name].at, ([], []))[1].append(name)
        return found

    def tell_king(self, realm: str, kind: str, text: Said) -> None:
        """News that needs no rider."""
        self.tell(realm, kind, text, origin=AT_COURT)

    def note(self, force: Army, kind: str, predicate: Said) -> None:
        """Log what a force did, and tell its own king."""
        self.log(kind, say("{force} {did}", force=force.id, did=predicate), force.at)
        self.tell(
            force.realm, kind, say("{force} {did}", force=force.name, did=predicate), force.at, self.origin_of(force)
        )
