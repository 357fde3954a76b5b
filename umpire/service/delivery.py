"""One pass over the outbox. A mail is composed once, so every attempt has the same Message-ID."""

import asyncio
from dataclasses import dataclass, field

from umpire.game.words import Refusal
from umpire.mail.server import MailError
from umpire.mail.smtp import Post, Refused, open_post
from umpire.service import outbox
from umpire.service.office import Office


@dataclass
class Delivered:
    sent: int = 0
    refusals: list[str] = field(default_factory=list)


async def deliver(office: Office, *, waiting_too: bool = False) -> Delivered:
    """`waiting_too` also tries mail whose back-off has not run out."""
    if office.config.smtp is None:
        raise Refusal("No SMTP server is set. Fill in [smtp] in the configuration, or use `umpire outbox --export`.")
    delivered = Delivered()
    if mail_ids := await asyncio.to_thread(outbox.due, office, waiting_too=waiting_too):
        try:
            async with open_post(office.config.smtp) as post:
                for mail_id in mail_ids:
                    await _send(office, post, mail_id, delivered)
        except MailError as error:
            await asyncio.to_thread(
                outbox.note_fault, office, str(error), quota=isinstance(error, Refused) and error.quota
            )
            raise
        await asyncio.to_thread(outbox.note_fault, office, "")
    return delivered


async def _send(office: Office, post: Post, mail_id: int, delivered: Delivered) -> None:
    if not (claimed := await asyncio.to_thread(outbox.claim, office, mail_id)):
        return
    state, fault = "queued", "The service stopped while sending it."
    try:
        await post.send(office.config.address, *claimed)
        state, fault = "sent", ""
        delivered.sent += 1
    except Refused as refusal:
        state, fault = "queued" if refusal.temporary else "failed", str(refusal)
        if refusal.quota:
            raise  # the rest would fare no better
        delivered.refusals.append(fault)
    except MailError as error:
        fault = str(error)
        raise
    finally:
        await asyncio.shield(asyncio.to_thread(outbox.settle, office, mail_id, state, fault))
