"""From stored Views to PNGs: in this process, or in one for each core."""

import gc
import os
from collections.abc import Callable
from functools import lru_cache
from queue import LifoQueue
from threading import Lock
from typing import NamedTuple

from umpire.game.view import with_news_of
from umpire.rules.game import Game
from umpire.service.worker import Worker, patience

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
PAINTING_SECONDS = 60.0  # for one picture


class Commission(NamedTuple):
    """One picture. It holds no World, so a painter can show nothing that the reader doesn't know."""

    scenario: bytes
    views: tuple[bytes, ...]  # the reader's, and then his earlier ones whose news it covers
    close: bool
    name: str  # "map", or that of a battle


class Painters:
    def __init__(self) -> None:
        self.apart = False  # painting holds the GIL, so in this process it takes one core and stalls an event loop
        self.workers = [Worker(painting, PAINTING_SECONDS) for _ in range(CORES)]
        self._idle: LifoQueue[Worker] = LifoQueue()  # so that a second process starts only when the first is busy
        for worker in self.workers:
            self._idle.put(worker)
        self._here = Lock()
        self._recent = lru_cache(maxsize=16)(self._paint)  # a realm's players share a map

    def paint(self, commission: Commission) -> bytes:
        if self.apart:
            return self._recent(commission)
        with self._here:
            return self._recent(commission)

    def _paint(self, commission: Commission) -> bytes:
        if not self.apart:
            return paint(commission)
        worker = self._idle.get()
        try:
            png: bytes = worker.call(commission)
            return png
        finally:
            self._idle.put(worker)

    def close(self) -> None:
        for worker in self.workers:
            worker.close()


def painting(seconds: float) -> Callable[[Commission], bytes]:
    gc.set_threshold(400_000)  # as the command does: what a painter keeps is many objects and little garbage
    return patience(seconds)(paint)


_game = lru_cache(maxsize=16)(Game.decode)


def paint(commission: Commission) -> bytes:
    from umpire.reports.pictures import picture  # commands that paint nothing start faster without it

    game = _game(commission.scenario)
    view = with_news_of([game.decode_view(each) for each in commission.views])
    return picture(game.board, view, commission.name, game.rules.plans(game.board, view), close=commission.close)
