"""Taking mail in. It is stored and committed first, and then read, a few mails a transaction."""

import hashlib
import logging
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session, undefer

from umpire.mail.incoming import Headers, read_bounce, read_headers
from umpire.mail.limits import MAX_BYTES
from umpire.service import alerts, holding, observing, receipts, senders
from umpire.service.office import Office
from umpire.service.sitting import Sitting
from umpire.store import queries
from umpire.store.database import Unavailable
from umpire.store.tables import Incoming

READ_TOGETHER = 10  # few, since other writers wait meanwhile

_TWIN = select(Incoming.id).filter_by(fingerprint=bindparam("fingerprint"))
_OUR_MESSAGE_ID = re.compile("<?[0-9a-f]{32}@")

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Taken:
    """What became of a mail."""

    id: int
    sender: str
    subject: str
    state: str
    reason: str


def ingest(office: Office, mails: Sequence[bytes]) -> list[Taken | None]:
    """Take mails as if they had just arrived. None stands for one that was here already."""
    with office.transaction() as session:
        ids = [store(session, raw, office.clock(), whole=len(raw) <= MAX_BYTES) for raw in mails]
    taken = {mail.id: mail for mail in read_all(office)}
    alerts.queue_digest(office)
    # A running service may have read some of them first.
    return [None if mail_id is None else taken.get(mail_id) or read(office, mail_id) for mail_id in ids]


def store(session: Session, raw: bytes, received: datetime, *, whole: bool = True) -> int | None:
    """Keep a mail, unless it is a duplicate."""
    headers = read_headers(raw)
    # A second delivery differs in the headers that servers add, and a saved file in its line ends.
    content = raw.replace(b"\r\n", b"\n").rstrip(b"\n")
    if headers.message_id:
        content = f"{headers.sender} {headers.message_id}\n".encode(errors="replace") + b"".join(
            re.split(b"\n\n", content, maxsplit=1)[1:]
        )
    fingerprint = hashlib.sha256(content).hexdigest()
    if session.scalar(_TWIN, {"fingerprint": fingerprint}):
        return None
    mail = Incoming(
        fingerprint=fingerprint,
        raw=raw,
        whole=whole,
        received=received,
        sender=headers.sender,
        subject=headers.subject,
        message_id=headers.message_id,
    )
    session.add(mail)
    session.flush()
    return mail.id


def unread(office: Office) -> list[Sequence[int]]:
    """Oldest first, in batches."""
    with office.transaction(write=False) as session:
        ids = session.scalars(select(Incoming.id).filter_by(state="new").order_by(Incoming.received, Incoming.id)).all()
    return [ids[start : start + READ_TOGETHER] for start in range(0, len(ids), READ_TOGETHER)]


def read_all(office: Office) -> list[Taken]:
    return [mail for batch in unread(office) for mail in read_batch(office, batch)]


def read_batch(office: Office, ids: Sequence[int]) -> list[Taken]:
    """If any mail fails, nothing of the batch is kept, and each is read on its own."""
    office.check_templates()
    batch = select(Incoming).where(Incoming.id.in_(ids)).order_by(Incoming.received, Incoming.id)
    try:
        with office.transaction() as session:
            _in_hand = queries.mailbox(session)  # the session would otherwise load it again for each reply
            mails = session.scalars(batch.options(undefer(Incoming.raw))).all()
            return [_take(office, session, mail) for mail in mails]
    except Unavailable:
        raise
    except Exception:
        return [read(office, mail_id) for mail_id in ids]


def read(office: Office, mail_id: int) -> Taken:
    office.check_templates()
    try:
        with office.transaction() as session:
            return _take(office, session, session.get_one(Incoming, mail_id, with_for_update=True))
    except Unavailable:
        raise
    except Exception as error:
        log.exception("Mail %d could not be read, and is held.", mail_id)
        with office.transaction() as session:
            mail = session.get_one(Incoming, mail_id, with_for_update=True)
            if mail.state == "new":
                holding.hold(office, session, mail, f"reading it failed ({type(error).__name__}: {str(error)[:200]})")
            return _take(office, session, mail)


def _take(office: Office, session: Session, mail: Incoming) -> Taken:
    if mail.state == "new":
        _route(office, session, mail)
    return Taken(mail.id, mail.sender, mail.subject, mail.state, mail.reason)


def _route(office: Office, session: Session, mail: Incoming) -> None:
    headers = read_headers(mail.raw, office.config.trusted_server)
    if headers.kind == "bounce":
        _note_bounce(office, session, mail)
    elif headers.sender == office.config.address or _was_sent_by_us(session, headers.message_id):
        mail.state, mail.reason = "ignored", "it is our own"
    elif headers.kind == "auto-reply":
        mail.state, mail.reason = "ignored", "it is an automatic reply"
    else:
        _from_person(office, session, mail, headers)


def _was_sent_by_us(session: Session, message_id: str) -> bool:
    return bool(_OUR_MESSAGE_ID.match(message_id) and senders.cited(session, [message_id]))


def _from_person(office: Office, session: Session, mail: Incoming, headers: Headers) -> None:
    evidence = senders.gather(session, office.config, headers)
    verdict, request = senders.judge(evidence), evidence.request
    players = [player for player in verdict.players if not player.observer]
    if not verdict.doubt:
        for row in senders.addresses_of(evidence.players, headers.sender):
            row.bounce = ""
        if not players:
            observing.turn_away(
                Sitting.locked(office, session, verdict.players[0].campaign_id), verdict.players[0], mail
            )
            return
        if request and (held := session.get_one(Incoming, request.answers_id, with_for_update=True)).state == "held":
            holding.settle(office, session, held, mail, players if request.kind == "confirm" else evidence.playing)
            return
        if len(players) == 1:
            sitting = Sitting.locked(office, session, players[0].campaign_id)
            if _is_ahead_of_backup(sitting, mail, headers):
                holding.hold(office, session, mail, "it may be for a later phase than the restored one", players)
            else:
                receipts.run(sitting, players[0], mail)
            return
    holding.hold(office, session, mail, verdict.doubt or "it fits several realms", players)
    if players and not (request and verdict.doubt):  # asking about the answer to a question would never end
        holding.ask(office, session, mail, players)


def _is_ahead_of_backup(sitting: Sitting, mail: Incoming, headers: Headers) -> bool:
    """While a restored campaign is paused: did this come after its deadline, or answer a mail that it has lost?"""
    campaign = sitting.campaign
    if not (campaign.paused and (restored := queries.mailbox(sitting.session).restored)):
        return False
    ours = [message_id for message_id in headers.references if _OUR_MESSAGE_ID.match(message_id)][:1]
    lost = bool(ours) and not senders.cited(sitting.session, ours)
    return lost or campaign.deadline + sitting.schedule.grace < mail.received < restored


def _note_bounce(office: Office, session: Session, mail: Incoming) -> None:
    bounce = read_bounce(mail.raw)
    mail.state, mail.reason = "bounce", bounce.reason
    returned = senders.cited(session, bounce.message_ids)[:1]
    for address in [sent.recipient for sent in returned] or bounce.recipients:
        players = alerts.note_bounce(office, session, address, bounce.reason)
        for player in players:
            if not returned or player.id == returned[0].player_id:
                mail.campaign_id, mail.player_id, mail.realm = player.campaign_id, player.id, player.realm
