"""A realm's dispatch, made from its View."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

from umpire.game.dice import seed_hash
from umpire.game.papers import Submission
from umpire.game.view import AnyView
from umpire.service import snapshots
from umpire.service.posting import post
from umpire.service.sitting import Sitting
from umpire.store.tables import Player

if TYPE_CHECKING:
    from umpire.reports.press import Rendered

Kind = Literal["welcome", "dispatch", "status"]


def render(
    sitting: Sitting,
    view: AnyView,
    kind: Kind,
    deadline: str | None,
    *,
    filed: Submission | None = None,
    commands: Sequence[str] = (),
) -> "Rendered":
    from umpire.reports.press import Briefing

    game, seed = sitting.game, sitting.campaign.seed
    briefing = Briefing(
        deadline=None if view.ending else deadline,
        sections=game.rules.sections(game.board, view),
        examples=game.rules.examples(game.board, view),
        filed=filed,
        seed_hash=seed_hash(seed) if kind == "welcome" else "",
        seed=seed if view.ending else "",
        commands=commands,
    )
    return sitting.office.press.dispatch(game.board, view, briefing, kind)


def send(sitting: Sitting, players: Sequence[Player], kind: Kind) -> None:
    snapshot = snapshots.current(sitting)
    for player in players:
        view = snapshots.view(sitting, player.realm, snapshot)
        post(sitting, player, kind, render(sitting, view, kind, sitting.deadline_text, commands=player.commands))
