"""Which font draws each letter: the packaged one, or else the first of the system's that has it."""

import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.resources import files
from itertools import groupby
from pathlib import Path
from typing import Literal, NamedTuple

from PIL import ImageFont

Face = Literal["Semibold", "Bold", "It"]
FAMILY = "Source Sans Pro"
FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.local/share/fonts",
    "~/.fonts",
    "/System/Library/Fonts",
    "/Library/Fonts",
    "~/Library/Fonts",
    "C:/Windows/Fonts",
)

_FACES: tuple[Face, ...] = ("Semibold", "Bold", "It")
_PACKAGED = {face: str(files("font_source_sans_pro") / "files" / f"SourceSansPro-{face}.ttf") for face in _FACES}
_NO_LETTER = "\U0010ffff"  # every font draws its empty box for this
_UNLIKE_OURS = ("mono", "serif", "italic", "oblique", "condensed", "light", "thin", "black", "math", "bold")
_EAST_ASIAN = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "IDEOGRAPHIC", "FULLWIDTH")
_EM = 200


class Run(NamedTuple):
    words: str
    file: str
    family: str  # empty for the packaged font

    @property
    def ems(self) -> float:
        return _font(self.file, shaped=bool(self.family)).getlength(self.words) / _EM


def runs(words: str, face: Face) -> list[Run]:
    """resvg's own search for a font gives up on a line that mixes scripts, so each stretch names its font."""
    ours = _PACKAGED[face]
    if words.isascii():
        return [Run(words, ours, "")]
    chosen: list[str] = []
    for letter in words:
        joins = chosen and unicodedata.category(letter) in ("Cf", "Zs")
        chosen.append(chosen[-1] if joins else _file_for(letter, face) or ours)
    return [
        Run("".join(letter for letter, _ in stretch), file, "" if file == ours else _font(file).getname()[0] or "")
        for file, stretch in groupby(zip(words, chosen, strict=True), key=lambda pair: pair[1])
    ]


@lru_cache(maxsize=16384)
def ems(words: str, face: Face) -> float:
    return sum(run.ems for run in runs(words, face))


def packaged(face: Face, size: int) -> ImageFont.FreeTypeFont:
    return _font(_PACKAGED[face], size, shaped=True)


def files_for(words: str) -> list[str]:
    needed = {_file_for(letter, face) for letter in set(words) for face in _FACES}
    return [*_PACKAGED.values(), *sorted(needed - {"", *_PACKAGED.values()})]


def warnings(names: Iterable[str]) -> list[str]:
    """What to install, if some names would be drawn as empty boxes."""
    lacking: dict[str, list[str]] = {}
    for name in dict.fromkeys(names):
        for letter in name:
            if unicodedata.category(letter)[0] not in "CZ" and not _file_for(letter, "Semibold"):
                is_east_asian = unicodedata.name(letter, "").startswith(_EAST_ASIAN)
                lacking.setdefault("fonts-noto-cjk" if is_east_asian else "fonts-noto-core", []).append(name)
                break
    return [
        f'No font here has the letters of "{found[0]}"{f" and {len(found) - 1} more" if found[1:] else ""}, so maps '
        f"in mail will show empty boxes. Install one that has (on Debian or Ubuntu, try: apt install {package})."
        for package, found in lacking.items()
    ]


@lru_cache(maxsize=16384)
def _file_for(letter: str, face: Face) -> str:
    """Empty if no font has it."""
    if letter.isascii() or _has(_PACKAGED[face], letter):
        return _PACKAGED[face]
    return next((file for file in _installed() if _has(file, letter)), "")


@cache
def _installed() -> list[str]:
    """The plainest first, and always in the same order."""
    found = [path for folder in FOLDERS for path in Path(folder).expanduser().rglob("*.[ot]t[fc]")]
    found = [path for path in found if "lastresort" not in path.name.lower()]  # it has a box for every letter
    return [str(path) for path in sorted(found, key=lambda p: (sum(w in p.name.lower() for w in _UNLIKE_OURS), p))]


def _has(file: str, letter: str) -> bool:
    try:
        return _shape(file, letter) != _shape(file, _NO_LETTER)
    except OSError:  # a broken file, or a font of bitmaps
        return False


@lru_cache(maxsize=4096)
def _shape(file: str, letter: str) -> bytes:
    return bytes(_font(file, 24).getmask(letter))


@lru_cache(maxsize=256)
def _font(file: str, size: int = _EM, *, shaped: bool = False) -> ImageFont.FreeTypeFont:
    """`shaped` joins letters as Arabic and Devanagari do, where Pillow can."""
    return ImageFont.truetype(file, size, layout_engine=None if shaped else ImageFont.Layout.BASIC)
