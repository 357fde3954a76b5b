"""A bot king, who sees only his View."""

import random

from umpire.rules.tros.board import TrosBoard
from umpire.rules.tros.briefing import nearest_prize
from umpire.rules.tros.state import TrosView

_LETTERS = (
    "Cousin, my armies mean you no harm. Keep yours at home.",
    "I hear that {other} is arming. Watch that border.",
    "Strike at {other} this year, and we shall share the spoils.",
)


def bot_mail(board: TrosBoard, view: TrosView, temper: str) -> str:
    luck = random.Random(f"{temper}/{view.realm}/{view.phase}")
    lines = []
    for key, army in sorted(view.forces.items()):
        prize = None if army.fleet or army.leaderless or army.besieging else nearest_prize(board, view, army.at)
        sent = view.sent.get(key)
        if prize and not (sent and sent.order.text.startswith(f"capture {prize}") and view.phase - sent.written < 3):
            lines.append(f"{army.name}: capture {prize}; if beaten, retreat")
    others = [realm for realm in board.seats if realm != view.realm and realm not in view.out]
    if len(others) > 1 and luck.random() < 0.7:
        to, other = luck.sample(others, 2)
        via = f" via {view.seat_of(board, other)}" if luck.random() < 0.3 else ""
        lines += ["", f"Letter to {to}{via}", luck.choice(_LETTERS).format(other=other), "End"]
    return "\n".join(lines)
