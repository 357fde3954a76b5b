"""Scores the reader on labelled mails. See docs/reading.md."""

import argparse
from collections import Counter
from pathlib import Path

from bench.orders.theatres import HERE
from bench.orders.verdicts import Judged, judged, theatre_of


def show(path: Path, row: Judged) -> None:
    game, view = theatre_of(path, row.season)
    reading = game.read(view, row.text)
    said = [each.text for each in reading.orders] + [f"Letter to {each.letter.to}" for each in reading.letters]
    said += [each.reason for each in (*reading.refused, *reading.unclear)] + reading.queries
    print(f"{row.verdict}: {row.text!r}\n  meant {row.label!r}\n  read {said}")


def score(path: Path, *, quiet: bool) -> str:
    rows = list(judged(path))
    for row in () if quiet else (row for row in rows if row.verdict != "right"):
        show(path, row)
    every, chat = Counter(row.verdict for row in rows), sum(row.label == "CHAT" for row in rows)
    orders = [row.verdict for row in rows if row.label not in ("CHAT", "UMPIRE")]
    faults = ", ".join(f"{kind} {every[kind]}" for kind in ("misread", "dropped", "bad label"))
    return (
        f"{path.stem}: orders right {orders.count('right')} of {len(orders)}; of all {len(rows)}: {faults};"
        f" false alarms {every['false alarm']} of {chat}"
    )


parser = argparse.ArgumentParser(prog="python -m bench.orders", description=__doc__)
parser.add_argument("sets", nargs="*", type=Path, metavar="SET.tsv", help="default: all in bench/orders/sets")
parser.add_argument("--quiet", action="store_true", help="print only the scores")
asked = parser.parse_intermixed_args()
if missing := [each for each in asked.sets if not each.is_file()]:
    parser.error(f"there is no file {missing[0]}")
for each in asked.sets or sorted((HERE / "sets").glob("*.tsv")):
    print(score(each, quiet=asked.quiet))
