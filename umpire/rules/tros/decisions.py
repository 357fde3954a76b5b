"""What waits on a king of `tros`, as far as he can tell from his View."""

from collections.abc import Iterator

from umpire.game.story import Decision
from umpire.rules.tros.board import TrosBoard
from umpire.rules.tros.dispatch_sections import nearest_prize
from umpire.rules.tros.state import Army, TrosView

SHORT_OF_FOOD = 1  # days


def decisions(board: TrosBoard, view: TrosView) -> Iterator[Decision]:
    if board.is_winter(view.phase) and view.is_head and (purse := sum(view.banks.values())):
        yield Decision("muster" if view.phase == board.setup else "winter", {"purse": purse})
    for realm in view.offers:
        if realm not in view.out and view.is_head:
            yield Decision("offer", {"other": realm, "what": "an alliance"}, order=f"Accept alliance with {realm}")
    besieged = [town for town in view.lands(board) if view.marked(town, "siege")]
    if besieged and view.is_head:
        yield Decision("besieged", {"towns": besieged})
    for key, force in sorted(view.forces.items()):
        if force.food is not None and force.food <= SHORT_OF_FOOD:
            yield Decision("hungry", {"force": force.name, "days": force.food}, key, f"{force.name}: forage")
        if _is_idle(board, view, force):
            prize = None if force.fleet or force.leaderless else nearest_prize(board, view, force.at)
            yield Decision("idle", force=key, order=f"{force.name}: {f'capture {prize}' if prize else 'hold'}")


def _is_idle(board: TrosBoard, view: TrosView, force: Army) -> bool:
    """He never sees a plan, so this goes by his last order and by what he has heard since."""
    if force.aboard or force.serving or force.besieging or force.blockading or force.manning or force.toward:
        return False
    sent = view.sent.get(force.id)
    if sent is None:
        return not board.is_detachment(force)  # which is a garrison
    for new in view.news:
        if new.kind in ("plan_ended", "initiative", "order_failed") and (facts := new.facts):
            has_stopped = new.kind != "order_failed" or facts.get("did") == {}
            if has_stopped and facts.get("force") == force.name and new.phase >= sent.written:
                return True
    last = sent.order.steps[-1] if sent.order.steps else None
    if last is None or view.heard.get(force.id, view.phase) <= sent.written:
        return False
    if last.verb in ("capture", "besiege"):
        earlier = (step.place for step in reversed(sent.order.steps) if step.place)
        return next(earlier, force.at) == force.at and view.owner(board, force.at) == view.realm
    return last.verb in ("march", "sail", "land") and last.place == force.at
