"""A release with pictures against one without, from the draft to the bytes of its dispatches."""

import gc
import tempfile
import time

from bench.speed.row import Row
from bench.speed.war import War
from tests.games import game_of
from umpire.cli import collect_seldom
from umpire.reports.maps import drawing, painting, png
from umpire.reports.maps.kings_scene import scene_of
from umpire.rules.simulation import play
from umpire.service.outbound import illustrated, outbox
from umpire.service.phases import drafting, releasing

ALLOWANCE = 0.05  # seconds a dispatch


def timed(work, *arguments):
    began = time.process_time()
    work(*arguments)
    return time.process_time() - began


def release(war, service):
    """Processor time in the transaction, and in all. One process paints, so this is one core's time."""
    war.give_orders(service)
    drafting.resolve(service, None)
    gc.collect()
    queueing = timed(releasing.release, service, None)
    mails = [mail.id for mail in outbox.unsent(service)][-war.realms :]
    return queueing, queueing + sum(timed(illustrated.whole, service, mail) for mail in mails)


def third_release(realms, pictures):
    with tempfile.TemporaryDirectory() as folder:
        war = War(realms, folder, pictures=pictures)
        service = war.found()
        *_, times = [release(war, service) for _ in range(3)]
        service.close()
    return times


def five_crowns():
    game, pieced, whole = game_of("five-crowns", battles="quick"), [], []
    for number, phase in enumerate(play(game, "bench", 10)):
        views = phase.outcome.world.views.values()
        scenes = [scene_of(game.board, view, game.rules.plans(game.board, view), close=True) for view in views]
        pieced.append(sum(timed(painting.paint, game.board, scene) for scene in scenes) / len(scenes))
        whole.append(timed(lambda scene: png.to_png(drawing.draw(game.board, scene)), scenes[number % len(scenes)]))
    later, yardstick = sum(pieced[5:]) / len(pieced[5:]), sum(whole) / len(whole)
    yield Row("A map of `five-crowns`, against 50 ms", later, ALLOWANCE, "s", 1)
    yield Row("The same, against drawing it whole", later, yardstick, "s", 1)
    yield Row("The first five of a process, likewise", pieced[0], yardstick, "s", 1)


def measure(sizes=(5, 30, 100)):
    collect_seldom()
    yield from five_crowns()
    for realms in sizes:
        (plain_queueing, plain), (queueing, painted) = (third_release(realms, pictures) for pictures in (False, True))
        yield Row(
            f"A release of {realms} realms with pictures, to its commit, against none", queueing, plain_queueing, "s", 2
        )
        yield Row(
            "With the painting, against twice none and 50 ms a dispatch",
            painted,
            2 * plain + ALLOWANCE * realms,
            "s",
            1,
        )
