"""Activation, command, movement and the turn."""

import pytest
from battle_games import COMPANIES, Played

from firelane import InputError

SHOT = {"target": "B1", "range": 8, "result": "none"}


def test_a_second_activation_is_refused_and_can_be_overruled_on_the_record(game):
    game.activate(unit="A1", actions="move,observe")
    before = game.log
    assert game.refusal("activate", unit="a1", actions="fire,move") == "A1 has already activated this turn."
    assert game.log == before
    told = game.activate(unit="A1", actions="fire,move", overrule=True, note="a free move")
    assert told.startswith("Overruled: A1 has already activated this turn.")
    assert told.endswith("Note: a free move")


@pytest.mark.parametrize(
    ("declared", "reason"),
    [
        ("fire,fire", "fire only once"),
        ("overwatch,move", "takes both"),
        ("move,close-assault", "takes both"),
        ("move,combat-move", "cannot be combined with another move"),
    ],
)
def test_declarations_that_break_the_rules(game, declared, reason):
    assert reason in game.refusal("activate", unit="A1", actions=declared)


def test_only_a_declared_action_can_be_taken_and_only_once(game):
    assert "has not activated" in game.refusal("fire", unit="A1", **SHOT)
    game.activate(unit="A1", actions="fire,observe")
    assert "has no in position left" in game.refusal("in-position", unit="A1")
    game.fire(unit="A1", **SHOT)
    assert "has no fire left" in game.refusal("fire", unit="A1", **SHOT)


@pytest.mark.parametrize(
    ("unit", "declared", "moved"),
    [
        ("A1", {"actions": "move,fire", "distance": 6}, False),
        ("A1", {"actions": "move,fire", "distance": 6.5}, True),
        ("A1", {"actions": "move,fire", "distance": "70m"}, True),
        ("PA", {"actions": "move,fire", "distance": 12}, False),
        ("A1", {"actions": "combat-move,fire"}, True),
        ("A1", {"actions": "move,fire", "moved": True}, True),
    ],
)
def test_more_than_half_a_move_brings_the_penalty(game, unit, declared, moved):
    game.activate(unit=unit, **declared)
    game.fire(unit=unit, **SHOT)
    assert game.rolled.moved == moved


def test_a_damaged_vehicle_has_half_its_move(game):
    game.set("Tank", damaged=True)
    assert "at most 25 cm" in game.refusal("move", unit="Tank", also="observe", distance=26)


def test_the_turn_ends_when_all_have_acted_and_the_last_has_fired(game):
    for name in game.state.units:
        game.activate(unit=name, actions="fire,observe" if name == "APC" else "observe,observe")
    assert game.state.turn == 1
    assert "Turn 2 begins" in game.fire(unit="APC", target="Tank", range=50, result="miss")
    assert not any(unit.activated for unit in game.state.units.values())


def test_the_turn_waits_for_overwatch_to_fire_at_the_last_move(game):
    for name in game.state.units:
        game.activate(unit=name, actions={"A1": "overwatch", "APC": "move,observe"}.get(name, "observe,observe"))
    assert game.state.turn == 1


def test_only_the_side_with_fewer_left_may_pass(game):
    game.activate(unit="A1", actions="observe,observe")
    assert "ESU may pass only" in game.refusal("pass")
    assert game.do("pass", side="nac") == "NAC passes."


def test_orders_go_down_two_levels_with_a_roll_each(game):
    game.comms(unit="HQ", also="observe", dice=[3])
    assert sorted(game.rolled.receiver) == [1, 1, 2]
    assert [name for name, unit in game.state.units.items() if unit.orders == "HQ"] == ["A0", "PA", "Tank"]
    game.comms(unit="A0", also="move", moved=True, dice=[5])
    assert (game["A1"].orders, game["A2"].orders) == ("A0", "A0")


def test_a_call_must_beat_the_worst_leadership_and_one_more_after_a_long_move(game):
    assert "the call fails" in game.comms(unit="A0", also="move", moved=True, dice=[4])
    assert game["A1"].orders is None


def test_jamming_and_the_unrolled_call(game):
    game.comms(unit="A0", also="observe", near="A1", jammer="d8", dice=[6, 7])
    assert (game["A1"].orders, game["A2"].orders) == ("A0", None)


def test_a_call_that_skips_a_level_is_harder_and_activates_nobody(game):
    assert "does not activate A1" in game.comms(unit="HQ", to="A1", also="observe", dice=[8])
    assert (game.rolled.skipped, game["A1"].orders) == (1, None)


@pytest.mark.parametrize(("faces", "confidence"), [([4, 5], "steady"), ([4, 4], "shaken"), ([3], "shaken")])
def test_a_rally_is_a_call_and_then_both_leaderships_to_beat(game, faces, confidence):
    game.set("A2", confidence="shaken")
    game.rally(unit="A0", target="A2", also="observe", dice=faces)
    assert game["A2"].confidence == confidence


def test_a_suppressed_unit_can_shed_its_marker_and_then_fire(game):
    game.set("A1", suppression=1)
    assert "A1 is suppressed" in game.refusal("activate", unit="A1", actions="fire,remove-suppression")
    assert "only in cover" in game.refusal("activate", unit="A1", actions="reorganise,observe")
    game.activate(unit="A1", actions="remove-suppression,fire")
    game.do("remove-suppression", unit="A1", dice=[2])
    assert "A1 is suppressed" in game.refusal("fire", unit="A1", **SHOT)
    game.undo()
    game.do("remove-suppression", unit="A1", dice=[3])
    assert "no success" in game.fire(unit="A1", **SHOT)


@pytest.mark.parametrize(("cover", "face", "passed"), [("soft", 3, True), ("open", 4, False), ("open", 5, True)])
def test_going_in_position(game, cover, face, passed):
    game.do("in-position", unit="A1", also="observe", cover=cover, dice=[face])
    assert game["A1"].in_position == passed
    game.do("end-turn")
    game.move(unit="A1", also="observe")
    assert (game["A1"].in_position, game["A1"].cover) == (False, "open")


def test_what_each_level_of_confidence_forbids(game):
    game.set("A1", confidence="shaken", cover="soft")
    game.move(unit="A1", also="observe")
    game.settle(dice=[4])
    assert game["A1"].cover == "soft"
    game.set("A2", confidence="broken")
    assert "only if fired on" in game.refusal("fire", unit="A2", also="observe", **SHOT)
    game.fire(unit="B2", also="observe", target="A2", range=8, result="none")
    game.fire(unit="A2", also="observe", **SHOT)
    game.set("PA", confidence="routed")
    assert "never fires" in game.refusal("fire", unit="PA", also="observe", **SHOT)


def test_reorganising_moves_men_and_weapons_but_makes_none(game):
    game.activate(unit="A1", actions="reorganise,observe")
    with pytest.raises(InputError, match="has 8 in all, and that comes to 9"):
        game.reorganise(unit="A1", men="2:4")
    with pytest.raises(InputError, match="has only saw and ppg"):
        game.reorganise(unit="A1", support="1:saw+ppg")
    game.reorganise(unit="A1", men="1:4,2:4", support="1:saw+ppg,2:none")
    assert [(team.men, team.support) for team in game["A1"].stands] == [(4, ["saw", "ppg"]), (4, [])]


def test_a_detachment(game):
    game.detach(unit="B2", stand=3, name="Det", also="observe")
    game.do("end-turn")
    assert "activates with B2" in game.refusal("activate", unit="Det", actions="fire")
    game.activate(unit="B2", actions="observe,observe")
    assert game["Det"].activated
    assert "only one action" in game.refusal("activate", unit="Det", actions="fire,move")
    game.do("in-position", unit="Det", dice=[5])
    assert game.rolled.threat == 3
    game.fire(unit="A1", also="observe", target="B2", range=8, result="minor")
    game.settle(all=True, dice=[8])
    assert game.owed == [("shared-test", "Det", 1)]
    game.settle(dice=[4])
    assert (game.rolled.threat, game["Det"].confidence) == (2, "steady")
    game.attach(unit="Det")
    assert [team.number for team in game["B2"].stands] == [1, 2, 3]


def test_with_25mm_figures_every_distance_is_in_inches():
    game = Played(COMPANIES, settings={"scale": "25 mm"})
    for typed in (8, "8in", "20.32cm", "80m"):
        assert "(8 inches" in game.fire(unit="A1", also="observe", target="B1", range=typed, dice=[1, 1, 1, 1, 4])
        assert game.step.told[1]["dice"][-1] == ("range", 4, 4)
        game.undo()
    assert "past the limit of 40 inches" in game.fire(unit="A1", also="observe", target="B1", range=41)
    assert "9 inches." in game.do("combat-move", unit="A1", also="observe", dice=[1, 1, 1])


@pytest.mark.parametrize(("action", "inputs"), [("move", {}), ("activate", {"actions": "fire"})])
def test_half_an_activation_is_a_breach(game, action, inputs):
    assert "declares both its actions" in game.refusal(action, unit="A1", **inputs)


def test_a_stopped_move_cannot_be_made_again(game):
    game.set("A1", confidence="shaken", cover="hard")
    game.move(unit="A1", also="fire")
    game.settle(result="failed")
    assert "has not passed its test" in game.refusal("move", unit="A1")
    game.move(unit="A2", also="fire")
    game.set("A2", suppression=1)
    assert "no farther" in game.refusal("move", unit="A2", distance=12)
    game.move(unit="A2", cover="soft")
    assert game["A2"].cover == "soft"


def test_a_deferred_test_comes_before_the_move(game):
    game.set("B2", cover="hard")
    game.fire(unit="A1", also="observe", target="B1", range=8, result="major,stands-lost=2")
    game.settle(seen_by="none")
    with pytest.raises(InputError, match="The tests of B0 and B2 wait"):
        game.settle()
    game.activate(unit="B2", actions="move,fire")
    game.settle(result="2")
    game.move(unit="B2")
    assert (game["B2"].cover, game.state.due()[0].kind) == ("hard", "leave-cover")


def test_dangerous_space_belongs_to_its_volleys_turn(game):
    for name in [*game.state.units][:-2]:
        game.activate(unit=name, actions="observe,observe")
    game.activate(unit="APC", actions="observe,observe")
    game.fire(unit="Mob", also="observe", target="A1", range=3, result="none")
    game.do("dangerous-space", target="A2", range=2, result="none")
    assert (game.state.turn, next(game.battle.history(1))["turn"], game["A2"].fired_on_in) == (2, 1, 1)


@pytest.mark.parametrize("result", ["passed", "failed"])
def test_a_combat_move_ends_being_in_position_only_if_the_squad_leaves(game, result):
    game.set("A1", confidence="shaken", cover="soft", in_position=True)
    game.do("combat-move", unit="A1", also="observe")
    game.settle(result=result)
    assert game["A1"].in_position == (result == "failed")


@pytest.mark.parametrize(("ends_in", "cover"), [(None, "hard"), ("soft", "soft"), ("open", "open")])
def test_a_unit_that_fires_and_also_moves_keeps_its_cover_unless_told(game, ends_in, cover):
    game.set("A1", cover="hard")
    game.fire(unit="A1", also="move", ends_in=ends_in, cover="open", **SHOT)
    assert (game["A1"].cover, game["B1"].cover) == (cover, "open")


@pytest.mark.parametrize(
    ("action", "inputs"),
    [
        ("fire", SHOT),
        ("comms", {"to": "A2"}),
        ("rally", {"target": "A1"}),
        ("in-position", {}),
        ("reorganise", {}),
        ("detach", {"stand": 2}),
    ],
)
@pytest.mark.parametrize(("distance", "moved"), [(6, False), (7, True)])
def test_each_single_action_takes_the_distance_of_its_move(game, action, inputs, distance, moved):
    game.set("A1", confidence="steady", reports_to="PA")
    game.do(
        action,
        unit="PA" if action == "rally" else "A2" if action == "reorganise" else "A1",
        also="move",
        distance=distance * (2 if action == "rally" else 1),
        **inputs,
    )
    assert [unit.moved for unit in game.state.units.values() if unit.moving] == [moved]


def test_a_distance_needs_a_move_that_is_not_rolled(game):
    with pytest.raises(InputError, match="declared no move"):
        game.fire(unit="A1", also="observe", distance=3, **SHOT)
    with pytest.raises(InputError, match="combat move is rolled"):
        game.do("combat-move", unit="A1", also="observe", distance=3)


def test_a_move_that_waits_for_a_test_keeps_its_cover_and_its_length(game):
    game.fire(unit="A1", also="observe", target="B1", range=8, result="major,stands-lost=2")
    game.settle(seen_by="none")
    game.move(unit="B2", also="fire", cover="hard", distance=10)
    assert game["B2"].cover == "open"
    assert "B2 is now in hard cover" in game.settle(result="0")
    game.move(unit="B2")
    game.fire(unit="B2", target="A1", range=8, result="none")
    assert (game["B2"].cover, game.rolled.moved) == ("hard", True)


@pytest.mark.parametrize(("result", "cover"), [("passed", "soft"), ("failed", "open")])
def test_a_move_that_waits_for_a_marker_is_made_only_if_that_goes(game, result, cover):
    game.set("A1", suppression=1)
    game.do("remove-suppression", unit="A1", also="move", ends_in="soft", result=result)
    assert game["A1"].cover == cover


def test_a_stand_that_is_formed_again_has_no_weapon_that_was_lost(game):
    game.fire(unit="A1", also="observe", target="B2", range=8, result="major,stands-lost=1")
    game.settle(stand=2, all=True, dice=[8] * len(game.state.owed[1:]))
    game.set("B2", suppression=0)
    with pytest.raises(InputError, match="has only saw"):
        game.reorganise(unit="B2", also="observe", men="1:3,2:1", support="2:iavr")
    assert "more stands than the 3" in game.refusal("reorganise", unit="B2", also="observe", men="1:2,2:1,4:1")
    game.reorganise(unit="B2", also="observe", men="1:3,2:1")
    assert [team.support for team in game["B2"].stands] == [["saw"], [], []]


def test_reorganising_makes_no_small_arms():
    stands = "A,Mixed,regular,2,gauss-rifle\nA,Mixed,,4,smg\nB,Foe,regular,4,smg\n"
    game = Played(f"side,unit,quality,men,small_arm\n{stands}", ruleset="stargrunt")
    assert "only 2 men with the gauss rifle" in game.refusal("reorganise", unit="Mixed", also="observe", men="1:5,2:1")
