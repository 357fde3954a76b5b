"""Running the service, and logging in to its desk."""

import logging
import sys
from typing import Annotated

import typer

from umpire.cli.shell import Setting, printable, say
from umpire.game.words import Refusal

# While a phase is resolved, a thread that files mail waits this long for the GIL after each of its many queries.
SWITCH_SECONDS = 0.0002


class _PrintableLog(logging.StreamHandler):  # type: ignore[type-arg]
    def format(self, record: logging.LogRecord) -> str:
        return printable(super().format(record))


def serve(
    at: Setting,
    desk: Annotated[bool, typer.Option("--desk/--no-desk", help="Serve the umpire's desk too.")] = True,
    verbose: Annotated[bool, typer.Option("--verbose", help="Also log logins, fetches and waits.")] = False,
) -> None:
    """Poll, keep deadlines, send mail and serve the desk and any pages, until stopped."""
    import asyncio
    import signal
    from contextlib import AsyncExitStack

    from umpire.desk import server
    from umpire.service.config import Pages
    from umpire.service.ops import logs, serving
    from umpire.web.listening import listen

    service, handler = at.service, _PrintableLog()
    service.check_templates()
    sys.setswitchinterval(SWITCH_SECONDS)
    handler.setFormatter(logs.DiscreetFormatter(service))
    logging.basicConfig(handlers=[handler])
    logging.getLogger("umpire").setLevel(logging.DEBUG if verbose else logging.INFO)  # libraries would log secrets

    async def open_desk(stack: AsyncExitStack) -> str:
        try:
            port = await stack.enter_async_context(server.open_desk(service))
        except Refusal as refusal:
            return f"{refusal} Mail goes on without it."
        if sys.stdout.isatty():  # anywhere else, the link would end up in a log
            return f"Open the desk with this link, which works once: {server.login_link(service, port)}"
        return f"The desk is at {server.address(service, port)}. `umpire login` prints a link to it."

    async def open_pages(stack: AsyncExitStack, pages: Pages) -> str:
        from umpire.pages.app import create_app

        try:
            await stack.enter_async_context(listen(create_app(service), pages.host, pages.port, "pages"))
        except Refusal as refusal:
            return f"{refusal} Mail goes on without them."
        return f"The players' pages are at {pages.address}."

    async def run() -> None:
        loop, stop = asyncio.get_running_loop(), asyncio.Event()
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
        async with AsyncExitStack() as stack:
            lines = [await open_desk(stack)] if desk else []
            lines += [await open_pages(stack, service.config.pages)] if service.config.pages else []
            say(f"Serving {service.config.address}. Press Ctrl-C to stop.", *lines)
            if not service.config.imap:
                say(f"{at.config} has no [imap] server, so no mail is fetched.")
            if not service.config.smtp:
                say(f"{at.config} has no [smtp] server, so mail waits in the outbox.")
            await serving.serve(service, stop)

    asyncio.run(run())
    say("Stopped.")


def login(
    at: Setting, revoke: Annotated[bool, typer.Option("--revoke", help="First log every browser out.")] = False
) -> None:
    """Print a link that opens the desk. It works once, within an hour."""
    from umpire.desk import server
    from umpire.service.ops import logins

    if revoke:
        logins.close(at.service)
    say(server.login_link(at.service))
