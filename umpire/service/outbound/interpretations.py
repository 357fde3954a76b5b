"""What a dispatch tells a realm of the words that the service could not read by itself."""

from collections.abc import Iterator

from umpire.game.words import fold
from umpire.reports.types import Interpretation
from umpire.rules.prose import prose_questions
from umpire.service.context import Context
from umpire.service.inbound import filing, unclear
from umpire.service.inbound.orders_on_file import RealmOrders, Settled, with_force
from umpire.service.phases import snapshots
from umpire.store.tables import Snapshot

DISMISSED = "The umpire took this for no order, so nothing was filed."
UNSETTLED = "This was not settled in time, so nothing was filed. If you still mean it, send it again in other words."
NO_STEPS = "The umpire made no steps of this, so it changed no plan."


def leading_to(ctx: Context, seat: str, snapshot: Snapshot) -> list[Interpretation]:
    """Of the phase that made this snapshot. They are no part of it, so that a doubt makes no draft stale."""
    dossier = filing.on_file(ctx, seat, snapshot.phase - 1)
    return [
        *_of_prose(ctx, seat, dossier, snapshot),
        *(of_ruling(settled, dossier) for settled in dossier.settled if settled.doubt.source),
        *(Interpretation(each.doubt.text, UNSETTLED) for each in unclear.open_in(seat, dossier)),
    ]


def _of_prose(ctx: Context, seat: str, dossier: RealmOrders, snapshot: Snapshot) -> Iterator[Interpretation]:
    asked = [(question, order) for question, _, order in prose_questions({seat: dossier}) if order.source]
    if not asked:
        return
    answers, view = snapshots.inputs(ctx, snapshot).answers, snapshots.view(ctx, seat, snapshot)
    for question, order in asked:
        if (answer := question.answer_in(answers)) is not None:
            verdict = NO_STEPS if fold(answer) == fold(question.default) else _read_as(answer)
            yield Interpretation(with_force(view, order), verdict)


def of_ruling(settled: Settled, dossier: RealmOrders) -> Interpretation:
    verdict = _read_as(*settled.read_as) if settled.read_as else DISMISSED
    if any(order not in dossier.orders for order in settled.orders):
        verdict += " That was later replaced or cancelled."
    return Interpretation(settled.doubt.text, verdict)


def _read_as(*orders: str) -> str:
    return "The umpire read this as: " + " ".join(f"{order.rstrip('.')}." for order in orders)
