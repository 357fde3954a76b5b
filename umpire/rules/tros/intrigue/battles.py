"""What readiness and officers bring to a battle."""

from umpire.rules.tros.intrigue.attempt import domain_of
from umpire.rules.tros.intrigue.domain import organization_of, settings_of
from umpire.rules.tros.state import Army
from umpire.rules.tros.world import TrosPhase


def battle_bonus(phase: TrosPhase, force: Army) -> int:
    return domain_of(phase, force.realm).war * settings_of(phase.board).war_bonus


def battle_notes(phase: TrosPhase, force: Army) -> list[str]:
    settings, domain = settings_of(phase.board), domain_of(phase, force.realm)
    sides = settings.power_dice[domain.level - 1]
    pool = [_roll(phase, "power", f"{force.id}, officer {officer + 1}", sides) for officer in range(domain.officers)]
    surge = _roll(phase, "morale surge", force.id, settings.surge_die)
    return [
        f"War readiness {domain.war:+}, worth {battle_bonus(phase, force):+}% of its strength.",
        f"Combat readiness {domain.combat:+}: add it to the officers' initiative and saving throws.",
        f"Power pool (d{sides}): {', '.join(map(str, pool)) or 'empty'}.",
        *(f"{power}: {settings.all_powers[power]}" for power in organization_of(phase.board, domain).powers),
        f"Morale surge {surge}: if its army wins, each officer adds it to his next attack and its damage.",
    ]


def _roll(phase: TrosPhase, purpose: str, subject: str, sides: int) -> int:
    """Once a phase, however often the sheet is drawn up."""
    made = (roll.value for roll in phase.dice.rolls if (roll.purpose, roll.subject) == (purpose, subject))
    return next(made, 0) or phase.dice.roll(purpose, subject, sides)
