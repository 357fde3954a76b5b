"""One campaign's work keeps no other waiting, and a phase is resolved with no lock held."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta

import pytest
from msgspec.structs import asdict
from sqlalchemy import select

from tests.service.table import BLUE, LAST_CALL, RED, Table, body, letter
from tests.store.test_workers import column, store, together
from umpire.rules.game import Game
from umpire.service.clock.schedule import Schedule
from umpire.service.config import Imap
from umpire.service.context import open_campaign
from umpire.service.inbound import intake, polling
from umpire.service.ops import serving
from umpire.service.outbound import dispatches, outbox
from umpire.service.outbound.writing import Writing
from umpire.service.phases import drafting, unlocked
from umpire.store import locks
from umpire.store.kinds import SendState
from umpire.store.tables import Campaign, Incoming, Outgoing

OTHER, BOTH = "other@example.test", "both@example.test"


@pytest.fixture
def two(postgres_server, postgres_template, tmp_path):
    """Two campaigns on PostgreSQL, with one king in both."""
    table = Table(tmp_path, postgres_server.new_database(postgres_template))
    with closing(table.service):
        table.found("Held", [("Red", RED), ("Blue", BOTH)], auto_release=True)
        yield table.found("Free", [("Red", OTHER), ("Blue", BOTH)], auto_release=True)


def reply(table, king, text="First Army: hold"):
    return letter(king, text, table.welcomes[king])


def test_a_campaign_that_is_held_delays_no_other(two):
    def meanwhile():
        taken = two.write(OTHER, "First Army: hold"), two.take(letter("stranger@example.test", "Hello"))
        receipt = column(two, select(Outgoing.id).filter_by(kind="receipt"))[0]
        assert outbox.claim(two.service, receipt)
        outbox.settle(two.service, receipt, SendState.SENT)
        drafting.resolve(two.service, "Free")
        return [mail.state for mail in taken]

    with ThreadPoolExecutor(1) as pool, open_campaign(two.service, "Held"):
        assert pool.submit(meanwhile).result(timeout=30) == ["filed", "held"]


def test_mail_that_is_skipped_keeps_its_place(two):
    red, other, both, later = store(two, *(reply(two, king) for king in (RED, OTHER, BOTH, OTHER)))
    busy = set()
    with open_campaign(two.service, "Held"):
        assert [mail.id for mail in intake.read_batch(two.service, [red, other, both], busy)] == [other]
    assert intake.read_batch(two.service, [later], busy) == []  # it follows mail that may be for its campaign
    assert [mail.id for mail in intake.read_all(two.service)] == [red, both, later]


def test_a_stranger_who_cites_a_campaign_needs_its_lock(two):
    (mail,) = store(two, letter("stranger@example.test", "First Army: hold", two.welcomes[RED]))
    with open_campaign(two.service, "Held"):
        assert intake.read_batch(two.service, [mail], set()) == []
    assert [each.state for each in intake.read_batch(two.service, [mail], set())] == ["held"]


def test_a_worker_skips_the_campaign_that_another_attends_to(two):
    for king in (RED, OTHER):
        two.write(king, "First Army: hold")
    before = column(two, select(Campaign.phase))[0]
    with two.service.database.claim(1):
        two.tick(LAST_CALL)
    assert column(two, select(Campaign.phase).order_by(Campaign.id)) == [before, before + 1]
    together(two.tick, two.tick, two.tick)
    assert column(two, select(Campaign.phase)) == [before + 1] * 2


def test_nobody_waits_for_a_second_lock(table):
    with pytest.raises(locks.Lacking), open_campaign(table.service, None) as ctx:
        locks.take(ctx.session, [ctx.campaign.id + 1])


def interrupt(monkeypatch, table, texts):
    """Red writes in the middle of each resolution, which he could not if it held the lock."""
    resolve, calls = Game.resolve, []

    def interrupted(*arguments):
        calls.append(arguments)
        if texts:
            assert table.write(RED, texts.pop(0)).state == "filed"
        return resolve(*arguments)

    monkeypatch.setattr(Game, "resolve", interrupted)
    return calls


@pytest.mark.parametrize(("text", "times"), [("First Army: march to Brill", 2), ("Umpire: is it raining?", 1)])
def test_a_phase_is_resolved_again_only_if_its_inputs_have_changed(table, monkeypatch, text, times):
    table.write(BLUE, "First Army: hold")
    calls = interrupt(monkeypatch, table, [text])
    drafting.resolve(table.service, None)
    assert len(calls) == times
    assert ("Red" in calls[-1][2].submissions) == (times == 2)
    with open_campaign(table.service, None, write=False) as ctx:
        assert not drafting.is_stale(ctx)


def test_a_stream_of_mail_cannot_put_a_phase_off(table, monkeypatch):
    texts = [f"Letter to Blue\nNumber {number}.\nEnd" for number in range(unlocked.MOST_TRIES)]
    calls = interrupt(monkeypatch, table, texts)
    drafting.resolve(table.service, None)
    assert len(calls) == unlocked.MOST_TRIES + 1
    assert len(calls[-1][2].submissions["Red"].letters) == unlocked.MOST_TRIES


@pytest.mark.parametrize("is_unattended", [False, True])
@pytest.mark.parametrize(("days", "times"), [(0, 1), (7, 2)])
def test_dispatches_are_written_with_no_lock_and_again_if_they_would_be_wrong(
    table, monkeypatch, is_unattended, days, times
):
    write, calls = Writing.__call__, []

    def interrupted(writing):
        calls.append(writing)
        assert table.write(BLUE, "Umpire: is it raining?").state in ("filed", "answered")
        table.wait(days=days * (len(calls) == 1))  # which moves the next deadline
        return write(writing)

    with open_campaign(table.service, None) as ctx:
        ctx.campaign.schedule = ctx.game.codec.encode(Schedule(auto_release=True))
    for king in RED, BLUE:
        table.write(king, "First Army: hold")
    monkeypatch.setattr(dispatches, "WORTH_UNLOCKING", 3)
    monkeypatch.setattr(Writing, "__call__", interrupted)
    table.now = LAST_CALL + timedelta(minutes=1)
    table.tick() if is_unattended else table.turn()
    assert len(calls) == times
    pending, sent = table.pending(), [mail for mail in table.sent() if "dispatch for" in mail["Subject"]]
    assert pending.phase == "Mid Spring 1801"
    with open_campaign(table.service, None, write=False) as ctx:
        assert [f"Orders by {ctx.deadline_text}" in body(mail) for mail in sent] == [True] * 3


def test_serve_reads_what_it_left_and_then_rests(postgres_server, postgres_template, tmp_path, post, monkeypatch):
    polls, poll, ours = [], polling.poll, post.new_mailbox("umpire")

    async def counted(*arguments):
        polls.append(await poll(*arguments))
        return polls[-1]

    async def until(condition):
        async with asyncio.timeout(60):
            while not condition():
                await asyncio.sleep(0.05)

    async def play(table):
        stop = asyncio.Event()
        with open_campaign(table.service, None):
            served = asyncio.create_task(serving.serve(table.service, stop))
            await until(lambda: polls)
            assert column(table, select(Incoming.state)) == ["new"]
        await until(lambda: column(table, select(Incoming.state)) == ["filed"])
        await asyncio.sleep(0.5)  # in which a loop that never rests would poll again
        stop.set()
        await served

    monkeypatch.setattr(polling, "poll", counted)
    imap = Imap(**asdict(post.imap(ours)))
    table = Table(tmp_path, postgres_server.new_database(postgres_template), imap=imap, poll_seconds=600)
    with closing(table.service):
        post.send(RED, ours, reply(table.found(), RED))
        asyncio.run(play(table))
    assert len(polls) == 1
