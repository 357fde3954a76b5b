"""Keeps a campaign's realms in step with its world, where one may arise, fall, or be undone by a rewind."""

from umpire.game.world import AnyWorld
from umpire.service import addresses
from umpire.service.sitting import Sitting
from umpire.store.tables import Realm


def follow(sitting: Sitting, world: AnyWorld) -> None:
    campaign = sitting.campaign
    for realm in list(campaign.realms):
        if realm.name in world.crowns:
            realm.out = world.crowns[realm.name].out
            continue
        for player in sitting.players(realm.name):
            addresses.revoke(sitting, player, addresses.of(player))
        sitting.session.delete(realm)
    for name in sorted(world.crowns.keys() - {realm.name for realm in campaign.realms}):
        sitting.session.add(Realm(campaign_id=campaign.id, name=name, bot=True, out=world.crowns[name].out))
        sitting.alert("realm", f"{name} has arisen. A bot plays it, unless you seat a player with `umpire players`.")
    sitting.session.flush()
    sitting.session.expire(campaign, ["realms"])
