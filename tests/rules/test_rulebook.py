"""The rulebook follows the settings, and the manual follows the code."""

import re
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from tests.games import THREE_FORDS
from umpire.game.scenario import Settings
from umpire.game.view import AnyView, Sighting
from umpire.orders.lexicon import Lexicon
from umpire.orders.strict.grammar import Grammar
from umpire.orders.strict.lines import ForceOrder, RealmOrder, classify
from umpire.orders.strict.patterns import Words
from umpire.rules.game import Game
from umpire.rules.tros.battles.battle import Battle
from umpire.rules.tros.battles.result import Result
from umpire.rules.tros.deck import DECK, TARGETS, Card
from umpire.rules.tros.field.keys import USUAL_WEATHER
from umpire.rules.tros.language import LANGUAGE
from umpire.rules.tros.scenario_keys import Command, StartingArmy, TrosSettings, Victory
from umpire.scenario.load import load_scenario

DOCS = Path(__file__).parents[2] / "docs"
FORDS = load_scenario(THREE_FORDS)
# With a set-up winter too, every setting is in force under these.
ALL_IN_FORCE = TrosSettings(
    fog="scouted", battles="quick", victory=Victory(60, 5), command=Command(named_generals=True), cards_a_year=1
)
RIVERS = load_scenario(str(Path(THREE_FORDS).with_name("two-rivers.toml")))
OF_THE_FIELD = ("pace", "terrain", "sight", "supply", "weather", "men_to_a_unit", "sieges.days", "sieges.open_gates")


def book(settings=ALL_IN_FORCE, scenario=FORDS, **keys):
    game = Game(replace(scenario, **{"settings": settings, "start": None, **keys}))
    return "\n".join(line for section in game.rules.rulebook(game.board) for line in (section.title, *section.lines))


def variations(value, kind, path=""):
    """Each setting's path, with a copy of `value` in which it alone is changed."""
    kind = kind.type if isinstance(kind, msgspec.inspect.Metadata) else kind
    match kind:
        case msgspec.inspect.StructType():
            for field in kind.fields:
                for where, changed in variations(getattr(value, field.name), field.type, f"{path}.{field.name}"):
                    yield where, replace(value, **{field.name: changed})
        case msgspec.inspect.DictType():
            for key, entry in value.items():
                for where, changed in variations(entry, kind.value_type, f"{path}.{key}"):
                    yield where, value | {key: changed}
        case msgspec.inspect.LiteralType():
            yield from ((f"{path}={choice}", choice) for choice in kind.values if choice != value)
        case msgspec.inspect.BoolType():
            yield path, not value
        case msgspec.inspect.UnionType():
            yield from variations(value, kind.types[0], path) if value is not None else ()
        case msgspec.inspect.IntType() | msgspec.inspect.FloatType():
            yield path, value + 1
        case msgspec.inspect.StrType():
            yield path, f"{value}x"
        case msgspec.inspect.VarTupleType():
            yield path, (*value, "another")
        case _:
            raise AssertionError(f"Teach this test to change {path}.")


def test_every_setting_shows_in_the_rulebook():
    changed, before = dict(variations(ALL_IN_FORCE, msgspec.inspect.type_info(TrosSettings))), book()
    assert {".couriers.speed", ".units.guard.cost", ".fog=open"} <= changed.keys()
    changed = {path: each for path, each in changed.items() if not path[1:].startswith(("ranks.", *OF_THE_FIELD))}
    assert [path for path, settings in changed.items() if book(settings) == before] == []


def test_every_setting_of_the_field_shows_where_it_is_in_force():
    province = type(RIVERS.map.places[0])
    more = [province(name=f"The {name}", terrain=name) for name in RIVERS.settings.terrain]
    places = (*RIVERS.map.places, *more, province(name="The Sound", sea=True))
    war = replace(RIVERS, map=replace(RIVERS.map, places=places), weather=None)
    changed, before = dict(variations(war.settings, msgspec.inspect.type_info(TrosSettings))), book(war.settings, war)
    changed = {path: each for path, each in changed.items() if path[1:].startswith(OF_THE_FIELD)}
    assert {".pace.foot", ".supply.reach", ".terrain.forest.hides", ".weather"} <= changed.keys()
    assert [path for path, settings in changed.items() if book(settings, war) == before] == []


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"settings": replace(RIVERS.settings, cards_a_year=2)}, "You draw 2 cards"),
        ({"cards": (Card("Omen", "Ask the stars."),)}, "You draw 1 card"),
        ({"calendar": replace(RIVERS.calendar, winter=True)}, "Income and Winter"),
    ],
)
def test_a_scenario_brings_back_what_its_calendar_took(keys, words):
    assert words in book(**{"settings": RIVERS.settings, "scenario": RIVERS, **keys})
    assert not re.search("(?i)card|winter|income|(?<!no )HQ", book(RIVERS.settings, RIVERS))


def test_every_setting_of_ranks_shows_where_battles_are_fought_in_ranks():
    units = dict.fromkeys(ALL_IN_FORCE.ranks.cards, ALL_IN_FORCE.units["infantry"]) | ALL_IN_FORCE.units
    in_ranks = replace(ALL_IN_FORCE, battles="ranks", units=units)
    changed, before = dict(variations(in_ranks.ranks, msgspec.inspect.type_info(type(in_ranks.ranks)))), book(in_ranks)
    assert {".width", ".cards.guard.attack", ".items.wand of fire.fire"} <= changed.keys()
    assert [path for path, ranks in changed.items() if book(replace(in_ranks, ranks=ranks)) == before] == []
    assert "Vanguard" not in book()


def test_figures_stand_in_the_right_sentences():
    text = book()
    assert "Loser: a destroyed unit is lost on 4 or less, a routed one on 2 or less, and a standing one on 2" in text
    assert "catches him on a 1 to 3. Otherwise he is caught in hostile land on a 1." in text
    assert "Militia: 1 AP, moves as foot, grit -1." in text
    assert "60% of the towns: 4 of the 6." in text


@pytest.mark.parametrize(
    "words", ["two dice", "% of the towns", "If nobody has won", "old sighting", "set-up winter", "Event cards"]
)
def test_rules_that_are_not_in_force_are_left_out(words):
    assert words in book()
    assert words not in book(TrosSettings(cards_a_year=0), start="Early Spring 1801")


def test_the_deck_is_the_scenarios_own():
    text = book(cards=(Card("Silver Mine", "Riches!", "windfall", 12), Card("Omen", "Ask the stars.")))
    assert "Silver Mine: The bank at your seat gains 12 AP." in text
    assert "Omen: Ask the stars." in text
    assert not any(card.name in text for card in DECK)


def test_it_holds_no_secret():
    poorer = tuple(replace(realm, bank={}, pool=77) for realm in FORDS.realms)
    assert book(realms=poorer, forces=()) == book()


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def examples(name, heading=""):
    """The examples in a page's tables, or in those under one heading."""
    text = page(name).split(f"\n## {heading}\n")[1].split("\n## ")[0] if heading else page(name)
    found = []
    for table in re.findall(r"(?m)(?:^\|.*\n)+", text):
        head, _, *rows = ([cell.strip() for cell in row.split("|")] for row in table.splitlines())
        columns = [index for index, title in enumerate(head) if title.startswith("example")]
        found += [row[column].strip("`") for row in rows for column in columns]
    assert found
    return found


def red(start=FORDS.start):
    fleet = StartingArmy(name="Grey Fleet", realm="Red", at="Grey Sound", units={"ship": 3})
    realms = tuple(replace(realm, pool=100) for realm in FORDS.realms)
    game = Game(replace(FORDS, forces=(*FORDS.forces, fleet), realms=realms, start=start))
    return game, game.begin("seed").world


def clauses(lines):
    game, world = red()
    grammar = Grammar(LANGUAGE, Lexicon(LANGUAGE, game.board, world.views["Red"]))
    for text in lines:
        line = classify(grammar, text)
        assert isinstance(line, RealmOrder) or (isinstance(line, ForceOrder) and not line.prose), text
        yield from [line.clause] if isinstance(line, RealmOrder) else [*line.plan.steps, *line.plan.terms]


def test_every_verb_has_an_example_that_parses():
    headings = ("Steps", "Stances and conditions", "Orders of the realm")
    lines = [line for heading in headings for line in examples("tros-orders.md", heading)]
    assert {clause.verb for clause in clauses(lines)} == {verb.name for verb in LANGUAGE.verbs if verb.role != "edit"}


def test_every_card_and_effect_has_an_example_that_parses():
    assert [clause.word for clause in clauses(examples("tros-scenarios.md"))] == [card.name for card in DECK]
    assert all(f"| `{effect}` |" in page("tros-scenarios.md") for effect in TARGETS)


def test_every_edit_has_an_example_that_parses():
    game, world = red()
    seen = {key: Sighting(force.name, force.realm, force.at, world.phase) for key, force in world.forces.items()}
    view = AnyView(realm="", phase=world.phase, seat="", sightings=seen)
    grammar = Grammar(LANGUAGE, Lexicon(LANGUAGE, game.board, view))
    shown = {grammar.clause(Words.of(text), ("edit",)).verb for text in examples("tros-orders.md", "Edits")}
    assert shown == {verb.name for verb in LANGUAGE.verbs if verb.role == "edit"}


@pytest.mark.parametrize("text", examples("tros-orders.md", "Tabletop results"))
def test_the_example_results_are_read(text):
    game, world = red()
    allies = [world.forces["Red's First Army"], world.forces["Blue's First Army"]]
    world.forces["Green's Army of the Hills"].general = "Count Vey"
    battle = Battle("Corve", [allies, [world.forces["Green's Army of the Hills"]]])
    result = Result(game.board, battle, ("quick", "ranks"), text)
    assert bool(result.verdict and result.verdict.fates) == (":" in text)
    assert bool(result.verdict and result.verdict.fallen) == ("killed" in text)


def test_every_king_knows_the_generals_by_reputation():
    game, world = red()
    dispatch = [line for section in game.rules.sections(game.board, world.views["Red"]) for line in section.lines]
    assert "Green: Count Vey (cautious and beloved)." in dispatch
    assert "Green: Count Vey (cautious and beloved)." in book()


@pytest.mark.parametrize("mail", re.findall(r"(?s)```\n(.*?)```", page("player.md")))
def test_the_mails_in_the_players_guide_are_accepted(mail):
    game, world = red(None if mail.startswith("Recruit") else FORDS.start)
    for order in re.split(r"\n(?=First Army:)", mail):  # a second order to one force would add to the first
        reading = game.read(world.views["Red"], order)
        assert (reading.filed.doubts, reading.remarks) == ((), [])
        assert reading.orders or reading.letters
        assert not any(filed.prose for filed in reading.filed.orders)


@pytest.mark.parametrize(("written", "meant"), re.findall(r"(?m)^\| ([^`|]+) \| `([^`]+)` \|$", page("player.md")))
def test_the_players_guide_shows_how_each_sentence_is_read(written, meant):
    game, world = red()
    assert [order.text for order in game.read(world.views["Red"], written).orders] == [meant]


def test_the_mail_in_the_readme_is_read_as_it_says():
    game, world = red()
    mail, receipt = re.findall(r"(?s)\n\n```\n(.*?)\n```", page("../README.md"))
    reading = game.read(world.views["Red"], mail)
    assert ([order.text for order in reading.orders], len(reading.letters), reading.ready) == ([receipt], 1, True)


def test_the_manual_gives_every_default():
    text = (page("tros-scenarios.md") + page("field.md")).replace("`", "")
    defaults = msgspec.to_builtins(TrosSettings(cards_a_year=Game(FORDS).board.draws))
    assert (defaults.pop("supply"), defaults.pop("weather")) == (None, False)  # switches, which their pages explain
    rows = [
        f"| {name} | {unit['cost']} | {unit['arm']} | {unit['grit']} | {', '.join(unit['also'])}"
        for name, unit in defaults.pop("units").items()
    ]
    rows += [
        f"| {name} | {each['pace']} | {str(each['hides']).lower()} |" for name, each in defaults.pop("terrain").items()
    ]
    rows += [
        f"| {name} | {each.pace} | {each.sight} | {', '.join(f'{kind} {odds}' for kind, odds in each.next.items())} |"
        for name, each in USUAL_WEATHER.items()
    ]
    ranks = defaults.pop("ranks")
    numbers = [f"| `{key}` | {str(value).lower()} |" for key, value in ranks.items() if isinstance(value, int)]
    names = [f"| {name} |" for table in ("cards", "traits", "items") for name in ranks[table]]
    assert [row for row in numbers + names if row not in page("ranks.md")] == []
    for key in defaults.keys() - set(Settings.__struct_fields__):
        value = defaults[key]
        table = {f"{key}.{name}": each for name, each in value.items()} if isinstance(value, dict) else {key: value}
        rows += [f"| {name} | {str(default).lower()} |" for name, default in table.items()]
    assert [row for row in rows if row not in text] == []
