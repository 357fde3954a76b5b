"""The umpire's hold on the clock: deadlines, pauses and the schedule."""

from dataclasses import dataclass

from umpire.game.words import Refusal
from umpire.rules.game import encode
from umpire.service import deadlines, drafting, moderation
from umpire.service.office import Office
from umpire.service.posting import notify
from umpire.service.schedule import Schedule
from umpire.service.sitting import Sitting, sit
from umpire.store import queries


@dataclass(frozen=True)
class Timing:
    campaign: str
    phase: str
    state: str  # "open", "closed" or "over"
    paused: bool
    deadline: str | None
    schedule: Schedule


def timing(sitting: Sitting) -> Timing:
    campaign = sitting.campaign
    state = "over" if campaign.over else "closed" if campaign.closed else "open"
    return Timing(campaign.name, sitting.phase_name, state, campaign.paused, sitting.deadline_text, sitting.schedule)


def show(office: Office, campaign: str | None) -> Timing:
    with sit(office, campaign, write=False) as sitting:
        return timing(sitting)


def move_deadline(office: Office, campaign: str | None, when: str, *, tell: bool = True) -> Timing:
    """Opens orders again if they had closed, and admits the mail that was late."""
    with sit(office, campaign) as sitting:
        sitting.refuse_if_over()
        if sitting.campaign.paused:
            raise Refusal(f"{sitting.campaign.name} is paused. Run `umpire resume` first.")
        deadline = deadlines.read_deadline(sitting, when, max(sitting.campaign.deadline, sitting.now))
        if sitting.campaign.closed:
            drafting.reopen(sitting)
        deadlines.set_deadline(sitting, deadline)
        _admit_late_mail(sitting)
        if tell:
            _tell_deadline(sitting, "A new deadline")
        return timing(sitting)


def pause(office: Office, campaign: str | None, *, tell: bool = True) -> Timing:
    """Mail is still taken, but no deadline falls."""
    with sit(office, campaign) as sitting:
        sitting.refuse_if_over()
        if tell and not sitting.campaign.paused:
            text = "The umpire has paused the campaign. You may still write, and no deadline falls until it resumes."
            notify(sitting, sitting.players(), "notice", "The campaign is paused", text)
        sitting.campaign.paused = True
        deadlines.wind(sitting)
        return timing(sitting)


def resume(office: Office, campaign: str | None, *, tell: bool = True) -> Timing:
    with sit(office, campaign) as sitting:
        sitting.refuse_if_over()
        if not sitting.campaign.paused:
            raise Refusal(f"{sitting.campaign.name} is not paused.")
        sitting.campaign.paused = False
        if not sitting.campaign.closed:
            deadlines.set_deadline(sitting, max(sitting.campaign.deadline, sitting.schedule.next_deadline(sitting.now)))
            _admit_late_mail(sitting)
            if tell:
                _tell_deadline(sitting, "The campaign resumes")
        return timing(sitting)


def change_schedule(
    office: Office, campaign: str | None, *, auto_release: bool | None = None, **typed: str | None
) -> Timing:
    """The deadline that the kings were told stands."""
    with sit(office, campaign) as sitting:
        before = sitting.schedule
        sitting.campaign.schedule = encode(before.changed(auto_release=auto_release, **typed))
        if sitting.schedule.reminder != before.reminder:
            deadlines.set_deadline(sitting, sitting.campaign.deadline)
        deadlines.wind(sitting)
        return timing(sitting)


def _admit_late_mail(sitting: Sitting) -> None:
    for mail in queries.filed_mail(sitting.session, sitting.campaign, sitting.campaign.phase + 1):
        moderation.move_up(sitting, mail)


def _tell_deadline(sitting: Sitting, subject: str) -> None:
    text = f"Orders for {sitting.phase_name} are now due by {sitting.deadline_text}."
    notify(sitting, sitting.players(), "notice", subject, text)
