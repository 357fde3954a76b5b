"""Who plays each realm."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from email.utils import getaddresses

from umpire.game.words import Refusal
from umpire.mail.compose import check_address
from umpire.service import deadlines, dispatches
from umpire.service.office import Office
from umpire.service.posting import new_key
from umpire.service.sitting import Sitting, sit
from umpire.store.tables import Address, Player


@dataclass(frozen=True)
class Seat:
    realm: str
    played_by: str  # "player", "bot" or "umpire"
    addresses: list[str]
    bouncing: dict[str, str]  # by address, the reason
    ready: bool
    silent: bool  # in this phase
    silent_phases: int  # in a row, before this one
    out: bool


def list_players(office: Office, campaign: str | None) -> list[Seat]:
    with sit(office, campaign, write=False) as sitting:
        return seats(sitting)


def set_addresses(office: Office, campaign: str | None, realm: str, addresses: str) -> list[Seat]:
    """Give a realm to these addresses. Those left out lose their access, and new ones get a welcome."""
    with sit(office, campaign) as sitting:
        sitting.refuse_if_over()
        before = {row.address for player in sitting.players(sitting.realm(realm).name) for row in player.addresses}
        player = seat_player(sitting, realm, addresses, keep=False)
        if {row.address for row in player.addresses} - before:
            dispatches.send(sitting, [player], "welcome")
        deadlines.wind(sitting)
        return seats(sitting)


def seat_player(sitting: Sitting, realm_typed: str, addresses_typed: str, *, keep: bool) -> Player:
    realm = sitting.realm(realm_typed)
    realm.bot = False
    wanted = _read_addresses(addresses_typed, sitting.office.config.address)
    player = next(iter(sitting.players(realm.name)), None)
    if player is None:
        player = Player(realm=realm.name, key=new_key(), commands=[])
        sitting.campaign.players.append(player)
    kept = [row for row in player.addresses if keep or row.address in wanted]
    known = {row.address for row in kept}
    player.addresses = kept + [Address(address=address) for address in wanted if address not in known]
    sitting.session.flush()
    return player


def seats(sitting: Sitting) -> list[Seat]:
    silent = {realm.name for realm in sitting.silent()}
    found = []
    for realm in sitting.campaign.realms:
        rows = [row for player in sitting.players(realm.name) for row in player.addresses]
        found.append(
            Seat(
                realm=realm.name,
                played_by="player" if rows else "bot" if realm.bot else "umpire",
                addresses=[row.address for row in rows],
                bouncing={row.address: row.bounce for row in rows if row.bounce},
                ready=sitting.is_ready(realm),
                silent=realm.name in silent,
                silent_phases=realm.silent_phases,
                out=realm.out,
            )
        )
    return found


def _read_addresses(typed: str, ours: str) -> Sequence[str]:
    # A comma inside a quoted name, as in "Vey, Count" <vey@example.org>, separates nothing.
    parts = [address for _, address in getaddresses([typed])] if '"' in typed else re.split("[,;]", typed)
    try:
        addresses = [check_address(part) for part in [part for part in parts if part.strip()] or [typed]]
    except ValueError as error:
        raise Refusal(f"{error}.") from None
    if ours in addresses:
        raise Refusal(f"{ours} is the campaign's own mailbox. A player needs an address of his own.")
    return list(dict.fromkeys(addresses))
