"""Stances and conditions."""

from umpire.game.papers import Clause
from umpire.orders.language import Verb
from umpire.rules.tros.verbs.forecast import TrosOutlook, need_army


def _shelter(outlook: TrosOutlook, stance: Clause) -> None:
    need_army(outlook, "shelter in a town")


VERBS = (
    Verb(
        "avoid battle",
        "stance",
        ("avoid|avoiding|refuse battle|battles|combat|contact|fighting", "evade"),
        "Halt rather than meet an enemy, and try to slip away if attacked.",
    ),
    Verb(
        "seek battle",
        "stance",
        ("seek|seeking|give battle|combat",),
        "When the steps are done, attack any neighbour who looks no stronger.",
    ),
    Verb(
        "shelter",
        "stance",
        ("shelter [there|here|inside]", "shelter in|behind [the] town|walls", "take shelter"),
        "In a town of yours, stay behind the walls instead of fighting. The force is lost if the town falls.",
        _shelter,
    ),
    Verb(
        "if outnumbered",
        "condition",
        ("if|when outnumbered|outmatched",),
        "When enemies in the same place or the next look stronger, follow these steps instead.",
    ),
    Verb(
        "if threatened",
        "condition",
        ("if|when threatened", "if|when [an|the] enemy [is] near|nearby|sighted|approaches"),
        "When any enemy is in the same place or the next, follow these steps instead.",
    ),
    Verb(
        "if falls",
        "condition",
        ("if|when <place> falls", "if|when <place> is lost|taken"),
        "When that place is known to be in an enemy's hands, follow these steps instead.",
    ),
    Verb(
        "if beaten",
        "condition",
        ("if|when beaten|defeated", "if you|we|they lose"),
        "After a lost battle, follow these steps instead.",
    ),
    Verb(
        "if victorious",
        "condition",
        ("if|when victorious", "if you|we|they win"),
        "After a won battle, follow these steps instead.",
    ),
)
