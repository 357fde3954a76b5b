"""A map that is put together from kept pieces, against the same map drawn whole."""

from dataclasses import replace
from functools import cache
from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageFilter

from tests.games import game_of
from tests.reports.world import CALENDAR, SPRING, board_of
from umpire.game.board import Board
from umpire.game.scenario import Link, Map, Picture, Place, Realm, Scenario, Settings
from umpire.game.view import Mark
from umpire.reports.maps import drawing, raster
from umpire.reports.maps.kings_scene import bare_scene, scene_of
from umpire.reports.maps.painting import paint, picture
from umpire.reports.maps.png import rendered
from umpire.reports.maps.svg import PAPER
from umpire.rules.simulation import play


@cache
def scenes(scenario):
    game = game_of(scenario)
    *_, last = play(game, "maps", 4)
    views = last.outcome.world.views.values()
    return game.board, [scene_of(game.board, view, game.rules.plans(game.board, view), close=True) for view in views]


def worst_difference(board, scene):
    """Of 255, once both are blurred: a piece may lie a pixel aside, but none may be missing or cut short."""
    pieced = picture(board, scene)
    whole = rendered(drawing.draw(board, scene), pieced.width, PAPER).convert("RGB").resize(pieced.size)
    blurred = (each.filter(ImageFilter.GaussianBlur(4)) for each in (pieced, whole))
    return max(most for _, most in ImageChops.difference(*blurred).getextrema())


@pytest.mark.parametrize("scenario", ["five-crowns", "harvest-war", "sundered-marches", "last-lanterns"])
def test_it_looks_as_the_drawing_does(scenario):
    board, (first, *_) = scenes(scenario)
    assert worst_difference(board, first) < 32
    assert worst_difference(board, replace(first, close=False)) < 32


def test_so_do_other_scripts_and_a_road_that_was_built():
    names = ["Москва", "Łódź & <Co>", "Fort दिल्ली 北 2"]
    places = [Place(name=name, at=(index, index % 2), owner="Red") for index, name in enumerate(names)]
    board = board_of(
        places, [Link((names[0], names[1])), Link((names[1], names[2]))], [Realm(name="Red", seat="Москва")]
    )
    before = bare_scene(board)
    after = replace(before, marks={names[0]: (Mark(kind="road", text="A road", toward=names[1]),)})
    assert max(worst_difference(board, before), worst_difference(board, after)) < 32


def test_so_does_a_map_over_a_picture():
    jpeg = BytesIO()
    Image.linear_gradient("L").resize((400, 300)).convert("RGB").save(jpeg, "JPEG")
    outline = (((50, 50), (180, 60), (150, 200)),)
    places = (Place(name="A", at=(100, 100), owner="Red", outline=outline), Place(name="B", at=(300, 200)))
    ground = Map(places, (Link(("A", "B")),), Picture(jpeg.getvalue(), 400, 300))
    scenario = Scenario(title="Slope", rules="none", map=ground, realms=(Realm(name="Red", seat="A"),))
    board = Board(scenario, Settings(), CALENDAR, SPRING)
    assert worst_difference(board, bare_scene(board)) < 32


def test_what_was_painted_for_other_kings_changes_no_byte():
    board, (his, *others) = scenes("five-crowns")

    def after(earlier):
        raster.kept.clear()
        for scene in earlier:
            paint(board, scene)
        return paint(board, his)

    assert after([]) == after(others[:2]) == paint(board, his)
