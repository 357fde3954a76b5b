"""Serves the desk on the event loop that the scheduler uses."""

import asyncio
import socket
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

import uvicorn

from umpire.desk.app import create_app
from umpire.game.words import Refusal
from umpire.service import passes
from umpire.service.office import Office


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # whoever runs the service stops it


def address(office: Office, port: int | None = None) -> str:
    desk = office.config.desk
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(desk.host, desk.host)
    return (desk.url or f"http://{f'[{host}]' if ':' in host else host}:{port or desk.port}").rstrip("/")


def login_link(office: Office, port: int | None = None) -> str:
    return f"{address(office, port)}/login?link={passes.new_link(office)}"


@asynccontextmanager
async def open_desk(office: Office) -> AsyncIterator[int]:
    """Gives the port that it listens on."""
    desk = office.config.desk
    try:
        listener = socket.create_server(
            (desk.host, desk.port), family=socket.AF_INET6 if ":" in desk.host else socket.AF_INET
        )
    except OSError as error:
        raise Refusal(
            f"The desk can't listen on {desk.host}:{desk.port}: {error.strerror}. Change [desk] in the configuration."
        ) from None
    # No access log, as a login link is a secret.
    config = uvicorn.Config(
        create_app(office), log_config=None, access_log=False, lifespan="off", ws="none", timeout_graceful_shutdown=3
    )
    server = _Server(config)
    with listener:
        serving = asyncio.create_task(server.serve([listener]))
        try:
            yield listener.getsockname()[1]
        finally:
            server.should_exit = True
            await serving
