"""Audits every phase of many bot campaigns: python -m bench.campaigns [CAMPAIGNS [YEARS]]."""

import sys
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from tests.games import game_of
from tests.rules.audit import audit
from umpire.rules.simulation import play

FOGS = ("open", "scouted", "couriered")


def campaign(number, years):
    game, seed, events = game_of("five-crowns", fog=FOGS[number % 3], pictures=False), f"bench {number}", Counter()
    try:
        for played in play(game, seed, 10 * years):
            audit(game, played, seed)
            events.update(["phases", *(event.kind for event in played.outcome.record.events)])
    except Exception:
        print(f"Campaign {number} failed after {events['phases']} phases:\n{traceback.format_exc()[-400:]}")
        events["FAILED"] += 1
    return events


def main(campaigns=200, years=5):
    with ProcessPoolExecutor() as pool:
        events = sum(pool.map(campaign, range(campaigns), [years] * campaigns), Counter())
    print(", ".join(f"{kind} {count}" for kind, count in sorted(events.items())))
    print(f"{campaigns - events['FAILED']} of {campaigns} campaigns passed.")
    return bool(events["FAILED"])


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
