"""Twenty posts play The Harvest War for ten days, over SMTP and IMAP on loopback: `python -m bench.posts`."""

import argparse
import asyncio
import tempfile
import time
from collections import Counter
from itertools import pairwise
from pathlib import Path
from statistics import median

from msgspec.structs import replace
from sqlalchemy import select

from umpire.demo.campaign import open_war
from umpire.scenario.load import load_scenario
from umpire.service.clock.schedule import Schedule
from umpire.store.tables import Outgoing

POSTS, PHASES = 20, 30
GMAIL = 450  # mails a day that the service allows itself, of Gmail's 500


def scenario():
    """Corps give up their first regiments to new posts, and no objective can end the war early."""
    war = load_scenario("harvest-war")
    forces, posts = list(war.forces), list(war.posts)
    generals = {post.name: post for post in posts}
    corps = sorted((force for force in forces if not force.arrives), key=lambda force: -len(force.regiments))
    for number, force in enumerate(corps[: POSTS - len(posts)], 1):
        name, leader = f"Brigade {number}", f"Brigadier No{number}"
        forces[forces.index(force)] = replace(force, regiments=force.regiments[1:])
        forces.append(replace(force, name=name, also=(), general=leader, regiments=force.regiments[:1]))
        above = generals[force.general]
        posts.append(replace(above, name=leader, also=(), rides_with=name, commands=(), reports_to=above.name))
    objectives = tuple(objective for objective in war.objectives if not objective.wins)
    return replace(war, forces=tuple(forces), posts=tuple(posts), objectives=objectives)


async def play(folder):
    marks = []

    def mark(played):
        marks.append((time.monotonic(), time.process_time()))
        return False

    async with open_war(scenario(), folder, "bench", Schedule(auto_release=True), print) as war:
        await war.play(PHASES, print, mark)
        mark(PHASES)
        with war.service.transaction(write=False) as session:
            mails = session.execute(select(Outgoing.phase, Outgoing.kind)).all()
    kinds = Counter(str(kind) for _, kind in mails)
    busiest = max(Counter(phase for phase, _ in mails).values())
    print(f"\n{len(war.kings)} posts, {war.tally.phases} phases, {war.tally.battles} battles")
    for index, clock in enumerate(("wall", "processor")):
        spans = [later[index] - earlier[index] for earlier, later in pairwise(marks)]
        print(f"A phase, {clock} time: median {median(spans):.1f} s, longest {max(spans):.1f} s")
    print(f"Mails in: {war.tally.sent}. Out: {len(mails)} {dict(kinds)}. Received by players: {war.tally.received}")
    print(f"Mails out a phase: mean {len(mails) / war.tally.phases:.1f}, most {busiest}")
    print(f"Phases a day within {GMAIL} mails: {GMAIL // busiest}")


if __name__ == "__main__":
    argparse.ArgumentParser(prog="python -m bench.posts", description=__doc__).parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(play(Path(scratch) / "war"))
