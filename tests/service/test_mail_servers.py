"""Polling and delivery, against real servers."""

from datetime import UTC, datetime, timedelta

import pytest
from msgspec.structs import asdict

from tests.service.table import LAST_CALL, MONDAY, letter, parse
from umpire.mail.server import MailError
from umpire.service import attention, delivery, outbox, polling
from umpire.service.config import Imap


@pytest.fixture
def king(post):
    return post.new_mailbox("red")


@pytest.fixture
def table(lay, post, king):
    ours = post.new_mailbox("umpire")
    return lay(imap=Imap(**asdict(post.imap(ours))), smtp=post.smtp(ours)).found(players=[("Red", king)])


async def test_the_server_says_what_is_old_on_time_or_late(table, post, king):
    times = {"Ashby": MONDAY - timedelta(seconds=1), "Brill": LAST_CALL, "Ivel": LAST_CALL + timedelta(seconds=1)}
    for place, received in times.items():
        raw = letter(king, f"First Army: march to {place}", table.welcomes[king], Date=MONDAY)
        post.plant(table.office.config.imap.username, raw, received)
    table.now = datetime(2021, 2, 1, tzinfo=UTC)
    assert len((await polling.poll(table.office)).mails) == 2
    assert (list(table.orders().values()), len(table.pending().late)) == (["march to Brill"], 1)
    assert not (await polling.poll(table.office)).mails


async def test_a_temporary_refusal_is_retried_after_a_growing_wait(table, post, king):
    post.refuse_next(count=2)
    results = []
    for seconds in (0, 4, 1, 9, 1):
        table.wait(seconds=seconds)
        delivered = await delivery.deliver(table.office)
        results.append((delivered.sent, len(delivered.refusals)))
    assert results == [(0, 1), (0, 0), (0, 1), (0, 0), (1, 0)]
    assert len(post.mails(king)) == 1


async def test_an_unknown_outcome_is_repeated_under_the_same_id(table, post, king):
    post.drop_next(delivered=True)
    with pytest.raises(MailError):
        await delivery.deliver(table.office)
    await delivery.deliver(table.office, waiting_too=True)
    assert [mail["Message-ID"] for mail in post.mails(king)] == [table.welcomes[king]["Message-ID"]] * 2
    assert not outbox.unsent(table.office)


async def test_a_final_refusal_is_shown_and_can_be_sent_again(table, post, king):
    post.refuse_next("550 5.1.1 No such user")
    await delivery.deliver(table.office)
    assert not (await delivery.deliver(table.office, waiting_too=True)).sent
    assert "No such user" in attention.status(table.office).campaigns[0].needs[0].text
    outbox.requeue_failed(table.office)
    assert (await delivery.deliver(table.office)).sent == 1


def test_dispatches_go_first_and_to_one_sender(table, king):
    table.write(king, "Ready")
    table.turn()
    due = outbox.due(table.office, waiting_too=False)
    subjects = [parse(outbox.claim(table.office, mail)[1])["Subject"] for mail in due]
    assert ["Receipt" in subject for subject in subjects] == [False, False, True]
    assert outbox.claim(table.office, due[0]) is None
