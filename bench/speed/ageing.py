"""Late phases of a campaign against early ones. The armies keep to their own lands, so that their number stays."""

import tempfile
from contextlib import closing
from itertools import islice
from statistics import median

from bench.speed.phase import turn
from bench.speed.row import Row
from bench.speed.war import War
from umpire.cli import collect_seldom


def phases():
    with tempfile.TemporaryDirectory() as folder, closing((war := War(9, folder)).found()) as service:
        while True:
            war.give_orders(service, at_home=True)
            yield turn(service)


def measure():
    collect_seldom()
    # Two campaigns take turns, in the same seasons of their second year and of their eleventh.
    with closing(phases()) as young, closing(phases()) as old:
        early, late = zip(*zip(islice(young, 10, 17), islice(old, 100, 107), strict=True), strict=True)
    return [Row("Phases 101 to 107, against 11 to 17", median(late), median(early), "s", 1.2)]
