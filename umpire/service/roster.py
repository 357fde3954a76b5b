"""Who plays each realm."""

from dataclasses import dataclass

from sqlalchemy import update

from umpire.game.words import Refusal
from umpire.service import addresses, deadlines, dispatches, drafting, history, standins
from umpire.service.office import Office
from umpire.service.posting import new_key, notify
from umpire.service.sitting import Sitting, sit
from umpire.store.tables import Address, Outgoing, Player, Realm


@dataclass(frozen=True)
class Seat:
    realm: str
    played_by: str  # "player", "bot" or "umpire"; or "observer", with no realm
    addresses: list[str]
    bouncing: dict[str, str]  # by address, the reason
    ready: bool
    silent: bool  # in this phase
    silent_phases: int  # in a row, before this one
    out: bool


def list_players(office: Office, campaign: str | None) -> list[Seat]:
    with sit(office, campaign, write=False) as sitting:
        return seats(sitting)


def set_addresses(office: Office, campaign: str | None, realm: str, typed: str) -> list[Seat]:
    """Give a realm to these addresses. If none of them is its player's, they are a new player's."""
    with sit(office, campaign) as sitting:
        sitting.refuse_if_over()
        seat, wanted = sitting.realm(realm), set(addresses.read(sitting, typed))
        for player in sitting.players(seat.name):
            addresses.revoke(sitting, player, set(addresses.of(player)) - wanted)
        return _admit(sitting, seat, typed)


def replace_player(office: Office, campaign: str | None, realm: str, typed: str) -> list[Seat]:
    """Give a realm to a new player. The old one loses all access."""
    with sit(office, campaign) as sitting:
        sitting.refuse_if_over()
        seat = sitting.realm(realm)
        for player in sitting.players(seat.name):
            addresses.revoke(sitting, player, addresses.of(player))
        return _admit(sitting, seat, typed)


def add_addresses(office: Office, campaign: str | None, realm: str, typed: str) -> list[Seat]:
    with sit(office, campaign) as sitting:
        sitting.refuse_if_over()
        return _admit(sitting, sitting.realm(realm), typed)


def change_key(office: Office, campaign: str | None, realm: str) -> None:
    """After a dispatch has leaked: nothing that was mailed to its players before now proves who they are."""
    with sit(office, campaign) as sitting:
        players = _players_of(sitting, realm)
        for player in players:
            player.key = new_key()
            sitting.session.execute(update(Outgoing).filter_by(player_id=player.id).values(player_id=None))
        notice = "From now on, reply to this mail or a later one. A reply to an older one must be confirmed."
        notify(sitting, players, "notice", "Your key has changed", notice)


def resend(office: Office, campaign: str | None, realm: str) -> None:
    """Send a realm its last dispatch again, as after a bounce."""
    with sit(office, campaign) as sitting:
        is_first = sitting.campaign.phase == sitting.game.board.start
        dispatches.send(sitting, _players_of(sitting, realm), "welcome" if is_first else "dispatch")


def _players_of(sitting: Sitting, realm: str) -> list[Player]:
    name = sitting.realm(realm).name
    if not (players := sitting.players(name)):
        raise Refusal(f"{name} has no player.")
    return players


def set_bot(office: Office, campaign: str | None, realm: str, *, playing: bool) -> list[Seat]:
    """Let a bot play a realm, or withdraw it. The realm's king, if it has one, keeps his place and is told."""
    with sit(office, campaign) as sitting:
        sitting.refuse_if_over()
        seat = sitting.realm(realm)
        if seat.bot == playing:
            raise Refusal(f"{'A bot already plays' if playing else 'No bot plays'} {seat.name}.")
        if playing:
            standins.step_in(sitting, seat)
            subject, text = "A bot stands in for you", standins.STANDS_IN
        else:
            standins.step_down(sitting, seat)
            subject, text = "The bot is withdrawn", f"The umpire has withdrawn the bot. {seat.name} is yours again."
        notify(sitting, sitting.players(seat.name), "notice", subject, text)
        drafting.redraft(sitting)
        return seats(sitting)


def seat_player(sitting: Sitting, realm_typed: str, addresses_typed: str) -> Player:
    """Add addresses to a realm's player, who is new if it has none."""
    realm, wanted = sitting.realm(realm_typed), addresses.read(sitting, addresses_typed)
    for observer in sitting.observers():
        addresses.revoke(sitting, observer, set(addresses.of(observer)) & set(wanted))
    player = next(iter(sitting.players(realm.name)), None)
    if player is None:
        player = Player(realm=realm.name, key=new_key(), commands=[])
        sitting.campaign.players.append(player)
    known = addresses.of(player)
    player.addresses += [Address(address=address) for address in wanted if address not in known]
    sitting.session.flush()
    return player


def _admit(sitting: Sitting, realm: Realm, typed: str) -> list[Seat]:
    known = {address for player in sitting.players(realm.name) for address in addresses.of(player)}
    player = seat_player(sitting, realm.name, typed)
    if not known:
        realm.ready, realm.silent_phases = None, 0
        if realm.bot and sitting.campaign.closed:
            realm.king_is_back = True  # he cannot order in a closed phase, so the bot's orders stand
        elif realm.bot:
            standins.step_down(sitting, realm)
    if set(addresses.of(player)) - known:
        notices = [] if known else [f"You take over {realm.name}. This mail holds what its court knows."]
        dispatches.send_afresh(sitting, player, "welcome", notices, history.catch_up(sitting, realm.name))
    deadlines.wind(sitting)
    return seats(sitting)


def seats(sitting: Sitting) -> list[Seat]:
    silent = {realm.name for realm in sitting.silent()}
    found = []
    for realm in sitting.campaign.realms:
        rows = [row for player in sitting.players(realm.name) for row in player.addresses]
        found.append(
            Seat(
                realm=realm.name,
                played_by="bot" if realm.bot else "player" if rows else "umpire",
                addresses=[row.address for row in rows],
                bouncing={row.address: row.bounce for row in rows if row.bounce},
                ready=sitting.is_ready(realm),
                silent=realm.name in silent,
                silent_phases=realm.silent_phases,
                out=realm.out,
            )
        )
    return found
