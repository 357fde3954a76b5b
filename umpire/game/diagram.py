"""A battlefield in rows and columns, as data. Reports draw it."""

from msgspec import Struct


class Token(Struct, frozen=True, array_like=True):
    row: int  # both count from 0
    column: int
    label: str
    realm: str
    figure: str = ""


class Diagram(Struct, frozen=True):
    title: str
    rows: tuple[str, ...]  # their names, from the top
    columns: int
    tokens: tuple[Token, ...]
    lines: tuple[str, ...] = ()  # what happened to bring it about


class Replay(Struct, frozen=True):
    """A battle that the umpire can step through."""

    title: str
    frames: tuple[Diagram, ...]
