"""One pass over the inbox."""

import asyncio
from dataclasses import dataclass
from datetime import datetime

from umpire.game.words import Refusal
from umpire.mail.imap import Batch, open_inbox
from umpire.mail.limits import MAX_BYTES
from umpire.mail.server import MailError
from umpire.service import alerts, intake
from umpire.service.config import Imap
from umpire.service.office import Office
from umpire.store import queries


@dataclass(frozen=True)
class Polled:
    began: datetime  # all mail that arrived before this has been read
    mails: list[intake.Taken]


async def poll(office: Office) -> Polled:
    imap = office.config.imap
    if imap is None:
        raise Refusal("No IMAP server is set. Fill in [imap] in the configuration, or use `umpire ingest`.")
    began, failure = office.clock(), None
    try:
        await _fetch(office, imap)
    except MailError as error:
        failure = error
    mails = await read_stored(office)  # what came before a failure still counts
    await asyncio.to_thread(_note, office, began, failure)
    await asyncio.to_thread(alerts.queue_digest, office)
    if failure:
        raise failure
    return Polled(began, mails)


async def read_stored(office: Office) -> list[intake.Taken]:
    return [
        await asyncio.to_thread(intake.read, office, mail) for mail in await asyncio.to_thread(intake.unread, office)
    ]


async def _fetch(office: Office, imap: Imap) -> None:
    async with open_inbox(imap, imap.folder) as inbox:
        folder = f"{imap.host} {imap.username} {imap.folder} {inbox.uidvalidity}"
        last_uid, since = await asyncio.to_thread(_bookmark, office, folder)
        async for batch in inbox.arrivals(last_uid, since=since, max_bytes=MAX_BYTES):
            await asyncio.to_thread(_store, office, folder, batch)


def _bookmark(office: Office, folder: str) -> tuple[int, datetime]:
    """UIDs of another folder mean nothing here. Fetching all again is safe, as duplicates are dropped."""
    with office.transaction(write=False) as session:
        mailbox = queries.mailbox(session)
        return mailbox.last_uid if mailbox.folder == folder else 0, mailbox.since


def _store(office: Office, folder: str, batch: Batch) -> None:
    with office.transaction() as session:
        mailbox = queries.mailbox(session, lock=True)
        for arrival in batch.arrivals:
            intake.store(session, arrival.raw, arrival.received, whole=arrival.whole)
        mailbox.folder, mailbox.last_uid = folder, batch.last_uid


def _note(office: Office, began: datetime, failure: MailError | None) -> None:
    with office.transaction() as session:
        mailbox = queries.mailbox(session, lock=True)
        mailbox.imap_fault = str(failure or "")
        if not failure:
            mailbox.polled = began
