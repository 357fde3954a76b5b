"""A map that is put together from kept pieces, against the same map drawn whole."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache, partial
from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageFilter

from tests.games import game_of
from tests.reports.world import CALENDAR, SPRING, board_of
from umpire.game.board import Board
from umpire.game.scenario import Link, Map, Picture, Place, Realm, Scenario, Settings
from umpire.game.view import Mark
from umpire.reports.maps import drawing, keeping, signs
from umpire.reports.maps.collisions import Box
from umpire.reports.maps.kings_scene import bare_scene, scene_of
from umpire.reports.maps.painting import paint, picture
from umpire.reports.maps.png import part_of, rendered
from umpire.reports.maps.stamps import stamp_all
from umpire.reports.maps.svg import INK, PAPER, line, moved, tag, text, turned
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


PIECES = {
    **{name: getattr(signs, name)() for name in ("town", "anchor", "broken_bridge", "ford", "depot", "battle")},
    "letters": signs.siege("#2255aa", "Kz") + text("Two words", 14j, 9, face="It", halo="#ffffff"),
    "die": signs.die(5, "#2255aa"),
    "turned": turned(signs.gap(), 0, 1 + 2j),
    "dashes": line("M-20-9q10-9 20 0t20 0", INK, 3, "7 4") + line("M-20 9H20", INK, 4, "0.1 7"),
    "cased": line("M-15 9Q-11-1 0-7L15 6", "#ffffff", 9, opacity=0.8) + line("M-15 9Q-11-1 0-7L15 6", INK, 5, "11 5"),
    "a move alone": line("M0 0m-9 4q9-15 18 0", INK, 3),
    "lake and island": tag(
        "path", d="M-20-20h40v40h-40ZM-20-20l30 9v22h-22ZM0 0h5v5h-5Z", fill=INK, fill_rule="evenodd"
    ),
}


@pytest.mark.parametrize("name", PIECES)
@pytest.mark.parametrize("is_kept", [True, False])
def test_pillow_paints_a_sign_as_resvg_does(name, is_kept):
    markup = moved(PIECES[name], 0) if is_kept else PIECES[name]
    ours = Image.new("RGB", (130, 130), PAPER)  # the window cuts off the foot of the larger ones
    stamp_all(ours, markup, 65 + 80j, 3)
    theirs = part_of(markup, 3, Box(-65, -80, 65, 50), PAPER).convert("RGB")
    blurred = (each.filter(ImageFilter.GaussianBlur(2)) for each in (ours, theirs))
    assert max(most for _, most in ImageChops.difference(*blurred).getextrema()) < 32


def test_what_is_kept_stays_within_its_limit_and_what_is_dropped_changes_no_byte(monkeypatch):
    board, (his, *_) = scenes("five-crowns")
    before = paint(board, his)
    assert keeping.kept.weight > 500_000
    keeping.kept.clear()
    monkeypatch.setattr(keeping, "MOST_KEPT", 200_000)
    assert paint(board, his) == before
    assert 0 < keeping.kept.weight <= 200_000


def test_threads_that_paint_at_once_do_not_mix_their_maps():
    board, some = scenes("five-crowns")
    with ThreadPoolExecutor(len(some)) as threads:
        assert list(threads.map(partial(paint, board), some)) == [paint(board, scene) for scene in some]


def test_what_was_painted_for_other_kings_changes_no_byte():
    board, (his, *others) = scenes("five-crowns")

    def after(earlier):
        keeping.kept.clear()
        for scene in earlier:
            paint(board, scene)
        return paint(board, his)

    assert after([]) == after(others[:2]) == paint(board, his)
