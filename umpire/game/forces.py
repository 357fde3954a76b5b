"""A force as its own king knows it. Its plan is kept apart, since he never learns which orders arrived."""

from msgspec import Struct
from msgspec.structs import asdict


def force_id(realm: str, name: str) -> str:
    return f"{realm}'s {name}"


def with_new_id(renamed: dict[str, str], old: str, new: str) -> dict[str, str]:
    """A table of former ids and present ones, after one more change."""
    return {was: new if now == old else now for was, now in renamed.items() if was != new} | {old: new}


class Force(Struct, kw_only=True):
    """Rule systems add fields. They replace a field's value and never change it in place, as Views share it."""

    name: str
    realm: str
    at: str
    post: str = ""  # who commands it, if not the head of its realm

    @property
    def id(self) -> str:
        return force_id(self.realm, self.name)

    @property
    def kind(self) -> str:
        """What an onlooker would call it, in the rule system's own word. A "fleet" is drawn afloat."""
        return "force"

    def way(self) -> tuple[str, float]:
        """If it has left `at`, the place that it is going toward, and the distance that it has covered."""
        return "", 0

    def exported(self) -> dict[str, object]:
        """For `umpire world --json`."""
        return asdict(self)

    def figure(self) -> str:
        """Its strength, short enough for a counter on the map."""
        return ""

    def makeup(self) -> str:
        """Its troops and commander, in a line."""
        return ""

    def state(self) -> str:
        """What it is seen to be doing, in a few words."""
        return ""
