"""Starting a campaign."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import select

from umpire.game.record import Inputs
from umpire.game.scenario import Scenario
from umpire.game.words import Refusal, fold
from umpire.rules.game import Game, encode
from umpire.service import addresses, deadlines, dispatches, observing, roster, seating, snapshots
from umpire.service.office import Office
from umpire.service.schedule import Schedule
from umpire.service.sitting import Sitting
from umpire.store.tables import Campaign, Realm

LONGEST_NAME = 60


@dataclass(frozen=True)
class Founded:
    name: str
    phase: str
    deadline: str | None
    seats: list[roster.Seat]


def new_campaign(
    office: Office,
    name: str,
    scenario: Scenario,
    players: Sequence[tuple[str, str]],
    *,
    bots: Sequence[str] = (),
    bots_play_the_rest: bool = False,
    observers: Sequence[str] = (),
    seed: str | None = None,
    schedule: Schedule | None = None,
    deadline: str | None = None,
) -> Founded:
    """`players` pairs a realm, or some of its forces, with one person's addresses. Queues each player's welcome."""
    name = " ".join(name.split())
    if not fold(name) or len(name) > LONGEST_NAME or not name.isprintable():
        raise Refusal(f"A campaign's name needs a letter or a digit, and at most {LONGEST_NAME} characters.")
    game, seed = Game(scenario), seed or secrets.token_hex(16)
    outcome = game.begin(seed)
    with office.transaction() as session:
        if taken := session.scalar(select(Campaign.name).filter_by(folded_name=fold(name))):
            raise Refusal(f'There is already a campaign called "{taken}". Choose another name.')
        campaign = Campaign(
            name=name,
            folded_name=fold(name),
            scenario=encode(scenario),
            seed=seed,
            phase=outcome.world.phase,
            schedule=encode(schedule or Schedule()),
            deadline=office.clock(),
            realms=[Realm(name=realm.name) for realm in scenario.realms],
        )
        session.add(campaign)
        session.flush()
        # The office must not remember this game yet: after a refusal, another campaign would get the same id.
        sitting = Sitting(office, session, campaign, game)
        snapshots.save(sitting, campaign.phase, Inputs(), outcome).released = sitting.now
        for seat, typed in players:
            seating.seat(sitting, seating.read(sitting, seat), addresses.read(sitting, typed))
        for bot in map(sitting.realm, bots):
            if sitting.players(bot.name):
                raise Refusal(f"{bot.name} is given both to a player and to a bot. Choose one.")
            bot.bot = True
        for realm in campaign.realms if bots_play_the_rest else ():
            realm.bot = not sitting.players(realm.name)
        deadlines.set_deadline(sitting, deadlines.read_deadline(sitting, deadline, sitting.now) if deadline else None)
        dispatches.send(sitting, sitting.players(), "welcome")
        for typed in observers:
            observing.seat(sitting, typed)
        return Founded(name, sitting.phase_name, sitting.deadline_text, roster.seats(sitting))
