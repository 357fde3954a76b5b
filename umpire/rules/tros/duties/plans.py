"""Works through a force's plan."""

from umpire.orders.wording import word_clause
from umpire.rules.tros.duties import land, regroup
from umpire.rules.tros.duties.duty import Stuck
from umpire.rules.tros.language import LANGUAGE
from umpire.rules.tros.state import Army
from umpire.rules.tros.world import TrosPhase

DUTIES = land.DUTIES | regroup.DUTIES


def settle_plans(phase: TrosPhase) -> None:
    """Strike off every step that is done, and carry out those that take no time."""
    for force in phase.armies():
        if phase.world.forces.get(force.id) is force:
            settle(phase, force)


def settle(phase: TrosPhase, force: Army) -> None:
    while step := phase.step(force):
        plan = phase.plan(force)
        try:
            if not DUTIES[step.verb].done(phase, force, step):
                return
        except Stuck as stuck:
            _give_up(phase, force, stuck)
        else:
            plan.advance()


def route(phase: TrosPhase, force: Army) -> list[str]:
    """The places that its present step takes it through. A step that can't be done is given up for the next."""
    while step := phase.step(force):
        try:
            return DUTIES[step.verb].route(phase, force, step)
        except Stuck as stuck:
            _give_up(phase, force, stuck)
            settle(phase, force)
    return []


def _give_up(phase: TrosPhase, force: Army, stuck: Stuck) -> None:
    plan = phase.plan(force)
    step = word_clause(LANGUAGE, force.realm, plan.steps[0])
    phase.note(force, "order_failed", f'{stuck}, and gives up the step "{step}".')
    plan.advance()
