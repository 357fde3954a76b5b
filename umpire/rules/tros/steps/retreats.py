"""All who must fall back do so together."""

from umpire.game.facts import say
from umpire.rules.tros import stored_keys
from umpire.rules.tros.losses import destroy
from umpire.rules.tros.state import Army
from umpire.rules.tros.world import TrosPhase

Retreat = tuple[Army, list[str], frozenset[str]]


def retreat(phase: TrosPhase) -> None:
    fall_back(phase, phase.retreating, beaten=True)
    phase.retreating = []


def fall_back(phase: TrosPhase, retreats: list[Retreat], *, beaten: bool) -> None:
    """Where enemies want the same refuge, one who came from there has it, and otherwise a roll decides."""
    wanted: dict[str, set[str]] = {}
    for force, lines, _ in retreats:
        for place in lines:
            wanted.setdefault(place, set()).add(force.realm)

    def precedence(entry: Retreat) -> tuple[bool, int, str]:
        force, lines, _ = entry
        contested = any(len(wanted[place]) > 1 for place in lines)
        key = stored_keys.RETREAT if beaten else stored_keys.WITHDRAWAL
        die = key.roll(phase.dice, 100, force=force.id) if contested else 0
        return not lines or lines[0] != phase.came_from(force), -die, force.id

    for force, lines, watchers in sorted(retreats, key=precedence):
        field = force.at
        refuge = next((place for place in lines if place == field or not phase.enemies(force, place)), None)
        if refuge is None:
            if phase.roles.get(force.id) == "draw":
                text = say(
                    "{force} has no line of retreat, and stands its ground at {field}.", force=force.id, field=field
                )
                phase.log("retreat", text, field, sorted({force.realm, *watchers}))
            elif beaten:
                destroy(phase, force, say("has no line of retreat", why="cut off"), watchers)
            continue
        if refuge == field:
            force.sheltering = True
            shelter = "into its harbour off" if force.fleet else "behind the walls of"
            text = say("{force} falls back {0} {field}.", shelter, force=force.id, field=field)
            phase.log("retreat", text, field, sorted({force.realm, *watchers}))
            continue
        how = say("retreats from {field}" if beaten else "slips away from {field} without a battle,", field=field)
        text = say("{force} {how} to {refuge}.", force=force.id, how=how, refuge=refuge)
        told = dict.fromkeys(sorted(watchers), text)
        told[force.realm] = say("{force} {how} to {refuge}.", force=force.name, how=how, refuge=refuge)
        phase.log("retreat" if beaten else "evasion", text, field, told)
        phase.move(force, refuge)
        if phase.board.places[refuge].sea and not force.fleet:
            force.aboard = phase.landed[force.id]
