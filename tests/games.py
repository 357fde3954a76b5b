"""Small games for tests."""

from pathlib import Path

from msgspec.structs import replace

from umpire.rules.game import Game
from umpire.scenario.load import load_scenario

THREE_FORDS = str(Path(__file__).parent / "three-fords.toml")


def game_of(source=THREE_FORDS, **settings):
    scenario = load_scenario(source)
    return Game(replace(scenario, settings=replace(scenario.settings, **settings)))
