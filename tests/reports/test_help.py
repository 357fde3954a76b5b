from umpire.orders.language import Language, Verb
from umpire.reports.help import help_sections


def test_a_patterns_round_brackets_are_not_shown():
    verb = Verb("sail", "step", ("sail (to|for) <place> [via|through <via>] (now)",), "Go.")
    lines = [line for section in help_sections(Language([verb]), []) for line in section.lines]
    assert "sail to PLACE [via PLACES] now: Go." in lines
