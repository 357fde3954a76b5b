"""What `umpire serve` runs. Deadlines are rows in the database, so APScheduler only ticks."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime

from apscheduler.schedulers.asyncio import AsyncIOScheduler

from umpire.game.words import Refusal
from umpire.mail.server import MailError
from umpire.service import delivery, polling, ticking
from umpire.service.office import Office

OUTBOX_SECONDS = 1.0

log = logging.getLogger(__name__)


async def serve(office: Office, stop: asyncio.Event) -> None:
    # It warns whenever a pass outlasts the interval, which is no fault here.
    logging.getLogger("apscheduler").setLevel(logging.ERROR)
    office.check_templates()
    office.paint_apart()
    rounds, every = _Rounds(office), office.config.poll_seconds
    scheduler = AsyncIOScheduler(timezone=UTC, job_defaults={"misfire_grace_time": None, "coalesce": True})
    jobs = [(rounds.take_in, every)] + ([(rounds.send_out, min(every, OUTBOX_SECONDS))] if office.config.smtp else [])
    for job, seconds in jobs:
        scheduler.add_job(rounds.run, "interval", [job], seconds=seconds, next_run_time=datetime.now(UTC))
    scheduler.start()
    try:
        await stop.wait()
    finally:
        scheduler.pause()
        await asyncio.sleep(0)  # a job that was just handed out must begin before it can be ended quietly
        scheduler.shutdown(wait=False)  # cancels the jobs; a transaction under way finishes in its thread
        await asyncio.sleep(0)
        await asyncio.gather(*rounds.running, return_exceptions=True)


class _Rounds:
    def __init__(self, office: Office) -> None:
        self.running: set[asyncio.Task[object]] = set()
        self._office = office
        self._faults: dict[str, str] = {}
        self._next_send = 0.0

    async def run(self, job: Callable[[], Awaitable[None]]) -> None:
        task = asyncio.current_task()
        assert task is not None
        self.running.add(task)
        task.add_done_callback(self.running.discard)
        with suppress(asyncio.CancelledError):
            await job()

    async def take_in(self) -> None:
        office, drained = self._office, None
        with self._surviving("Fetching mail"):
            if office.config.imap:
                polled = await polling.poll(office)
            else:
                polled = polling.Polled(office.clock(), await polling.read_stored(office))
            drained = polled.began
            for mail in polled.mails:
                log.info("Mail %d from %s: %s.", mail.id, mail.sender, mail.state)
        with self._surviving("The scheduler"):
            await asyncio.to_thread(ticking.tick, office, drained)

    async def send_out(self) -> None:
        if time.monotonic() < self._next_send:
            return
        # After a failure, the server is left alone until the next poll.
        self._next_send = time.monotonic() + self._office.config.poll_seconds
        try:
            delivered = await delivery.deliver(self._office)
        except Exception as error:
            self._report("Sending mail", error)
            return
        self._next_send = 0.0
        for refusal in delivered.refusals:
            self._report("Sending mail", MailError(refusal))
        if delivered.sent:
            log.info("Sent %d.", delivered.sent)
            if not delivered.refusals:
                self._recovered("Sending mail")

    @contextmanager
    def _surviving(self, work: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self._report(work, error)
        else:
            self._recovered(work)

    def _report(self, work: str, error: Exception) -> None:
        """A fault that repeats is logged once."""
        if self._faults.get(work) != str(error):
            self._faults[work] = str(error)
            log.error("%s failed: %s", work, error, exc_info=None if isinstance(error, MailError | Refusal) else error)

    def _recovered(self, work: str) -> None:
        if self._faults.pop(work, None) is not None:
            log.info("%s works again.", work)
