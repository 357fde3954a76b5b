"""Couriers ride, and the orders that they deliver take effect."""

from umpire.game.couriers import ride
from umpire.game.world import Loyalty, Plan
from umpire.rules.tros.board import is_winter
from umpire.rules.tros.world import TrosPhase


def carry_orders(phase: TrosPhase, *, safely: bool = False) -> None:
    ride(phase, safely=safely or is_winter(phase.number))
    world = phase.world
    for courier in phase.delivered:
        if order := courier.order:
            if courier.written >= world.loyalties[order.force].written:
                world.loyalties[order.force] = Loyalty(courier.allies, courier.written)
            force = world.forces[order.force]
            if not order.steps and not order.terms:
                continue
            if courier.written > phase.plan(force).written:
                world.plans[order.force] = Plan(courier.written, list(order.steps), order.terms)
            else:
                phase.log("order_outdated", f"{force.id} has a later order, and ignores {courier.errand}.", force.at)
    phase.delivered.clear()
