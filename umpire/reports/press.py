"""Every mail that the service sends, as a subject, a text and a page."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from umpire.game.board import Board
from umpire.game.papers import Section
from umpire.game.view import AnyView
from umpire.orders.language import Language
from umpire.orders.reading import Reading
from umpire.reports.dispatch import dispatch_facts
from umpire.reports.help import help_sections
from umpire.reports.parts import Briefing, Filing, Kind, Rendered
from umpire.reports.receipt import receipt_facts
from umpire.reports.typesetter import Typesetter

__all__ = ["Briefing", "Filing", "Press", "Rendered"]


class Press:
    def __init__(self, frame: Callable[[str], tuple[str, str]], overrides: Path | None = None) -> None:
        """`frame` gives a title's first and last line. A broken template in `overrides` raises Refusal."""
        self._typesetter = Typesetter(frame, overrides)

    def dispatch(self, board: Board[Any], view: AnyView, briefing: Briefing, kind: Kind = "dispatch") -> Rendered:
        template = "welcome" if kind == "welcome" else "dispatch"
        return self._typesetter.render(template, dispatch_facts(board, view, briefing, kind))

    def receipt(
        self, board: Board[Any], view: AnyView, reading: Reading, filing: Filing, appendix: Sequence[Section] = ()
    ) -> Rendered:
        return self._typesetter.render("receipt", receipt_facts(board, view, reading, filing, appendix))

    def help(self, language: Language, examples: Sequence[str]) -> list[Section]:
        return help_sections(language, examples)

    def notice(
        self, subject: str, paragraphs: Sequence[str], sections: Sequence[Section] = (), quoted: str = ""
    ) -> Rendered:
        """Any other mail. `quoted` is someone's own text, and is shown apart."""
        facts = {"subject": subject, "title": subject, "paragraphs": paragraphs, "sections": sections, "quoted": quoted}
        return self._typesetter.render("notice", facts)
