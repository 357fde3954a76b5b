"""Commands that need only a scenario: no configuration, database or mail."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Annotated, Any

import typer

Source = Annotated[str, typer.Argument(metavar="SCENARIO", help="A scenario file, or the name of a built-in one.")]


def check(source: Source) -> None:
    """List every fault of a scenario, each with its place in the file."""
    from umpire.game.words import counted, listing
    from umpire.scenario.load import load_scenario

    scenario = load_scenario(source)
    parts = {
        "place": scenario.map.places,
        "link": scenario.map.links,
        "realm": scenario.realms,
        "force": scenario.forces,
    }
    sizes = listing(counted(len(entries), noun) for noun, entries in parts.items())
    typer.echo(f"{scenario.title} has no faults: {scenario.rules} rules, {sizes}.")


def simulate(
    source: Source,
    years: Annotated[int, typer.Option(min=1, max=1000, help="How long to play, unless the war ends sooner.")] = 1,
    seed: Annotated[str, typer.Option(help="The same seed plays the same war.")] = "simulation",
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, for a script.")] = False,
) -> None:
    """Let bots play a scenario, without mail or database, to test its balance."""
    from umpire.game.words import counted
    from umpire.rules.game import Game
    from umpire.rules.simulation import play
    from umpire.scenario.load import load_scenario

    game = Game(load_scenario(source))
    calendar = game.board.calendar
    most = years * len(calendar.seasons)
    world, phases = game.begin(seed).world, 0
    events: Counter[str] = Counter()
    for phases, played in enumerate(play(game, seed, most), 1):
        world = played.outcome.world
        events.update(event.kind for event in played.outcome.record.events)
        typer.echo(f"Played {calendar.name(played.before.phase)} ({phases} of {most})", err=True)
    standings = game.standings(world)
    if as_json:
        typer.echo(json.dumps({"phases": phases, "events": dict(sorted(events.items())), "standings": standings}))
        return
    typer.echo(f"{game.scenario.title}, after {counted(phases, 'phase')}. {world.ending}".rstrip())
    _print_table(("event", "count"), [(kind.replace("_", " "), count) for kind, count in events.most_common()])
    if standings:
        _print_table(standings[0], [list(row.values()) for row in standings])


def _print_table(headings: Iterable[str], rows: Sequence[Sequence[Any]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table

    table = Table(box=box.SIMPLE_HEAD)
    for column, heading in enumerate(headings):
        is_number = all(type(row[column]) in (int, float) for row in rows)
        table.add_column(heading.replace("_", " ").capitalize(), justify="right" if is_number else "left")
    for row in rows:
        table.add_row(*(("yes" if cell else "no") if isinstance(cell, bool) else str(cell) for cell in row))
    Console(markup=False, emoji=False, highlight=False).print(table)
