"""The umpire's own words to the players: narrative, bulletins, and the end of the campaign."""

from dataclasses import dataclass

from umpire.game.words import Refusal
from umpire.service import dispatches, drafting, releasing, snapshots
from umpire.service.office import Office
from umpire.service.posting import notify
from umpire.service.rulings import Ruled, strike_paper
from umpire.service.sitting import sit
from umpire.store import queries

LONGEST_TEXT = 20_000
USUAL_ENDING = "The umpire has ended the campaign."


@dataclass(frozen=True)
class Ended:
    draft: drafting.Draft
    released: releasing.Released | None


def required(text: str, need: str) -> str:
    if not text.strip():
        raise Refusal(f"{need}.")
    if len(text) > LONGEST_TEXT:
        raise Refusal(f"{need} of at most {LONGEST_TEXT:,} characters.")
    return text.replace("\r\n", "\n").strip()


def narrate(office: Office, campaign: str | None, text: str, realm: str | None = None) -> Ruled:
    text = required(text, "A narrative needs a text")
    with sit(office, campaign) as sitting:
        sitting.refuse_if_over()
        name = "" if realm is None else sitting.realm(realm).name
        sitting.log_ruling("narrate", name, text, "")
        return Ruled(f"That will stand in {name or 'every king'}'s next dispatch.", drafting.redraft(sitting))


def decline(office: Office, campaign: str | None, which: str, reason: str) -> Ruled:
    """Strike an order, and tell its realm why in the next dispatch."""
    reason = required(reason, "To decline an order, give its players a reason")
    with sit(office, campaign) as sitting:
        sitting.refuse_if_over()
        realm, what = strike_paper(sitting, which, reason)
        told = f"The umpire declined {what.rstrip('.')}. The reason: {reason}"
        sitting.log_ruling("narrate", realm, told, "", drafting.DECLINED)
        return Ruled(f"Declined {what.rstrip('.')}. {realm}'s next dispatch will say why.", drafting.redraft(sitting))


def bulletin(office: Office, campaign: str | None, text: str) -> int:
    """The same mail to every player and observer, with nothing in it from the draft. Gives their number."""
    text = required(text, "A bulletin needs a text")
    with sit(office, campaign) as sitting:
        subject, paragraphs = "A bulletin from the umpire", text.split("\n\n")
        notify(sitting, sitting.players(), "bulletin", subject, *paragraphs, *dispatches.closed_notice(sitting))
        notify(sitting, sitting.observers(), "bulletin", subject, *paragraphs)
        sitting.log_ruling("bulletin", "", text, "")
        return len(sitting.everyone())


def end(office: Office, campaign: str | None, text: str = "", reason: str = "", *, at_once: bool = False) -> Ended:
    """Close orders and draft a last phase in which nothing moves."""
    with sit(office, campaign) as sitting:
        sitting.refuse_if_over()
        earlier = queries.rulings(sitting.session, sitting.campaign, sitting.campaign.phase, "end")
        text = required(text.strip() or (earlier[-1].text if earlier else USUAL_ENDING), "An ending needs a text")
        for ruling in earlier:
            ruling.withdrawn = True
        sitting.log_ruling("end", "", text, reason)
        draft, snapshot = drafting.make_draft(sitting, alert=False), snapshots.draft(sitting)
        assert snapshot is not None
        return Ended(draft, releasing.release_draft(sitting, snapshot) if at_once and not draft.questions else None)
