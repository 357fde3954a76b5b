"""What kings write, once it has been understood."""

from msgspec import Struct


class Clause(Struct, frozen=True, omit_defaults=True):
    """A verb with its objects: a step of a plan, a stance, a condition or an order of the realm."""

    verb: str
    place: str = ""
    target: str = ""  # a second place
    via: tuple[str, ...] = ()
    force: str = ""  # a force's id
    realm: str = ""
    number: int | None = None
    units: dict[str, int] = {}
    name: str = ""  # one that the king has made up
    word: str = ""  # one of a list that the rule system gives
    text: str = ""
    steps: tuple["Clause", ...] = ()  # what a condition sets off


class Order(Struct, frozen=True, omit_defaults=True):
    text: str  # in the order language, without the force's name and the couriers; or the king's prose
    force: str = ""  # empty for an order of the realm, whose one clause is in `steps`
    steps: tuple[Clause, ...] = ()
    terms: tuple[Clause, ...] = ()  # stances and conditions
    prose: bool = False
    copies: int = 1
    via: tuple[str, ...] = ()
    source: int | None = None  # the stored mail that it came in


class Letter(Struct, frozen=True, omit_defaults=True):
    to: str
    text: str
    copies: int = 1
    via: tuple[str, ...] = ()
    seal: str = ""  # the realm that it seems to come from, if it is forged
    treaty: Clause | None = None  # what its delivery sets off in the game
    source: int | None = None


class Submission(Struct, frozen=True):
    """All that one realm has on file for one phase."""

    orders: tuple[Order, ...] = ()
    letters: tuple[Letter, ...] = ()


class Section(Struct, frozen=True):
    """A titled part of a dispatch, a rulebook or a battle sheet."""

    title: str
    lines: tuple[str, ...]
