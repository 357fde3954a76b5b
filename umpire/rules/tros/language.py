"""The order language of `tros`."""

from umpire.orders.language import Language
from umpire.rules.tros.board import unit_spellings
from umpire.rules.tros.verbs import land, terms

LANGUAGE = Language(
    verbs=(*land.VERBS, *terms.VERBS),
    lists={"unit": lambda board, view: unit_spellings(board.settings)},
)
