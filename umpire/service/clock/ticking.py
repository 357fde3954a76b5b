"""The scheduler's work: reminders, closing orders, and releasing unattended."""

import logging
from collections.abc import Sequence
from datetime import datetime, timedelta

from umpire.game.words import Refusal
from umpire.service.clock import deadlines
from umpire.service.context import Context
from umpire.service.outbound import alerts, freepost
from umpire.service.outbound.posting import notify
from umpire.service.phases import drafting, releasing, snapshots, unlocked
from umpire.service.wiring import Service
from umpire.store import incoming, locks, queries
from umpire.store.database import Unavailable
from umpire.store.kinds import AlertKind, MailKind
from umpire.store.tables import Alert, Campaign

RETRY_AFTER = timedelta(minutes=15)

log = logging.getLogger(__name__)


def tick(service: Service, drained: datetime | None) -> None:
    """`drained` is when the last poll began, if it succeeded: orders close only if they were due by then."""
    for campaign_id in _due(service):
        try:
            with service.database.claim(campaign_id) as is_ours:
                if is_ours:
                    _attend(service, campaign_id, drained)
        except Unavailable:
            raise
        except Exception as error:
            _put_off(service, campaign_id, error)
    alerts.queue_digest(service)


def _due(service: Service) -> Sequence[int]:
    with service.transaction(write=False) as session:
        return queries.due_campaigns(session, service.clock())


@unlocked.restartable
def _attend(service: Service, campaign_id: int, drained: datetime | None) -> None:
    with service.transaction(whole=False) as session:
        locks.take(session, [campaign_id])
        if not queries.is_due(session, campaign_id, service.clock()):
            return  # another worker has been here
        ctx = Context.locked(service, session, campaign_id)
        campaign = ctx.campaign
        if drained and incoming.has_unread(session, drained):
            drained = None  # another worker stored it, and the next poll reads it if that worker has died
        if drained:
            freepost.forward(ctx, drained)
        if not (campaign.over or campaign.paused or campaign.closed):
            if drained and deadlines.closing_time(ctx) <= drained:
                _close(ctx)
            elif campaign.remind and campaign.remind <= ctx.now:
                _remind(ctx)
        deadlines.wind(ctx)


def _remind(ctx: Context) -> None:
    ctx.campaign.remind = None
    if ctx.now < ctx.campaign.deadline:
        notify(
            ctx,
            ctx.silent_players(),
            MailKind.REMINDER,
            f"Reminder: orders for {ctx.phase_name}",
            f"Nothing has come from you for {ctx.phase_name}. Orders are due by {ctx.deadline_text}.",
            f'Reply with your orders, or with "Ready" if you have no new ones. {ctx.game.board.without_orders}',
        )


def _close(ctx: Context) -> None:
    draft = drafting.make_draft(ctx, alert=False)
    deserted = 2 * len(draft.silent) > len(ctx.awaited())
    if ctx.schedule.auto_release and not draft.questions and not deserted:
        snapshot = snapshots.draft(ctx)
        assert snapshot is not None
        releasing.release_draft(ctx, snapshot)
        log.info("%s: orders for %s are closed, and it is released.", draft.campaign, draft.phase)
    else:
        log.info("%s: orders for %s are closed.", draft.campaign, draft.phase)
        drafting.announce(ctx, draft)


def _put_off(service: Service, campaign_id: int, error: Exception) -> None:
    with service.transaction(whole=False) as session:
        locks.take(session, [campaign_id])
        campaign = session.get_one(Campaign, campaign_id)
        text = f"The scheduler failed, and will try again: {type(error).__name__}: {error}"
        log.error("%s: %s", campaign.name, text, exc_info=None if isinstance(error, Refusal) else error)
        campaign.due = campaign.due and service.clock() + RETRY_AFTER
        session.add(Alert(campaign_id=campaign_id, kind=AlertKind.FAULT, text=text, raised=service.clock()))
