"""The words of a dispatch, from what the store has given. It needs no database, so it need hold no lock."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from umpire.game.dice import seed_hash
from umpire.game.view import with_news_of
from umpire.reports.types import Briefing, Kind, Rendered
from umpire.rules.game import Game
from umpire.service.players import commanders

if TYPE_CHECKING:
    from umpire.reports.renderer import Renderer


class Written(NamedTuple):
    mail: Rendered
    close: bool  # whether its map is cropped to the reader's business


@dataclass(frozen=True, kw_only=True)
class Unwritten:
    """All that the words depend on. Views are as they are stored, which is small and quickly compared."""

    press: "Renderer"
    game: Game
    seed: str
    kind: Kind
    views: Sequence[bytes]  # the reader's, and then his earlier ones whose news it covers
    previous: bytes | None  # that of his last dispatch
    briefing: Briefing  # without what comes of the Views

    def write(self) -> Written:
        game, given, is_welcome = self.game, self.briefing, self.kind == "welcome"
        rules, board = game.rules, game.board
        view = with_news_of(views := [game.decode_view(each) for each in self.views])
        previous = game.decode_view(self.previous) if self.previous else None
        commands = commanders.known(given.commands, view)
        briefing = replace(
            given,
            deadline=None if view.ending else given.deadline,
            sections=[*rules.sections(board, view), *given.sections],
            story=rules.story(board, view),
            previous=previous,
            previous_sections=rules.sections(board, previous) if previous else (),
            received=[each.phase - 1 for each in reversed(views) for _ in each.papers],
            examples=game.examples(view, commands),
            plain_examples=game.plain_examples(view, commands) if is_welcome else (),
            background=rules.background(board, view),
            essentials=rules.essentials(board) if is_welcome else (),
            lessons=rules.lessons(board),
            seed_hash=seed_hash(self.seed) if is_welcome and board.rolls_dice else "",
            seed=self.seed if view.ending and board.rolls_dice else "",
            skipped=len(views) - 1,
            commands=commands,
        )
        mail = self.press.dispatch(board, view, briefing, self.kind, illustrated=board.settings.pictures)
        return Written(mail, self.kind in ("dispatch", "correction") and not view.ending)


@dataclass(frozen=True)
class Writing:
    """Work for `unlocked.result_of`."""

    dispatches: Sequence[Unwritten]

    def __call__(self) -> list[Written]:
        return [each.write() for each in self.dispatches]
