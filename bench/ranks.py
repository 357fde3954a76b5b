"""Fairness and speed of battles in ranks: python -m bench.ranks"""

import argparse
from time import perf_counter

from umpire.rules.ranks.file import BattleFile, Side

RUNS = 100
ARMY = {"hq": 1, "infantry": 6, "light cavalry": 2, "foot artillery": 2}
MATCHES = {
    "The same army": (ARMY, ARMY),
    "Red has 2 more infantry": (ARMY | {"infantry": 8}, ARMY),
    "Red has guards for infantry": (ARMY | {"infantry": 0, "guard": 6}, ARMY),
    "Red has militia for infantry": (ARMY | {"infantry": 0, "militia": 6}, ARMY),
    "The same army, four times as big": ({unit: 4 * count for unit, count in ARMY.items()},) * 2,
}
# Equal in cost: 36 AP of troops and an HQ
FOOT = {"hq": 1, "infantry": 18}
MIXED = {"hq": 1, "infantry": 9, "lancers": 3, "foot artillery": 3}
HORSE = {"cossacks": 18, "light cavalry": 12, "heavy cavalry": 12, "lancers": 12}
MATCHES |= {
    **{f"{count} {unit} against 18 infantry": ({"hq": 1, unit: count}, FOOT) for unit, count in HORSE.items()},
    **{f"{count} {unit} against the mixed army": ({"hq": 1, unit: count}, MIXED) for unit, count in HORSE.items()},
    "12 lancers against 12 foot artillery": ({"hq": 1, "lancers": 12}, {"hq": 1, "foot artillery": 12}),
    "18 infantry against 12 foot artillery": (FOOT, {"hq": 1, "foot artillery": 12}),
    "18 infantry against the mixed army": (FOOT, MIXED),
    "9 infantry and 6 foot artillery against the mixed army": (MIXED | {"lancers": 0, "foot artillery": 6}, MIXED),
}


def main() -> None:
    print("| match | Red wins | Blue wins | draws | ms a battle |\n|---|---|---|---|---|")
    for name, (red, blue) in MATCHES.items():
        began = perf_counter()
        tally = BattleFile((Side("Red", red), Side("Blue", blue))).odds("bench", RUNS)
        print(f"| {name} | {tally[0]} | {tally[1]} | {tally[None]} | {(perf_counter() - began) * 1000 / RUNS:.1f} |")


if __name__ == "__main__":
    argparse.ArgumentParser(prog="python -m bench.ranks", description=__doc__).parse_args()
    main()
