"""Observers, who get the public news and nothing else. No View is read here."""

from collections.abc import Sequence

from umpire.game.audit import FILE_NAME
from umpire.game.dice import seed_hash
from umpire.game.papers import Section
from umpire.game.record import Record
from umpire.game.words import Refusal
from umpire.service import addresses, reveal, snapshots
from umpire.service.office import Office
from umpire.service.posting import new_key, notify, post
from umpire.service.sitting import Sitting, sit
from umpire.store.tables import Address, Incoming, Player, Snapshot


def list_observers(office: Office, campaign: str | None) -> list[str]:
    with sit(office, campaign, write=False) as sitting:
        return [address for observer in sitting.observers() for address in addresses.of(observer)]


def add(office: Office, campaign: str | None, typed: str) -> None:
    with sit(office, campaign) as sitting:
        sitting.refuse_if_over()
        seat(sitting, typed)


def remove(office: Office, campaign: str | None, typed: str) -> None:
    with sit(office, campaign) as sitting:
        watching = {address: observer for observer in sitting.observers() for address in addresses.of(observer)}
        for address in addresses.read(sitting, typed):
            if address not in watching:
                raise Refusal(f"{address} is not an observer. `umpire players` lists them.")
            addresses.revoke(sitting, watching[address], [address])


def seat(sitting: Sitting, typed: str) -> None:
    taken = {address: player for player in sitting.everyone() for address in addresses.of(player)}
    for address in addresses.read(sitting, typed):
        if player := taken.get(address):
            raise Refusal(f"{address} already {'observes' if player.observer else f'plays {player.realm}'}.")
        observer = Player(realm="", observer=True, key=new_key(), commands=[], addresses=[Address(address=address)])
        sitting.campaign.players.append(observer)
        sitting.session.flush()
        notify(
            sitting,
            [observer],
            "notice",
            "You are an observer",
            f"You are watching {sitting.game.board.title}, which stands at {sitting.phase_name}. "
            "After each phase you will get the news that every court has heard.",
            "Every roll of the dice comes from a secret seed, which the last mail will reveal. "
            f"Here is its hash: {seed_hash(sitting.campaign.seed)}",
        )


def public_news(record: Record) -> tuple[str, ...]:
    """Sorted, since the order in which things happened is not public."""
    return tuple(sorted({event.text for event in record.events if event.public}))


def send_news(sitting: Sitting, snapshot: Snapshot, correction: Sequence[str] = ()) -> None:
    if not sitting.observers():
        return
    campaign, board = sitting.campaign, sitting.game.board
    ending = snapshots.world(sitting, snapshot).ending
    news = tuple(line for line in public_news(snapshots.record(snapshot)) if line != ending)
    subject = f"{board.title}, {board.calendar.name(snapshot.phase - 1)}: "
    subject += "correction to the public news" if correction else "the end" if ending else "public news"
    subject += f" (revision {campaign.revision})" if campaign.revision > 1 else ""
    paragraphs = list(correction)
    if ending:
        paragraphs += [ending, f"Every roll of the dice came from one seed: {campaign.seed}"]
        paragraphs += [
            "The attached log has every roll and ruling. To check the dice, save it, "
            "and run this with the hash from your first mail:",
            f"umpire audit {FILE_NAME} --hash HASH",
        ]
    elif not news:
        paragraphs.append("There is no public news of this phase.")
    notice = sitting.office.press.notice(subject, paragraphs, [Section("Public news", news)] if news else [])
    files = reveal.attachments(sitting)
    for observer in sitting.observers():
        post(sitting, observer, "news", notice, files=files)


def turn_away(sitting: Sitting, observer: Player, mail: Incoming) -> None:
    mail.campaign_id, mail.player_id = observer.campaign_id, observer.id
    mail.state, mail.reason = "answered", "it is from an observer"
    sitting.alert("observer", f"The observer {mail.sender} wrote. Read it with `umpire held show {mail.id}`.")
    text = "You are an observer, so your mail gives no orders. It is kept for the umpire to read."
    post(sitting, observer, "receipt", sitting.office.press.notice("Receipt: nothing was filed", [text]), mail)
