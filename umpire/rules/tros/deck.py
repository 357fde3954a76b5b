"""Event cards, and the deck that a scenario has unless it brings its own."""

from typing import Literal

from umpire.game.scenario import Count, Keys

Effect = Literal[
    "forced march",
    "inspiration",
    "swift horses",
    "turned courier",
    "forged letter",
    "storm",
    "fever",
    "mud",
    "spy",
    "windfall",
    "volunteers",
    "traitor",
    "stout walls",
    "umpire",
]
Target = Literal["nothing", "own force", "other force", "realm", "sea", "own town", "town"]

TARGETS: dict[Effect, Target] = {
    "forced march": "own force",
    "inspiration": "own force",
    "swift horses": "nothing",
    "turned courier": "realm",
    "forged letter": "realm",
    "storm": "sea",
    "fever": "other force",
    "mud": "other force",
    "spy": "other force",
    "windfall": "nothing",
    "volunteers": "own town",
    "traitor": "town",
    "stout walls": "own town",
    "umpire": "nothing",
}
IN_WINTER: tuple[Effect, ...] = ("inspiration", "fever", "spy", "windfall", "volunteers", "umpire")


class Card(Keys, frozen=True):
    name: str
    text: str
    effect: Effect = "umpire"
    amount: Count = 1

    def how_to_play(self) -> str:
        aim = {"nothing": "", "own force": " on FORCE", "other force": " on FORCE", "realm": " against REALM"}
        seal = " as REALM" if self.effect == "forged letter" else ""
        return f"Play {self.name}{aim.get(TARGETS[self.effect], ' at PLACE')}{seal}"


DECK = (
    Card("Forced March", "A force of yours goes one place further this phase.", "forced march"),
    Card("Stirring Speech", "A force of yours fights its next battle with an edge.", "inspiration"),
    Card("Swift Horses", "No courier that you send this phase can be caught.", "swift horses"),
    Card("Turned Courier", "One courier that a realm sends this phase rides to you instead.", "turned courier"),
    Card("Forged Letter", "The letters that you send a realm this phase bear another king's seal.", "forged letter"),
    Card("Storm", "No fleet leaves a sea lane this phase, and each ship in it sinks on a 1.", "storm"),
    Card("Fever in Camp", "Each unit of another realm's force, but for its HQs, dies on a 1.", "fever"),
    Card("Washed-out Roads", "Another realm's force can't move this phase.", "mud"),
    Card("Spy", "You learn where another realm's force is, and its general, units and plan.", "spy"),
    Card("Rich Harvest", "8 AP are paid into the bank at your seat.", "windfall", 8),
    Card("Volunteers", "5 militia rise in a town of yours.", "volunteers", 5),
    Card("Traitor at the Gate", "A town that you are besieging falls one phase sooner.", "traitor"),
    Card("Stout Walls", "A besieged town of yours holds out one phase longer.", "stout walls"),
    Card("A Debt Repaid", "Somebody owes you a favour. Tell the umpire what you ask, and he rules on it."),
)
