"""The two searches that cut corners, against trying every way on small maps."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import pairwise

from umpire.game.ways import Ways
from umpire.rules.tros.field.homing import Homing


def small_maps():
    luck = random.Random(1)
    for _ in range(150):
        neighbours = [set() for _ in range(luck.randint(2, 8))]
        for _ in range(luck.randint(1, 2 * len(neighbours))):
            one, other = luck.sample(range(len(neighbours)), 2)
            neighbours[one].add(other)
            neighbours[other].add(one)
        yield luck, [sorted(each) for each in neighbours]


def every_way(neighbours, way, goal):
    if way[-1] == goal:
        yield way
    else:
        for near in neighbours[way[-1]]:
            if near not in way:
                yield from every_way(neighbours, [*way, near], goal)


def test_a_courier_takes_the_safest_way_within_his_detour_and_then_the_shortest():
    for luck, neighbours in small_maps():
        risks = [(luck.random() < 0.4, luck.random() < 0.4) for _ in neighbours]
        ways = Ways(dict(enumerate(neighbours)))
        for goal in range(len(neighbours)):
            found, detour = [way[1:] for way in every_way(neighbours, [0], goal)], luck.randint(0, 3)
            ranked = [
                (sum(risks[place][0] for place in way), len(way), sum(risks[place][1] for place in way), way)
                for way in found
                if len(way) <= min(map(len, found)) + detour
            ]
            assert ways.route(0, goal, risks.__getitem__, detour) == (min(ranked)[-1] if ranked else None)


def test_a_march_is_the_cheapest_whatever_was_asked_before():
    for luck, neighbours in small_maps():
        points = [complex(luck.randint(0, 6), luck.randint(0, 6)) for _ in neighbours]
        costs = {(one, other): luck.choice((10, 20)) for one, each in enumerate(neighbours) for other in each}
        entries = [[(before, costs[before, place]) for before in each] for place, each in enumerate(neighbours)]
        homing = Homing(0, entries.__getitem__, points)
        for start in luck.sample(range(len(neighbours)), len(neighbours)):
            ranked = [(sum(map(costs.get, pairwise(way))), way[1:]) for way in every_way(neighbours, [start], 0)]
            assert homing.route(start) == (min(ranked)[-1] if ranked else None)


def test_threads_that_share_a_search_all_find_their_way():
    class Slow(dict):
        def __getitem__(self, place):
            time.sleep(0.002)
            return super().__getitem__(place)

    ways = Ways(Slow({place: [near for near in (place - 1, place + 1) if 0 <= near < 30] for place in range(30)}))
    ways.distance(0, 1)
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(partial(ways.distance, 0), range(26, 30))) == [26, 27, 28, 29]
