"""The command that shows the whole service at work."""

from pathlib import Path
from typing import Annotated

import typer


def demo(
    folder: Annotated[Path, typer.Option("--dir", metavar="DIR", help="Where to leave the mail.")] = Path(
        "demo-campaign"
    ),
    scenario: Annotated[str, typer.Option(metavar="NAME", help="A built-in scenario, or a file.")] = "five-crowns",
    phases: Annotated[int | None, typer.Option(min=1, max=1000, help="How many to play; 6 to 10 by default.")] = None,
    seed: Annotated[str, typer.Option(metavar="TEXT", help="The same seed plays the same war.")] = "demo",
    desk: Annotated[
        bool, typer.Option("--desk", help="Stop in mid-war, after at least --phases, and serve the desk for you.")
    ] = False,
    port: Annotated[int, typer.Option(min=0, max=65535, help="The desk's; 0 for any that is free.")] = 8765,
) -> None:
    """Let bot kings play a war by mail, through mail servers on this computer."""
    import asyncio

    from umpire.cli.shell import say
    from umpire.demo.campaign import play_demo
    from umpire.scenario.load import load_scenario

    if desk:
        from umpire.demo.apprentice import hand_over

        asyncio.run(hand_over(load_scenario(scenario), folder, phases, seed, port, say))
        say(f"Stopped. To go on, run `umpire serve` in {folder}. Bots will then play the realms without mail.")
        return
    tally = asyncio.run(play_demo(load_scenario(scenario), folder, phases, seed, say))
    say(
        "",
        f"Mails:   {tally.received} to the kings, {tally.sent} from them",
        f"Letters: {tally.letters} delivered, {tally.late_letters} of them late; {tally.caught_letters} caught",
        f"Orders:  {tally.caught_orders} caught",
        f"Battles: {tally.battles}",
        "",
        f"Read each king's mail in a browser: {(folder / 'index.html').absolute().as_uri()}",
        f"The mails themselves are in {folder / 'mail'}.",
    )
