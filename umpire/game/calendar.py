"""Phases are numbered from year 0, so that a number alone gives a phase's name."""

from dataclasses import dataclass

from umpire.game.words import Refusal, fold, listing


@dataclass(frozen=True)
class Calendar:
    seasons: tuple[str, ...]
    free_post: tuple[str, ...] = ()  # seasons whose letters are mailed on, with no courier

    def number(self, season: str, year: int) -> int:
        return year * len(self.seasons) + self.seasons.index(season)

    def season(self, phase: int) -> str:
        return self.seasons[phase % len(self.seasons)]

    def year(self, phase: int) -> int:
        return phase // len(self.seasons)

    def name(self, phase: int) -> str:
        return f"{self.season(phase)} {self.year(phase)}"

    def is_free_post(self, phase: int) -> bool:
        return self.season(phase) in self.free_post

    def parse(self, text: str) -> int:
        said, _, year = _spelling(text).rpartition(" ")
        for season in self.seasons:
            if _spelling(season) == said and year.isdecimal() and len(year) < 7:
                return self.number(season, int(year))
        raise Refusal(f'"{text}" is not a phase. Write a season ({listing(self.seasons, "or")}) and then a year.')


def _spelling(text: str) -> str:
    return fold(text).replace("autumn", "fall")
