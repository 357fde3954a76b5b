"""Opening the database, bringing it up to date, and transactions."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, create_engine, event, inspect, make_url, text
from sqlalchemy.exc import ArgumentError, DatabaseError, IntegrityError
from sqlalchemy.orm import Session

from umpire.game.words import Refusal
from umpire.resources import folder

HEAD = "0001"  # the last of migrations/versions/
BUSY_SECONDS = 60


class Unavailable(Refusal):
    """The database is at fault, and not the input: the same work may succeed later."""


class Database:
    def __init__(self, address: str) -> None:
        try:
            url = make_url(address)
            self._is_sqlite = url.get_backend_name() == "sqlite"
            self.engine = create_engine(url, hide_parameters=True)
        except (ArgumentError, ValueError):
            raise Refusal('The database setting is not an address such as "sqlite:///umpire.db".') from None
        except ImportError as error:
            raise Refusal(f"The database setting needs the Python package {error.name}. Install it.") from None
        self.name = url.database if self._is_sqlite else url.render_as_string()
        if self._is_sqlite:
            _create_private(url.database)
            event.listen(self.engine, "connect", _prepare_sqlite)
            event.listen(self.engine, "begin", _begin_sqlite)
        self._writer = self.engine.execution_options(writing=True)
        with self._explained():
            self._migrate()

    @contextmanager
    def transaction(self, *, write: bool = True) -> Iterator[Session]:
        engine = self._writer if write else self.engine
        with self._explained(), Session(engine, expire_on_commit=False) as session, session.begin():
            yield session

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except IntegrityError:
            raise
        except DatabaseError as error:
            raise Unavailable(f"The database {self.name} cannot be used: {error.orig}.") from error

    def _migrate(self) -> None:
        with self.engine.connect() as connection:
            versioned = inspect(connection).has_table("alembic_version")
            stored = connection.scalar(text("SELECT version_num FROM alembic_version")) if versioned else None
        if stored == HEAD:
            return
        if stored and stored > HEAD:
            raise Refusal(
                f"The database {self.name} was written by a newer version of umpire, and was left as it is. "
                "Upgrade umpire to use it."
            )
        from alembic import command, config  # slow to import, and seldom needed

        if self._is_sqlite:
            with self.engine.execution_options(bare=True).connect() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        with self._writer.begin() as connection:
            settings = config.Config(attributes={"connection": connection})
            settings.set_main_option("script_location", str(folder("migrations")).replace("%", "%%"))
            command.upgrade(settings, "head")


def _create_private(file: str | None) -> None:
    """It holds the seed and every king's secrets. SQLite gives its side files the same mode."""
    if not file or file == ":memory:":
        raise Refusal('The database setting names no file. Write "sqlite:///umpire.db".')
    try:
        if not Path(file).exists():
            os.close(os.open(file, os.O_CREAT | os.O_WRONLY, 0o600))
    except OSError as error:
        raise Refusal(f"Cannot create the database {file}: {error.strerror}.") from None


def _prepare_sqlite(connection: Any, _: object) -> None:
    connection.isolation_level = None  # we begin transactions ourselves
    connection.execute(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000}")
    connection.execute("PRAGMA foreign_keys = ON")


def _begin_sqlite(connection: Connection) -> None:
    # A reader that turns writer fails at once if another has written, so writers take the lock first.
    options = connection.get_execution_options()
    if not options.get("bare"):
        connection.exec_driver_sql("BEGIN IMMEDIATE" if options.get("writing") else "BEGIN")
