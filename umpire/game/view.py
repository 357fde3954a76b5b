"""What one post knows. Everything that its player reads is made from this and the Board."""

from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from umpire.game.board import Board
from umpire.game.diagram import Diagram
from umpire.game.facts import Facts, Worded, aside_of, canonical, facts_of
from umpire.game.forces import Force, force_id
from umpire.game.papers import Order
from umpire.game.posts import Post, chain, heir, superior
from umpire.game.words import Refusal

F = TypeVar("F", bound=Force)


class Sighting(Struct, frozen=True, omit_defaults=True):
    """Another realm's force. Its age is the View's phase less `seen`."""

    name: str
    realm: str
    at: str
    seen: int
    kind: str = "army"
    size: str = ""  # rough, such as "large"
    state: str = ""
    left: bool = False  # the place has since been seen without it
    toward: str = ""  # if it has left `at`
    covered: int = 0  # the distance from `at`
    men: int = 0  # a rough count, where there is one
    arms: str = ""  # such as "with cavalry"
    source: str = ""  # who brought word of it, if he did not see it himself

    @property
    def id(self) -> str:
        return force_id(self.realm, self.name)

    @property
    def description(self) -> str:
        counted = ", ".join(filter(None, [f"about {self.men:,}", self.arms]))
        return counted if self.men else f"{self.size} {self.kind}".strip()


class Intelligence(Worded, frozen=True):
    """What was learned of a force at close quarters, and in which phase."""

    text: str
    phase: int


class News(Worded, frozen=True, omit_defaults=True):
    ASIDE = ("aside",)

    kind: str
    text: str
    phase: int  # when it happened
    place: str = ""
    facts: Facts | None = None
    hour: int = 0  # the moment, where the calendar has a clock
    source: str = ""  # who sent word of it, if he did not see it himself
    aside: Facts | None = None  # see Said

    @classmethod
    def of(cls, kind: str, said: str, phase: int, place: str = "", hour: int = 0) -> "News":
        return cls(kind, str(said), phase, place, facts_of(said), hour, aside=aside_of(said))

    @property
    def content(self) -> tuple[int, str, str, bytes]:
        return self.phase, self.kind, self.place, canonical(self.text if self.facts is None else self.facts)


class Mark(Worded, frozen=True, omit_defaults=True):
    """Something to be seen at a place, such as a siege or a fort."""

    kind: str
    text: str
    realm: str = ""
    toward: str = ""  # for one that stands on the link to that place


class Paper(Struct, frozen=True, omit_defaults=True, order=True):
    """A letter that arrived, or a letter or order that was taken from another realm's courier."""

    written: int
    sender: str
    to: str  # a realm, or a force's id
    text: str
    caught_at: str = ""


class SentOrder(Struct, frozen=True, omit_defaults=True):
    order: Order
    written: int
    sender: str = ""  # of one that he has received


class View(Struct, Generic[F], kw_only=True):
    WORDING = ("ending",)

    realm: str
    phase: int  # the one that is open for orders
    seat: str
    allies: list[str] = []
    peace: list[str] = []  # realms that are neither allies nor enemies
    out: list[str] = []  # realms that have left the war
    ending: str = ""  # how the campaign ended, once it has
    forces: dict[str, F] = {}  # his own, by id, as last heard of
    heard: dict[str, int] = {}  # the phase of the last word of each, and of any force known to be gone
    sent: dict[str, SentOrder] = {}  # the last order sent to each, whether or not it arrived
    sightings: dict[str, Sighting] = {}
    intelligence: dict[str, Intelligence] = {}
    renamed: dict[str, str] = {}  # the ids that forces once had, each with the one that he knows it by now
    renaming: dict[str, str] = {}  # only while orders are read: the id that each force is to take
    owners: dict[str, str | None] = {}  # only where they differ from the Board's
    seats: dict[str, str] = {}  # likewise, and of realms that have arisen since
    marks: dict[str, list[Mark]] = {}  # by place, as last seen
    sees_all: bool = False
    looked: dict[str, int] = {}  # when each place was last seen, unless he sees all
    news: list[News] = []  # what reached him in the last phase, weightiest first
    papers: list[Paper] = []  # likewise
    diagrams: list[Diagram] = []  # likewise
    # The rest is empty where his realm has no posts.
    post: str = ""
    posts: dict[str, Post] = {}  # those of his side, himself too, as last heard of
    company: list[str] = []  # the posts of any side who are with him
    sources: dict[str, str] = {}  # who brought the last word of each force of his side, if he did not see it himself
    awaiting: dict[str, SentOrder] = {}  # by force: a superior's order, until he gives that force one himself
    journal: list[News] = []  # what he has heard lately, to pass on and so as not to hear it twice

    @property
    def key(self) -> str:
        """What he is filed under, in a World and a phase's Inputs."""
        return self.post or self.realm

    @property
    def here(self) -> str:
        return self.posts[self.post].at if self.post else self.seat

    @property
    def head(self) -> str:
        """Of his realm, so far as he knows."""
        return heir(self.posts, [*chain(self.posts, self.key)][-1]) if self.posts else self.key

    @property
    def is_head(self) -> bool:
        return not self.post or not superior(self.posts, self.post)

    @property
    def is_out(self) -> bool:
        return self.realm in self.out or bool(self.post and self.posts[self.post].fate)

    @property
    def escort(self) -> F | None:
        """The force that he rides with."""
        return self.forces.get(self.posts[self.post].rides_with) if self.post else None

    def commander(self, force: str) -> str:
        named = self.forces[force].post if force in self.forces else ""
        return heir(self.posts, named) if named else self.head

    def may_order(self, force: str) -> bool:
        return self.key in chain(self.posts, self.commander(force))

    def need_authority(self, force: str) -> None:
        if force in self.forces and not self.may_order(force):
            commander = self.commander(force)
            raise Refusal(
                f'{self.called(force)} is under {commander}, who is not under you. Write "Letter to {commander}".'
            )

    def address(self, board: Board[Any], addressee: str) -> str:
        """Where he would send a courier for a post or a realm. Of a foreign post he knows only the seat."""
        if addressee == self.realm and self.post:
            addressee = self.head
        if addressee in self.posts:
            return self.posts[addressee].at
        return self.here if addressee in self.company else self.seat_of(board, board.realm_of(addressee))

    def realms(self, board: Board[Any]) -> list[str]:
        return [*board.seats, *sorted(self.seats.keys() - board.seats.keys())]

    def owner(self, board: Board[Any], place: str) -> str | None:
        return self.owners.get(place, board.places[place].owner)

    def lands(self, board: Board[Any]) -> list[str]:
        """The places that he believes are his."""
        gained = sorted(place for place, owner in self.owners.items() if owner == self.realm)
        return [place for place in board.first_lands.get(self.realm, ()) if place not in self.owners] + gained

    def seat_of(self, board: Board[Any], realm: str) -> str:
        return self.seats.get(realm) or board.seats[realm]

    def marked(self, place: str, kind: str) -> list[Mark]:
        return [mark for mark in self.marks.get(place, ()) if mark.kind == kind]

    def is_enemy(self, realm: str | None) -> bool:
        return realm is not None and realm != self.realm and realm not in self.allies and realm not in self.peace

    def whereabouts(self, force: str) -> str | None:
        keys = (force, self.renamed.get(force, force))
        return next((known.at for key in keys if (known := self.forces.get(key) or self.sightings.get(key))), None)

    def called(self, force: str) -> str:
        """A force's id as this king would write it."""
        return force.removeprefix(force_id(self.realm, ""))


AnyView = View[Any]


def with_news_of(views: Sequence[AnyView]) -> AnyView:
    """The first, with what reached him in the phases after which he was not written to."""
    return replace(
        views[0],
        news=[new for each in views for new in each.news],
        papers=[paper for each in reversed(views) for paper in each.papers],
        diagrams=[diagram for each in views for diagram in each.diagrams],
    )
