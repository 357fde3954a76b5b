import re
from copy import deepcopy
from dataclasses import replace
from io import BytesIO
from itertools import combinations, pairwise
from random import Random
from xml.etree import ElementTree

import pytest
from PIL import Image
from shapely import STRtree, linestrings

from tests.games import game_of
from tests.reports.world import CALENDAR, SPRING, board_of, small_board, small_view
from umpire.game.board import Board
from umpire.game.scenario import Link, Map, Picture, Place, Realm, Scenario, Settings
from umpire.game.view import Mark
from umpire.reports.maps.collisions import Box
from umpire.reports.maps.drawing import draw
from umpire.reports.maps.ground import ground_of
from umpire.reports.maps.kings_scene import bare_scene, scene_of
from umpire.reports.maps.layout import lay_out
from umpire.reports.maps.png import to_png
from umpire.reports.maps.scene import Arrow, Counter
from umpire.reports.maps.sites import meanings
from umpire.rules.simulation import play

SVG = "{http://www.w3.org/2000/svg}"


def words(svg, kind="text"):
    return [element.text for element in ElementTree.fromstring(svg).iter(SVG + kind)]


def lettering(element, at=0j, scale=1.0):
    """The box of each text, in the picture's own units."""
    if moved := re.match(r"translate\((\S+) (\S+)\)(?: scale\((\S+)\))?", element.get("transform", "")):
        at, scale = at + scale * complex(float(moved[1]), float(moved[2])), scale * float(moved[3] or 1)
    if element.tag == SVG + "text":
        x, y, size, length = (float(element.get(key)) for key in ("x", "y", "font-size", "textLength"))
        yield element.text, Box.around(at + scale * complex(x, y - 0.3 * size), scale * complex(length, 0.8 * size))
    for child in element:
        yield from lettering(child, at, scale)


def collisions(svg):
    texts = lettering(ElementTree.fromstring(svg))
    return [(one, other) for (one, box), (other, box_too) in combinations(texts, 2) if box.meets(box_too)]


def chain(points):
    places = [Place(name=f"P{index}", at=at, owner="Red") for index, at in enumerate(points)]
    return board_of(places, [Link((a.name, b.name)) for a, b in pairwise(places)], [Realm(name="Red", seat="P0")])


def grid(side, placed=True):
    cells = [(x, y) for x in range(side) for y in range(side)]
    places = [Place(name=f"P{x}-{y}", at=(x, y) if placed else None) for x, y in cells]
    pairs = [((x, y), near) for x, y in cells for near in ((x + 1, y), (x, y + 1)) if max(near) < side]
    links = [Link((f"P{a}-{b}", f"P{x}-{y}")) for (a, b), (x, y) in pairs]
    return board_of(places, links, [Realm(name="Red", seat="P0-0")])


@pytest.fixture(scope="module")
def war():
    game = game_of("five-crowns", battles="quick")
    *_, last = play(game, "maps", 14)
    return game, last.outcome.world


def kings_map(game, view, **how):
    return draw(game.board, scene_of(game.board, view, game.rules.plans(game.board, view)), **how)


def test_in_mid_war_every_place_is_named_and_no_lettering_collides(war):
    game, world = war
    for view in world.views.values():
        svg = kings_map(game, view)
        assert collisions(svg) == []
        assert [name for name in game.board.places if name not in " ".join(words(svg))] == []


def test_equal_views_give_equal_bytes(war):
    game, world = war
    view = world.views["Varn"]
    twin = deepcopy(view)
    for field in ("forces", "sightings", "owners", "marks", "looked", "sent"):
        setattr(twin, field, dict(reversed(getattr(twin, field).items())))
    assert twin == view
    kings_map(game, world.views["Kezar"])  # another king's map must leave nothing in the caches
    one, other = kings_map(game, view), kings_map(game_of("five-crowns"), twin)
    assert one == other


def test_nothing_unseen_is_in_the_svg(war):
    game, world = war
    hidden_forces = hidden_changes = 0
    for view in world.views.values():
        tooltips = words(kings_map(game, view, interactive=True), "title")
        for key, force in world.forces.items():
            known = view.whereabouts(key)
            hidden_forces += known != force.at
            assert set(re.findall(rf"{re.escape(key)}, at ([^\n:]+)", "\n".join(tooltips))) == {known} - {None}
        for place, owner in world.owners.items():
            if (believed := view.owner(game.board, place)) != owner:
                hidden_changes += 1
                said = {tip.split("\n")[1] for tip in tooltips if tip.startswith(place + "\n")}
                assert said == {f"Held by {believed}" if believed else "Neutral"}
    assert hidden_forces and hidden_changes


def test_old_news_is_dated_and_unseen_land_is_keyed():
    shown = words(draw(small_board(), scene_of(small_board(), small_view())))
    assert {"2 ago", "1 ago", "large", "out of sight", "ridge", "pass", "port", "Hólmgard"} <= set(shown)


def test_names_stay_text_and_nothing_needs_a_style_or_a_script():
    name = '<script>&"\x07'
    board = board_of([Place(name=name, owner=name)], [], [Realm(name=name, seat=name)], name)
    scene = replace(bare_scene(board), counters=[Counter(name, name, name, figure=name, detail=name)])
    svg = draw(board, replace(scene, marks={name: [Mark(name, name)]}), interactive=True)
    elements = list(ElementTree.fromstring(svg).iter())
    assert {each.tag.removeprefix(SVG) for each in elements} <= {"svg", "g", "path", "rect", "circle", "text", "title"}
    assert not [each for each in elements if "style" in each.attrib]
    assert '<script>&"' in words(svg)


def test_the_desk_gets_layers_and_tooltips_and_mail_does_not(board):
    arrows = [
        Arrow("Red", ["Ashby", "Brill"], kind, kind, rolls=[("Brill", 2)]) for kind in ("plan", "move", "courier")
    ]
    scene = replace(bare_scene(board), arrows=arrows, counters=[Counter("Guard", "Red", "Brill")])
    desk = ElementTree.fromstring(draw(board, scene, interactive=True))
    tips = {(group.get("class"), tip.text) for group in desk.iter(SVG + "g") for tip in group.iter(SVG + "title")}
    assert {(f"layer-{kind}s", kind) for kind in ("plan", "move", "courier")} <= tips
    assert ("layer-counters", "Red's Guard, at Brill") in tips
    assert ("layer-couriers", "Red's courier rolled 2 at Brill\ncourier") in tips
    assert not re.search("<title|class=", draw(board, scene))


def test_an_unknown_mark_gets_a_line_in_the_legend(board):
    scene = replace(bare_scene(board), marks={"Corve": [Mark("plague", "the sweating sickness")]})
    assert "the sweating sickness" in words(draw(board, scene))


def test_a_crowd_is_counted_and_each_realm_in_it_shows(board):
    crowd = [Counter(f"Band {n}", "Red", "Corve", figure="5") for n in range(9)]
    svg = draw(board, replace(bare_scene(board), counters=[*crowd, Counter("Host", "Blue", "Corve", figure="7")]))
    assert {"R 5", "B 7", "+7"} <= set(words(svg))
    assert collisions(svg) == []


@pytest.mark.parametrize(
    "initials", [{"Mercia": "Me", "Meath": "Ma", "Mar": "Mr"}, {"Clan 2": "C2", "Clan 14": "C14", "Clan 1": "C1"}]
)
def test_realms_with_one_initial_are_told_apart(initials):
    realms = [Realm(name=name, seat=f"{name} Hall") for name in initials]
    board = board_of([Place(name=realm.seat, owner=realm.name) for realm in realms], [], realms)
    assert {*initials.values()} <= set(words(draw(board, bare_scene(board))))


@pytest.mark.parametrize(
    "points",
    [
        [None],
        [(0, 0)],
        [(0, 0), (1, 0)],
        [(5, y) for y in range(5)],
        [(3, 3)] * 6,
        [(0, 0), (1e-300, 0), (0, 2e-300)],
        [(-1e308, 0), (1e308, 0), (0, 1e308)],
        [(0, 0), (1, 0), (0, 1), (1e12, 1e12)],
        [None] * 7,
        [(0, 0), None, None, (30, 0), None],
    ],
    ids=str,
)
def test_awkward_points_are_all_drawn_apart(points):
    board = chain(points)
    svg = draw(board, bare_scene(board))
    assert set(board.places) <= set(words(svg))
    assert collisions(svg) == []
    assert svg == draw(chain(points), bare_scene(board))


def test_automatic_layout_keeps_neighbours_near_and_others_apart():
    board = grid(7, placed=False)
    points = ground_of(board).points
    apart = {pair: abs(points[pair[0]] - points[pair[1]]) for pair in combinations(points, 2)}
    linked = [gap for (one, other), gap in apart.items() if other in board.borders[one]]
    assert max(linked) < min(gap for (one, other), gap in apart.items() if other not in board.borders[one])


def test_automatic_layout_does_not_fold_a_large_map():
    cells = {(x, y): 30 * x + y for x in range(40) for y in range(30)}
    steps = ((1, 0), (0, 1), (1, -1), (-1, 0), (0, -1), (-1, 1))
    near = [[cells[to] for dx, dy in steps if (to := (x + dx, y + dy)) in cells] for x, y in cells]
    points = [(at.real, at.imag) for at in lay_out(near, {}, 100)]
    links = [(points[one], points[other]) for one, beside in enumerate(near) for other in beside if one < other]
    assert not STRtree(lines := linestrings(links)).query(lines, "crosses").size


def test_automatic_layout_leaves_the_seas_off_the_coast():
    five = game_of("five-crowns").board
    places = [Place(name=name, sea=place.sea) for name, place in five.places.items()]
    ground = ground_of(board_of(places, five.links, [Realm(name="Varn", seat="Kronvik")]))
    inland = [name for name in ground.dry if not any(five.places[near].sea for near in five.borders[name])]
    seas = [place.name for place in places if place.sea]
    assert sum(ground.adjoin(name, sea) for name in inland for sea in seas) <= 2


def test_false_neighbours_are_marked_and_only_they():
    assert ("Brill", "Ivel") in ground_of(game_of().board).barred
    assert ground_of(game_of("five-crowns").board).barred == []


def test_a_link_between_outlines_that_do_not_touch_is_drawn():
    def keyed(second):
        squares = [((x, 0), (x + 1, 0), (x + 1, 1), (x, 1)) for x in (0, second)]
        places = [Place(name=name, outline=(ring,)) for name, ring in zip("AB", squares, strict=True)]
        board = board_of(places, [Link(("A", "B"))], [Realm(name="Red", seat="A")])
        return words(draw(board, bare_scene(board)))

    assert "track" in keyed(2)
    assert "track" not in keyed(1)


def test_a_large_map_frames_the_focus_but_not_at_the_desk():
    board = grid(18)
    scene = replace(bare_scene(board), focus={"P0-0": 2, "P2-2": 2, "P17-17": 3}, close=True)
    framed = words(draw(board, scene))
    assert {"P0-0", "P2-2", "the part shown"} <= set(framed)
    assert "P17-17" not in framed
    assert set(board.places) <= set(words(draw(board, scene, interactive=True)))


def test_even_a_noisy_picture_beneath_gives_a_small_png():
    noise, jpeg = Image.frombytes("RGB", (400, 300), Random(1).randbytes(360_000)), BytesIO()
    noise.save(jpeg, "JPEG")
    places = (Place(name="A", at=(100, 100)), Place(name="B", at=(300, 200)))
    ground = Map(places, (), Picture(jpeg.getvalue(), 400, 300))
    scenario = Scenario(title="Noise", rules="none", map=ground, realms=(Realm(name="Red", seat="A"),))
    board = Board(scenario, Settings(), CALENDAR, SPRING)
    assert 100_000 < len(to_png(draw(board, bare_scene(board)))) < 200_000


def test_the_png_has_its_lettering_and_accents():
    def painted(name):
        svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 90 20"><text y="15">{name}</text></svg>'
        return to_png(svg)

    assert len({painted(name) for name in ("", "Lodz", "Łódź", "Łódż")}) == 4


def test_forces_and_signs_never_push_a_name_away():
    board = game_of().board
    bare = bare_scene(board)
    crowded = replace(
        bare,
        counters=[Counter(f"Host {n}", "Red", place, figure="100") for place in board.places for n in range(5)],
        marks={place: [Mark("site", text=f"site {n}") for n in range(5)] for place in board.places},
    )

    def names(scene):
        found = lettering(ElementTree.fromstring(draw(board, scene)))
        return [(text, box) for text, box in found if any(text in place for place in board.places) and len(text) > 2]

    assert names(crowded) == names(bare) != []


def test_maps_side_by_side_number_their_signs_alike():
    board = game_of().board
    truth = {"Corve": [Mark("site", text="dungeon"), Mark("site", text="ruins")]}
    scene = replace(bare_scene(board), marks={"Corve": truth["Corve"][1:]})
    alone, beside = (words(draw(board, each)) for each in (scene, replace(scene, numbered=meanings(truth))))
    assert (alone[alone.index("ruins") - 1], beside[beside.index("ruins") - 1]) == ("1", "2")
    assert "dungeon" not in beside
