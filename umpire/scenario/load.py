"""Reads a scenario, or says all that is wrong with it."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from umpire.game.scenario import Fault, Scenario
from umpire.game.words import Refusal
from umpire.rules.system import RuleSystem, rule_system
from umpire.scenario.checks import shared_faults
from umpire.scenario.findings import Findings, printable
from umpire.scenario.lines import Lines, spell_path
from umpire.scenario.shape import build
from umpire.scenario.source import BadScenario, built_in, parse, read_text

__all__ = ["BadScenario", "built_in", "load_scenario"]

LIMITS = {("map", "places"): 50_000, ("map", "links"): 200_000, ("realms",): 2_000, ("forces",): 100_000}


def load_scenario(source: str) -> Scenario:
    """`source` is a path or the name of a built-in scenario."""
    text = read_text(source)
    table = parse(source, text)
    named = table.get("rules")
    if not isinstance(named, str):
        fault = Fault(("rules",), 'Name the rule system above the first [heading], as in rules = "its name".')
        raise _located(source, text, [fault])
    table["rules"] = printable(named.strip().lower())
    try:
        rules = rule_system(table["rules"])
    except Refusal as refusal:
        raise _located(source, text, [Fault(("rules",), str(refusal))]) from None
    if excesses := list(_excesses(table)):
        raise _located(source, text, excesses)

    findings = Findings()
    scenario = build(rules.scenario_type, table, findings)
    later = [*shared_faults(scenario, rules.calendar, findings), *_own_faults(scenario, rules, findings)]
    if faults := findings.faults + [fault for fault in later if not findings.doubts(fault.path)]:
        raise _located(source, text, faults)
    return scenario


def _excesses(table: dict[str, Any]) -> Iterator[Fault]:
    for path, most in LIMITS.items():
        entries: Any = table
        for key in path:
            entries = entries.get(key) if isinstance(entries, dict) else None
        if isinstance(entries, list) and len(entries) > most:
            yield Fault(path, f"A scenario may have at most {most:,} {path[-1]}, and this has {len(entries):,}.")


def _own_faults(scenario: Scenario, rules: RuleSystem, findings: Findings) -> Iterator[Fault]:
    """The rule system's checks, which take it that every name is known."""
    if not findings.faults:
        yield from rules.faults(scenario)
        return
    placed = [index for index, force in enumerate(scenario.forces) if force.realm and force.at]
    with suppress(LookupError):  # it met a stand-in; the rest of its faults will show once these are mended
        for fault in rules.faults(replace(scenario, forces=tuple(scenario.forces[index] for index in placed))):
            match fault.path:
                case ("forces", int(index), *rest):
                    yield Fault(("forces", placed[index], *rest), fault.text)
                case _:
                    yield fault


def _located(source: str, text: str, faults: Iterable[Fault]) -> BadScenario:
    lines = Lines(text)
    ordered = sorted(dict.fromkeys(faults), key=lambda fault: lines.of(fault.path))
    return BadScenario([f"{source}:{lines.of(one.path)}: {spell_path(one.path)}: {one.text}" for one in ordered])
