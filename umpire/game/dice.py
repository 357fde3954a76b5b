"""Keyed dice: each roll depends on the seed and on what it is for, and on no other roll."""

import hashlib
import hmac
from json.encoder import encode_basestring_ascii as _quoted

from msgspec import Struct


class Roll(Struct, frozen=True):
    purpose: str
    subject: str
    sides: int
    value: int


def seed_hash(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


def fingerprint(text: str) -> str:
    """A short name for a text, which depends on nothing but that text."""
    return hashlib.sha256(text.encode()).hexdigest()[:8]


class Dice:
    """The dice of one phase, which log every roll."""

    def __init__(self, seed: str, phase: str) -> None:
        self._keyed = hmac.new(seed.encode(), digestmod="sha256")
        self._phase = phase
        self.rolls: list[Roll] = []

    def roll(self, purpose: str, subject: str, sides: int = 6) -> int:
        value = self.face(purpose, subject, sides)
        self.rolls.append(Roll(purpose, subject, sides, value))
        return value

    def face(self, purpose: str, subject: str, sides: int) -> int:
        key = f"[{_quoted(self._phase)}, {_quoted(purpose)}, {_quoted(subject)}]".encode()  # as json.dumps writes it
        mac = self._keyed.copy()
        mac.update(key)
        return int.from_bytes(mac.digest()) % sides + 1
