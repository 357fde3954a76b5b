"""The umpire's edits. A force is named in full, as in Red's First Army."""

from umpire.orders.language import Verb
from umpire.rules.edits import VERBS as SHARED

VERBS = (
    *SHARED,
    Verb("edit add", "edit", ("add <units> to <force>",), "Give a force more units."),
    Verb("edit remove", "edit", ("remove|take <units> from <force>",), "Take units from a force."),
    Verb("edit raise", "edit", ("raise|create <units> at <place> for <realm> as <name>",), "Make a new force."),
    Verb("edit bank", "edit", ("set [the] bank at|of <place> to <number> [AP]",), "Set the AP in a town's bank."),
    Verb("edit appoint", "edit", ("appoint <word:general> to <force>",), "Give a force a general, even a dead one."),
    Verb("edit kill", "edit", ("kill [the] general of <force>",), "Kill a force's general."),
    Verb("edit plan", "edit", ("order <force> to <text>",), "Give a general a plan, with no courier."),
    Verb("edit rest", "edit", ("rest <force>",), "Keep a force from moving in its next phase."),
    Verb("edit rouse", "edit", ("rouse <force>",), "Let a resting force move."),
    Verb(
        "edit siege",
        "edit",
        ("set [the] siege of|at <place> to <number> (phases|phase)",),
        "Set how long a siege has lasted.",
    ),
    Verb("edit deal", "edit", ("deal <word:card> to <realm>",), "Add a card to a king's hand."),
    Verb("edit discard", "edit", ("discard <word:card> from <realm>",), "Take a card from a king's hand."),
    Verb("edit port", "edit", ("build (a) port at <place>",), "Make a port of a coastal town."),
    Verb("edit fort", "edit", ("build (a) fort at <place> [toward <target>] for <realm>",), "Put a fort in a pass."),
    Verb(
        "edit raze",
        "edit",
        ("raze (the) works|fort|port at <place>",),
        "Remove a place's forts, and a port that was built there.",
    ),
)
