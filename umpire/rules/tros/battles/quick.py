"""Settles a battle with a few dice."""

from fractions import Fraction
from math import floor

from umpire.rules.tros import stored_keys
from umpire.rules.tros.battles.battle import Battle, Fate, Verdict, has_works, realms_of
from umpire.rules.tros.scenario_keys import HQ
from umpire.rules.tros.state import Army
from umpire.rules.tros.verbs.land.serve import commander
from umpire.rules.tros.world import TrosPhase


def cover(phase: TrosPhase, side: list[Army]) -> tuple[int, int]:
    """A side's troops in AP, and how many of those its HQs can command."""
    total, covered = 0, 0
    for command in commands(phase, side):
        hqs = sum(force.units.get(HQ, 0) for force in command)
        troops = sum(force.ap for force in command) - phase.board.ap({HQ: hqs})
        total += troops
        covered += (
            troops if side[0].fleet or side[0].regiments else min(troops, hqs * phase.board.settings.quick.hq_covers)
        )
    return total, covered


def commands(phase: TrosPhase, side: list[Army]) -> list[list[Army]]:
    """The parts of a side that pool their HQs: each realm's forces, with those that serve under them."""
    if not phase.board.settings.command.chain_of_command:
        return [side]
    by_realm: dict[str, list[Army]] = {}
    for force in side:
        chain = [force]
        while (host := commander(phase, chain[-1])) and host in side and host not in chain:
            chain.append(host)
        # Armies that are told to serve under each other are one command.
        heads = chain[chain.index(host) :] if host and host in chain else chain[-1:]
        by_realm.setdefault(min(head.realm for head in heads), []).append(force)
    return list(by_realm.values())


def edge(phase: TrosPhase, side: list[Army]) -> int:
    """The percentage that a side gains as a whole."""
    quick = phase.board.settings.quick
    bonus = quick.beloved * any(phase.board.has_trait(force, "beloved") for force in side)
    bonus += quick.inspired * any(force.id in phase.world.inspired for force in side)
    return bonus + quick.works * any(has_works(phase, force) for force in side)


def weight(phase: TrosPhase, side: list[Army]) -> Fraction:
    quick = phase.board.settings.quick
    troops, covered = cover(phase, side)
    bonus = max(edge(phase, side) + max(phase.battle_bonus(force) for force in side), -90)
    worth = covered + Fraction((troops - covered) * quick.uncovered, 100)
    return max(worth, Fraction(1)) * Fraction(100 + bonus, 100)


def decide(phase: TrosPhase, battle: Battle, weights: list[Fraction]) -> tuple[Verdict, list[Fraction]]:
    """Who wins, and the percentage of each side that can expect to be hit."""
    quick, place = phase.board.settings.quick, battle.place
    keys = [stored_keys.side(realms_of(side)) for side in battle.sides]
    scores = [
        worth
        * (
            quick.steadiness
            + sum(stored_keys.BATTLE.roll(phase.dice, side=key, place=place, die=die) for die in (1, 2))
        )
        for key, worth in zip(keys, weights, strict=True)
    ]
    best, second = sorted(scores, reverse=True)[:2]
    verdict = Verdict(battle.sides, scores.index(best) if best * 100 > second * (100 + quick.draw_within) else None)
    hits = []
    for index in range(len(battle.sides)):
        usual = (
            quick.draw_hit
            if verdict.winner is None
            else quick.winner_hit
            if index == verdict.winner
            else quick.loser_hit
        )
        odds = (sum(weights) - weights[index]) / weights[index]
        risk = min(max(100 * odds, Fraction(quick.least_risk)), Fraction(quick.most_risk))
        hits.append(usual * risk / 100)
    return verdict, hits


def fight_quick(phase: TrosPhase, battle: Battle) -> Verdict:
    verdict, hits = decide(phase, battle, [weight(phase, side) for side in battle.sides])
    for side, hit in zip(battle.sides, hits, strict=True):
        for force in side:
            for unit, count in force.units.items():
                chance = hit * phase.board.settings.quick.hq_risk / 100 if unit == HQ else hit
                destroyed, routed = floor(chance), floor(2 * chance)
                for number in range(1, count + 1):
                    die = stored_keys.FATE.roll(phase.dice, 100, force=force.id, unit=unit, number=number)
                    fate: Fate = "destroyed" if die <= destroyed else "routed" if die <= routed else "standing"
                    if fate != "standing":
                        verdict.fates[force.id, unit, fate] = verdict.fates.get((force.id, unit, fate), 0) + 1
    return verdict
