"""The look-ups that several use cases share."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import ColumnElement, func, or_, select, update
from sqlalchemy.orm import Session

from umpire.game.words import Refusal, fold, listing
from umpire.store.tables import Address, Campaign, Incoming, Mailbox, Outgoing, Player, Query, Ruling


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
    return session.scalars(select(Player).join(Address).where(Address.address == address).order_by(Player.id)).all()


def address_rows(session: Session, address: str) -> Sequence[Address]:
    return session.scalars(select(Address).where(Address.address == address)).all()


def filed_mail(session: Session, campaign: Campaign, phase: int, realm: str | None = None) -> Sequence[Incoming]:
    query = select(Incoming).filter_by(campaign_id=campaign.id, phase=phase, state="filed")
    if realm is not None:
        query = query.filter_by(realm=realm)
    return session.scalars(query.order_by(Incoming.received, Incoming.id)).all()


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
    query = select(Ruling).filter_by(campaign_id=campaign.id, phase=phase, withdrawn=False)
    return session.scalars((query.where(Ruling.kind.in_(kinds)) if kinds else query).order_by(Ruling.id)).all()


def open_queries(session: Session, campaign: Campaign) -> Sequence[Query]:
    return session.scalars(select(Query).filter_by(campaign_id=campaign.id, answer=None).order_by(Query.id)).all()


def drop_unsent(session: Session, campaign: Campaign, *which: ColumnElement[bool]) -> None:
    unsent = update(Outgoing).where(
        Outgoing.campaign_id == campaign.id, Outgoing.state.in_(("queued", "failed", "withheld"))
    )
    session.execute(unsent.where(*which).values(state="dropped"))


def last_mail_id(session: Session) -> int:
    return session.scalar(select(func.max(Incoming.id))) or 0
