"""One campaign, in one transaction, at one moment."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from umpire.game.codec import Part
from umpire.game.words import Refusal, fold, listing
from umpire.game.world import AnyWorld
from umpire.rules.game import Game
from umpire.service.clock.schedule import Schedule
from umpire.service.refusals import CampaignOver
from umpire.service.wiring import Service
from umpire.store import Session, incoming, locks, queries, snapshots
from umpire.store.kinds import AlertKind, RulingKind
from umpire.store.tables import Alert, Campaign, Filed, Player, Realm, Ruling


class Context:
    def __init__(self, service: Service, session: Session, campaign: Campaign, game: Game | None = None) -> None:
        self.service = service
        self.session = session
        self.campaign = campaign
        self.game = game or service.game(campaign)
        self.now = service.clock()
        self.filed_rows: dict[tuple[str, int], Filed | None] = {}  # as looked up so far, by realm and phase

    @classmethod
    def locked(cls, service: Service, session: Session, campaign_id: int) -> "Context":
        locks.take(session, [campaign_id])
        session.flush()  # so that reading the row afresh loses nothing
        return cls(service, session, session.get_one(Campaign, campaign_id, populate_existing=True))

    @property
    def schedule(self) -> Schedule:
        return self.game.codec.decode(Part.SCHEDULE, self.campaign.schedule, Schedule)

    @property
    def phase_name(self) -> str:
        return self.game.board.calendar.name(self.campaign.phase)

    @property
    def during_phase(self) -> str:
        """Its name, after "in" or "on"."""
        return self.game.board.calendar.during(self.campaign.phase)

    @property
    def deadline_text(self) -> str | None:
        """None while no deadline is running."""
        campaign = self.campaign
        return None if campaign.paused or campaign.over or campaign.closed else self.schedule.show(campaign.deadline)

    def realm(self, typed: str) -> Realm:
        """A seat: a realm that has no posts, or a post. The name of a realm that has them stands for its head."""
        realms, wanted = self.campaign.realms, fold(typed)
        found = [realm for realm in realms if realm.name == typed] or [
            realm for realm in realms if fold(realm.name) == wanted
        ]
        if found:
            return found[0]
        board = self.game.board
        if side := self.side_called(typed):
            return self.realm(self.last_world().head(side))
        if post := next((post for said, post in board.aliases["post"].items() if fold(said) == wanted), None):
            return self.realm(post)
        what = "realm or post" if board.posts else "realm"
        raise Refusal(f'There is no {what} called "{typed}". Use {listing((r.name for r in realms), "or")}.')

    def side_called(self, typed: str) -> str | None:
        """The realm of that name, if it has posts."""
        return next((side for side in self.game.board.posts.values() if fold(side) == fold(typed)), None)

    def side(self, seat: str) -> str:
        """The realm that a seat belongs to."""
        return self.game.board.realm_of(seat)

    def last_world(self) -> AnyWorld:
        """As last released, without its Views."""
        snapshot = snapshots.standing(self.session, self.campaign, self.campaign.phase)
        assert snapshot is not None
        return self.game.decode_world(snapshot.world)

    def players(self, realm: str | None = None) -> list[Player]:
        """Those who can be written to, of one realm or of all. No observer is among them."""
        seated = [player for player in self.campaign.players if realm in (None, player.realm)]
        return [player for player in seated if player.addresses and not player.observer]

    def observers(self) -> list[Player]:
        return [player for player in self.campaign.players if player.addresses and player.observer]

    def everyone(self) -> list[Player]:
        return self.players() + self.observers()

    def kings(self) -> list[Realm]:
        """The realms that are still in the war and played by people."""
        played = {player.realm for player in self.players()}
        return [realm for realm in self.campaign.realms if realm.name in played and not (realm.out or realm.bot)]

    def quiet(self) -> list[str]:
        """The seats that were not written to when this phase opened. They must not learn that it has."""
        if not self.game.runs_on(self.campaign.phase - 1):
            return []
        snapshot = snapshots.standing(self.session, self.campaign, self.campaign.phase)
        return snapshot.quiet if snapshot else []

    def awaited(self) -> list[Realm]:
        """The kings who have been asked for this phase's orders."""
        quiet = self.quiet()
        return [realm for realm in self.kings() if realm.name not in quiet]

    def silent(self) -> list[Realm]:
        wrote = {realm for _, realm in incoming.writers(self.session, self.campaign)}
        return [realm for realm in self.awaited() if realm.name not in wrote]

    def active_players(self) -> list[Player]:
        """Those whose orders the phase waits for."""
        realms = {realm.name for realm in self.awaited()}
        return [player for player in self.players() if player.realm in realms]

    def silent_players(self) -> list[Player]:
        wrote = {player_id for player_id, _ in incoming.writers(self.session, self.campaign)}
        return [player for player in self.active_players() if player.id not in wrote]

    def has_finished(self, player: Player) -> bool:
        return player.ready is not None and player.ready <= self.now

    def is_ready(self, realm: Realm) -> bool:
        players = self.players(realm.name)
        return bool(players) and all(map(self.has_finished, players))

    def set_ready(self, realm: Realm, since: datetime | None) -> None:
        """For all its players."""
        for player in self.players(realm.name):
            player.ready = since

    def make_all_unready(self) -> None:
        for player in self.players():
            player.ready = None

    def refuse_if_over(self) -> None:
        if self.campaign.over:
            raise CampaignOver(self.campaign.name)

    def alert(self, kind: AlertKind, text: str) -> None:
        self.session.add(Alert(campaign_id=self.campaign.id, kind=kind, text=text, raised=self.now))

    def log_ruling(
        self, kind: RulingKind, realm: str, text: str, reason: str, subject: str = "", phase: int | None = None
    ) -> None:
        campaign = self.campaign
        place = {
            "campaign_id": campaign.id,
            "revision": campaign.revision,
            "phase": campaign.phase if phase is None else phase,
        }
        self.session.add(
            Ruling(**place, made=self.now, kind=kind, realm=realm, subject=subject, text=text, reason=reason)
        )


@contextmanager
def open_campaign(service: Service, name: str | None, *, write: bool = True) -> Iterator[Context]:
    with service.transaction(write=write, whole=False) as session:
        found = queries.campaign_id(session, name)
        if write:
            locks.take(session, [found])
        yield Context(service, session, session.get_one(Campaign, found))
