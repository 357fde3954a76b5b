"""Backup files. Each is a SQLite database, whichever kind it was taken from."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import datetime
from pathlib import Path

from sqlalchemy import Connection, MetaData, Table, func, select
from sqlalchemy.exc import DBAPIError

from umpire.game.words import Refusal
from umpire.store import versions
from umpire.store.engines import sqlite_engine

ROWS_AT_ONCE = 20  # a row may hold a mail of many megabytes


def fresh_name(folder: Path, now: datetime, occasion: str = "") -> Path:
    stem = "-".join(filter(None, ("umpire", f"{now:%Y%m%d-%H%M%S}", occasion)))
    file, number = folder / f"{stem}.db", 1
    while file.exists():
        number += 1
        file = folder / f"{stem}-{number}.db"
    return file


def write(source: Connection, file: Path) -> None:
    """The file appears whole or not at all."""
    version = versions.stored(source, "The database")
    assert version is not None
    try:
        if file.exists():
            raise Refusal(f"{file} is there already, and was left as it is. Give another name.")
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".unfinished-", dir=file.parent) as folder:
            unfinished = Path(folder, file.name)
            with _connected(unfinished) as target:
                versions.upgrade(target, version)
                _copy_rows(source, target, _tables(target))
            unfinished.replace(file)
    except OSError as error:
        raise Refusal(f"Cannot write the backup {file}: {error.strerror}.") from None
    except DBAPIError as error:
        raise Refusal(f"Cannot write the backup {file}: {error.orig}.") from None


@contextmanager
def checked(file: Path) -> Iterator[Connection]:
    """A sound copy of a backup, in today's format. The file itself is only read."""
    with ExitStack() as stack:
        try:
            copy = Path(stack.enter_context(tempfile.TemporaryDirectory()), "backup.db")
            shutil.copyfile(file, copy)
            if (journal := Path(f"{file}-wal")).exists():  # a database that was copied by hand, not backed up
                shutil.copyfile(journal, f"{copy}-wal")
            connection = stack.enter_context(_connected(copy))
            _check(connection, file)
        except OSError as error:
            raise Refusal(f"Cannot read {file}: {error.strerror or 'it is not a file'}.") from None
        except DBAPIError as error:
            raise Refusal(f"{file} is damaged, or is not a backup of umpire: {error.orig}.") from None
        yield connection


def replace_rows(backup: Connection, target: Connection) -> None:
    tables = _tables(backup)
    for table in reversed(tables):
        target.execute(table.delete())
    _copy_rows(backup, target, tables)
    for table in tables if target.dialect.name == "postgresql" else ():
        # A rollback does not undo setval, so a counter only ever moves forward.
        counter = func.pg_get_serial_sequence(table.name, "id")
        target.execute(select(func.setval(counter, func.greatest(func.max(table.c.id), func.nextval(counter)))))


def _check(backup: Connection, file: Path) -> None:
    version = versions.stored(backup, f"The backup {file}")
    if version is None or not (version.isdecimal() and len(version) == len(versions.HEAD)):
        raise Refusal(f"{file} is not a backup of umpire.")
    if (
        backup.exec_driver_sql("PRAGMA integrity_check").scalar() != "ok"
        or backup.exec_driver_sql("PRAGMA foreign_key_check").first()
        or not backup.exec_driver_sql("SELECT id FROM mailbox").first()
    ):
        raise Refusal(f"{file} is damaged. Use an earlier backup.")
    versions.upgrade(backup, versions.HEAD)


@contextmanager
def _connected(file: Path) -> Iterator[Connection]:
    engine = sqlite_engine(os.fspath(file))
    try:
        with engine.begin() as connection:
            yield connection
    finally:
        engine.dispose()


def _tables(backup: Connection) -> list[Table]:
    """Read from the file, since before a migration they are not those of tables.py."""
    found = MetaData()
    found.reflect(backup)
    for table in found.tables.values():
        for column in table.columns:
            column.type = column.type.as_generic()
    return [table for table in found.sorted_tables if table.name != "alembic_version"]


def _copy_rows(source: Connection, target: Connection, tables: list[Table]) -> None:
    for table in tables:
        query = select(table).order_by(*table.primary_key).execution_options(yield_per=ROWS_AT_ONCE)
        with source.execute(query) as result:
            for rows in result.mappings().partitions(ROWS_AT_ONCE):
                target.execute(table.insert(), [dict(row) for row in rows])
