"""The ground, the heat map, and the maps of a report."""

import io
from functools import cache
from itertools import combinations
from xml.etree import ElementTree

import pytest
from map_games import played
from PIL import Image, ImageChops, ImageStat
from resvg_py import svg_to_bytes
from stargrunt_maps import squad

from firelane.battle.scenes import scene_now, scenes_of
from firelane.kit.map.terrain import BARRIERS, KINDS
from firelane.render.map import CLOTH, ground_svg
from firelane.render.map_counters import colours_of
from firelane.render.map_heat import losses_svg
from firelane.render.map_report import turn_maps

PANTHER, SHERMAN = {"vehicle": "Panther", "at": [10, 10]}, {"vehicle": "Sherman", "at": [10, 40]}
SHAPES = [{"circle": [36, 24, 6]}, {"polygon": [[30, 18], [42, 18], [42, 30], [30, 30]]}]


def field_with(*features):
    return played("rapid", PANTHER, SHERMAN, list(features)).state.map.field


def picture(svg, width=720):
    return Image.open(io.BytesIO(svg_to_bytes(svg_string=svg, width=width, skip_system_fonts=True))).convert("RGB")


@cache
def bare_cloth():
    return picture(ground_svg(field_with()))


def painted(*features):
    """Where the features differ from bare cloth, in tenths of an inch from the top left."""
    return ImageChops.difference(picture(ground_svg(field_with(*features))), bare_cloth())


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_is_drawn_to_scale_in_every_shape(kind):
    line = {"line": [[10, 30], [30, 30]], "width": 4}
    for shape, box in (
        (SHAPES[0], (300, 180, 420, 300)),
        (SHAPES[1], (300, 180, 420, 300)),
        (line, (80, 160, 320, 200)),
    ):
        ends = 21 if kind in BARRIERS and shape is line else 6
        assert painted({"kind": kind, **shape}).getbbox() == pytest.approx(box, abs=ends)


def test_the_kinds_of_ground_differ_in_greyscale():
    areas = [kind for kind in KINDS if kind not in BARRIERS]
    grey = {kind: picture(ground_svg(field_with({"kind": kind, **SHAPES[1]}))).convert("L") for kind in areas}
    for one, other in combinations(areas, 2):
        assert ImageStat.Stat(ImageChops.difference(grey[one], grey[other]).crop((300, 180, 420, 300))).mean[0] > 10


def test_a_later_feature_lies_over_an_earlier_one():
    wood, road = {"kind": "wood", **SHAPES[0]}, {"kind": "road", "line": [[0, 24], [72, 24]], "width": 3}
    greens = [picture(ground_svg(field_with(*order))).getpixel((360, 248))[1] for order in ((wood, road), (road, wood))]
    assert greens[0] > 200 > greens[1]


def test_the_ground_holds_only_shapes_and_stays_small_with_500_features():
    woods = [{"kind": "wood", "name": "<script>", "circle": [n % 72, n % 48, 30]} for n in range(500)]
    svg = ground_svg(field_with(*woods))
    elements = list(ElementTree.fromstring(svg).iter())
    assert {element.tag.split("}")[1] for element in elements} == {"svg", "g", "path", "circle"}
    assert not {"style", "id"} & {name for element in elements for name in element.attrib}
    assert CLOTH in svg
    assert len(svg) < 250_000


def test_a_side_is_not_drawn_in_the_colour_that_its_enemy_is_named_for():
    assert colours_of(["Red Army", "Finns"])["Finns"] == colours_of(["Blue", "Red"])["Blue"]


def test_the_heat_map_is_darkest_where_most_units_fall():
    svg = losses_svg(field_with(), {"Red": [(10, 40, 90), (60, 10, 10)], "Blue": []}, 50)
    assert "Red: 2.0 units lost per game" in svg
    assert "up to 180" in svg
    darkest = next(one for one in ElementTree.fromstring(svg).iter() if one.get("fill") == "#4d0019")
    x, y = map(float, darkest.get("d")[1:].split("l")[0].split())
    assert darkest.get("d").count("M") == 1
    assert max(x, y) < 100
    assert "No unit fell" in losses_svg(field_with(), {}, 50)


def test_a_turn_has_its_moves_and_fire_but_not_what_was_undone():
    game = played("rapid", PANTHER, SHERMAN)
    game.move(unit="Red", to="16,10")
    game.undo()
    game.move(unit="Red", to="10,16")
    game.done()
    game.fire(unit="Red", target="Blue", result="hits=1,penetrations=1")
    game.done()
    ((turn, scene),) = scenes_of(game.battle)
    assert (turn, scene.moves, scene.hurt) == (1, [("Red", [(10, 10), (10, 16)])], ["Blue"])
    assert scene.shots == [("Red", "Blue", (10, 16), (10, 40), True)]


def test_the_move_that_ends_a_turn_keeps_its_path_and_next_turns_arrivals_are_absent():
    pond = {"kind": "river", "circle": [13, 40, 1.5]}
    red = [{"name": "Red", **PANTHER}, {"name": "Late", "vehicle": "Panther", "arrives": 2}]
    game = played("rapid", red, SHERMAN, [pond], visibility=5)
    game.done()
    game.move(unit="Blue", to="16,40")
    ((_, scene),) = scenes_of(game.battle)
    assert game.state.turn == 2
    assert len(scene.moves[0].path) > 2
    assert scene.absent == ["Late"]


def test_a_reports_maps_share_the_ground_and_keep_a_hidden_unit_until_the_end():
    blue = [{"name": "Blue", **SHERMAN}, {"name": "Ambush", "vehicle": "Hellcat", "at": [60, 40], "hidden": True}]
    game = played("rapid", PANTHER, blue, visibility=5)
    for to in ("10,12", "10,14", None, "10,16"):
        assert not any("Ambush" in one.svg for one in turn_maps(game.battle).values())
        game.move(unit="Red", to=to) if to else game.done()
        game.done()
    maps = turn_maps(game.battle)
    assert list(maps) == [1, 2, 4]
    assert "Ambush" in maps[1].svg
    assert ["<use" in one.svg for one in maps.values()] == [False, True, True]
    assert not any("<use" in one.svg for one in turn_maps(game.battle, "maps").values())


def test_a_markdown_report_links_to_its_maps_and_an_html_one_holds_them(cli, tmp_path):
    game = played("rapid", PANTHER, SHERMAN)
    game.move(unit="Red", to="10,16")
    (log := tmp_path / "game.jsonl").write_bytes(game.log)
    cli(f"battle report {log} -o '{tmp_path}/my game.md'")
    assert "![The map of turn 1](my%20game-maps/turn-1.svg)" in (tmp_path / "my game.md").read_text()
    assert picture((tmp_path / "my game-maps/turn-1.svg").read_text()).width == 720
    assert "![" not in cli(f"battle report {log}").out
    assert cli(f"battle report {log} --format html").out.count('class="firelane-map"') == 1


def test_stargrunt_has_its_lanes_drawn():
    game = played("stargrunt", squad("A", [10, 10]), squad("B", [10, 40]))
    assert not scene_now(game.battle).marks
    game.overwatch(unit="A", overrule=True)
    assert [(mark.kind, mark.unit) for mark in scene_now(game.battle).marks] == [("lane", "A")]
    assert "overwatch lane" in turn_maps(game.battle)[1].svg
