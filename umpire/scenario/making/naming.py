"""Names that a king can say, and spell in an order."""

import re
from random import Random

from umpire.game.words import fold
from umpire.scenario.names import tidy, unspellable

_STARTS = ("", *"bcdfghjklmnprstvwyz", "br", "dr", "gl", "gr", "kr", "sk", "st", "tr", "th", "ch")
_VOWELS = (*"aaeeiioou", "ai", "au", "ei")
_MIDDLES = (*"bdgklmnprstvz", "ld", "lm", "nd", "rn", "rv", "sk", "st", "th", "rr", "ll", "mb")
_ENDS = ("a", "ia", "en", "or", "ay", "ow", "in", "el", "ica", "ora", "eth", "ent", "and", "by", "ford", "mark", "wick")
_WATERS = ("Sea", "Sound", "Reach", "Deep", "Waters", "Bight")
_UNFIT = re.compile(
    "^(the|and|our|her|his|all|ass|cum|tit|pis|pen[ie]|an[au][sl]|rap|naz|kik|pak|jap|dago|y[ie]d)|f[au][gk]|n[ie]g|g[ao]y"
)
_TRIES = 60
_INITIALS = 16


class Namer:
    """No name is given twice, and those that it makes up begin unlike all the others."""

    def __init__(self, random: Random) -> None:
        self._random = random
        self._taken: set[str] = set()
        self._beginnings: set[str] = set()
        self._telling = 3  # the letters that tell names apart: more, once the short beginnings run low

    def keep(self, *choices: str) -> str | None:
        """The first of these that is free, and can be written in an order."""
        for choice in choices:
            name = tidy("".join(letter if letter.isprintable() and letter not in ":;" else " " for letter in choice))
            if not unspellable(name) and (key := fold(name).removeprefix("the ").replace(" ", "")) not in self._taken:
                self._taken.add(key)
                self._beginnings.update(key[:length] for length in range(3, len(key) + 1))
                return name
        return None

    def invent(self, after: str = "") -> str:
        while True:
            for _ in range(_TRIES):
                word = self._word()
                fits = len(word) > 3 and word[: self._telling] not in self._beginnings and not _UNFIT.search(word)
                if fits and (name := self.keep(f"{word.capitalize()} {after}")):
                    return name
            self._telling += 1

    def realms(self, count: int) -> list[str]:
        """With different initials, while those are easy to find, since counters show them."""
        names: list[str] = []
        while len(names) < count:
            name = self.invent()
            if len(names) >= _INITIALS or all(name[0] != other[0] for other in names):
                names.append(name)
        return names

    def sea(self) -> str:
        return self.invent(self._random.choice(_WATERS))

    def _word(self) -> str:
        choose = self._random.choice
        stem, end = choose(_STARTS) + choose(_VOWELS), choose(_ENDS)
        if self._telling > 5:
            stem += choose(_MIDDLES) + choose("aeio")
        return stem + choose(_MIDDLES if end[0] in "aeiou" else "lnrs") + end
