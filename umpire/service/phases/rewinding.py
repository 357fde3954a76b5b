"""Going back to an earlier phase, which starts a numbered revision."""

from dataclasses import dataclass

from umpire.game.words import Refusal
from umpire.service.clock import deadlines
from umpire.service.context import Context, open_campaign
from umpire.service.inbound import filing
from umpire.service.outbound import dispatches
from umpire.service.outbound.posting import notify
from umpire.service.phases import drafting, realms, snapshots, waking
from umpire.service.phases.announcements import required
from umpire.service.players import commanders, fallen, history
from umpire.service.refusals import NotReleased
from umpire.service.wiring import Service
from umpire.store import incoming, rewinds
from umpire.store.kinds import MailKind, MailState, RulingKind


@dataclass(frozen=True)
class Knower:
    realm: str
    learned: list[history.Learned]
    unsent: list[str]  # the subjects of dispatches that have not left the outbox, and will be dropped


@dataclass(frozen=True)
class Rewind:
    phase: str
    revision: int
    done: bool
    abandoned: list[str]  # the released phases that are undone
    realms: list[Knower]
    shelved: list[int]  # later mail, which is kept but not run
    seed_is_out: bool
    deadline: str | None  # once it is done


def rewind(
    service: Service, campaign: str | None, phase: str, reason: str, note: str = "", *, confirmed: bool = False
) -> Rewind:
    """Unless `confirmed`, this only says what would be undone. The players see the `note`, and never the reason."""
    reason = required(reason, "A rewind needs a reason")
    with open_campaign(service, campaign, write=confirmed) as ctx:
        row, calendar = ctx.campaign, ctx.game.board.calendar
        target = _target(ctx, phase)
        abandoned = [calendar.name(number) for number in range(target, row.phase)]
        realms = [
            Knower(
                realm.name,
                history.since(ctx, realm.name, target),
                rewinds.unsent_subjects(ctx.session, row, realm.name, target),
            )
            for realm in row.realms
        ]
        mails = [mail for mail in incoming.from_phase(ctx.session, row, target + 1) if mail.state == MailState.FILED]
        revision = row.revision + 1
        seed_is_out = row.over or any(
            snapshots.world(ctx, snapshot).ending for snapshot in snapshots.released(ctx) if snapshot.superseded
        )
        if confirmed:
            for mail in mails:
                mail.state, mail.reason = MailState.SHELVED, f"its phase was undone by revision {revision}"
            unwelcomed = rewinds.abandon_mail(ctx.session, row, target)
            _go_back(ctx, target, revision)
            ctx.log_ruling(RulingKind.REWIND, "", f"Revision {revision} begins at {ctx.phase_name}", reason)
            _tell(ctx, note.strip(), unwelcomed)
        deadline = ctx.deadline_text if confirmed else None
        shelved = [mail.id for mail in mails]
        return Rewind(calendar.name(target), revision, confirmed, abandoned, realms, shelved, seed_is_out, deadline)


def _target(ctx: Context, typed: str) -> int:
    calendar, now = ctx.game.board.calendar, ctx.campaign.phase
    target = calendar.parse(typed)
    if target == now and not ctx.campaign.over:
        raise NotReleased(ctx.phase_name)
    if target >= now or snapshots.opening(ctx, target) is None:
        first = snapshots.released(ctx)[0].phase
        played = f"Choose from {calendar.name(first)} to {calendar.name(now - 1)}." if first < now else "None has."
        raise Refusal(f"{calendar.name(target)} has not been played. {played}")
    return target


def _go_back(ctx: Context, target: int, revision: int) -> None:
    session, campaign = ctx.session, ctx.campaign
    snapshots.discard_draft(ctx)
    for snapshot in reversed(snapshots.released(ctx)):
        if snapshot.phase > target and not snapshot.superseded:
            commanders.turn_back(ctx, snapshot)
            snapshot.superseded = ctx.now
    rewinds.undo_papers(session, campaign, target, kept_subject=drafting.DECLINED)  # a declined order stays struck
    campaign.phase, campaign.revision, campaign.closed, campaign.over = target, revision, None, False
    for player in campaign.players:
        player.first_phase = min(player.first_phase, target)
    slept = waking.sleepers(ctx)
    snapshots.current(ctx).quiet = []  # all are told of a rewind
    realms.follow(ctx, snapshots.world(ctx))
    waking.hand_over_letters(ctx, slept)
    ctx.make_all_unready()
    for realm in campaign.realms:
        realm.silent_phases = 0
        realm.bot, realm.king_is_back = realm.bot and not realm.king_is_back, False
        filing.keep_as_filed(ctx, realm.name)
    deadlines.set_deadline(ctx)


def _tell(ctx: Context, note: str, unwelcomed: set[int | None]) -> None:
    revision, phase = ctx.campaign.revision, ctx.phase_name
    told = [f"The umpire has turned the campaign back to {phase}. This is revision {revision}.", *[note] * bool(note)]
    orders = (
        f"All that happened since is undone. Your orders for {phase} are on file again, and you may change them. "
        "Mail that you sent for later phases will not be acted on."
    )
    for player in ctx.players():
        if fallen.has_fallen(ctx, player.realm):
            dispatches.send_afresh(ctx, player, "dispatch", told)
        elif player.id in unwelcomed:
            dispatches.send_afresh(ctx, player, "welcome", told, history.catch_up(ctx, player.realm))
        else:
            dispatches.send_afresh(ctx, player, "dispatch", [*told, orders])
    notify(ctx, ctx.observers(), MailKind.NOTICE, f"Back to {phase} (revision {revision})", *told)
