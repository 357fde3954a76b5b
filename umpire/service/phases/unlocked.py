"""Resolving, and writing many dispatches, with no lock held.

A transaction that needs a result is rolled back, the result is worked out, and the transaction is run again. It is
given the result only if it asks for the very same thing, so nothing is committed that rests on inputs since changed.
"""

from collections.abc import Callable
from contextvars import ContextVar
from functools import wraps
from typing import Any, ParamSpec, TypeVar

MOST_TRIES = 4  # after which the lock is kept, so that a stream of mail cannot put a phase off for ever

_P = ParamSpec("_P")
_T = TypeVar("_T")


class _Wanted(BaseException):
    """Not an error, so no handler of errors may stop it."""

    def __init__(self, work: Callable[[], Any]) -> None:
        self.work = work


_results: ContextVar[list[tuple[Callable[[], Any], Any]] | None] = ContextVar("results", default=None)


def restartable(act: Callable[_P, _T]) -> Callable[_P, _T]:
    """For a function that has no effect but by its one transaction."""

    @wraps(act)
    def run(*args: _P.args, **kwargs: _P.kwargs) -> _T:
        known: list[tuple[Callable[[], Any], Any]] = []
        token = _results.set(known)
        try:
            while True:
                try:
                    return act(*args, **kwargs)
                except _Wanted as wanted:
                    work = wanted.work
                known.append((work, work()))
        finally:
            _results.reset(token)

    return run


def result_of(work: Callable[[], _T]) -> _T:
    """`work` is pure, and equal to another only if it has the same inputs."""
    known = _results.get()
    result: _T
    for done, result in known or ():
        if done == work:
            return result
    if known is None or len(known) >= MOST_TRIES:
        return work()
    raise _Wanted(work)
