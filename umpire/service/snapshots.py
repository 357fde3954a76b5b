"""Worlds and Views, in and out of the store."""

import hashlib
from collections.abc import Sequence

import msgspec
from msgspec.structs import replace
from sqlalchemy import select

from umpire import __version__
from umpire.game.record import Inputs, Record
from umpire.game.view import AnyView
from umpire.game.words import Refusal
from umpire.game.world import AnyWorld
from umpire.rules.game import Outcome, encode
from umpire.service.sitting import Sitting
from umpire.store.tables import RealmView, Snapshot

FORMAT = 1


def save(
    sitting: Sitting, phase: int, inputs: Inputs, outcome: Outcome, narrative: dict[str, list[str]] | None = None
) -> Snapshot:
    before = opening(sitting, phase - 1)
    basis, narrative = before.digest if before else "", narrative or {}
    world, given, record = encode(replace(outcome.world, views={})), encode(inputs), encode(outcome.record)
    snapshot = Snapshot(
        campaign_id=sitting.campaign.id,
        revision=sitting.campaign.revision,
        phase=phase,
        format=FORMAT,
        engine=__version__,
        basis=basis,
        narrative=narrative,
        world=world,
        inputs=given,
        record=record,
    )
    snapshot.digest = digest_of(snapshot)
    sitting.session.add(snapshot)
    sitting.session.flush()
    if not outcome.record.questions:  # the Views of an unfinished phase mean nothing
        views = outcome.world.views.items()
        sitting.session.add_all(RealmView(snapshot_id=snapshot.id, realm=realm, view=encode(v)) for realm, v in views)
    return snapshot


def digest_of(snapshot: Snapshot) -> str:
    sealed = snapshot.world + snapshot.inputs + snapshot.record + encode([snapshot.basis, snapshot.narrative])
    return hashlib.sha256(sealed).hexdigest()[:12]


def current(sitting: Sitting) -> Snapshot:
    """The last that was released."""
    snapshot = opening(sitting, sitting.campaign.phase)
    assert snapshot is not None
    return snapshot


def draft(sitting: Sitting) -> Snapshot | None:
    return opening(sitting, sitting.campaign.phase + 1)


def discard_draft(sitting: Sitting) -> None:
    if snapshot := draft(sitting):
        sitting.session.delete(snapshot)
        sitting.session.flush()


def has_view(sitting: Sitting, realm: str, snapshot: Snapshot | None) -> bool:
    """A realm that arose in play has none before then."""
    return bool(
        snapshot and sitting.session.scalar(select(RealmView.id).filter_by(snapshot_id=snapshot.id, realm=realm))
    )


def view(sitting: Sitting, realm: str, snapshot: Snapshot | None = None) -> AnyView:
    query = select(RealmView.view).filter_by(snapshot_id=(snapshot or current(sitting)).id, realm=realm)
    return sitting.game.decode_view(sitting.session.scalars(query).one())


def world(sitting: Sitting, snapshot: Snapshot | None = None, *, with_views: bool = False) -> AnyWorld:
    snapshot = snapshot or current(sitting)
    found = sitting.game.decode_world(snapshot.world)
    if with_views:
        rows = sitting.session.scalars(select(RealmView).filter_by(snapshot_id=snapshot.id).order_by(RealmView.realm))
        found.views = {row.realm: sitting.game.decode_view(row.view) for row in rows}
    return found


def record(snapshot: Snapshot) -> Record:
    return msgspec.json.decode(snapshot.record, type=Record)


def inputs(snapshot: Snapshot) -> Inputs:
    return msgspec.json.decode(snapshot.inputs, type=Inputs)


def released(sitting: Sitting) -> Sequence[Snapshot]:
    """All on record, the superseded among them, by phase."""
    query = select(Snapshot).filter_by(campaign_id=sitting.campaign.id).where(Snapshot.released.is_not(None))
    return sitting.session.scalars(query.order_by(Snapshot.phase, Snapshot.id)).all()


def opening(sitting: Sitting, phase: int) -> Snapshot | None:
    """The one with which a phase opens, which holds the inputs and the record of the phase before."""
    campaign = sitting.campaign
    query = select(Snapshot).filter_by(campaign_id=campaign.id, phase=phase, superseded=None)
    snapshot = sitting.session.scalar(query)
    if snapshot and snapshot.format > FORMAT:
        raise Refusal(f"{campaign.name} was saved by umpire {snapshot.engine}, which is newer. Upgrade umpire.")
    return snapshot
