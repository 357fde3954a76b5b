"""Closing orders and making the draft."""

from dataclasses import dataclass

from msgspec.structs import replace

from umpire.game.record import Edit, Event, Inputs, Question, Record
from umpire.game.words import counted, listing
from umpire.rules.game import Outcome
from umpire.service.clock import deadlines
from umpire.service.context import Context, open_campaign
from umpire.service.inbound import filing, unclear
from umpire.service.inbound.unclear import Unclear
from umpire.service.phases import answers, running, snapshots, unlocked
from umpire.service.wiring import Service
from umpire.store import queries
from umpire.store.kinds import AlertKind, RulingKind

EDITS = ("edit", "correct")  # a correction is pending again once its phase is rewound
EARLY = "early"
DECLINED = "declined"  # the subject of a narrative that says why an order was struck


@dataclass(frozen=True)
class Draft:
    campaign: str
    phase: str
    digest: str
    events: list[Event]
    questions: list[Question]
    silent: list[str]
    unclear: list[Unclear]
    readings: dict[str, dict[int, str]]  # of orders in prose, by the id of their questions
    set_aside: list[answers.SetAside]
    ending: str
    quiet: list[str]  # the kings who have no news, and will not be written to


@unlocked.restartable
def resolve(service: Service, campaign: str | None) -> Draft:
    """Drain the inbox first: mail that is on time and comes in later makes the draft stale."""
    with open_campaign(service, campaign) as ctx:
        ctx.refuse_if_over()
        return make_draft(ctx)


def make_draft(ctx: Context, *, alert: bool = True) -> Draft:
    if not ctx.campaign.closed:
        _close(ctx)
    before = snapshots.draft(ctx)
    snapshots.discard_draft(ctx)
    legs, told = running.run(ctx, inputs(ctx)), narrative(ctx)
    for number, leg in enumerate(legs, ctx.campaign.phase + 1):
        digest = snapshots.save(ctx, number, leg.inputs, leg.outcome, told, leg.quiet).digest
        told = {}
    outcome = _whole(legs)
    silent = [realm.name for realm in ctx.silent()]
    record = outcome.record
    draft = Draft(
        ctx.campaign.name,
        snapshots.draft_span(ctx),
        digest,
        record.events,
        record.questions,
        silent,
        unclear.still_open(ctx),
        unclear.guesses(ctx) if record.questions else {},
        set_aside(ctx),
        outcome.world.ending,
        [king.name for king in ctx.kings() if king.name in legs[-1].quiet],
    )
    if alert and not (before and before.digest == digest):
        announce(ctx, draft)
    return draft


def announce(ctx: Context, draft: Draft) -> None:
    for each in draft.set_aside:
        ctx.alert(AlertKind.QUESTION, each.warning)
    for question in draft.questions:
        ctx.alert(AlertKind.QUESTION, f"{draft.phase} waits for your ruling ({question.id}): {question.title}")
    if not draft.questions:
        silence = f" Nothing came from {listing(draft.silent)}." if draft.silent else ""
        doubts = f" It leaves out {unclear.tally(draft.unclear)}." if draft.unclear else ""
        ends = f" It ends the campaign: {draft.ending}" if draft.ending else ""
        ready = (
            f"The draft of {draft.phase}, with {counted(len(draft.events), 'event')}, is ready to review and release."
        )
        ctx.alert(AlertKind.DRAFT, ready + silence + doubts + ends)


def redraft(ctx: Context) -> Draft | None:
    """After a ruling. The umpire is present, so he needs no alert."""
    return make_draft(ctx, alert=False) if ctx.campaign.closed else None


def reopen(ctx: Context) -> None:
    snapshots.discard_draft(ctx)
    ctx.campaign.closed = None
    for ruling in queries.rulings(ctx.session, ctx.campaign, ctx.campaign.phase, RulingKind.END):
        ruling.withdrawn = True
    filing.refile_bots(ctx)
    ctx.make_all_unready()  # or orders would close again at once


def inputs(ctx: Context) -> Inputs:
    campaign = ctx.campaign
    made = queries.rulings(ctx.session, campaign, campaign.phase)
    return Inputs(
        filing.all_on_file(ctx, campaign.phase),
        {answers.question_id(ruling): ruling.text for ruling in made if ruling.kind == RulingKind.ANSWER},
        tuple(Edit(ruling.text, ruling.reason, ruling.subject == EARLY) for ruling in made if ruling.kind in EDITS),
        next((ruling.text for ruling in reversed(made) if ruling.kind == "end"), ""),
        tuple(
            each.name
            for each in campaign.realms
            if each.name in ctx.game.board.posts and not (each.bot or ctx.players(each.name))
        ),
    )


def narrative(ctx: Context) -> dict[str, list[str]]:
    """The umpire's paragraphs for the coming dispatches, by seat. Those for a realm reach all its posts."""
    campaign = ctx.campaign
    told: dict[str, list[str]] = {}
    for ruling in queries.rulings(ctx.session, campaign, campaign.phase, "narrate"):
        for seat in campaign.realms:
            if ruling.realm in ("", seat.name, ctx.side(seat.name)):
                told.setdefault(seat.name, []).extend(ruling.text.split("\n\n"))
    return told


def trial(ctx: Context, given: Inputs) -> Outcome:
    return _whole(running.run(ctx, given))


def _whole(legs: list[running.Leg]) -> Outcome:
    return Outcome(legs[-1].outcome.world, Record.joined([leg.outcome.record for leg in legs]))


def is_stale(ctx: Context) -> bool:
    """A draft that an earlier version made is as good as any."""
    first, *later = chain = snapshots.chain(ctx)
    given, used = inputs(ctx), snapshots.inputs(ctx, first)
    if later:  # the late edits are in the phase where it stopped
        given = replace(given, edits=tuple(sorted(given.edits, key=lambda edit: not edit.early)))
        edits = [edit for each in chain for edit in snapshots.inputs(ctx, each).edits]
        used = replace(used, edits=tuple(sorted(edits, key=lambda edit: not edit.early)))
    return (first.basis, used, first.narrative) != (snapshots.current(ctx).digest, given, narrative(ctx))


def open_questions(ctx: Context) -> list[Question]:
    if last := snapshots.draft(ctx):
        return snapshots.record(ctx, last).questions
    given = inputs(ctx)
    return [
        question
        for question in ctx.game.early_questions(given.submissions)
        if question.answer_in(given.answers) is None
    ]


def with_early_defaults(ctx: Context, given: Inputs) -> Inputs:
    early = ctx.game.early_questions(given.submissions)
    defaults = {each.id: each.default for each in early if each.answer_in(given.answers) is None}
    return replace(given, answers=defaults | given.answers)


def look_ahead(ctx: Context) -> Record:
    """How a closed phase goes on if the orders in prose that hold it up are left to the service. Else empty."""
    given = inputs(ctx)
    assumed = with_early_defaults(ctx, given)
    return trial(ctx, assumed).record if ctx.campaign.closed and assumed != given else Record()


def asked(ctx: Context) -> Record:
    """The questions of this phase so far as they can be known, open and answered."""
    given, ahead = inputs(ctx), look_ahead(ctx)
    early = [each for each in ctx.game.early_questions(given.submissions) if each.answer_in(given.answers) is not None]
    answered = snapshots.draft_record(ctx).answered
    return Record(questions=open_questions(ctx) + ahead.questions, answered=early + answered + ahead.answered)


def set_aside(ctx: Context) -> list[answers.SetAside]:
    if not (answers.on_file(ctx) and snapshots.draft(ctx)):
        return []
    found = asked(ctx)
    return answers.set_aside(ctx, found.answered, found.questions)


def ending(ctx: Context) -> str:
    """The words with which releasing this phase would end the campaign, if it would."""
    draft = snapshots.draft(ctx)
    return snapshots.world(ctx, draft).ending if draft and not is_stale(ctx) else inputs(ctx).ending


def _close(ctx: Context) -> None:
    ctx.campaign.closed = ctx.now
    ctx.campaign.closed_after = queries.last_mail_id(ctx.session)
    filing.refile_bots(ctx)
    deadlines.wind(ctx)
