"""`tros` as one value."""

from collections.abc import Callable
from typing import Any

from umpire.game.sending import send_couriers
from umpire.rules.editing import apply_edits
from umpire.rules.prose import interpret_prose
from umpire.rules.system import RuleSystem
from umpire.rules.tros import beginning, briefing
from umpire.rules.tros.board import CALENDAR, TrosBoard, closes_year, is_winter
from umpire.rules.tros.bot import bot_mail
from umpire.rules.tros.duties.plans import settle_plans, show_duties
from umpire.rules.tros.keys import TrosScenario
from umpire.rules.tros.language import LANGUAGE
from umpire.rules.tros.rulebook import rulebook
from umpire.rules.tros.state import TrosView
from umpire.rules.tros.steps.alliances import gather_generals, send_treaties, tell_generals
from umpire.rules.tros.steps.battles import evade, fight
from umpire.rules.tros.steps.cards import draw_cards, hear_spies, spring_cards, spring_windfalls
from umpire.rules.tros.steps.edits import HANDLERS as EDITS
from umpire.rules.tros.steps.fog import gather_news, marks
from umpire.rules.tros.steps.forts import press_forts
from umpire.rules.tros.steps.initiative import take_initiative
from umpire.rules.tros.steps.marching import march, rest
from umpire.rules.tros.steps.orders import bring_couriers_in, carry_orders
from umpire.rules.tros.steps.ownership import keep_crowns, occupy
from umpire.rules.tros.steps.retreats import retreat
from umpire.rules.tros.steps.sieges import press_sieges
from umpire.rules.tros.steps.victory import judge_victory
from umpire.rules.tros.steps.winter import spend_winter
from umpire.rules.tros.steps.year_end import charge_upkeep, pay_income
from umpire.rules.tros.world import TrosPhase, TrosWorld

Step = Callable[[TrosPhase], None]


def _when(season: Callable[[int], bool], *steps: Step) -> list[Step]:
    def only_then(step: Step) -> Step:
        return lambda phase: step(phase) if season(phase.number) else None

    return [only_then(step) for step in steps]


def _campaigning(phase: int) -> bool:
    return not is_winter(phase)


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
    opening=(draw_cards,),
    looking=(gather_news,),
    steps=(
        apply_edits(LANGUAGE, EDITS, early=True),
        interpret_prose(LANGUAGE),
        spring_windfalls,
        *_when(is_winter, spend_winter),
        send_treaties,
        *_when(_campaigning, tell_generals),
        send_couriers,
        spring_cards,
        carry_orders,
        *_when(is_winter, gather_generals),
        settle_plans,
        *_when(_campaigning, take_initiative, march),
        # Even in Winter, allies who fall out may find themselves in one place.
        evade,
        fight,
        retreat,
        settle_plans,
        press_sieges,
        *_when(_campaigning, press_forts, occupy, settle_plans),
        *_when(is_winter, rest),
        show_duties,
        keep_crowns,
        *_when(closes_year, bring_couriers_in, pay_income, charge_upkeep, draw_cards),
        apply_edits(LANGUAGE, EDITS, early=False),
        keep_crowns,
        judge_victory,
        hear_spies,
        gather_news,
    ),
    news_order=(
        *("realm_fallen", "ruling", "seat_moved", "alliance", "alliance_broken", "card_played", "card_felt"),
        *("landing", "contact", "evasion_failed", "battle", "general_killed", "hq_lost", "retreat", "drowned"),
        *("force_destroyed", "siege_won", "fort_taken", "siege_begun", "siege_pressed", "siege_lifted", "blockade"),
        *("province_taken", "courier_caught", "courier_returned", "income", "upkeep", "card_drawn", "recruit"),
        *("appointment", "fort_built", "fort_ruined", "port_built", "condition", "initiative", "embark", "march"),
        *("sail", "evasion", "halt", "join", "detach", "service", "order_failed", "ownership", "sighting"),
    ),
    standings=standings,
    marks=marks,
    rulebook=rulebook,
    sections=briefing.sections,
    plans=briefing.plans,
    examples=briefing.examples,
    bot=bot_mail,
)
