"""A Scene as one self-contained SVG."""

from html import escape
from typing import Any

from umpire.game.board import Board
from umpire.reports.maps.scene import Scene


def draw(board: Board[Any], scene: Scene, *, interactive: bool = False) -> str:
    parts = []
    for index, place in enumerate(board.places.values()):
        x, y = place.at or (100 + index % 8 * 120, 100 + index // 8 * 80)
        owner = scene.owners.get(place.name, place.owner)
        parts.append(f'<circle cx="{x}" cy="{y}" r="8" fill="{board.colours.get(owner or "", "#999")}"/>')
        parts.append(f'<text x="{x}" y="{y + 24}" text-anchor="middle">{escape(place.name)}</text>')
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1200 900">{"".join(parts)}</svg>'
