"""The rulebook, made from a campaign's own settings."""

from umpire.game.papers import Section
from umpire.orders.wording import usage
from umpire.rules.tros.board import TrosBoard
from umpire.rules.tros.language import LANGUAGE


def rulebook(board: TrosBoard) -> list[Section]:
    return [Section("Orders", tuple(f"{usage(verb)}: {verb.help}" for verb in LANGUAGE.verbs))]
