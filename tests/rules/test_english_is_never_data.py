"""Bots play each built-in scenario, and nothing but its wording depends on a sentence."""

from functools import cache

import pytest
from msgspec import Struct
from msgspec.structs import asdict

from umpire.game import facts
from umpire.rules.game import Game
from umpire.rules.simulation import play
from umpire.scenario.load import load_scenario

pytestmark = pytest.mark.parametrize("name", ["broken-empire", "five-crowns", "last-lanterns", "sundered-marches"])


def campaign(name):
    return list(play(Game(load_scenario(name)), "seed", 14))


as_worded = cache(campaign)


def meaning(value):
    if isinstance(value, Struct):
        wording = getattr(value, "WORDING", ())
        return {field: meaning(each) for field, each in asdict(value).items() if field not in wording}
    if isinstance(value, dict):
        return {key: meaning(each) for key, each in value.items()}
    return [meaning(each) for each in value] if isinstance(value, list | tuple) else value


def test_all_that_is_said_has_facts_that_tell_it_apart(name):
    for played in as_worded(name):
        record, views = played.outcome.record, played.outcome.world.views
        assert all(question.facts for question in record.answered)
        for told in (record.events, *(view.news for view in views.values())):
            assert [each for each in told if not each.facts] == []
            texts = {}
            for each in told:
                assert texts.setdefault((each.kind, each.place, facts.canonical(each.facts)), each.text) == each.text


def test_rewording_changes_no_roll_question_id_or_meaning(name, monkeypatch):
    before, word = as_worded(name), facts._sentence
    monkeypatch.setattr(facts, "_sentence", lambda *given: word(*given)[::-1])
    after = campaign(name)
    assert [each.outcome.record.events for each in after] != [each.outcome.record.events for each in before]
    for old, new in zip(before, after, strict=True):
        assert new.inputs == old.inputs  # answers are filed by question id
        assert new.outcome.record.rolls == old.outcome.record.rolls
        assert meaning(new.outcome.record) == meaning(old.outcome.record)
        new.outcome.world.ending = old.outcome.world.ending
        assert meaning(new.outcome.world) == meaning(old.outcome.world)
