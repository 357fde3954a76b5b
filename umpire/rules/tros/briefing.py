"""The parts of a dispatch that are particular to `tros`."""

from umpire.game.papers import Section
from umpire.game.words import listing
from umpire.rules.tros.board import TrosBoard
from umpire.rules.tros.state import Army, TrosView


def sections(board: TrosBoard, view: TrosView) -> list[Section]:
    banks = {town: ap for town, ap in view.banks.items() if view.owner(board, town) == view.realm}
    held = f"{sum(banks.values())} AP: {listing(f'{ap} at {town}' for town, ap in banks.items())}."
    return [Section("Your treasury", (held,))] if banks else []


def nearest_prize(board: TrosBoard, view: TrosView, army: Army) -> str | None:
    """The closest town that the king would want."""
    towns = (
        (far, name)
        for name, place in board.places.items()
        if place.town and name != army.at and view.owner(board, name) not in (view.realm, *view.allies)
        if (far := board.by_land.distance(army.at, name)) is not None
    )
    return min(towns, default=(0, None))[1]


def examples(board: TrosBoard, view: TrosView) -> list[str]:
    armies = sorted(
        (army for army in view.forces.values() if not army.fleet and not army.aboard), key=lambda a: (-a.ap, a.name)
    )
    lines = []
    if armies and (prize := nearest_prize(board, view, armies[0])):
        lines.append(f"{armies[0].name}: march to {prize}, then besiege; if outnumbered, retreat")
    if len(armies) > 1:
        copies = min(2, board.settings.couriers.most_copies)
        lines.append(f"{armies[1].name}: hold 2 phases, then join {armies[0].name}; by {copies} couriers")
    others = [realm for realm in (*view.allies, *board.seats) if realm != view.realm and realm not in view.out]
    if others:
        lines.append(f"Letter to {others[0]}\nCousin, what news from your borders?\nEnd")
    return lines
