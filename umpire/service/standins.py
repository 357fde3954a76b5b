"""A bot that stands in for a king, and steps down when he gives orders again."""

from umpire.orders.reading import Reading
from umpire.service import deadlines, filing
from umpire.service.sitting import Sitting
from umpire.store.tables import Realm

STANDS_IN = (
    "The umpire has let a bot give your orders for now. You will still get your dispatches. "
    'To take your realm back, reply with an order, a letter or "Ready".'
)


def step_in(sitting: Sitting, realm: Realm) -> None:
    _set(sitting, realm, bot=True)


def step_down(sitting: Sitting, realm: Realm) -> None:
    _set(sitting, realm, bot=False)


def king_wrote(sitting: Sitting, realm: Realm, reading: Reading, *, late: bool) -> list[str]:
    """Gives notes for his receipt. A king who only asks something has not taken his realm back."""
    if not realm.bot:
        return []
    if not (reading.orders or reading.letters or reading.cancelled or reading.ready is not None):
        return [] if realm.king_is_back else [STANDS_IN]
    sitting.alert("returned", f"{realm.name}'s king has written again, and takes over from the bot.")
    if late:
        realm.king_is_back = True
        return [f"The bot that stands in for you plays out {sitting.phase_name}. After that the realm is yours again."]
    step_down(sitting, realm)
    return ["The bot that stood in for you has stepped down. The orders that it sent stand until you replace them."]


def _set(sitting: Sitting, realm: Realm, *, bot: bool) -> None:
    realm.bot, realm.king_is_back, realm.silent_phases = bot, False, 0
    if sitting.campaign.closed:
        filing.refile(sitting, realm.name, sitting.campaign.phase)
    deadlines.wind(sitting)
