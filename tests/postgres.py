"""A private PostgreSQL server on loopback."""

import itertools
import os
import pwd
import secrets
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psycopg

from tests.servers import HOST, free_ports, need


class Postgres:
    def __init__(self, port, password):
        self.port = port
        self._server = f"postgresql://umpire:{password}@{HOST}:{port}"
        self._numbers = itertools.count(1)

    def execute(self, statement):
        with psycopg.connect(f"{self._server}/postgres", autocommit=True) as connection:
            connection.execute(statement)

    def new_database(self, like=None):
        """The address of an empty database, or of a copy of the one at the address `like`."""
        name = f"umpire_{next(self._numbers)}"
        self.execute(f"CREATE DATABASE {name} TEMPLATE {_name(like) if like else 'template0'}")
        return f"{self._server}/{name}"

    def drop_database(self, url):
        self.execute(f"DROP DATABASE IF EXISTS {_name(url)} WITH (FORCE)")

    def drop_connections(self, url):
        self.execute(f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{_name(url)}'")


@contextmanager
def postgres():
    debians = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))  # not on the PATH
    programs = Path(need(str(debians[-1]) if debians else "initdb")).resolve().parent
    with tempfile.TemporaryDirectory(prefix="umpire-postgres-") as temporary:
        folder, password, (port,) = Path(temporary), secrets.token_hex(8), free_ports(1)
        (folder / "password").write_text(password)
        how = {"cwd": folder}
        if os.geteuid() == 0:  # it refuses to run as root
            nobody = pwd.getpwnam("nobody")
            how |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            for path in (folder, folder / "password"):
                shutil.chown(path, nobody.pw_uid, nobody.pw_gid)
        options = "-D data -U umpire --pwfile=password -A password -E UTF8 --no-locale --no-sync"
        subprocess.run([programs / "initdb", *options.split()], check=True, stdout=subprocess.DEVNULL, **how)
        options = f"-D data -h {HOST} -p {port} -F -c unix_socket_directories= -c full_page_writes=off"
        with (folder / "log").open("wb") as log:
            process = subprocess.Popen([programs / "postgres", *options.split()], stdout=log, stderr=log, **how)
        try:
            server = Postgres(port, password)
            _wait_for(server, process, folder / "log")
            yield server
        finally:
            process.send_signal(signal.SIGQUIT)
            process.wait()


def _wait_for(server, process, log):
    deadline = time.monotonic() + 60
    while True:
        try:
            return server.execute("SELECT 1")
        except psycopg.OperationalError:
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"PostgreSQL did not start:\n{log.read_text()}") from None
            time.sleep(0.05)


def _name(url):
    return url.rpartition("/")[2]
