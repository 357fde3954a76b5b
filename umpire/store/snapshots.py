"""The stored results of phases, and the digests that show them to be whole."""

import hashlib
from collections.abc import Mapping, Sequence

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from umpire.game.facts import canonical
from umpire.store.tables import Campaign, RealmView, Snapshot

# Each dispatch needs these, and building a statement takes longer than running it.
_STANDING = select(Snapshot).filter_by(campaign_id=bindparam("campaign"), phase=bindparam("phase"), superseded=None)
_VIEW = select(RealmView.view).filter_by(snapshot_id=bindparam("snapshot"), realm=bindparam("realm"))
_VIEW_IN = _STANDING.with_only_columns(RealmView.view).join(Snapshot).where(RealmView.realm == bindparam("realm"))


def add(session: Session, snapshot: Snapshot, views: Mapping[str, bytes]) -> None:
    snapshot.digest = digest_of(snapshot)
    snapshot.seal = seal_of(snapshot, views)
    session.add(snapshot)
    session.flush()
    session.add_all(RealmView(snapshot_id=snapshot.id, realm=realm, view=view) for realm, view in views.items())


def digest_of(snapshot: Snapshot) -> str:
    """Short enough for the umpire to name a draft by."""
    sealed = snapshot.world + snapshot.inputs + snapshot.record + canonical([snapshot.basis, snapshot.narrative])
    return hashlib.sha256(sealed).hexdigest()[:12]


def seal_of(snapshot: Snapshot, views: Mapping[str, bytes]) -> str:
    """Covers what the digest leaves out. Migration 0002 seals older rows in the same way."""
    parts = [
        f"{snapshot.digest} {snapshot.rules}".encode(),
        *(b"%b %b" % (r.encode(), views[r]) for r in sorted(views)),
    ]
    return hashlib.sha256(b"\n".join(parts)).hexdigest()


def standing(session: Session, campaign: Campaign, phase: int) -> Snapshot | None:
    return session.scalar(_STANDING, {"campaign": campaign.id, "phase": phase})


def last_told(session: Session, campaign: Campaign, realm: str) -> Snapshot:
    """The one that a seat's last dispatch was made from."""
    earlier = (standing(session, campaign, phase) for phase in range(campaign.phase, -1, -1))
    return next(snapshot for snapshot in earlier if snapshot and realm not in snapshot.quiet)


def unreleased(session: Session, campaign: Campaign) -> Sequence[Snapshot]:
    query = select(Snapshot).filter_by(campaign_id=campaign.id, superseded=None).where(Snapshot.phase > campaign.phase)
    return session.scalars(query.order_by(Snapshot.phase)).all()


def released(session: Session, campaign: Campaign) -> Sequence[Snapshot]:
    """The superseded among them, by phase."""
    query = select(Snapshot).filter_by(campaign_id=campaign.id).where(Snapshot.released.is_not(None))
    return session.scalars(query.order_by(Snapshot.phase, Snapshot.id)).all()


def view(session: Session, snapshot: Snapshot, realm: str) -> bytes:
    return session.scalars(_VIEW, {"snapshot": snapshot.id, "realm": realm}).one()


def view_in(session: Session, campaign: Campaign, phase: int, realm: str) -> bytes | None:
    """As that phase opened, if the seat had one then."""
    found: bytes | None = session.scalar(_VIEW_IN, {"campaign": campaign.id, "phase": phase, "realm": realm})
    return found


def has_view(session: Session, snapshot: Snapshot, realm: str) -> bool:
    return bool(session.scalar(select(RealmView.id).filter_by(snapshot_id=snapshot.id, realm=realm)))


def views(session: Session, snapshot: Snapshot) -> dict[str, bytes]:
    query = select(RealmView.realm, RealmView.view).filter_by(snapshot_id=snapshot.id)
    return dict(sorted((realm, view) for realm, view in session.execute(query)))
