"""The look-ups that several use cases share."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import ColumnElement, bindparam, func, or_, select, update
from sqlalchemy.orm import Session

from umpire.game.words import Refusal, fold, listing
from umpire.store.tables import Address, Campaign, Incoming, Mailbox, Outgoing, Player, Query, Ruling

# Each incoming mail needs these, and building a statement takes longer than running it.
_PLAYERS_AT = select(Player).join(Address).where(Address.address == bindparam("address")).order_by(Player.id)
_ADDRESS_ROWS = select(Address).filter_by(address=bindparam("address"))
_IN_PHASE: dict[str, object] = {"campaign_id": bindparam("campaign"), "phase": bindparam("phase")}
_FILED_MAIL = select(Incoming).filter_by(**_IN_PHASE, state="filed").order_by(Incoming.received, Incoming.id)
_REALMS_FILED_MAIL = _FILED_MAIL.filter_by(realm=bindparam("realm"))
_RULINGS = select(Ruling).filter_by(**_IN_PHASE, withdrawn=False).order_by(Ruling.id)
_RULINGS_OF_KINDS = _RULINGS.where(Ruling.kind.in_(bindparam("kinds")))


def mailbox(session: Session, *, lock: bool = False) -> Mailbox:
    return session.get_one(Mailbox, 1, with_for_update=lock)


def campaign_id(session: Session, name: str | None) -> int:
    """The campaign of that name, or the only one."""
    query = select(Campaign.id).limit(2)
    found = session.scalars(query if name is None else query.where(Campaign.folded_name == fold(name))).all()
    if len(found) == 1:
        return found[0]
    names = [f'"{known}"' for known in session.scalars(select(Campaign.name).order_by(Campaign.name))]
    if not names:
        raise Refusal("There is no campaign yet. Start one with `umpire new`.")
    cause = "There are several campaigns" if name is None else f'There is no campaign called "{name}"'
    raise Refusal(f"{cause}. Give --campaign with {listing(names, 'or')}.")


def players_at(session: Session, address: str) -> Sequence[Player]:
    return session.scalars(_PLAYERS_AT, {"address": address}).all()


def address_rows(session: Session, address: str) -> Sequence[Address]:
    return session.scalars(_ADDRESS_ROWS, {"address": address}).all()


def filed_mail(session: Session, campaign: Campaign, phase: int, realm: str | None = None) -> Sequence[Incoming]:
    query = _FILED_MAIL if realm is None else _REALMS_FILED_MAIL
    return session.scalars(query, {"campaign": campaign.id, "phase": phase, "realm": realm}).all()


def held_mail(session: Session, campaign: Campaign | None = None) -> Sequence[Incoming]:
    """Mail that belongs to no one campaign is shown with each."""
    query = select(Incoming).filter_by(state="held").order_by(Incoming.id)
    if campaign:
        query = query.where(or_(Incoming.campaign_id == campaign.id, Incoming.campaign_id.is_(None)))
    return session.scalars(query).all()


def has_unread_mail(session: Session, received_by: datetime) -> bool:
    query = select(Incoming.id).where(Incoming.state == "new", Incoming.received <= received_by)
    return session.scalar(query.limit(1)) is not None


def rulings(session: Session, campaign: Campaign, phase: int, *kinds: str) -> Sequence[Ruling]:
    query = _RULINGS_OF_KINDS if kinds else _RULINGS
    return session.scalars(query, {"campaign": campaign.id, "phase": phase, "kinds": kinds}).all()


def open_queries(session: Session, campaign: Campaign) -> Sequence[Query]:
    return session.scalars(select(Query).filter_by(campaign_id=campaign.id, answer=None).order_by(Query.id)).all()


def drop_unsent(session: Session, campaign: Campaign, *which: ColumnElement[bool]) -> None:
    unsent = update(Outgoing).where(
        Outgoing.campaign_id == campaign.id, Outgoing.state.in_(("queued", "failed", "withheld"))
    )
    session.execute(unsent.where(*which).values(state="dropped"))


def last_mail_id(session: Session) -> int:
    return session.scalar(select(func.max(Incoming.id))) or 0
