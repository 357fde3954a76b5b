"""A realm's dispatch, made from its View."""

from collections.abc import Sequence
from dataclasses import replace

from umpire.game.papers import OnFile, Section
from umpire.game.view import AnyView
from umpire.reports.buttons import Buttons
from umpire.reports.types import Briefing, Kind, Rendered
from umpire.service.context import Context
from umpire.service.fairness import reveal
from umpire.service.inbound import filing
from umpire.service.outbound import interpretations
from umpire.service.outbound.illustrated import Illustrated, Recipe
from umpire.service.outbound.posting import post
from umpire.service.outbound.writing import Unwritten, Writing, Written
from umpire.service.phases import snapshots, unlocked
from umpire.service.players import fallen
from umpire.store import snapshots as stored
from umpire.store.kinds import MailKind
from umpire.store.tables import Player, Snapshot

WORTH_UNLOCKING = 20  # dispatches; fewer are written in about the time that it takes to run the transaction again


def render(
    ctx: Context,
    view: AnyView,
    kind: Kind,
    deadline: str | None,
    *,
    filed: OnFile | None = None,
    commands: Sequence[str] = (),
    snapshot: Snapshot | None = None,
    notices: Sequence[str] = (),
    history: Sequence[Section] = (),
    log_too_large: bool = False,
    may_cut: bool = True,
    past: bool = False,
) -> Rendered:
    """`snapshot` is the one that the View is from, if that is not the current one. A page needs no cutting to fit."""
    given = Briefing(
        deadline=deadline,
        sections=history,
        commands=commands,
        filed=filed,
        notices=notices,
        log_too_large=log_too_large,
        may_cut=may_cut,
        past=past,
    )
    snapshot = snapshot or snapshots.current(ctx)
    unwritten, drawn_from = _gather(ctx, view.key, view.phase, ctx.game.codec.encode(view), kind, snapshot, given)
    return _illustrated(ctx, view.key, unwritten.write(), drawn_from)


def _gather(
    ctx: Context, seat: str, phase: int, view: bytes, kind: Kind, snapshot: Snapshot, given: Briefing
) -> tuple[Unwritten, list[int]]:
    """What the store has to add, and the snapshots that the pictures are to be drawn from."""
    campaign, skipped = ctx.campaign, snapshots.skipped(ctx, seat, snapshot)
    covered = [*reversed(skipped), snapshot]
    unwritten = Unwritten(
        press=ctx.service.press,
        game=ctx.game,
        seed=campaign.seed,
        kind=kind,
        views=[view, *(stored.view(ctx.session, each, seat) for each in skipped)],
        previous=stored.view_in(ctx.session, campaign, phase - len(covered), seat),
        briefing=replace(
            given,
            headline=ctx.schedule.headlines,
            narrative=[line for each in covered for line in each.narrative.get(seat, ())],
            interpretations=[one for each in covered for one in interpretations.leading_to(ctx, seat, each)],
            revision=campaign.revision,
            buttons=Buttons(ctx.service.config.address, campaign.name, seat, phase, campaign.revision),
        ),
    )
    return unwritten, [each.id for each in reversed(covered)]


def _illustrated(ctx: Context, seat: str, written: Written, drawn_from: list[int]) -> Rendered:
    mail, close = written
    recipe = Recipe(snapshots=drawn_from, seat=seat, close=close, names=[*mail.wanted])
    return Illustrated(ctx.service, mail, recipe) if mail.wanted else mail


def closed_notice(ctx: Context, realm: str) -> list[str]:
    """The same whatever holds the phase up, and whether or not the war has gone on without a dispatch to him."""
    campaign, name = ctx.campaign, ctx.game.board.calendar.name
    if campaign.over or not (campaign.closed or realm in ctx.quiet()):
        return []
    told = snapshots.last_told(ctx, realm).phase
    fate = "take effect with your next dispatch" if ctx.game.runs_on(told) else f"are filed for {name(told + 1)}"
    return [f"Orders for {name(told)} are closed. Any that you send now {fate}."]


def last_sent(ctx: Context, realm: str) -> Snapshot:
    return fallen.last_known(ctx, realm) if fallen.has_fallen(ctx, realm) else snapshots.last_told(ctx, realm)


def send_afresh(
    ctx: Context, player: Player, kind: Kind, notices: Sequence[str], history: Sequence[Section] = ()
) -> None:
    """The current dispatch in the middle of a phase, with what the realm has on file."""
    files, snapshot = reveal.attachments(ctx), last_sent(ctx, player.realm)
    is_quiet = player.realm in ctx.quiet()
    mail = render(
        ctx,
        snapshots.view(ctx, player.realm, snapshot),
        kind,
        None if is_quiet else ctx.deadline_text,
        filed=filing.on_file(ctx, player.realm, snapshot.phase if is_quiet else ctx.campaign.phase),
        commands=player.commands,
        snapshot=snapshot,
        notices=[*notices, *closed_notice(ctx, player.realm)],
        history=history,
        log_too_large=reveal.too_large(files),
    )
    post(ctx, player, MailKind(kind), mail, files=files)


def send(ctx: Context, players: Sequence[Player], kind: Kind) -> None:
    current, files = snapshots.current(ctx), reveal.attachments(ctx)
    deadline, gathered = ctx.deadline_text, []
    for player in players:
        is_quiet = player.realm in current.quiet
        snapshot = last_sent(ctx, player.realm) if is_quiet or fallen.has_fallen(ctx, player.realm) else current
        given = Briefing(
            deadline=None if is_quiet else deadline, commands=player.commands, log_too_large=reveal.too_large(files)
        )
        view = stored.view(ctx.session, snapshot, player.realm)
        gathered.append(_gather(ctx, player.realm, snapshot.phase, view, kind, snapshot, given))
    writing = Writing([unwritten for unwritten, _ in gathered])
    mails = unlocked.result_of(writing) if len(players) >= WORTH_UNLOCKING else writing()
    for player, written, (_, drawn_from) in zip(players, mails, gathered, strict=True):
        post(ctx, player, MailKind(kind), _illustrated(ctx, player.realm, written, drawn_from), files=files)
