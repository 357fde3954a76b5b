"""A campaign's clock: what is late, and when the scheduler next has work."""

from datetime import datetime

from umpire.game.words import Refusal
from umpire.service import freepost
from umpire.service.sitting import Sitting
from umpire.store.tables import Incoming


def set_deadline(sitting: Sitting, deadline: datetime | None = None) -> None:
    """By default, the schedule's next."""
    campaign, schedule = sitting.campaign, sitting.schedule
    campaign.deadline = deadline or schedule.next_deadline(sitting.now)
    remind = campaign.deadline - schedule.reminder
    campaign.remind = remind if schedule.reminder and remind > sitting.now else None
    wind(sitting)


def read_deadline(sitting: Sitting, typed: str, start: datetime) -> datetime:
    deadline = sitting.schedule.moment(typed, start)
    if deadline <= sitting.now:
        raise Refusal(f"{sitting.schedule.show(deadline)} has passed. To close orders now, use `umpire resolve`.")
    return deadline


def closing_time(sitting: Sitting) -> datetime:
    """The end of grace, or when the last player counts as ready if that is sooner."""
    last_call = sitting.campaign.deadline + sitting.schedule.grace
    ready = [player.ready or last_call for player in sitting.active_players()]
    return min(last_call, max(ready, default=last_call))


def wind(sitting: Sitting) -> None:
    """Call after any change to the deadline, to who is ready, or to whether orders are open."""
    campaign = sitting.campaign
    times = [freepost.next_due(sitting)]
    if not (campaign.over or campaign.paused or campaign.closed):
        times += [closing_time(sitting), campaign.remind]
    campaign.due = min(filter(None, times), default=None)


def is_late(sitting: Sitting, mail: Incoming) -> bool:
    campaign = sitting.campaign
    if not campaign.paused and mail.received > campaign.deadline + sitting.schedule.grace:
        return True
    if campaign.closed is None or mail.id <= campaign.closed_after:
        return False
    return mail.received >= campaign.closed.replace(microsecond=0)  # IMAP gives whole seconds
