"""Stargrunt on a map. Each answer was worked out on paper first. A squad of two stands is 5 cm wide and 2 cm deep."""

import pytest
from battle_games import Played
from map_games import duel
from stargrunt_maps import squad, tank

from firelane.battle.battle import Battle
from firelane.dice.trace import Working
from firelane.games.stargrunt.fire import firers_against_range
from firelane.text.errors import InputError

WOOD = {"kind": "wood", "polygon": [[40, 40], [60, 40], [60, 60], [40, 60]]}
HEDGE = {"kind": "hedge", "line": [[0, 29], [100, 29]]}


def game_of(red, blue, features=(), rulings=None, **more):
    return Played(duel("stargrunt", red, blue, list(features), size=(100, 100), **more), rulings=rulings)


def owed(game):
    return [(one.kind, one.unit) for one in game.state.due()]


def legal(game):
    return {(offer.do, *_names(offer.values.get("unit", ()))): offer for offer in game.battle.match.legal_actions()}


def _names(unit):
    return [unit] if isinstance(unit, str) else unit


def observe(game, *units):
    for unit in units:
        game.activate(unit=unit, actions="observe,observe")


# Moves


@pytest.mark.parametrize(("to", "moved"), [("50,16", False), ("50,16.1", True)])
def test_more_than_half_a_move_brings_the_penalty(to, moved):
    game = game_of(squad("A", [50, 10]), squad("B", [50, 30]))
    game.fire(unit="A", target="B", to=to, result="none")
    assert (game.rolled.moved, game.rolled.range) == (moved, "14cm" if not moved else "13.9cm")


def test_a_move_past_the_sources_12_cm_is_refused():
    game = game_of(squad("A", [50, 10]), squad("B", [50, 90]))
    assert "needs 12.5 cm of movement, and A has only 12 cm" in game.refusal(
        "move", unit="A", to="50,22.5", also="observe"
    )


@pytest.mark.parametrize(
    ("mobility", "kind", "reach"),
    [
        ("fast-tracked", "wood", 50 / 3),
        ("slow-tracked", "hill", 15),
        ("low-wheeled", "field", 40 / 3),
        ("high-wheeled", "swamp", 40 / 3),
        ("grav", "building", 30),
        ("fast-gev", "rough", 20),
        ("any", "road", 30),
    ],
)
def test_vehicles_pay_the_sources_terrain_costs(mobility, kind, reach):
    everywhere = {"kind": kind, "polygon": [[0, 0], [100, 0], [100, 100], [0, 100]]}
    game = game_of(tank("T", [50, 10], mobility=mobility), squad("B", [50, 90]), [everywhere])
    assert "has only" in game.refusal("move", unit="T", to=[50, 10.1 + reach], via=["50,11"], also="observe")
    game.move(unit="T", to=[50, 10 + reach], also="observe")


def test_a_hover_tank_cannot_enter_a_wood_and_damage_halves_a_move():
    game = game_of(tank("T", [50, 30], mobility="fast-gev") + squad("A", [5, 5]), squad("B", [5, 90]), [WOOD])
    assert "cannot enter a wood" in game.refusal("move", unit="T", to="50,41", also="observe")
    game.set("T", damaged=True)
    assert "has only 30 cm" in game.refusal("move", unit="T", to="81,30", also="observe")


def test_a_unit_that_fired_without_the_penalty_has_half_its_move_left():
    game = game_of(squad("A", [50, 10]), squad("B", [50, 30]))
    game.fire(unit="A", target="B", also="move", result="none")
    assert (game["A"].at, game.battle.match.to_move) == ((50, 10), "Red")
    assert "has only 6 cm" in game.refusal("move", unit="A", to="50,3")
    game.move(unit="A", to="50,4")
    assert (game["A"].at, game["A"].place.facing, game.battle.match.to_move) == ((50, 4), 180, "Blue")
    assert "already made its move" in game.refusal("move", unit="A", to="50,3")


@pytest.mark.parametrize(("dice", "at"), [([1, 1, 2], (50, 20)), ([6, 6, 6], (50, 30))])
def test_a_combat_move_goes_as_far_as_it_rolls(dice, at):
    game = game_of(squad("A", [50, 10]), squad("B", [50, 90]))
    game.do("combat-move", unit="A", to="50,30", also="observe", dice=dice)
    assert game["A"].at == pytest.approx(at)


@pytest.mark.parametrize(("face", "to_move"), [(8, "Blue"), (1, "Red")])
def test_a_second_try_to_go_in_position_lapses_once_it_is(face, to_move):
    game = game_of(squad("A", [50, 10]), squad("B", [50, 90]))
    game.do("in-position", unit="A", also="in-position", dice=[face])
    assert game.battle.match.to_move == to_move


def test_a_move_waits_for_the_marker_to_go():
    game = game_of(squad("A", [50, 35]), squad("B", [50, 90]), [WOOD])
    game.set("A", suppression=1)
    game.do("remove-suppression", unit="A", to="50,41", dice=[1])
    assert game["A"].at == (50, 35)
    game.undo()
    game.do("remove-suppression", unit="A", to="50,41", dice=[8])
    assert (game["A"].at, game["A"].cover) == ((50, 41), "soft")


@pytest.mark.parametrize(("face", "at"), [(4, (50, 41)), (5, (50, 35))])
def test_a_shaken_unit_tests_before_it_leaves_a_wood(face, at):
    game = game_of(squad("A", [50, 41]), squad("B", [50, 90]), [WOOD])
    game.set("A", confidence="shaken")
    game.move(unit="A", to="50,35", also="observe")
    game.settle(dice=[face])
    assert game["A"].at == at


# Fire


def test_a_hedge_is_cover_from_one_side_and_the_referee_can_overrule_it():
    game = game_of(squad("A", [50, 10]) + squad("C", [65, 45]) + squad("D", [30, 10]), squad("B", [50, 30]), [HEDGE])
    covers = []
    for firer, more in (("A", {}), ("C", {}), ("D", {"cover": "hard", "range": 5})):
        game.fire(unit=firer, target="B", also="observe", result="none", **more)
        covers.append(game.rolled.cover)
    assert (covers, game["B"].cover) == (["soft", "open", "hard"], "soft")


def test_a_vehicle_in_a_building_is_hull_down_and_shows_its_side():
    house = {"kind": "building", "circle": [50, 50, 1.5]}
    game = game_of(tank("T", [10, 50]), tank("U", [50, 50], facing=180), [house])
    game.fire(unit="T", target="U", also="observe")
    assert (game.rolled.cover, game.rolled.aspect) == ("hull-down", "side")


def test_at_25_mm_the_map_is_in_inches():
    game = game_of(squad("A", [50, 10]), squad("B", [50, 30]), scale="25mm")
    assert "moves 6 in to" in (told := game.fire(unit="A", target="B", to="50,16", result="none"))
    assert "(14 inches)" in told


def test_every_firer_needs_sight_and_together_they_have_the_longest_range():
    red = squad("HQ", [30, 30]) + squad("A", [30, 34], reports_to="HQ") + squad("C", [50, 36], reports_to="HQ")
    game = game_of(red + squad("D", [35, 45], reports_to="HQ"), squad("B", [38, 65]), [WOOD])
    game.comms(unit="HQ", also="observe", result="passed")
    assert game.refusal("fire", unit="A,C", target="B", also="observe") == "C cannot see B."
    game.fire(unit="A,D", target="B", also="observe", result="none")
    assert game.rolled.range == "32.1cm"  # 8 across and 31 up


def test_a_hidden_unit_is_no_target_until_it_is_within_12_cm():
    game = game_of(squad("A", [50, 10]), squad("B", [50, 28], hidden=True))
    assert "hidden" in game.refusal("fire", unit="A", target="B", also="observe")
    assert "B is revealed to A" in game.fire(unit="A", target="B", to="50,16", result="none")
    passing = game_of(squad("A", [47.5, 16.1]), squad("B", [50, 28], hidden=True))
    assert "B is revealed to A" in passing.move(unit="A", to="52.5,16.1", also="observe")


# Dangerous space


@pytest.mark.parametrize(
    ("other", "ruling", "caught"),
    [
        ({"at": [52.5, 16], "facing": 0}, "beyond", True),  # its left edge is on the line
        ({"at": [52.6, 16], "facing": 0}, "beyond", False),
        ({"at": [51.1, 16], "facing": 90}, "beyond", False),  # end on, it reaches only 1 cm to each side
        ({"at": [50, 34], "facing": 0}, "beyond", True),  # the third band, whose d8 shifts to d12
        ({"at": [50, 34], "facing": 0}, "to-the-target", False),
        ({"at": [50, 35], "facing": 0}, "beyond", False),  # the fourth band shifts past d12
        ({"at": [50, 5], "facing": 0}, "beyond", False),
    ],
)
@pytest.mark.parametrize("friend", [True, False])
def test_who_is_in_dangerous_space(other, ruling, caught, friend):
    red, blue = squad("A", [50, 10]), squad("B", [50, 25])
    (red if friend else blue).extend(squad("C", **other))
    game = game_of(red, blue, rulings={"stargrunt.dangerous-space": ruling})
    game.fire(unit="A", target="B", also="observe", result="none")
    assert owed(game) == [("dangerous-space", "C")] * caught


def test_dangerous_space_has_its_own_range_and_the_firers_faces():
    game = game_of(squad("A", [50, 10]) + squad("F", [50, 17]), squad("B", [50, 25]))
    game.fire(unit="A", target="B", also="observe", dice=[5, 5, 5, 5, 6])
    assert "Resolve this first" in game.refusal("activate", unit="B", actions="observe,observe")
    game.settle(dice=[8])
    assert (game.rolled.range, game.rolled.dangerous_space, game.state.volley.faces) == ("7cm", True, [5, 5, 5, 5])
    game.undo()
    assert game.settle(skip=True) == "F is not attacked."


# Overwatch


def watched(mover_at=(40, 30), features=(), rulings=None, **more):
    """B looks down the line x = 50. At y = 30 its lane is 5 + 2 x 2 = 9 cm wide."""
    game = game_of(squad("A", list(mover_at), **more), squad("B", [50, 50], facing=0), features, rulings)
    game.overwatch(unit="B", facing=180)
    return game


def test_a_mover_halts_where_its_stands_first_touch_a_lane():
    game = watched()
    game.move(unit="A", to="52,30", also="observe")
    # Its front right corner is 1 cm ahead, at y = 27.5, where the lane's edge is at x = 50 - 2.5 - 2.25.
    assert game["A"].at == pytest.approx((44.25, 30))
    assert (owed(game), game.battle.match.to_move) == ([("overwatch", "B"), ("move-on", "A")], "Blue")


@pytest.mark.parametrize("way", ["settle", "fire"])
@pytest.mark.parametrize("kind", ["overwatch", "dangerous-space"])
def test_a_named_condition_counts_in_fire_that_the_map_finds(kind, way):
    def range_die(**shifts):
        red, blue = squad("A", [40, 30]), squad("B", [50, 44]) + squad("C", [45, 37])
        game = Played(duel("stargrunt", red, blue, [], size=(100, 100)), rules="stargrunt.conditions.smoke = -1")
        if kind == "overwatch":
            game.overwatch(unit="B", facing=180)
            game.move(unit="A", to="52,30", also="observe")
            named = {"unit": "B", "target": "A"}
        else:
            game.fire(unit="A", target="B", also="observe", result="none")
            named = {"target": "C"}
        assert owed(game)[0][0] == kind
        action = "settle" if way == "settle" else "fire" if kind == "overwatch" else kind
        game.do(action, seed=1, **({} if way == "settle" else named), **shifts)
        assert list(game.rolled.condition) == shifts.get("condition", [])
        return firers_against_range(game.rolled, game.battle.match.rules, Working()).against.sides

    assert range_die(condition=["smoke"]) == range_die(modifier=-1) == range_die() + 2


def test_a_move_that_ends_short_of_a_lane_draws_no_fire():
    game = watched()
    game.move(unit="A", to="44.2,30", also="fire")
    assert not owed(game)


@pytest.mark.parametrize(
    ("answer", "x"), [({"skip": True}, 52), ({"result": "none"}, 52), ({"result": "minor"}, 44.25)]
)
def test_it_goes_on_unless_it_is_suppressed(answer, x):
    game = watched()
    game.move(unit="A", to="52,30", also="fire")
    game.settle(**answer)
    while game.state.due():
        game.settle(dice=[8])
    assert game["A"].at == pytest.approx((x, 30))
    assert Battle(game.log).state == game.state


def test_overwatch_comes_before_the_movers_own_fire_and_can_be_given_as_fire():
    game = watched()
    assert "A still has its fire action" in game.fire(unit="A", target="B", to="52,30")
    game.fire(unit="B", target="A", result="none")
    assert (game.rolled.range, game.rolled.moved) == ("20.9cm", False)
    game.fire(unit="A", target="B", result="none")
    assert (game.rolled.range, game.rolled.moved) == ("20.1cm", True)


def test_a_lane_is_entered_only_in_sight_and_in_range():
    house = {"kind": "building", "polygon": [[40, 39], [50, 39], [50, 41], [40, 41]]}
    game = watched(features=[house])
    game.move(unit="A", to="52,30", also="observe")
    assert 50 <= game["A"].at[0] <= 51
    far = watched(mover_at=(40, 9))  # five bands of 8 cm end at y = 10
    far.move(unit="A", to="52,9", also="fire")
    assert not owed(far)


@pytest.mark.parametrize(("ruling", "fires"), [("any-move", True), ("from-outside", False)])
def test_a_move_that_starts_in_a_lane(ruling, fires):
    game = watched((50, 30), rulings={"stargrunt.entering-a-lane": ruling})
    game.move(unit="A", to="40,30", also="fire")
    assert (bool(owed(game)), game["A"].at) == (fires, (50, 30) if fires else (40, 30))


def test_the_referee_can_allow_fire_that_the_map_does_not():
    game = watched()
    game.move(unit="A", to="41,30", also="fire")
    assert "has not just entered its lane" in game.refusal("fire", unit="B", target="A")
    assert "fires from overwatch" in game.fire(unit="B", target="A", overrule=True, result="none")


@pytest.mark.parametrize(("ruling", "half"), [("rule", 6.5), ("example", 7.5)])
def test_a_lane_is_drawn_as_far_as_the_squad_can_fire(ruling, half):
    game = watched(rulings={"stargrunt.overwatch-width": ruling})
    (lane,) = game.state.map.marks(game.state)
    assert (lane.kind, lane.shape.box) == ("lane", pytest.approx((50 - half, 10, 50 + half, 50), abs=1e-6))


# Bursts, and who sees what


def shelled():
    """Facing down, B's stand 1 is from x = 49.5 to 52.5 and stand 2 from 47.5 to 49.5. T aims at stand 2."""
    friend = squad("F", [55.9, 50], facing=0)  # its stand 1 is from 53.4 to 56.4
    return game_of(tank("T", [48.5, 10]) + friend, squad("B", [50, 50], facing=180))


@pytest.mark.parametrize(
    ("dice", "touched"),
    [
        ([8, 6, 1], ["B:1", "B:2"]),
        ([8, 1, 1, 3, 3], ["F:1", "B:1", "B:2"]),  # at 51.5, the 4 cm burst is from 49.5 to 53.5
        ([8, 1, 1, 3, 7], ["F:1", "F:2"]),
        ([8, 1, 1, 12, 3], ["B:2"]),  # it just touches the back edge
        ([8, 1, 1, 6, 4], []),
    ],
)
def test_which_stands_a_burst_touches(dice, touched):
    game = shelled()
    game.fire(unit="T", target="B", also="observe", dice=dice)
    assert game.state.owed[0].details["touched"] == touched
    assert game.settle().count("The burst strikes") == len(touched)


def test_a_burst_is_drawn_and_can_be_overruled():
    game = shelled()
    game.fire(unit="T", target="B", also="observe", dice=[8, 1, 1, 3, 3])
    line, burst = game.state.map.marks(game.state)
    assert (line.shape.outline, burst.shape.centre, burst.shape.radius) == ([(48.5, 10), (50, 50)], (51.5, 50), 2)
    assert game.settle(stand="none") == "The burst touches nobody."


@pytest.mark.parametrize(("answer", "testing"), [({}, ["C"]), ({"seen_by": "D"}, ["D"]), ({"seen_by": "none"}, [])])
def test_friends_in_sight_see_a_unit_destroyed(answer, testing):
    blue = squad("B", [50, 30], stands=1) + squad("C", [80, 30]) + squad("D", [50, 70])
    game = game_of(squad("A", [50, 22]), blue, [WOOD])
    game.fire(unit="A", target="B", also="observe", result="stands_lost=1,checks=1")
    game.settle(**answer)
    assert owed(game) == [("test", name) for name in testing]


# Command and detachments


@pytest.mark.parametrize(("y", "rolls"), [(16, False), (16.1, True)])
def test_a_call_within_6_cm_needs_no_roll(y, rolls):
    game = game_of(squad("HQ", [50, 10]) + squad("A", [50, y], reports_to="HQ"), squad("B", [50, 90]))
    assert ("near enough" not in game.comms(unit="HQ", also="observe")) == rolls
    game.undo()
    game.set("A", confidence="shaken")
    assert ("HQ calls A" in game.rally(unit="HQ", target="A", also="observe")) == rolls


def test_a_commander_can_move_into_earshot_and_the_referee_can_overrule_it():
    game = game_of(squad("HQ", [50, 10]) + squad("A", [50, 20], reports_to="HQ"), squad("B", [50, 90]))
    assert "near enough" in game.comms(unit="HQ", move_to="50,14")
    game.undo()
    assert "HQ calls A" in game.comms(unit="HQ", move_to="50,14", near="none")


def test_a_detachment_starts_beside_its_parent_and_stays_within_12_cm():
    game = game_of(squad("A", [50, 10], facing=0), squad("B", [50, 90]))
    game.detach(unit="A", stand=2, name="D", also="observe")
    assert game["D"].at == (52.5, 10)
    observe(game, "B", "A")
    assert "within 12 cm of A" in game.refusal("move", unit="D", to="62.1,10")
    game.move(unit="D", to="62,10")


@pytest.mark.parametrize(("at", "tests"), [([30, 38], True), ([43, 44], False)])
def test_a_detachment_shares_a_test_only_in_sight_of_its_parent(at, tests):
    game = game_of(squad("A", [38, 10]), squad("B", [38, 38]) + squad("D", at, detached_from="B"), [WOOD])
    game.fire(unit="A", target="B", also="observe", result="minor")
    assert ("D tests confidence at" in game.settle(all=True, dice=[8, 8][: 1 + tests])) == tests


# Close assault and falling back


def charged(gap=15, y=50, features=()):
    game = game_of(squad("A", [50, y - gap]), squad("B", [50, y]) + squad("C", [5, 95]), features)
    game.do("close-assault", unit="A", target="B", dice=[8])
    return game


def test_a_charge_that_falls_short_is_fired_on_where_it_stops():
    game = charged()
    game.settle(all=True, dice=[8, 1, 1, 2])
    assert game["A"].at == pytest.approx((50, 45))
    game.settle(result="none")
    assert (game.rolled.range, game["A"].at, owed(game)) == ("5", pytest.approx((50, 48)), [("melee", "A")])


def test_a_beaten_charge_retires_to_where_it_began():
    game = charged()
    game.settle(all=True, dice=[8, 1, 1, 2])
    game.settle(result="stands_lost=1,checks=1")
    game.settle(stand=2)
    game.settle(dice=[8])
    game.settle(dice=[1])
    assert game["A"].at == (50, 35)


def test_a_defender_falls_back_12_cm_straight_away_and_the_attacker_takes_its_place():
    game = charged()
    game.settle(dice=[3])
    assert (game["B"].at, game["A"].at) == (pytest.approx((50, 62)), (50, 50))
    game.deploy(unit="B", to="55,60", overrule=True)
    assert game["B"].at == (55, 60)


def test_at_the_tables_edge_it_falls_back_along_it():
    game = charged(y=100)
    game.settle(dice=[3])
    assert game["B"].at == pytest.approx((62, 100))


def test_a_charge_through_a_lane_can_be_stopped():
    game = game_of(squad("A", [50, 30]), squad("B", [50, 50]) + squad("W", [30, 42]))
    game.overwatch(unit="W", facing=90)
    game.do("close-assault", unit="A", target="B", dice=[8])
    game.settle(all=True, dice=[8, 6, 6, 6])
    game.settle(result="minor")
    game.settle(dice=[8])
    # Its front right corner is 22.5 cm along the lane, whose edge there is 2.5 + 2.25 from y = 42.
    assert (game["A"].at, game["A"].assault, owed(game)) == (pytest.approx((50, 36.25)), None, [])


def test_a_wall_helps_a_defender_only_against_a_charge_across_it():
    wall = {"kind": "wall", "line": [[0, 51], [100, 51]]}
    game = charged(gap=8, features=[wall])
    game.settle(dice=[8])
    game.settle(dice=[1, 1, 1])
    game.settle()
    assert not game.rolled.cover


def test_a_routed_unit_withdraws_from_the_nearest_enemy_when_it_activates():
    game = game_of(squad("A", [50, 50]) + squad("C", [5, 5]), squad("B", [62, 66]) + squad("D", [10, 50]))
    game.set("A", confidence="routed")
    assert "may not move towards B" in game.refusal("move", unit="A", to="50,55", also="observe")
    observe(game, "A")
    assert game["A"].at == pytest.approx((50 - 7.2, 50 - 9.6))


# The turn


def test_the_sides_take_turns_and_only_the_side_to_move_has_legal_actions():
    game = game_of(squad("A", [50, 10]) + squad("C", [60, 10]), squad("B", [50, 30]))
    assert game.battle.match.to_move == "Blue"
    assert {key[1:] for key in legal(game)} == {("B",), ()}
    game.do("pass")
    game.move(unit="A", to="50,12", also="fire")
    assert set(legal(game)) == {("fire", "A"), ("done",)}
    game.done()
    assert game.battle.match.to_move == "Blue"


def test_only_an_enemy_in_range_is_offered_as_a_target():
    game = game_of(squad("A", [50, 10]) + squad("C", [5, 5]), squad("B", [50, 50]) + squad("D", [51, 50.1]))
    assert list(legal(game)["fire", "A"].choices["target"]) == ["B"]
    assert ("fire", "C") not in legal(game)


def test_reserves_arrive_and_an_objective_wins_the_game():
    red = squad("A", [50, 40]) + squad("R", [10, 10], arrives=2)
    scenario = {"objectives": [{"name": "Pump", "at": [50, 50], "radius": 4}], "size": [100, 100]}
    game = game_of(red, squad("B", [90, 90]), turns=2, map=scenario)
    with pytest.raises(InputError, match="R has not arrived yet"):
        observe(game, "R")
    game.move(unit="A", to="50,46", also="observe")
    observe(game, "B")
    assert (game.state.turn, game.state.progress.held, game["R"].at) == (2, {"Pump": "Red"}, (10, 10))
    observe(game, "B", "A", "R")
    assert game.state.result.winner == "Red"


def test_a_side_that_has_routed_loses_at_once():
    game = game_of(squad("A", [50, 10]), squad("B", [50, 30]))
    game.set("B", confidence="routed")
    assert game.state.result.winner == "Red"


def test_on_a_bare_table_the_rosters_cover_holds_until_a_unit_moves():
    sides = [
        {"name": "Red", "orders": "attack", "units": squad("A")},
        {"name": "Blue", "units": squad("B", cover="hard")},
    ]
    game = Played({"ruleset": "stargrunt", "turns": 4, "range": "20cm", "side": sides})
    game.fire(unit="A", target="B", also="observe", result="none")
    assert (game.rolled.range, game.rolled.cover) == ("20cm", "hard")
    game.move(unit="B", to=[game["B"].at[0] + 1, game["B"].at[1]], also="observe")
    game.fire(unit="A", target="B", also="observe", result="none")
    assert game.rolled.cover == "open"


def test_house_rules_change_the_ground():
    scenario = duel("stargrunt", tank("T", [50, 39]), squad("B", [45, 41]), [WOOD], size=(100, 100))
    game = Played(scenario, rules='[stargrunt.ground.wood]\ncover = "hard"\nterrain = "dense-wood"')
    assert game["B"].cover == "hard"
    assert "cannot enter a wood" in game.refusal("move", unit="T", to="50,41", also="observe")
    with pytest.raises(InputError, match="jungle"):
        Played(scenario, rules='[stargrunt.ground.wood]\nterrain = "jungle"')


def test_a_rosters_own_move_replaces_the_sources():
    game = game_of(squad("A", [50, 10], move=8), squad("B", [50, 90]))
    assert "has only 8 cm" in game.refusal("move", unit="A", to="50,19", also="observe")


@pytest.mark.parametrize(
    ("action", "inputs", "message"),
    [
        ("move", {"also": "fire"}, "destination .* is missing"),
        ("move", {"to": "50,101", "also": "fire"}, "off the map"),
        ("fire", {"target": "B", "also": "observe", "to": "50,12"}, "not declared a move with that action"),
        ("fire", {"target": "B", "via": ["50,12"]}, "also give the point"),
        ("activate", {"actions": "fire,observe", "to": "50,12"}, "has not declared a move"),
    ],
)
def test_a_move_that_makes_no_sense_is_explained(action, inputs, message):
    game = game_of(squad("A", [50, 10]), squad("B", [50, 30]))
    with pytest.raises(InputError, match=message):
        game.do(action, unit="A", **inputs)


def test_a_turn_with_nobody_on_the_table_passes_by_itself():
    game = game_of(squad("A", [50, 10], arrives=3), squad("B", [50, 30], arrives=3))
    assert (game.state.turn, game.battle.match.to_move) == (3, "Red")


def test_reinforcements_are_placed_and_take_the_grounds_cover():
    game = game_of(squad("A", [50, 10]), squad("B", [50, 30]), [WOOD])
    game.reinforce(roster='side,name,quality,men,small_arm,at\nRed,N,regular,4,smg,"50,50"')
    assert (game["N"].at, game["N"].cover) == ((50, 50), "soft")
