"""The preset organizations. The names of the forty are published; what they can do is ours."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, convert

from umpire.game.scenario import Keys, Positive

Skill = Literal["diplomacy", "espionage", "lore", "operations"]
Defence = Literal["communications", "resolve", "resources"]
Readiness = Literal["war", "combat", "intel"]
Effect = Literal[
    "raise war",
    "raise combat",
    "raise intel",
    "lower war",
    "lower combat",
    "lower intel",
    "spy",
    "levy",
    "revenue",
    "plunder",
    "goodwill",
]
Arm = Literal["foot", "cavalry", "artillery"]
Rating = Annotated[int, Meta(ge=-10, le=30)]

SKILLS: tuple[Skill, ...] = get_args(Skill)
DEFENCES: tuple[Defence, ...] = get_args(Defence)
READINESS: tuple[Readiness, ...] = get_args(Readiness)
RATINGS = (*SKILLS, *DEFENCES)


class Organization(Keys, frozen=True, kw_only=True):
    kind: str = ""  # what it is a specialization of
    diplomacy: Rating = 1
    espionage: Rating = 1
    lore: Rating = 1
    operations: Rating = 1
    communications: Rating = 11
    resolve: Rating = 11
    resources: Rating = 11
    unit: str  # its special unit
    arm: Arm = "foot"
    cost: Positive = 4
    actions: dict[str, Effect] = {}  # besides raising that unit
    powers: tuple[str, ...] = ()


# What each lets an officer do with the power dice, at the role-playing table.
POWERS = {
    "Strike as One": "Spend a die, and add it to the damage of a comrade's hit.",
    "Close Ranks": "Spend a die, and take it from the damage that a comrade suffers.",
    "Second Wind": "Spend any dice, and heal a comrade by twice their sum.",
    "From the Shadows": "Spend a die to vanish, and add it to your next attack roll.",
    "Unravel": "Spend a die, and take it from a foe's saving throw.",
    "Quick March": "Spend a die, and every officer moves 5 feet for each pip.",
    "Dread": "Spend two dice. A foe who rolls under their sum on a d20 flees for a round.",
    "Word of Command": "Spend a die of 3 or more, and a comrade attacks at once.",
    "Fortune's Favour": "Spend a die, and add it to any roll that has just failed.",
    "Cataclysm": "Spend every die, and deal their sum in damage to each foe in sight.",
}

_ACTIONS: dict[str, Effect] = {
    "War Games": "raise war",
    "Trial of Arms": "raise combat",
    "Eyes Everywhere": "raise intel",
    "Spoil the Stores": "lower war",
    "Night Terrors": "lower combat",
    "False Trails": "lower intel",
    "Count the Campfires": "spy",
    "Call the Faithful": "levy",
    "Fill the Coffers": "revenue",
    "Lighten Purses": "plunder",
    "Gifts and Feasts": "goodwill",
}

# A kind's four skills and three defences, two actions and a power. Under it, each specialization: the rating that
# it raises by 1, its unit, a third action and a second power.
_KINDS = """
Adventuring Party | 1 1 2 1 11 13 10 | raise combat, goodwill | Strike as One
  Explorer's Society | lore | pathfinders | foot | spy | Quick March
  Mercenary Company | operations | free lances | cavalry | revenue | Close Ranks
  Misfit Heroes | resolve | ragtag band | foot | lower combat | Fortune's Favour
Underworld Syndicate | 0 3 1 1 13 10 11 | spy, lower intel | From the Shadows
  Thieves' Guild | operations | crew | foot | plunder | Fortune's Favour
  Assassins' College | resolve | quiet knives | foot | lower combat | Strike as One
  Spy Network | espionage | saboteurs | foot | raise intel | Unravel
Mystic Circle | 1 1 3 0 13 11 10 | raise intel, lower combat | Unravel
  Arcane Order | lore | battle mages | artillery | raise war | Cataclysm
  Secret Cabal | espionage | veiled adepts | foot | lower intel | Dread
  Theatrical Troupe | diplomacy | tumblers | foot | goodwill | Fortune's Favour
Nature Pact | 1 1 2 1 10 12 12 | lower war, levy | Quick March
  Barbarian Tribe | operations | berserkers | foot | raise combat | Dread
  Druid Circle | lore | walking oaks | foot | revenue | Second Wind
  Hunter Conclave | espionage | wolf riders | cavalry | spy | From the Shadows
Religious Order | 2 0 2 1 10 14 10 | levy, raise combat | Second Wind
  Hidden Cult | espionage | zealots | foot | lower intel | Dread
  Holy Church | diplomacy | templars | cavalry | revenue | Cataclysm
  Monastic Order | lore | warrior monks | foot | raise intel | Close Ranks
Martial Regiment | 1 1 0 3 11 12 11 | raise war, levy | Close Ranks
  City Watch | espionage | wardens | foot | raise intel | Unravel
  Knightly Order | diplomacy | sworn knights | cavalry | raise combat | Word of Command
  Military Squad | operations | old campaigners | foot | lower war | Strike as One
Noble Court | 2 1 0 2 11 11 12 | goodwill, levy | Word of Command
  Court of War | operations | royal lifeguard | cavalry | raise war | Strike as One
  Political Administration | diplomacy | bailiffs | foot | revenue | Unravel
  Regent State | resolve | oathmen | foot | spy | Close Ranks
Mercantile Guild | 2 1 0 2 11 9 14 | revenue, lower war | Fortune's Favour
  Monopoly | resources | bombardiers | artillery | levy | Word of Command
  Pirate Band | espionage | buccaneers | foot | plunder | Dread
  Trade Guild | diplomacy | caravan outriders | cavalry | goodwill | Quick March
"""

# These have no specializations.
_REALMS = """
Despotic Regime | 0 2 1 3 11 11 12 | enforcers | foot | levy, spy, plunder | Word of Command, Dread
Draconic Tyranny | 1 1 3 1 10 12 13 | drakes | cavalry | plunder, lower combat, raise war | Cataclysm, Dread
Dwarven Thanedom | 1 0 2 3 10 13 12 | ironbeards | foot | revenue, raise war, levy | Close Ranks, Second Wind
Fey Court | 2 2 2 0 13 11 10 | wild hunt | cavalry | lower intel, goodwill, spy | From the Shadows, Unravel
Giant Jarldom | 1 0 2 3 9 14 11 | boulder throwers | artillery | raise war, plunder, raise combat | Cataclysm, Dread
Gnomish Kingdom | 2 1 2 1 12 10 12 | clockworks | artillery | revenue, raise intel, lower intel | Unravel, Quick March
Goblinoid Coalition | 1 2 0 3 12 10 12 | worg pack | cavalry | levy, lower war, raise war | Strike as One, Quick March
Hag Coven | 1 2 3 0 13 12 9 | scarecrows | foot | lower combat, spy, lower war | Unravel, Dread
Infernal Echelon | 3 1 1 1 12 12 11 | pit legion | foot | goodwill, lower combat, levy | Word of Command, Cataclysm
Medusean Tyranny | 1 2 2 1 11 13 10 | living statues | foot | lower combat, raise intel, revenue | Dread, Close Ranks
Orc Clan | 1 1 1 3 10 14 10 | tusk riders | cavalry | raise war, levy, raise combat | Strike as One, Second Wind
Planar Marauders | 0 2 2 2 13 11 10 | rift raiders | cavalry | plunder, spy, lower war | Quick March, From the Shadows
Reptilian Band | 0 2 1 3 11 12 11 | marsh stalkers | foot | lower war, levy, spy | From the Shadows, Second Wind
Undead Dominion | 0 1 3 2 10 15 10 | barrow wights | foot | levy, lower combat, lower war | Dread, Second Wind
Undersea Colony | 2 1 2 1 12 11 12 | tide callers | artillery | revenue, goodwill, lower intel | Cataclysm, Quick March
World Below City-state | 1 3 1 1 13 10 12 | web lurkers | foot | spy, plunder, lower intel | From the Shadows, Unravel
"""


def _preset(
    kind: str, ratings: str, unit: str, arm: str, effects: str, powers: str, strength: str = ""
) -> Organization:
    figures = {name: int(figure) + (name == strength) for name, figure in zip(RATINGS, ratings.split(), strict=True)}
    actions = {name: effect for name, effect in _ACTIONS.items() if effect in effects.split(", ")}
    keys = {"kind": kind, "unit": unit, "arm": arm, "actions": actions, "powers": powers.split(", ")}
    return convert(figures | keys, Organization)


def _presets() -> dict[str, Organization]:
    found = {}
    for line in _KINDS.strip().splitlines():
        if not line.startswith(" "):
            kind, ratings, effects, power = line.split(" | ")
            continue
        name, strength, unit, arm, third, second = line.strip().split(" | ")
        found[name] = _preset(kind, ratings, unit, arm, f"{effects}, {third}", f"{power}, {second}", strength)
    for line in _REALMS.strip().splitlines():
        name, *columns = line.split(" | ")
        found[name] = _preset("", *columns)
    return found


PRESETS = _presets()
