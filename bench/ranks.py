"""Fairness and speed of battles in ranks: python -m bench.ranks"""

from time import perf_counter

from umpire.rules.ranks.file import BattleFile, Side

RUNS = 1000
ARMY = {"hq": 1, "infantry": 6, "light cavalry": 2, "foot artillery": 2}
MATCHES = {
    "The same army": (ARMY, ARMY),
    "Red has 2 more infantry": (ARMY | {"infantry": 8}, ARMY),
    "Red has guards for infantry": (ARMY | {"infantry": 0, "guard": 6}, ARMY),
    "Red has militia for infantry": (ARMY | {"infantry": 0, "militia": 6}, ARMY),
    "9 infantry against 6 lancers": ({"infantry": 9}, {"lancers": 6}),
    "9 infantry against 6 foot artillery": ({"infantry": 9}, {"foot artillery": 6}),
    "The same army, four times as big": ({unit: 4 * count for unit, count in ARMY.items()},) * 2,
}


def main() -> None:
    print("| match | Red wins | Blue wins | draws | ms a battle |\n|---|---|---|---|---|")
    for name, (red, blue) in MATCHES.items():
        began = perf_counter()
        tally = BattleFile((Side("Red", red), Side("Blue", blue))).odds("bench", RUNS)
        print(f"| {name} | {tally[0]} | {tally[1]} | {tally[None]} | {(perf_counter() - began) * 1000 / RUNS:.1f} |")


if __name__ == "__main__":
    main()
