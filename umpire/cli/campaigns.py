"""Commands that set things up."""

from typing import TYPE_CHECKING, Annotated

import typer

from umpire.cli import clock
from umpire.cli.shell import Json, Setting, say, say_json, say_section
from umpire.cli.wording import seat_lines

if TYPE_CHECKING:
    from umpire.service.players.cautions import Cautions


def init(
    at: Setting,
    address: Annotated[str, typer.Option(help="The campaign mailbox, to which players write.")],
    umpire: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Your own address, for digests.")] = None,
) -> None:
    """Write config.toml and create the database."""
    from umpire.service.config import write_config

    write_config(at.config, address, umpire)
    say(
        f"Wrote {at.config} and created {at.service.database.name}. Mail from before now will be ignored.",
        f"Next, fill in [imap] and [smtp] in {at.config}, and start a campaign with `umpire new`.",
    )


def new(
    at: Setting,
    name: Annotated[str, typer.Argument(help="The campaign's name, which stands in every subject.")],
    scenario: Annotated[str, typer.Option(metavar="FILE_OR_BUILTIN", help="A file, or a name such as five-crowns.")],
    player: Annotated[
        list[str] | None,
        typer.Option(
            metavar="REALM=ADDRESS",
            help='One person. Commas separate his addresses. "POST=ADDRESS" seats him at a post, and '
            '"REALM/FORCE+FORCE=ADDRESS" over some forces.',
        ),
    ] = None,
    bot: Annotated[list[str] | None, typer.Option(metavar="REALM", help="Let a bot play it. May repeat.")] = None,
    observer: Annotated[
        list[str] | None, typer.Option(metavar="ADDRESS", help="Gets the public news only. May repeat.")
    ] = None,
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
    from umpire.service.clock.schedule import Schedule
    from umpire.service.phases.founding import new_campaign
    from umpire.service.players.seating import split
    from umpire.service.queries import review

    service, seats = at.service, [split(text) for text in player or []]
    typed = {"days": days, "hour": hour, "zone": zone, "grace": grace, "reminder": reminder, "notice": notice}
    schedule = Schedule().changed(auto_release=auto_release, **typed)
    founded = new_campaign(
        service,
        name,
        load_scenario(scenario),
        seats,
        bots=bot or [],
        observers=observer or [],
        seed=seed,
        schedule=schedule,
        deadline=deadline,
    )
    say(f"{founded.name} begins {founded.during}. Orders are due by {founded.deadline}.")
    sides = review.sides(service, founded.name)
    say_section("Posts" if sides else "Realms", seat_lines(founded.seats, sides))
    _warn(founded.warnings)
    if seats:
        say("", "The welcomes are in the outbox. `umpire serve` or `umpire send` delivers them.")


def players(
    at: Setting,
    join: Annotated[str | None, typer.Option(metavar="REALM=ADDRESS", help="Seat one more person.")] = None,
    remove: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Remove a person. Or give REALM/FORCE or REALM=ADDRESS.")
    ] = None,
    replace: Annotated[str | None, typer.Option(metavar="REALM=ADDRESS", help="Give it to a new player.")] = None,
    move: Annotated[
        str | None, typer.Option(metavar="POST=POST", help="Move a player to another post, as when his has fallen.")
    ] = None,
    add: Annotated[str | None, typer.Option(metavar="REALM=ADDRESS", help="One more address for its player.")] = None,
    remove_address: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Take one address from a player who has others.")
    ] = None,
    change: Annotated[
        str | None,
        typer.Option("--set", metavar="REALM=ADDRESS", help="Set all its player's addresses. Commas separate them."),
    ] = None,
    bot: Annotated[str | None, typer.Option(metavar="REALM", help="Let a bot play it, or stand in.")] = None,
    no_bot: Annotated[str | None, typer.Option(metavar="REALM", help="Withdraw its bot.")] = None,
    new_key: Annotated[str | None, typer.Option(metavar="REALM", help="Change its key, after a leak.")] = None,
    resend: Annotated[str | None, typer.Option(metavar="REALM", help="Send its last dispatch again.")] = None,
    observer: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Send it the public news.")] = None,
    no_observer: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Remove an observer.")] = None,
    extend: Annotated[
        bool, typer.Option("--extend", help="Move the deadline, if a new player would have less than the least notice.")
    ] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show the warnings about a seating, and seat nobody.")
    ] = False,
    json: Json = False,
) -> None:
    """Show or change who plays each realm, and who watches.

    A post's name may stand for REALM, and a realm that has posts means its head.
    Except for bots, "REALM/FORCE" in place of REALM means the commander of that force. A plus joins several.
    """
    from umpire.service.players import cautions, observing, roster
    from umpire.service.players.seating import split
    from umpire.service.queries import review

    changes = (join, remove, remove_address, replace, add, change, bot, no_bot, new_key, resend, observer, no_observer)
    if sum(given is not None for given in (*changes, move)) > 1:
        raise typer.BadParameter("Make one change at a time.")
    service, campaign = at.service, at.campaign
    seatings = (
        (roster.join, join),
        (roster.replace_player, replace),
        (roster.add_addresses, add),
        (roster.set_addresses, change),
    )
    if chosen := [(seat_him, split(typed)) for seat_him, typed in seatings if typed is not None]:
        seat_him, (seat, theirs) = chosen[0]
        found = cautions.before_seating(service, campaign, seat, theirs, adding=add is not None)
        if not dry_run:
            seat_him(service, campaign, seat, theirs, extend=extend)
        _warn_of_seating(found, extend=extend, dry_run=dry_run)
    elif move is not None:
        old, equals, new = move.partition("=")
        if not equals:
            raise typer.BadParameter('Write --move "HIS POST=THE NEW POST".')
        found = cautions.before_seating(
            service, campaign, new, roster.addresses_at(service, campaign, old), moving=True
        )
        if not dry_run:
            roster.move_player(service, campaign, old, new, extend=extend)
        _warn_of_seating(found, extend=extend, dry_run=dry_run)
    elif extend or dry_run:
        raise typer.BadParameter("--extend and --dry-run go with --join, --replace, --move, --add or --set.")
    elif remove is not None:
        roster.remove_player(service, campaign, remove)
    elif remove_address is not None:
        roster.remove_address(service, campaign, remove_address)
    elif bot is not None:
        roster.set_bot(service, campaign, bot, playing=True)
    elif no_bot is not None:
        roster.set_bot(service, campaign, no_bot, playing=False)
    elif new_key is not None:
        roster.change_key(service, campaign, new_key)
    elif resend is not None:
        roster.resend(service, campaign, resend)
    elif observer is not None:
        observing.add(service, campaign, observer)
    elif no_observer is not None:
        observing.remove(service, campaign, no_observer)
    seats, observers = roster.list_players(service, campaign), observing.list_observers(service, campaign)
    bounces, sides = observing.list_bounces(service, campaign), review.sides(service, campaign)
    if json:
        faults = {each: {each: bounces[each]} if each in bounces else {} for each in observers}
        watching = [roster.Seat("", "observer", [each], faults[each], False, False, 0, False) for each in observers]
        say_json(seats + watching, sides)
    else:
        say(*seat_lines(seats, sides))
        say_section(
            "Observers", (f"{each} (bounces: {bounces[each]})" if each in bounces else each for each in observers)
        )


def _warn_of_seating(found: "Cautions", *, extend: bool, dry_run: bool) -> None:
    if extend and found.extended:
        _warn(found.secrets)
        say(f"The deadline {'would be' if dry_run else 'is now'} {found.extended}.", err=True)
    else:
        _warn(found.lines)
        if found.extended:
            how = "add --extend" if dry_run else "move the deadline with `umpire deadline`"
            say(f"To give him until {found.extended}, {how}.", err=True)
    if dry_run:
        say("Nothing was changed.", err=True)


def _warn(warnings: list[str]) -> None:
    say(*(f"Warning: {warning}" for warning in warnings), err=True)
