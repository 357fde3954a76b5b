"""What a unit does with its activation."""

from umpire.rules.ranks import magic
from umpire.rules.ranks.army import Unit
from umpire.rules.ranks.combat import Combat


def activate(combat: Combat, unit: Unit, round_: int) -> None:
    """It moves, may use an item, and then attacks or makes a maneuver."""
    combat.wake(unit)
    field = combat.field
    stance = field.hosts[unit.side].stance
    if unit.size and unit.card.kind == "infantry" and _advances(combat, unit, round_):
        for _ in range(unit.card.movement):
            if not unit.size or not (way := field.way_to_enemy(unit)):
                break
            combat.move(unit, way[0])
    if unit.size and unit.items and (items := magic.usable(combat, unit)) and (enemies := field.fielded[1 - unit.side]):
        scroll_first = min(items, key=lambda name: combat.settings.items[name].wand)
        magic.use(combat, unit, scroll_first, max(enemies, key=lambda enemy: (enemy.card.points, enemy.size)))
    if not unit.size:
        return
    targets = field.targets(unit)
    if unit.diminished and not unit.rallied and (not targets or (stance == "defend" and unit.size == 1)):
        combat.rally(unit)
    elif targets:
        for blow in range(unit.card.attacks):
            if unit.size and (targets := field.targets(unit) if blow else targets):
                combat.attack(unit, max(targets, key=lambda enemy: _worth(unit, enemy)))
    elif _fears_a_charge(combat, unit):
        combat.set_for_charge(unit)


def _advances(combat: Combat, unit: Unit, round_: int) -> bool:
    field = combat.field
    if unit.rear_guard:
        return all(friend.rear_guard for friend in field.fielded[unit.side])
    return field.hosts[unit.side].stance != "defend" or round_ > combat.settings.patience


def _fears_a_charge(combat: Combat, unit: Unit) -> bool:
    return (
        unit.at is not None
        and any(trait.sets_for_charge for trait in unit.traits)
        and any(enemy.card.kind == "cavalry" for enemy in combat.field.fielded[1 - unit.side])
        and combat.field.is_exposed(unit)
    )


def _worth(unit: Unit, enemy: Unit) -> float:
    """The points that a blow can be expected to win."""
    chance = min(max(21 + unit.card.attack - enemy.card.defense, 0), 20) / 20
    wary = enemy.braced and unit.card.kind == "cavalry"
    return (chance * chance if enemy.hidden else chance) * enemy.card.points / enemy.size / (4 if wary else 1)
