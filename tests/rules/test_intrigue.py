"""`intrigue`: its presets and keys, its fog, and campaigns of bots. Its rules are in cases/tros/intrigue."""

from collections import Counter
from functools import cache
from pathlib import Path

import msgspec
import pytest

from tests import mailbag
from tests.rules.audit import check_books, check_map
from tests.rules.casefile import LoadedDice, merge, set_up
from umpire.game.dice import Dice
from umpire.game.record import Inputs
from umpire.rules.game import Game
from umpire.rules.simulation import play
from umpire.rules.system import rule_system
from umpire.rules.tros.intrigue.organizations import POWERS, PRESETS
from umpire.rules.tros.intrigue.steps import show_domains
from umpire.scenario.load import load_scenario

MAP = Path(__file__).parent / "cases/tros/map.toml"
FOGS = ["open", "scouted", "couriered"]
LORE = {
    "npcs": [{"name": "The Elves", "organization": "Fey Court", "attitude": "friendly"}],
    "secrets": [{"name": "Old Crown", "text": "It is a fake.", "difficulty": 10}],
}


def five_crowns(modules, settings, organizations=()):
    keys = msgspec.to_builtins(load_scenario("five-crowns"))
    merge(keys, {"modules": modules, "settings": settings})
    for realm, organization in zip(keys["realms"], organizations, strict=False):
        realm["intrigue"] = {"organization": organization, "level": 4}
    rules = rule_system("tros", modules)
    return rules, msgspec.convert(keys, rules.scenario_type)


@cache
def campaign(fog, modules=("intrigue",)):
    settings = {"fog": fog, "battles": "quick", "pictures": False, "intrigue": LORE}
    game = Game(five_crowns(modules, settings, list(PRESETS)[FOGS.index(fog) + 1 :: 8])[1])
    return game, list(play(game, fog, 31))


def test_the_presets_are_eight_kinds_of_three_and_sixteen_realms():
    kinds = Counter(each.kind for each in PRESETS.values())
    assert kinds.pop("") == 16 and list(kinds.values()) == [3] * 8
    assert len({each.unit for each in PRESETS.values()}) == 40
    for name, each in PRESETS.items():
        assert len(each.actions) == 3 and len(set(each.powers) & POWERS.keys()) == 2, name


@pytest.mark.parametrize("fog", FOGS)
def test_bots_are_never_refused_and_spy_in_most_years(fog):
    game, history = campaign(fog)
    years = set()
    for played in history:
        for reading in played.readings.values():
            assert not reading.refused and not reading.remarks
        check_books(game, played)
        check_map(game, played.outcome.world)
        rolls = played.outcome.record.rolls
        assert len({(roll.purpose, roll.subject) for roll in rolls}) == len(rolls)
        if any(event.kind == "espionage" for event in played.outcome.record.events):
            years.add(game.board.calendar.year(played.before.phase))
    assert len(years) == 3


def test_bots_use_every_skill():
    kinds = {event.kind for fog in FOGS for played in campaign(fog)[1] for event in played.outcome.record.events}
    assert kinds >= {"diplomacy", "espionage", "lore", "operations", "development", "spy_exposed"}


@pytest.mark.parametrize("fog", FOGS)
def test_a_rivals_organization_and_its_quiet_work_show_in_no_mail(fog):
    def mails(keys, orders, secret):
        lines = [
            'modules = ["intrigue"]',
            f'settings.fog = "{fog}"',
            f'settings.intrigue.secrets = [{{ name = "Old Crown", text = "{secret}" }}]',
            'settings.intrigue.npcs = [{ name = "Elves", organization = "Fey Court" }]',
            "Red's First Army at Brill: 1 hq, 4 infantry",
            "Green's Van at Corve: 1 hq, 4 infantry",
            f"Realm Green: intrigue = {{ {keys} }}",
        ]
        game, seen = set_up(MAP, lines), []
        world = game.begin("seed").world
        for text in (orders, "", ""):
            reading = game.read(world.views["Green"], text)
            assert not reading.refused and not reading.remarks
            world = game.resolve(world, Inputs({"Green": reading.filed}), LoadedDice([])).world
            view = world.views["Red"]
            probe = game.read(view, "Spy on Green's Van\nSabotage the war readiness of Green\nSeek aid from Elves")
            seen.append((mailbag.dispatch(game, view), mailbag.receipt(game, view, probe)))
        return seen, world.intrigue.domains["Green"]

    busy = "Develop resources\nSpy on Red\nResearch Old Crown\nImprove intel\nUse Gifts and Feasts with Elves"
    hidden, green = mails('organization = "Fey Court", level = 5, war = 2', busy, "It is a fake.")
    assert green.findings and green.secrets and green.attitudes and green.intel
    assert hidden == mails("", "", "It is cursed.")[0]


def test_a_realm_that_arises_gets_the_default_organization():
    game = set_up(MAP, ['modules = ["intrigue"]', 'settings.intrigue.organization = "Hidden Cult"'])
    phase = game.rules.phase_type(game.board, game.begin("seed").world, Inputs(), Dice("", ""))
    phase.found_realm("Rebels", "Corve")
    show_domains(phase)
    view = phase.world.views["Rebels"]
    assert view.intrigue.organization == "Hidden Cult"
    assert game.read(view, "Spy on Red").orders


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"organization": "Noble Court"}, "Did you mean Court of War or"),
        ({"npcs": [{"name": "Elves", "organization": "fay court"}]}, "Did you mean Fey Court?"),
        ({"npcs": LORE["npcs"] * 2}, "a name of its own"),
        ({"level": 6}, "highest level is 5"),
        ({"levy": {"ship": 1}}, "land units"),
        ({"organizations": {"Club": {"unit": "gents", "powers": ["Sneer"]}}}, 'Describe "Sneer"'),
    ],
)
def test_a_scenarios_faults_are_named(keys, words):
    rules, scenario = five_crowns(("intrigue",), {"intrigue": keys})
    (fault,) = rules.faults(scenario)
    assert words in fault.text
