"""A close assault, from the charge to rejoining."""

import pytest
from battle_games import COMPANIES, Played

from firelane import InputError


def charge(game, unit="A1", target="B2", **more):
    return game.do("close-assault", **{"unit": unit, "target": target, "range": 9, "result": "passed", **more})


def engaged(rulings=None):
    """Two regular stands on d10 against three on d8, about to fight."""
    game = Played(COMPANIES, rulings=rulings)
    charge(game)
    game.settle(dice=[8])
    game.settle(dice=[1, 1, 1])
    assert game.owed == [("melee", "A1", None)]
    return game


@pytest.mark.parametrize(("confidence", "threat"), [("confident", 0), ("steady", 1), ("shaken", 3)])
def test_the_attacker_tests_to_go_in(game, confidence, threat):
    game.set("A1", confidence=confidence, leadership=1)
    charge(game, result="failed")
    assert (game.rolled.threat, game.owed, game["A1"].activated) == (threat, [], True)


def test_broken_units_cannot_assault_and_rout_if_assaulted(game):
    game.set("B2", confidence="broken")
    assert "cannot assault" in game.refusal("close-assault", unit="B2", target="A1", range=9)
    charge(game)
    assert (game["B2"].confidence, game.owed) == ("routed", [])


@pytest.mark.parametrize(
    ("unit", "target", "odds"), [("A1", "B2", 1), ("A1", "B0", 2), ("PA", "B0", 4), ("B2", "PA", 1)]
)
def test_the_defender_tests_at_the_odds_and_falls_back_if_it_fails(game, unit, target, odds):
    charge(game, unit, target)
    assert game.owed == [("stand-firm", target, odds)]
    assert f"falls back {24 if target == 'PA' else 12} cm" in game.settle(result="1")
    assert (game.owed, game[unit].assault, game[target].confidence) == ([], None, "steady")


def test_defensive_fire_does_not_suppress_but_can_turn_the_attack_back(game):
    game.set("B2", suppression=2)
    charge(game, range=14)
    assert "falls 5 cm short" in game.settle(all=True, dice=[8, 1, 1, 1])
    game.settle(result=["passed", "major,stands-lost=1"])
    assert "at threat +2" in game.step.told[0]["text"]
    assert (game.rolled.range, game["A1"].suppression) == ("5", 0)
    told = game.settle(stand=2, all=True, dice=[8, 3, 8])
    assert "at threat +1 to press on: failed" in told
    assert (game["A1"].suppression, game["A1"].assault) == (1, None)


def test_the_dice_say_which_stands_fall_and_the_loser_tests_first():
    game = engaged()
    told = game.settle(dice=[7, 6, 8, 6, 2, 3, 4, 5])
    assert "A1 withdraws stand 1 by 3 cm and stand 2 by 4 cm. B2 withdraws stand 2 by 5 cm." in told
    assert [(team.number, team.withdrawn) for team in game["B2"].stands] == [(1, False), (2, True)]
    assert [team.withdrawn for team in game["A1"].stands] == [True, True]
    assert game.owed == [("melee-test", "B2", 1), ("melee-test", "A1", 0)]


def test_the_printed_threat_steadies_the_loser():
    game = engaged({"stargrunt.assault-threat": "printed"})
    game.settle(result="attackers-lost=1")
    assert game.owed[1:] == [("melee-test", "A1", -1), ("melee-test", "B2", 1)]


@pytest.mark.parametrize(("ruling", "waits_for"), [("same-turn", []), ("next-activation", ["A1", "B2"])])
def test_if_both_hold_they_fight_on(ruling, waits_for):
    game = engaged({"stargrunt.melee": ruling})
    game.settle(dice=[5] * 5)
    assert [unit for _, unit, _ in game.owed] == ["B2", "A1"]
    game.settle(dice=[8])
    game.settle(dice=[8])
    assert [(owed.kind, owed.waits_for) for owed in game.state.owed] == [("melee", waits_for)]
    assert "locked in close combat" in game.refusal("activate", unit="B2", actions="move,observe")
    game.activate(unit="B2", actions="observe,observe")
    assert [owed.kind for owed in game.state.due()] == ["melee"]


def test_a_stand_that_withdrew_rejoins_at_its_sides_threat_and_one():
    game = engaged()
    game.settle(dice=[7, 6, 8, 6, 2, 3, 3, 3])
    game.settle(all=True, dice=[8, 8])
    assert [(owed.kind, owed.waits_for) for owed in game.state.owed] == [("rejoin", ["A1"]), ("rejoin", ["B2"])]
    game.activate(unit="B2", actions="observe,observe")
    game.settle(dice=[5])
    assert (game.rolled.threat, len(game["B2"].in_contact())) == (2, 2)
    assert "waits until A1 next activates" in game.refusal("settle", unit="A1")
    game.do("end-turn")
    game.activate(unit="A1", actions="observe,observe")
    game.settle(dice=[3, 4])
    game.settle(dice=[5, 5, 5])
    assert (game.rolled.attacker, game.rolled.defender) == (("regular",), ("regular", "regular"))


def test_wiping_out_the_defender_ends_it():
    game = engaged()
    assert "B2 is destroyed" in game.settle(dice=[9, 9, 1, 1, 1])
    assert (game.owed, game["A1"].assault) == ([("sight", "B2", None)], None)


def test_power_armour_and_cover_reach_the_dice(game):
    game.set("B0", in_position=True, suppression=2)
    charge(game, "PA", "B0")
    game.settle(all=True, result=["0", "14", "defenders-lost=1"])
    assert (game.rolled.attacker, game.rolled.cover, game.rolled.suppression) == (("elite+cc+pa",) * 2, True, 2)


def test_overwatch_stops_a_charge(game):
    game.overwatch(unit="B1")
    assert "B1 may fire" in charge(game)
    assert "charge is stopped" in game.fire(unit="B1", target="A1", range=6, result="minor")
    assert (game.owed, game["B2"].assault) == ([("test", "A1", 1)], None)


def test_a_defender_with_no_shot_does_not_hold_up_the_charge(game):
    game.set("Mob", leadership=1)
    charge(game, target="Mob", range=20)
    game.settle(all=True, result=["0", "9"])
    assert "Mob has no shot" in game.settle()
    assert game.owed == [("melee", "A1", None)]


def test_a_squad_that_has_fallen_back_cannot_sustain_its_fire(game):
    game.fire(unit="B2", target="A1", range=9, also="observe", result="none")
    game.do("end-turn")
    charge(game)
    game.settle(result="1")
    game.fire(unit="B2", target="A1", range=12, also="observe", result="none")
    assert not game.rolled.sustained


def both_withdrawn():
    game = engaged()
    game.settle(dice=[7, 6, 8, 6, 2, 3, 3, 3])
    game.settle(all=True, dice=[8, 8])
    return game


def test_a_withdrawn_stand_has_one_test_an_activation_and_its_unit_can_then_fire():
    game = both_withdrawn()
    game.settle(unit="B2", result="failed")
    with pytest.raises(InputError, match="No test or choice is pending for B2"):
        game.settle(unit="B2")
    game.fire(unit="B2", also="observe", target="A2", range=8, result="none")
    assert "waits until B2 next activates" in game.refusal("settle", unit="B2")
    game.do("end-turn")
    assert "back into the fight: passed" in game.settle(unit="B2", result="passed")


def test_a_unit_that_tests_and_never_activates_tests_again_next_turn():
    game = both_withdrawn()
    game.do("end-turn")
    game.settle(unit="A1", skip=True)
    game.settle(unit="B2", result="failed")
    assert game.owed == []
    game.do("end-turn")
    assert game.owed == [("rejoin", "A1", None), ("rejoin", "B2", None)]


def test_reorganising_does_not_bring_withdrawn_men_back():
    game = both_withdrawn()
    game.settle(unit="B2", result="failed")
    (out,) = [team for team in game["B2"].stands if team.withdrawn]
    back = game["B2"].in_contact()[0]
    men = f"{out.number}:0,{back.number}:{back.men + out.men}"
    assert "must pass a test to rejoin" in game.refusal("reorganise", unit="B2", also="observe", men=men)


def test_each_activation_brings_one_round_even_if_it_is_fought_just_before():
    game = engaged({"stargrunt.melee": "next-activation"})
    game.settle(all=True, dice=[5] * 5 + [8, 8])
    game.do("end-turn")
    for _ in ("for A1", "for B2"):
        game.settle(unit="A1", all=True, dice=[5] * 5 + [8, 8])
    game.activate(unit="A1", actions="observe,observe")
    game.activate(unit="B2", actions="observe,observe")
    assert [(owed.kind, owed.waits_for) for owed in game.state.owed] == [("melee", ["A1", "B2"])]


def test_defensive_fire_takes_the_referees_modifier(game):
    charge(game, range=14)
    game.settle(all=True, dice=[8, 1, 1, 1])
    game.settle(modifier=-1, result="none")
    assert game.rolled.modifier == -1
