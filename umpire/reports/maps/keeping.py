"""The pixels that a process keeps from one picture to the next."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from typing import Any, Protocol, TypeVar, TypeVarTuple, cast

MOST_KEPT = 160 * 2**20  # bytes, for all campaigns together
_OVERHEAD = 1500  # bytes, for a key and the objects around the pixels


class _Weighed(Protocol):
    @property
    def weight(self) -> int: ...


_Key = TypeVarTuple("_Key")
_Made = TypeVar("_Made", bound=Sequence[_Weighed])


class Store:
    """Like `lru_cache`, but it counts bytes, and many functions share it. Only one thread may paint at a time."""

    def __init__(self) -> None:
        self._kept: OrderedDict[Hashable, Any] = OrderedDict()
        self.weight = 0

    def __call__(self, make: Callable[[*_Key], _Made]) -> Callable[[*_Key], _Made]:
        def recall(*arguments: *_Key) -> _Made:
            if (found := self._kept.get(key := (make, arguments))) is not None:
                self._kept.move_to_end(key)
                return cast(_Made, found)
            self._kept[key] = made = make(*arguments)
            self.weight += _weight(made)
            while self.weight > MOST_KEPT:
                self.weight -= _weight(self._kept.popitem(last=False)[1])
            return made

        return recall

    def clear(self) -> None:
        self._kept.clear()
        self.weight = 0


def _weight(made: Sequence[_Weighed]) -> int:
    return _OVERHEAD + sum(each.weight for each in made)


kept = Store()
