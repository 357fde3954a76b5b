"""The scheduler's work: reminders, closing orders, and releasing unattended."""

import logging
from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlalchemy import select

from umpire.game.words import Refusal
from umpire.service import alerts, deadlines, drafting, freepost, releasing, snapshots
from umpire.service.office import Office
from umpire.service.posting import notify
from umpire.service.sitting import Sitting
from umpire.store import queries
from umpire.store.database import Unavailable
from umpire.store.tables import Alert, Campaign

RETRY_AFTER = timedelta(minutes=15)

log = logging.getLogger(__name__)


def tick(office: Office, drained: datetime | None) -> None:
    """`drained` is when the last poll began, if it succeeded: orders close only if they were due by then."""
    for campaign_id in _due(office):
        try:
            _attend(office, campaign_id, drained)
        except Unavailable:
            raise
        except Exception as error:
            _put_off(office, campaign_id, error)
    alerts.queue_digest(office)


def _due(office: Office) -> Sequence[int]:
    with office.transaction(write=False) as session:
        return session.scalars(select(Campaign.id).where(Campaign.due <= office.clock()).order_by(Campaign.due)).all()


def _attend(office: Office, campaign_id: int, drained: datetime | None) -> None:
    with office.transaction() as session:
        sitting = Sitting.locked(office, session, campaign_id)
        campaign = sitting.campaign
        if drained and queries.has_unread_mail(session, drained):
            drained = None  # another worker stored it, and the next poll reads it if that worker has died
        if drained:
            freepost.forward(sitting, drained)
        if not (campaign.over or campaign.paused or campaign.closed):
            if drained and deadlines.closing_time(sitting) <= drained:
                _close(sitting)
            elif campaign.remind and campaign.remind <= sitting.now:
                _remind(sitting)
        deadlines.wind(sitting)


def _remind(sitting: Sitting) -> None:
    sitting.campaign.remind = None
    if sitting.now < sitting.campaign.deadline:
        notify(
            sitting,
            sitting.silent_players(),
            "reminder",
            f"Reminder: orders for {sitting.phase_name}",
            f"Nothing has come from you for {sitting.phase_name}. Orders are due by {sitting.deadline_text}.",
            'Reply with your orders, or with "Ready" if your standing orders should simply go on.',
        )


def _close(sitting: Sitting) -> None:
    draft = drafting.make_draft(sitting, alert=False)
    log.info("%s: orders for %s are closed.", draft.campaign, draft.phase)
    deserted = 2 * len(draft.silent) > len(sitting.kings())
    if sitting.schedule.auto_release and not draft.questions and not deserted:
        snapshot = snapshots.draft(sitting)
        assert snapshot is not None
        releasing.release_draft(sitting, snapshot)
        log.info("%s: %s is released.", draft.campaign, draft.phase)
    else:
        drafting.announce(sitting, draft)


def _put_off(office: Office, campaign_id: int, error: Exception) -> None:
    with office.transaction() as session:
        campaign = session.get_one(Campaign, campaign_id, with_for_update=True)
        text = f"The scheduler failed, and will try again: {type(error).__name__}: {error}"
        log.error("%s: %s", campaign.name, text, exc_info=None if isinstance(error, Refusal) else error)
        campaign.due = campaign.due and office.clock() + RETRY_AFTER
        session.add(Alert(campaign_id=campaign_id, kind="fault", text=text, raised=office.clock()))
