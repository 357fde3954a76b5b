"""Commands that set things up."""

from typing import Annotated

import typer

from umpire.cli import clock
from umpire.cli.shell import Json, Setting, say, say_json, say_section
from umpire.cli.wording import seat_lines
from umpire.game.words import Refusal


def init(
    at: Setting,
    address: Annotated[str, typer.Option(help="The campaign mailbox, to which players write.")],
    umpire: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Your own address, for digests.")] = None,
) -> None:
    """Write config.toml and create the database."""
    from umpire.service.config import write_config

    write_config(at.config, address, umpire)
    say(
        f"Wrote {at.config} and created {at.office.database.name}. Mail from before now will be ignored.",
        f"Next, fill in [imap] and [smtp] in {at.config}, and start a campaign with `umpire new`.",
    )


def new(
    at: Setting,
    name: Annotated[str, typer.Argument(help="The campaign's name, which stands in every subject.")],
    scenario: Annotated[str, typer.Option(metavar="FILE_OR_BUILTIN", help="A scenario file, or five-crowns.")],
    player: Annotated[
        list[str] | None, typer.Option(metavar="REALM=ADDRESS", help="May repeat. Commas separate addresses.")
    ] = None,
    bot: Annotated[list[str] | None, typer.Option(metavar="REALM", help="Let a bot play it. May repeat.")] = None,
    seed: Annotated[str | None, typer.Option(help="The secret behind the dice. Best left to chance.")] = None,
    deadline: Annotated[str | None, typer.Option(help='The first deadline: "2027-01-03 18:00" or "+3d".')] = None,
    days: clock.Days = None,
    hour: clock.Hour = None,
    zone: clock.Zone = None,
    grace: clock.Grace = None,
    reminder: clock.Reminder = None,
    notice: clock.Notice = None,
    auto_release: clock.AutoRelease = None,
) -> None:
    """Start a campaign and queue each player's welcome."""
    from umpire.scenario.load import load_scenario
    from umpire.service.founding import new_campaign
    from umpire.service.schedule import Schedule

    office, seats = at.office, [_seat(text) for text in player or []]
    typed = {"days": days, "hour": hour, "zone": zone, "grace": grace, "reminder": reminder, "notice": notice}
    schedule = Schedule().changed(auto_release=auto_release, **typed)
    founded = new_campaign(
        office, name, load_scenario(scenario), seats, bots=bot or [], seed=seed, schedule=schedule, deadline=deadline
    )
    say(f"{founded.name} begins in {founded.phase}. Orders are due by {founded.deadline}.")
    say_section("Realms", seat_lines(founded.seats))
    if seats:
        say("", "The welcomes are in the outbox. `umpire serve` or `umpire send` delivers them.")


def players(
    at: Setting,
    change: Annotated[
        str | None,
        typer.Option("--set", metavar="REALM=ADDRESS", help="Replace a realm's addresses. Commas separate them."),
    ] = None,
    json: Json = False,
) -> None:
    """Show who plays each realm, or change a realm's addresses."""
    from umpire.service import roster

    if change is None:
        seats = roster.list_players(at.office, at.campaign)
    else:
        seats = roster.set_addresses(at.office, at.campaign, *_seat(change))
    if json:
        say_json(seats)
    else:
        say(*seat_lines(seats))


def _seat(text: str) -> tuple[str, str]:
    realm, equals, addresses = text.partition("=")
    if not equals:
        raise Refusal(f'"{text}" does not give both a realm and an address. Write it as Red=anna@example.org.')
    return realm, addresses
