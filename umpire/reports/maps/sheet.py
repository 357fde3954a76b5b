"""What the layers of one drawing share."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain, count
from typing import Any

import shapely
from shapely.geometry.base import BaseGeometry

from umpire.game.board import Board
from umpire.reports.maps import framing
from umpire.reports.maps.collisions import Box, Room
from umpire.reports.maps.ground import ground_of
from umpire.reports.maps.scene import Scene
from umpire.reports.maps.svg import LAND, PAPER, SEA, mix, safe, tag

NOBODY = "#8a7d66"


class Sheet:
    def __init__(self, board: Board[Any], scene: Scene, interactive: bool, frame: Box | None = None) -> None:
        self.board, self.scene, self.interactive = board, scene, interactive
        self.ground = ground_of(board)
        self.points = self.ground.points
        self.whole = framing.whole(self.ground)
        self.frame = frame or (
            self.whole if interactive else framing.region(self.ground, scene.focus, close=scene.close)
        )
        self.room = Room(self.frame)
        self.sites = {name: Box.around(self.points[name], 0) for name in self.ground.at(self.frame.grown(-12))}
        self.shown = self.ground.within(shapely.box(*self.frame)) | self.sites.keys()  # in whole or in part
        self.initials = _initials(tuple({**board.seats, **scene.seats}))
        self.realms: set[str] = set()  # those that appear
        self.key: dict[str, str] = {}  # for the legend: each sign that was used, by its meaning

    def owner(self, place: str) -> str | None:
        return self.scene.owners.get(place, self.board.places[place].owner)

    def colour(self, realm: str | None) -> str:
        self.realms.add(realm or "")
        return self.board.colour(realm) if realm else NOBODY

    def initial(self, realm: str | None) -> str:
        return self.initials.get(realm or "", "")

    def is_unseen(self, place: str) -> bool:
        return self.scene.in_sight is not None and place not in self.scene.in_sight

    def wash(self, place: str) -> str:
        if self.board.places[place].sea or self.board.terrains.get(place) == "water":
            return SEA
        colour = mix(PAPER, self.colour(owner), 0.33) if (owner := self.owner(place)) else LAND
        return dimmed(colour) if self.is_unseen(place) else colour

    def clipped(self, shape: BaseGeometry) -> BaseGeometry:
        return shapely.clip_by_rect(shape, *self.frame.grown(2))

    def told(self, markup: str, *tooltip: str) -> str:
        """With a tooltip, if there is a pointer to show it to."""
        if not self.interactive:
            return markup
        return tag("g", tag("title", "\n".join(safe(line) for line in tooltip if line)) + markup)

    def layer(self, name: str, parts: Iterable[str]) -> str:
        markup = "".join(parts)
        return tag("g", markup, class_=f"layer-{name}") if self.interactive else markup


def dimmed(colour: str) -> str:
    return mix(colour, "#b9b4a8", 0.46)


@lru_cache(maxsize=64)
def _initials(realms: tuple[str, ...]) -> dict[str, str]:
    """One letter, or two, or a number: the least that tells each realm from the rest."""
    words = {realm: "".join(filter(str.isalnum, realm.removeprefix("The "))) or "?" for realm in realms}
    firsts = Counter(word[0].upper() for word in words.values())
    initials: dict[str, str] = {}
    taken: set[str] = set()
    for index, (realm, word) in enumerate(words.items(), 1):
        first = word[0].upper()
        # A realm with a number in its name must not seem to have another.
        seconds = chain(re.findall(r"\d{1,3}", word[1:]), filter(str.isalpha, word[1:].lower()), map(str, count(index)))
        choices = [first] if firsts[first] == 1 else (first + second for second in seconds)
        initials[realm] = next(each for each in choices if each not in taken)
        taken.add(initials[realm])
    return initials
