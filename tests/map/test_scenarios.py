"""Reading a scenario with a map, putting its units on the table, and measuring."""

import json
from math import dist

import pytest
from battle_games import Played
from map_games import HEDGEROWS, duel, hedgerows

from firelane import InputError, handle
from firelane.battle.battle import Battle
from firelane.forces.loading import read_forces
from firelane.tables.rules import Rules

TANK = {"weapon": "75", "armour": 5}


def measured(scenario, unit, target):
    answer = handle({"action": "measure", "scenario": scenario, "unit": unit, "target": target})
    return answer["range"], answer["sight"], answer["cover"], answer["aspect"]


def test_units_stand_where_the_scenario_puts_them():
    game = Played(HEDGEROWS)
    assert [game[f"Sherman {number}"].at for number in "123"] == [(34, 35), (32, 35), (36, 35)]
    assert [game[f"Panther {number}"].at[1] for number in "12"] == [3, 3]
    assert abs((game["Panther 1"].place.facing + 180) % 360 - 180) < 10
    assert (game["Panzer IV"].in_reserve, game["Hellcat"].place.hidden) == (True, True)
    assert Battle(game.log).match.game.map.field.to_json() == game.state.map.field.to_json()


def test_measure_from_the_command_line_in_a_scenario_and_in_a_battle(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "h.toml").write_text(HEDGEROWS)
    answer = json.loads(cli("measure h.toml --unit 'panther 1' --target 'Sherman 3' --json").out)
    assert [answer[key] for key in ("range", "sight", "cover", "aspect")] == [32, True, "light", "front"]
    assert cli("battle new h.jsonl --roster h.toml").status == 0
    for action in ("done", "move --unit 'Panther 1' --to 36,13"):
        assert cli(f"battle do h.jsonl {action}").status == 0
    assert "22 in" in cli("measure h.jsonl --unit 'Panther 1' --target 'Sherman 3'").out
    assert "has not arrived yet" in cli("measure h.jsonl --unit 'Panzer IV' --target Hellcat").err


@pytest.mark.parametrize(
    ("ruleset", "unit", "covers"),
    [
        ("rapid", TANK, ["light", "medium", "heavy", "none"]),
        ("combat", {"weapon": "rifle-1910"}, ["upper-body", "head-and-shoulders", "head", "full"]),
        ("dog", {"weapon": "smg", "skill": 50}, ["poor", "small", "small", "good"]),
        ("dirtside", {"kind": "line"}, ["soft", "dug-in", "dug-in", "open"]),
        ("dirtside", {"weapon": "mdc/3", "armour": 3}, ["soft", "hull-down", "hull-down", "open"]),
    ],
)
def test_each_game_has_its_own_word_for_cover(ruleset, unit, covers):
    for kind, cover in zip(("wood", "building", "bunker", "hill"), covers, strict=True):
        red, blue = unit | {"at": [10, 10]}, unit | {"at": [13, 14], "facing": 90}
        scenario = duel(ruleset, red, blue, [{"kind": kind, "circle": [13, 14, 1]}])
        assert measured(scenario, "Red", "Blue") == (5, True, cover, "side")


@pytest.mark.parametrize(
    ("ruleset", "unit", "typed", "apart"),
    [
        ("rapid", TANK, "24in", 24),
        ("rapid", TANK, 1, 1),
        ("combat", {"weapon": "rifle-1910"}, 250, 15),
        ("combat", {"weapon": "rifle-1910"}, "175yd", 12.5),
        ("dirtside", {"kind": "line"}, "1.2km", 12),
        ("dog", {"weapon": "smg", "skill": 50}, 80, 80),
    ],
)
def test_with_no_map_the_sides_start_in_two_lines(ruleset, unit, typed, apart):
    scenario = duel(ruleset, unit | {"count": 3}, unit | {"count": 2}, range=typed)
    del scenario["map"]
    game = Played(scenario)
    assert {game[name].at[1] - game["Red 2"].at[1] for name in ("Blue 1", "Blue 2")} == {apart}
    assert measured(scenario, "Red 1", "Blue 1")[::3] == (apart, "front")
    (objective,) = game.state.map.field.objectives
    assert (dist(objective.at, game["Blue 1"].at), game.state.phase) == (0, ("Red", "move"))


def feature(**keys):
    return {"map": {"size": [72, 48], "features": [{"kind": "wood", "name": "Copse", **keys}]}}


RIVER = {"kind": "river", "line": [[0, 12], [72, 12]], "width": 2}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        (feature(polygon=[[0, 0], [9, 9], [9, 0], [0, 9]]), r"feature 1 \('Copse'\): polygon: its outline crosses"),
        (feature(polygon=[[0, 0], [9, 9]]), "at least 3 different points"),
        (feature(polygon=[0, 0, 9, 9, 9, 0]), "each in its own brackets"),
        (feature(circle=[5, 5]), "its centre and then its radius"),
        (feature(circle=[500, 5, 3]), "wholly off the map"),
        (feature(), "exactly one of polygon, circle and line"),
        (feature(kind="hil", circle=[5, 5, 3]), "Did you mean hill"),
        ({"map": {"size": [40, 48]}}, "unit 'Hellcat': 52, 32 is off the map"),
        ({"map": {}}, "size is missing"),
        ({"map": {"size": [72, 48], "features": [RIVER] * 501}}, "limit of 500"),
        ({"map": {"size": [72, 48], "objectives": [{"at": [1, 1]}] * 51}}, "limit of 50"),
        ({"map": {"size": [72, 48], "objectives": [{"name": "Mill", "at": [1, 99]}]}}, "Mill.*off the map"),
        ({"map": hedgerows()["map"] | {"features": [RIVER]}}, "any path to the objective 'Crossroads'"),
        ({"turns": 101}, "from 1 to 100"),
        ({"visibility": "300m"}, "no ground scale"),
        ({"side": hedgerows()["side"][:1]}, "exactly two sides"),
        ({"side": [side | {"orders": "defend"} for side in hedgerows()["side"]]}, "both sides defend"),
    ],
)
def test_a_fault_is_reported_by_name(changes, message):
    with pytest.raises(InputError, match=message):
        Played(hedgerows(**changes))


def test_many_small_obstacles_cut_an_objective_off_only_if_they_leave_no_gap():
    ponds = [{"kind": "swamp", "circle": [x, 12, 1.2]} for x in range(0, 73, 2)]
    assert Played(hedgerows(map=hedgerows()["map"] | {"features": ponds[:2] + ponds[3:]})).state.turn == 1
    with pytest.raises(InputError, match="any path"):
        Played(hedgerows(map=hedgerows()["map"] | {"features": ponds}))


def test_an_objective_at_the_end_of_a_long_way_round_is_allowed():
    bridge = {"kind": "road", "line": [[71, 9], [71, 15]], "width": 0.5}
    assert Played(hedgerows(map=hedgerows()["map"] | {"features": [RIVER, bridge]})).state.turn == 1


@pytest.mark.parametrize("heading", ["AT", "moves", "players", "Facing", "arrive", "hidden", "mode", "layer"])
@pytest.mark.parametrize("cell", ["PIAT", "2", "6/12", "yes"])
def test_an_older_roster_with_a_column_like_the_maps_still_loads(heading, cell):
    roster = f"side,name,quality,men,small_arm,{heading}\nA,One,green,4,smg,{cell}\nA,One,,3,,3\nB,Two,green,4,smg,"
    assert [len(unit.stands) for unit in Played(roster).state.units.values()] == [2, 1]


@pytest.mark.parametrize(
    ("typed", "instead", "message"),
    [
        ("[map]", "[map]\nturns = 4", r"turns belongs to the whole scenario. Move it above the line \[map\]"),
        ('"40in"', "0", "visibility: with 0, no unit could ever fire"),
        ('kind = "hill"', 'kind = "hill", Kind = "wood"', "kind is given twice"),
        ("[44, 34]]", "[44, 34]], width = -1", "width: -1 is not allowed"),
        ("[72, 48]", '"72x48"', "size: give two lengths in brackets"),
    ],
)
def test_a_slip_in_typing_is_explained(typed, instead, message):
    with pytest.raises(InputError, match=message):
        Played(HEDGEROWS.replace(typed, instead))


def test_a_corner_that_closes_a_polygon_does_not_count_towards_the_limit():
    corners = [[20 + x, 20 + x * x / 10] for x in range(10)]
    scenario = duel("rapid", TANK, TANK, [{"kind": "fields", "polygon": [*corners, corners[0]]}] * 500)
    assert measured(scenario, "Red", "Blue")[1]


def test_a_unit_that_would_arrive_after_the_last_turn_gets_a_warning():
    request = {"action": "measure", "unit": "Sherman 1", "target": "Panther 1"}
    assert not handle(request | {"scenario": hedgerows(turns=3)})["warnings"]
    (warning,) = handle(request | {"scenario": hedgerows(turns=2)})["warnings"]
    assert warning.startswith("Panzer IV arrives on turn 3, but the game ends after turn 2")


def test_places_with_no_map_get_a_warning():
    scenario = duel("rapid", TANK | {"at": [1, 1]}, TANK, range=12)
    del scenario["map"]
    (warning,) = handle({"action": "measure", "unit": "Red", "target": "Blue", "scenario": scenario})["warnings"]
    assert warning.startswith("There is no map, so the sides start in two lines")


def test_a_count_in_a_corner_of_the_table_still_spreads_out():
    game = Played(duel("rapid", TANK | {"at": [0, 0], "count": 6}, TANK | {"at": [20, 20]}))
    assert len({unit.at for unit in game.state.units.values()}) == 7


@pytest.mark.parametrize(
    ("ruleset", "unit", "move", "more", "length"),
    [
        ("rapid", TANK, "15.24cm", {}, 6),
        ("dirtside", {"kind": "line"}, "500m", {}, 5),
        ("dog", {"weapon": "smg", "skill": 50}, "50 ft", {}, 15.24),
        ("stargrunt", {"quality": "green", "men": 4, "small_arm": "smg"}, '6"', {}, 15.24),
        ("stargrunt", {"quality": "green", "men": 4, "small_arm": "smg"}, "6in", {"scale": "25mm"}, 6),
    ],
)
def test_a_move_is_converted_from_the_unit_that_it_is_typed_in(ruleset, unit, move, more, length):
    game = Played(duel(ruleset, unit | {"move": move}, unit, **more))
    assert game.state.map.move_of(game["Red"]) == length


def test_a_move_that_cannot_be_converted_is_refused_at_the_start_and_in_an_edit():
    with pytest.raises(InputError, match=r"^Red, move: Rapid Decision has no ground scale"):
        Played(duel("rapid", TANK | {"move": "10m"}, TANK))
    with pytest.raises(InputError, match="Red, move: Rapid Decision has no ground scale"):
        Played(duel("rapid", TANK, TANK)).set("Red", move="10m")


@pytest.mark.parametrize(
    ("kind", "width", "is_told"), [("hedge", 2, True), ("wall", 1, True), ("hedge", 0, False), ("road", 2, False)]
)
def test_the_width_of_a_hedge_or_a_wall_is_only_drawn(kind, width, is_told):
    scenario = duel("rapid", TANK, TANK, [{"kind": kind, "line": [[5, 20], [30, 20]], "width": width}])
    assert any("changes only how it is drawn" in note for note in read_forces(scenario, Rules()).notes) == is_told


def test_on_a_long_table_the_sides_deploy_on_opposite_edges():
    game = Played(duel("rapid", TANK, TANK, size=(144, 24)))
    assert (game["Red"].at, game["Blue"].at) == ((72, 3), (72, 21))
