"""The outbox: what is in it, and whose turn it is."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

from sqlalchemy import select, update

from umpire.game.words import Refusal, fold
from umpire.service import alerts
from umpire.service.office import Office
from umpire.store import queries
from umpire.store.tables import Outgoing

FIRST_WAIT = timedelta(seconds=5)
LONGEST_WAIT = timedelta(hours=1)
CLAIM = timedelta(seconds=30)  # a sender that dies delays its mail this long


@dataclass(frozen=True)
class Unsent:
    id: int
    kind: str
    recipient: str
    subject: str
    state: str
    attempts: int
    fault: str


def unsent(office: Office, campaign: str | None = None, export: Path | None = None) -> list[Unsent]:
    """Also writes each mail into the folder `export`, if one is given."""
    with office.transaction(write=False) as session:
        query = select(Outgoing).where(Outgoing.state.in_(("queued", "failed"))).order_by(Outgoing.id)
        if campaign is not None:
            query = query.filter_by(campaign_id=queries.campaign_id(session, campaign))
        mails = session.scalars(query).all()
        if export:
            _export(mails, export)
        return [Unsent(m.id, m.kind, m.recipient, m.subject, m.state, m.attempts, m.fault) for m in mails]


def requeue_failed(office: Office) -> None:
    with office.transaction() as session:
        session.execute(update(Outgoing).filter_by(state="failed").values(state="queued", next_try=office.clock()))


def due(office: Office, *, waiting_too: bool) -> Sequence[int]:
    query = select(Outgoing.id).filter_by(state="queued")
    if not waiting_too:
        query = query.where(Outgoing.next_try <= office.clock())
    with office.transaction(write=False) as session:
        return session.scalars(query.order_by(Outgoing.kind.not_in(("welcome", "dispatch")), Outgoing.id)).all()


def claim(office: Office, mail_id: int) -> tuple[str, bytes] | None:
    """The recipient and the mail, unless another process has sent it or is sending it."""
    with office.transaction() as session:
        mail, now = session.get_one(Outgoing, mail_id, with_for_update=True), office.clock()
        if mail.state != "queued" or (mail.claimed and mail.claimed > now):
            return None
        mail.claimed, mail.attempts = now + CLAIM, mail.attempts + 1
        return mail.recipient, mail.raw


def settle(office: Office, mail_id: int, state: str, fault: str = "") -> None:
    """Note how an attempt ended: "sent", "failed" for good, or "queued" to be tried again."""
    with office.transaction() as session:
        mail = session.get_one(Outgoing, mail_id, with_for_update=True)
        if mail.state == "sent" or (mail.state == "dropped" and state != "sent"):
            return
        mail.state, mail.fault, mail.claimed = state, fault, None
        mail.next_try = office.clock() + min(FIRST_WAIT * 2 ** min(mail.attempts - 1, 20), LONGEST_WAIT)
        if state == "failed" and mail.kind != "digest":
            alerts.note_bounce(office, session, mail.recipient, fault)


def note_fault(office: Office, fault: str) -> None:
    with office.transaction() as session:
        queries.mailbox(session, lock=True).smtp_fault = fault


def _export(mails: Sequence[Outgoing], folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for mail in mails:
            name = fold(mail.recipient).replace(" ", "-")[:100]
            (folder / f"{mail.id:05}-{mail.kind}-{name}.eml").write_bytes(mail.raw)
    except OSError as error:
        raise Refusal(f"Cannot write to {folder}: {error.strerror}.") from None
