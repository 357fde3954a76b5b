"""A database whose disk can fill up: a real one where a tmpfs may be mounted, and otherwise the nearest thing."""

import errno
import os
import resource
import sqlite3
import subprocess
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import psycopg

from tests.postgres import postgres

SIGNS = ("disk is full", "disk I/O error", "No space left on device")  # in the workers' log

_REFUSE_WRITES = """
CREATE FUNCTION no_space() RETURNS trigger LANGUAGE plpgsql
    AS $$ BEGIN RAISE disk_full USING MESSAGE = 'No space left on device'; END $$;
CREATE TRIGGER no_space BEFORE INSERT OR UPDATE ON outgoing EXECUTE FUNCTION no_space();
"""


class Storage:
    def __init__(self, url, disk, mounted):
        self.url, self._disk, self._mounted = url, disk, mounted
        self._is_sqlite = url.startswith("sqlite")
        self.method = "a full tmpfs" if mounted else "RLIMIT_FSIZE" if self._is_sqlite else "a trigger"

    def full(self, processes):
        return self._ballast() if self._mounted else _no_files(processes) if self._is_sqlite else self._trigger()

    @contextmanager
    def _ballast(self):
        if self._is_sqlite:  # or it would go on writing in the room that its log already has
            with closing(sqlite3.connect(self._disk / "umpire.db", timeout=2)) as connection:
                connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        ballast = self._disk / "ballast"
        try:
            with ballast.open("wb", buffering=0) as file:
                while True:
                    file.write(bytes(1 << 20))
        except OSError as error:
            if error.errno != errno.ENOSPC:
                raise
        yield
        ballast.unlink()

    @contextmanager
    def _trigger(self):
        with _connect(self.url) as connection:
            connection.execute(_REFUSE_WRITES)
            yield
            connection.execute("DROP FUNCTION no_space CASCADE")


@contextmanager
def _no_files(processes):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    for process in processes:
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (0, limits[1]))
    yield
    for process in processes:
        if process.is_alive():
            resource.prlimit(process.pid, resource.RLIMIT_FSIZE, limits)


@contextmanager
def storage(database, folder, *, mails, mount):
    disk = folder / "disk"
    disk.mkdir()
    with ExitStack() as stack:
        command = ["mount", "-t", "tmpfs", "-o", f"size={64 + mails // 10}m,mode=700", "tmpfs", disk]
        mounted = mount and subprocess.run(command, capture_output=True).returncode == 0
        if mounted:
            stack.callback(subprocess.run, ["umount", "--lazy", disk], check=True)
        url = f"sqlite:///{disk}/umpire.db"
        if database == "postgresql":
            url = stack.enter_context(postgres()).new_database()
            if mounted:
                _keep_tables_on(disk, url)
        yield Storage(url, disk, mounted)


def _keep_tables_on(disk, url):
    with _connect(url) as connection:
        owner = Path(connection.execute("SHOW data_directory").fetchone()[0]).stat()
        disk.parent.chmod(0o711)
        os.chown(disk, owner.st_uid, owner.st_gid)
        connection.execute(f"CREATE TABLESPACE small LOCATION '{disk}'")
        connection.execute(f'ALTER DATABASE "{connection.info.dbname}" SET default_tablespace = small')


def _connect(url):
    return psycopg.connect(url, autocommit=True)
