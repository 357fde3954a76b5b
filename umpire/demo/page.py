"""The page on which a person reads the kings' mail."""

from collections.abc import Sequence
from functools import partial
from hashlib import sha256
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import unquote

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from umpire.demo.king import King, Received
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
    templates.filters["with_pictures"] = partial(_with_pictures, path.parent)
    page = templates.get_template("index.html").render(board=board, kings=kings, tally=tally)
    path.write_text(page, encoding="utf-8")


def _with_pictures(folder: Path, received: Received) -> str:
    """A browser knows no Content-ID, so each picture is saved beside the mail and linked to."""
    html = received.html
    for part in received.mail.walk():
        if part.get_content_type() == "image/png" and part["Content-ID"]:
            png = part.get_content()
            link = f"mail/{PurePosixPath(received.link).parent.name}/map-{sha256(png).hexdigest()[:12]}.png"
            (folder / unquote(link)).write_bytes(png)
            html = html.replace(f'src="cid:{part["Content-ID"].strip("<>")}"', f'src="{link}"')
    return html
