"""All who must fall back do so together."""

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
        die = phase.dice.roll("retreat" if beaten else "withdrawal", force.id, 100) if contested else 0
        return not lines or lines[0] != phase.came_from(force), -die, force.id

    for force, lines, watchers in sorted(retreats, key=precedence):
        field = force.at
        refuge = next((place for place in lines if place == field or not phase.enemies(force, place)), None)
        if refuge is None:
            if beaten:
                destroy(phase, force, "has no line of retreat", watchers)
            continue
        if refuge == field:
            force.sheltering = True
            phase.log(
                "retreat",
                f"{force.id} falls back behind the walls of {field}.",
                field,
                sorted({force.realm, *watchers}),
            )
            continue
        how = f"retreats from {field}" if beaten else f"slips away from {field} without a battle,"
        told = dict.fromkeys(sorted(watchers), f"{force.id} {how} to {refuge}.")
        told[force.realm] = f"{force.name} {how} to {refuge}."
        phase.log("retreat" if beaten else "evasion", f"{force.id} {how} to {refuge}.", field, told)
        phase.move(force, refuge)
        if phase.board.places[refuge].sea and not force.fleet:
            force.aboard = phase.landed[force.id]
