"""Bots: a faction explores and plies each unit's trade, and the enemy prowls."""

from umpire.game.dice import fingerprint
from umpire.rules.wartable.board import TableBoard
from umpire.rules.wartable.state import TableView, Unit

WORN = 60  # the percentage of its Health under which a unit rests
SHAKEN = 60  # the stability under which an enclave is worth bolstering


def bot_mail(board: TableBoard, view: TableView, temper: str) -> str:
    plans = ((unit, _plan(board, view, unit, temper)) for _, unit in sorted(view.forces.items()))
    return "\n".join([*(f"{unit.name}: {plan}" for unit, plan in plans), "Ready"])


def _plan(board: TableBoard, view: TableView, unit: Unit, temper: str) -> str:
    if board.types[unit.type].militia:
        return "defend"
    if view.realm in board.enemies:
        return "prowl"
    if unit.health * 100 < WORN * unit.max_health:
        haven = next((place for place in board.by_land.outward(unit.at) if _safe(view, place)), unit.at)
        return _go(unit, haven, "defend")
    if view.foes_at(unit.at):
        return "attack, then defend"

    def whim(place: str) -> str:
        return fingerprint(f"{temper} {view.phase} {unit.id} {place}")

    known = [place for place in board.by_land.outward(unit.at) if place in view.regions]
    # Every third round or so it explores instead, lest it settle at the first site that it finds.
    if int(whim(""), 16) % 3:
        for place in known:
            if work := _work(board, view, unit, place):
                return _go(unit, place, work)
    for place in known:
        if unknown := [near for near in board.around(place) if near not in view.regions]:
            return _go(unit, place, ", then ".join(f"reconnoitre {near}" for near in sorted(unknown, key=whim)[:2]))
    return "defend"


def _go(unit: Unit, place: str, work: str) -> str:
    return work if place == unit.at else f"move to {place}, then {work}"


def _safe(view: TableView, place: str) -> bool:
    return place in view.regions and "perilous" not in view.regions[place].features and not view.foes_at(place)


def _work(board: TableBoard, view: TableView, unit: Unit, place: str) -> str:
    ground = view.regions[place]
    if view.foes_at(place):
        return "attack" if unit.speciality == "attack" or ground.stability else ""
    needy = "shroudland" in ground.features or (ground.stability is not None and ground.stability < SHAKEN)
    if needy and board.types[unit.type].reclaims:
        return "reclaim" if place in view.scouted else f"reconnoitre {place}, then reclaim"
    if "anomaly" in ground.sites and place not in view.findings:
        return "investigate"
    if {"dungeon", "ruins"}.intersection(ground.sites) and (unit.speciality == "delve" or place == unit.at):
        return "delve, then defend" if _safe(view, place) else ""
    return ""
