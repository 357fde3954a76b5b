"""A phase of four hours on a map of 60 by 60 hexes, with 200 forces on the march; and ten such wars on one map."""

import gc
import json
import random
import subprocess
import sys
import time
from functools import partial
from itertools import islice
from statistics import median

from msgspec.structs import replace

from bench.speed.row import Row, by_turns, peak_megabytes
from umpire.cli import collect_seldom
from umpire.game.facts import canonical
from umpire.game.grid import letters
from umpire.game.record import Inputs
from umpire.rules.game import Game
from umpire.scenario.load import load_uploaded

FORCES, PHASES = 200, 9
SCALED_PHASES = 4  # by the last of which most orders have arrived


class Field:
    """Theatres side by side, in each of which West fights East."""

    def __init__(self, wide, high, across=1, down=1):
        self.wide, self.high, self.columns, self.rows = wide, high, wide * across, high * down
        self.corners = [(x * wide, y * high) for x in range(across) for y in range(down)]
        self.halves = {"West": (1, wide // 2 - 2), "East": (wide // 2 + 3, wide)}  # the columns in which forces start
        self.luck = random.Random(1)

    def cell(self, theatre, column, row):
        left, top = self.corners[theatre]
        return f"{letters(left + column - 1)}{top + row}"

    def anywhere(self, theatre, side):
        return self.cell(theatre, self.luck.randint(*self.halves[side]), self.luck.randint(1, self.high))

    def scenario(self):
        """Every sixth row and column is a road, and a river runs down the middle of each theatre."""
        cell, wide, high = self.cell, self.wide, self.high
        rows = "\n".join(" ".join(self.luck.choices(".fhs", (14, 3, 2, 1), k=self.columns)) for _ in range(self.rows))
        roads = [f"{cell(0, 1, at)}, {cell(0, self.columns, at)}" for at in range(3, self.rows, 6)]
        roads += [f"{cell(0, at, 1)}, {cell(0, at, self.rows)}" for at in range(3, self.columns, 6)]
        realms, places, rivers, forces = [], [], [], ""
        for theatre in range(len(self.corners)):
            for side, column in (("West", wide // 4), ("East", 3 * wide // 4)):
                realm = f"{side} {theatre}"
                realms.append(f'{{ name = "{realm}", seat = "Town 2 of {realm}" }}')
                places += [
                    f'{{ name = "Town {n} of {realm}", cell = "{cell(theatre, column, 9 + n * high // 5)}", '
                    f'owner = "{realm}", town = true, depot = true }}'
                    for n in range(5)
                ]
            course = f"{cell(theatre, wide // 2, 1)} {cell(theatre, wide // 2, high)}"
            rivers.append(f'{{ name = "River {theatre}", cells = "{course}", side = "east" }}')
            forces += "".join(self._force(theatre, number) for number in range(FORCES))
        text = f"""title = "A Large Field"
rules = "tros"
calendar = {{ start = 1813-08-15T06:00:00, phase = "4 hours" }}
settings = {{ fog = "couriered", battles = "quick", weather = true, supply = {{ days = 4 }} }}
tracks.morale = {{ start = 8, most = 12, strength = 5, on = {{ won = 1, lost = -2 }} }}
realms = [{", ".join(realms)}]
[map]
places = [{", ".join(places)}]
[map.grid]
shape = "hex"
size = 5
rows = '''
{rows}
'''
roads = {roads}
rivers = [{", ".join(rivers)}]
{forces}"""
        return load_uploaded({"field.toml": text.encode()})

    def _force(self, theatre, number):
        side = list(self.halves)[number % 2]
        horse = ', { name = "Horse", kind = "light cavalry", men = 800 }' * (number % 4 < 2)
        return f"""[[forces]]
name = "Corps {number}"
realm = "{side} {theatre}"
at = "{self.anywhere(theatre, side)}"
regiments = [{{ name = "Foot", kind = "infantry", men = 6000 }}{horse}]
"""

    def orders(self, game, world):
        """Each force is sent to a cell in the enemy's half."""
        filed = {}
        for theatre in range(len(self.corners)):
            for side, enemy in zip(self.halves, reversed(self.halves), strict=True):
                view = world.views[f"{side} {theatre}"]
                lines = [f"{force.name}: march to {self.anywhere(theatre, enemy)}" for force in view.forces.values()]
                reading = game.read(view, "\n".join(lines))
                assert not reading.refused, reading.refused
                filed[view.realm] = reading.filed
        return Inputs(filed)

    def phases(self):
        """The processor time of each, and how many forces marched in it. Each has a new Game, with nothing cached."""
        given = self.scenario()
        world = Game(given).begin("bench").world
        # Reading is not timed, and is far quicker with no hunger to warn of.
        inputs = self.orders(Game(replace(given, settings=replace(given.settings, supply=None))), world)
        for _ in range(PHASES):
            game = Game(given)
            gc.collect()
            began = time.process_time()
            outcome = game.resolve(world, inputs, "bench")
            spent = time.process_time() - began
            assert not outcome.record.questions
            yield spent, sum(event.kind in ("march", "contact") for event in outcome.record.events)
            world, inputs = game.decode_world(canonical(outcome.world)), Inputs()


def seconds_and_megabytes(across, down):
    return json.loads(subprocess.check_output([sys.executable, "-m", __name__, str(across), str(down)]))


def measure():
    collect_seldom()
    times = [spent for spent, marched in Field(60, 60).phases() if marched >= 0.9 * FORCES]
    (seconds, megabytes), (tenfold, tenfold_megabytes) = by_turns(
        partial(seconds_and_megabytes, 1, 1), partial(seconds_and_megabytes, 5, 2)
    )
    return [
        Row("A phase on 60 by 60 hexes, against a second", median(times), 1, "s", 1.2),
        Row("Ten times the field: time", tenfold, seconds, "s", 11),
        Row("Ten times the field: memory", tenfold_megabytes, megabytes, "MB", 11),
    ]


if __name__ == "__main__":
    collect_seldom()
    # As many cells as 60 by 60, in a shape of which ten fit on the largest grid.
    field = Field(40, 90, *map(int, sys.argv[1:]))
    print(json.dumps([sum(spent for spent, _ in islice(field.phases(), SCALED_PHASES)), peak_megabytes()]))
