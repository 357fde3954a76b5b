"""Making the draft final, and opening the next phase."""

from dataclasses import dataclass

from umpire.game.words import counted
from umpire.service.clock import deadlines
from umpire.service.context import Context, open_campaign
from umpire.service.inbound import submissions, unclear
from umpire.service.outbound import dispatches, freepost
from umpire.service.phases import drafting, realms, snapshots, unlocked, waking
from umpire.service.players import commanders, fallen, observing, standins
from umpire.service.refusals import NoDraft, OtherDraft, StaleDraft, Waiting
from umpire.service.wiring import Service
from umpire.store.kinds import AlertKind
from umpire.store.tables import Snapshot

FLAGGED_AFTER = 2  # silent phases


@dataclass(frozen=True)
class Released:
    phase: str
    next_phase: str
    deadline: str | None
    players: int
    ending: str
    left_out: str  # a sentence on the unclear orders that nobody settled, if there were any


@unlocked.restartable
def release(service: Service, campaign: str | None, digest: str | None = None) -> Released:
    """Given the digest of the draft that was shown, this releases no other."""
    with open_campaign(service, campaign) as ctx:
        ctx.refuse_if_over()
        draft = snapshots.draft(ctx)
        if draft is None:
            raise NoDraft(ctx.phase_name)
        if drafting.is_stale(ctx):
            raise StaleDraft
        if digest is not None and digest.strip().lower() != draft.digest:
            raise OtherDraft(draft.digest, digest)
        if questions := snapshots.record(ctx, draft).questions:
            raise Waiting(
                f"{ctx.phase_name} waits for your ruling on {counted(len(questions), 'question')}. "
                "See `umpire pending`, and rule with `umpire answer`."
            )
        return release_draft(ctx, draft)


def release_draft(ctx: Context, draft: Snapshot) -> Released:
    campaign, ended, world = ctx.campaign, snapshots.draft_span(ctx), snapshots.world(ctx, draft)
    chain, slept = snapshots.chain(ctx), waking.sleepers(ctx)
    unsettled = unclear.still_open(ctx)
    left_out = f"Nothing was filed for {unclear.tally(unsettled)}, as the dispatches say." if unsettled else ""
    _count_silence(ctx)
    freepost.forward(ctx)
    for snapshot in chain:
        snapshot.released = ctx.now
    campaign.phase, campaign.closed, campaign.over = draft.phase, None, bool(world.ending)
    readers = ctx.players() if campaign.over else fallen.still_reading(ctx)
    realms.follow(ctx, world)
    readers = [player for player in readers if player.realm not in draft.quiet]
    waking.carry_mail(ctx, chain[0].phase)
    for snapshot in chain:
        commanders.follow(ctx, snapshot)
    ctx.make_all_unready()
    for realm in campaign.realms:
        if realm.king_is_back and realm.name not in draft.quiet:
            standins.step_down(ctx, realm)
    deadlines.set_deadline(ctx)
    dispatches.send(ctx, readers, "dispatch")
    waking.hand_over_letters(ctx, slept)
    observing.send_news(ctx, chain)
    if not campaign.over:
        submissions.read_again(ctx)
        unclear.alert(ctx, unclear.still_open(ctx))  # those of late mail
    return Released(ended, ctx.phase_name, ctx.deadline_text, len(readers), world.ending, left_out)


def _count_silence(ctx: Context) -> None:
    silent = {realm.name for realm in ctx.silent()}
    quiet = ctx.quiet()
    for realm in (realm for realm in ctx.campaign.realms if realm.name not in quiet):
        realm.silent_phases = realm.silent_phases + 1 if realm.name in silent else 0
        if realm.silent_phases >= FLAGGED_AFTER:
            ctx.alert(AlertKind.SILENT, f"{realm.name} has been silent for {realm.silent_phases} phases.")
