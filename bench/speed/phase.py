"""A large phase, and one ten times as large. Each is timed in a new process, from the database to the outbox."""

import json
import shutil
import subprocess
import sys
import tempfile
import time
from functools import partial
from unittest.mock import patch

from bench.speed.row import Row, by_turns, peak_megabytes
from bench.speed.war import War
from umpire.cli import collect_seldom
from umpire.service.outbound import dispatches
from umpire.service.phases import drafting, releasing
from umpire.service.wiring import Service


def turn(service):
    began = time.process_time()
    drafting.resolve(service, None)
    releasing.release(service, None)
    return time.process_time() - began


def prepare(realms, folder):
    war = War(realms, folder)
    with patch.object(dispatches, "send"):  # the welcomes are not measured, and each describes the whole map
        service = war.found()
    war.give_orders(service)
    service.close()


def seconds_and_megabytes(prepared):
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(prepared, folder, dirs_exist_ok=True)
        return json.loads(subprocess.check_output([sys.executable, "-m", __name__, folder]))


def measure():
    from bench.speed import yardstick

    collect_seldom()
    with tempfile.TemporaryDirectory() as large, tempfile.TemporaryDirectory() as larger:
        prepare(100, large)
        prepare(1000, larger)
        [theirs], (seconds, megabytes), (tenfold, tenfold_megabytes) = by_turns(
            lambda: [yardstick.seconds()], partial(seconds_and_megabytes, large), partial(seconds_and_megabytes, larger)
        )
    return [
        Row("A large phase, against `diplomacy`", seconds, theirs, "s", 0.5),
        Row("Its memory, against the limit", megabytes, 300, "MB", 1),
        Row("Ten times as large: time", tenfold, seconds, "s", 11),
        Row("Ten times as large: memory", tenfold_megabytes, megabytes, "MB", 11),
    ]


if __name__ == "__main__":
    collect_seldom()
    service = Service(War(1, sys.argv[1]).config)
    service.check_templates()  # imports are start-up, which has a row of its own
    import umpire.rules.tros.system  # noqa: F401

    print(json.dumps([turn(service), peak_megabytes()]))
