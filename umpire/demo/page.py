"""The page on which a person reads the kings' mail."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from umpire.demo.king import King
from umpire.demo.tally import Tally
from umpire.game.board import Board
from umpire.game.words import counted
from umpire.resources import folder


def write_page(path: Path, board: Board[Any], kings: Sequence[King], tally: Tally) -> None:
    templates = Environment(
        loader=FileSystemLoader(folder("templates") / "demo"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["counted"] = counted
    page = templates.get_template("index.html").render(board=board, kings=kings, tally=tally)
    path.write_text(page, encoding="utf-8")
