"""The post-battle dice, the reports to each side, and who must fall back."""

from collections.abc import Iterator

from umpire.game.facts import say
from umpire.game.papers import Clause
from umpire.game.phase import AT_COURT
from umpire.game.view import Intelligence
from umpire.game.words import listing
from umpire.rules.tros import stored_keys
from umpire.rules.tros.battles.battle import Fate, Verdict, realms_of, side_name
from umpire.rules.tros.battles.in_ranks import ToldVerdict
from umpire.rules.tros.losses import lose_units
from umpire.rules.tros.state import Army
from umpire.rules.tros.steps.initiative import trigger
from umpire.rules.tros.world import TrosPhase


def risk_generals(phase: TrosPhase, verdict: Verdict) -> Verdict:
    """For a battle that the service settles. On the tabletop the umpire says who fell."""
    for index, side in enumerate(verdict.sides):
        chance = phase.board.settings.command.falls * (1 if verdict.winner in (None, index) else 2)
        for force in side:
            if chance and force.general and stored_keys.GENERAL.roll(phase.dice, 100, force=force.id) <= chance:
                verdict.fallen.add(force.id)
    return verdict


def apply_verdict(phase: TrosPhase, place: str, verdict: Verdict, lines: dict[str, list[str]]) -> None:
    """`lines` are every force's lines of retreat, as they stood before any battle was settled."""
    roles = {
        force.id: "draw" if verdict.winner is None else "winner" if index == verdict.winner else "loser"
        for index, side in enumerate(verdict.sides)
        for force in side
    }
    forces = [force for side in verdict.sides for force in side]
    lost = {force.id: _eliminated(phase, force, roles[force.id], verdict) for force in forces}
    hearers = _hearers(phase, place, realms_of(forces))
    _report(phase, place, verdict, lost, hearers)
    phase.roles |= roles
    phase.world.inspired = [key for key in phase.world.inspired if key not in roles]
    phase.clashes.append((place, [realms_of(side) for side in verdict.sides], verdict.winner))
    phase.beaten += realms_of([force for force in forces if roles[force.id] == "loser"])
    witnesses = frozenset(realms_of(forces))
    for force in forces:
        if roles[force.id] != "draw":
            phase.befall(force, "won" if roles[force.id] == "winner" else "lost")
        if lost[force.id] != force.troops:
            _rethink(phase, force, roles[force.id], forces)
        if isinstance(verdict, ToldVerdict):
            force.grades = verdict.grades[force.id]
        lose_units(phase, force, lost[force.id], witnesses)
        if force.id in verdict.fallen and force.general:
            phase.kill_general(force, succeeded=True)
    survivors = sorted((force for force in forces if force.units), key=lambda force: (-force.ap, force.id))
    holding: list[Army] = []
    for force in survivors:
        force.resting = roles[force.id] != "loser"
        # Enemies whom the umpire put on one side can't share the field afterwards: the stronger keeps it.
        if roles[force.id] == "winner" and not any(phase.world.at_odds(force, other) for other in holding):
            holding.append(force)
        else:
            phase.retreating.append((force, lines[force.id], witnesses))
        for realm in hearers.keys() - {force.realm}:
            phase.report(realm, hearers[realm]).intelligence[force.id] = Intelligence(force.makeup(), phase.number)


def _hearers(phase: TrosPhase, place: str, fought: list[str]) -> dict[str, str]:
    """The realms that get the report of a battle, each with where its news sets out from."""
    fog, crowns = phase.board.settings.fog, phase.world.crowns
    others = crowns if fog == "open" else [ally for realm in fought for ally in crowns[realm].allies]
    origin = place if fog == "couriered" else AT_COURT
    return {realm: origin for realm in sorted(others) if not crowns[realm].out} | dict.fromkeys(fought, place)


def _rethink(phase: TrosPhase, force: Army, role: str, fought: list[Army]) -> None:
    """A pursuit ends with the battle that it sought, and a condition may now be met."""
    step = phase.step(force)
    if step and step.verb == "pursue" and any(other is phase.world.find(step.force) for other in fought):
        phase.plan(force).advance()
    if role == "loser" and not phase.has_stance(force, "if beaten"):
        _give_up_attack(phase, force, step)
    met = {"winner": "if victorious", "loser": "if beaten"}.get(role)
    trigger(phase, force, lambda term: term.verb == met)


def _give_up_attack(phase: TrosPhase, force: Army, step: Clause | None) -> None:
    """Left to his plan or his nature, a beaten attacker would march straight back."""
    verb = step.verb if step else ""
    attacked = phase.came_from(force) or force.id in phase.sorties or verb in ("capture", "besiege", "blockade")
    if not attacked or verb in ("retreat", "serve") or phase.has_stance(force, "avoid battle"):
        return
    plan = phase.plan(force)
    plan.steps, plan.spent = [], 0
    plan.terms = (*(term for term in plan.terms if term.verb != "seek battle"), Clause("avoid battle"))
    phase.note(
        force, "order_failed", say("is beaten, and gives up its attack. It avoids battle until it has new orders.")
    )


def _eliminated(phase: TrosPhase, force: Army, role: str, verdict: Verdict) -> dict[str, int]:
    lost = (
        verdict.men.get(force.id, {})
        if force.regiments
        else {unit: sum(_post_battle_dice(phase, force, unit, role, verdict)) for unit in force.units}
    )
    return {unit: count for unit, count in lost.items() if count}


def _post_battle_dice(phase: TrosPhase, force: Army, unit: str, role: str, verdict: Verdict) -> Iterator[bool]:
    """For each unit of this type that must be diced for, whether it is eliminated."""
    table, kind = phase.board.settings.aftermath, phase.board.settings.units[unit]
    destroyed = verdict.fates.get((force.id, unit, "destroyed"), 0)
    routed = verdict.fates.get((force.id, unit, "routed"), 0)
    standing = force.units[unit] - destroyed - routed if role == "loser" else 0
    lines: list[tuple[Fate, int, int]] = [
        ("destroyed", destroyed, kind.grit),
        ("routed", routed, 0),
        ("standing", standing, kind.grit + table.cavalry_standing * (kind.arm == "cavalry")),
    ]
    for fate, count, modifier in lines:
        given = verdict.dice.get((force.id, unit, fate), [])
        for index in range(count):
            key: dict[str, str | int] = {"force": force.id, "unit": unit, "fate": fate, "number": index + 1}
            die = given[index] if index < len(given) else stored_keys.POST_BATTLE.roll(phase.dice, **key)
            yield die + modifier <= getattr(table, f"{role}_{fate}")


def _report(
    phase: TrosPhase, place: str, verdict: Verdict, lost: dict[str, dict[str, int]], hearers: dict[str, str]
) -> None:
    outcome = "a draw" if verdict.winner is None else f"victory for {side_name(verdict.sides[verdict.winner])}"
    accounts, parts = [], {}
    for force in (force for side in verdict.sides for force in side):
        general = phase.board.general(force)
        repute = f", who is {listing(general.traits)}" if general and general.traits else ""
        accounts.append(
            f"{force.id} brought {force.makeup()}{repute}, and lost {force.describe(lost[force.id]) or 'nothing'}."
            + f" {force.general} fell." * (force.id in verdict.fallen)
        )
        parts[force.id] = {
            "realm": force.realm,
            "general": force.general,
            "traits": list(general.traits) if general else [],
            "brought": force.makeup(),
            "lost": force.describe(lost[force.id]),
        }
    story = verdict.story if isinstance(verdict, ToldVerdict) else ()
    sides = [{force.id: force.troops for force in side} for side in verdict.sides]
    told = "\n".join([*story, *accounts])
    text = say(
        "Battle at {place}: {0}.\n{1}", outcome, told, place=place, sides=sides, winner=verdict.winner, lost=lost
    )
    text.aside = {"forces": parts, "story": list(story)}
    if verdict.fallen:
        text.facts["fallen"] = sorted(verdict.fallen)
    phase.log("battle", text, place, public=phase.board.settings.fog == "open")
    for realm, origin in hearers.items():
        phase.tell(realm, "battle", text, place, origin)
