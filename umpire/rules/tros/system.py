"""`tros` as one value."""

from collections.abc import Callable
from typing import Any

from umpire.game.papers import Section
from umpire.game.sending import send_couriers
from umpire.orders.wording import usage
from umpire.rules.prose import interpret_prose
from umpire.rules.system import RuleSystem
from umpire.rules.tros import beginning, briefing
from umpire.rules.tros.board import CALENDAR, TrosBoard, is_winter
from umpire.rules.tros.bot import bot_mail
from umpire.rules.tros.duties.plans import settle_plans
from umpire.rules.tros.keys import TrosScenario
from umpire.rules.tros.language import LANGUAGE
from umpire.rules.tros.state import TrosView
from umpire.rules.tros.steps.battles import evade, fight
from umpire.rules.tros.steps.fog import gather_news
from umpire.rules.tros.steps.initiative import take_initiative
from umpire.rules.tros.steps.marching import march
from umpire.rules.tros.steps.orders import carry_orders
from umpire.rules.tros.steps.ownership import keep_crowns, occupy
from umpire.rules.tros.steps.retreats import retreat
from umpire.rules.tros.steps.sieges import press_sieges
from umpire.rules.tros.world import TrosPhase, TrosWorld

Step = Callable[[TrosPhase], None]


def _unless_winter(step: Step) -> Step:
    return lambda phase: None if is_winter(phase.number) else step(phase)


def standings(board: TrosBoard, world: TrosWorld) -> list[dict[str, Any]]:
    rows = {realm: {"towns": 0, "provinces": 0, "ap": 0} for realm in world.crowns}
    for place, owner in world.owners.items():
        if owner:
            rows[owner]["provinces"] += 1
            rows[owner]["towns"] += board.places[place].town
    for force in world.forces.values():
        rows[force.realm]["ap"] += force.ap
    return [
        {"realm": realm, **row} for realm, row in sorted(rows.items(), key=lambda item: [-n for n in item[1].values()])
    ]


def rulebook(board: TrosBoard) -> list[Section]:
    return [Section("Orders", tuple(f"{usage(verb)}: {verb.help}" for verb in LANGUAGE.verbs))]


_CAMPAIGNING = (take_initiative, march, evade, fight, retreat, settle_plans, press_sieges, occupy, settle_plans)

RULES = RuleSystem(
    calendar=CALENDAR,
    language=LANGUAGE,
    scenario_type=TrosScenario,
    world_type=TrosWorld,
    view_type=TrosView,
    phase_type=TrosPhase,
    faults=beginning.faults,
    board=TrosBoard,
    begin=beginning.begin,
    opening=(gather_news,),
    steps=(
        interpret_prose(LANGUAGE),
        send_couriers,
        carry_orders,
        settle_plans,
        *map(_unless_winter, _CAMPAIGNING),
        keep_crowns,
        gather_news,
    ),
    news_order=(
        *(
            "realm_fallen",
            "seat_moved",
            "contact",
            "battle",
            "general_killed",
            "hq_lost",
            "retreat",
            "force_destroyed",
            "drowned",
        ),
        *("siege_won", "siege_begun", "siege_pressed", "siege_lifted", "province_taken", "courier_caught"),
        *("courier_returned", "condition", "initiative", "evasion", "evasion_failed", "march", "sail", "halt"),
        *("join", "detach", "order_failed", "ownership", "sighting"),
    ),
    standings=standings,
    rulebook=rulebook,
    sections=briefing.sections,
    examples=briefing.examples,
    bot=bot_mail,
)
