"""Paints PNGs in a process of its own, which ends when its input does, however this one dies."""

import pickle
import subprocess
import sys
from contextlib import suppress
from functools import lru_cache
from threading import Lock, Timer

PATIENCE = 60.0  # seconds for one picture


class PaintingFailed(Exception):
    pass


class Painter:
    def __init__(self) -> None:
        self.worker: subprocess.Popen[bytes] | None = None  # started by the first picture
        self.paint = lru_cache(maxsize=32)(self._paint)
        self._lock = Lock()

    def close(self) -> None:
        with self._lock:
            self._dismiss()

    def _paint(self, svg: str) -> bytes:
        with self._lock:
            if self.worker and self.worker.poll() is not None:
                self._dismiss()
            try:
                answer = self._ask(svg)
            except (OSError, EOFError, pickle.UnpicklingError) as error:
                self._dismiss()
                raise PaintingFailed("The process that paints maps stopped. The next map starts another.") from error
        if isinstance(answer, str):
            raise PaintingFailed(answer)
        return answer

    def _ask(self, svg: str) -> bytes | str:
        # In a session of its own, a Ctrl-C does not reach it in the middle of a release.
        worker = self.worker = self.worker or subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
        )
        assert worker.stdin and worker.stdout
        watch = Timer(PATIENCE, worker.kill)
        watch.start()
        try:
            pickle.dump(svg, worker.stdin)
            worker.stdin.flush()
            answer: bytes | str = pickle.load(worker.stdout)
            return answer
        finally:
            watch.cancel()

    def _dismiss(self) -> None:
        worker, self.worker = self.worker, None
        if worker:
            with suppress(OSError), worker:  # which closes the pipes and waits
                worker.kill()


def _work() -> None:
    """Answers each SVG with its PNG, or with the reason why there is none."""
    from umpire.reports.maps.png import to_png

    with suppress(EOFError, pickle.UnpicklingError, BrokenPipeError):
        while True:
            svg = pickle.load(sys.stdin.buffer)
            try:
                answer: bytes | str = to_png.__wrapped__(svg)  # the Painter has the cache
            except Exception as error:
                answer = repr(error)
            pickle.dump(answer, sys.stdout.buffer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    _work()
