"""Volleys and heavy weapons, and all that they set off."""

import pytest
from battle_games import COMPANIES, Played

import firelane
from firelane import InputError, stargrunt


def volley(game, firer="A1", target="B1", **more):
    return game.fire(**{"unit": firer, "target": target, "range": 8, "also": "observe", **more})


@pytest.mark.parametrize("seed", range(5))
def test_a_volley_is_the_roll_of_its_procedure(game, seed):
    volley(game, seed=seed)
    alone = firelane.roll(stargrunt.Fire(squad="regular:d12+d8+d6", range=8, armour="d4"), seed=seed)
    assert (game.step.told[1]["outcome"], [die[2] for die in game.step.told[1]["dice"]]) == (alone.outcome, alone.faces)


def test_firepower_comes_from_the_men_who_are_left(game):
    game.set("A1", men="1:3,2:0")
    volley(game, result="none")
    assert game.rolled.squad == ("regular:d6+d8",)


def test_a_weapon_that_holds_its_fire_frees_its_gunner(game):
    volley(game, "B1", "A1", without="saw", result="none")
    assert game.rolled.squad == ("green:d12",)


def test_no_shot_spends_nothing(game):
    before = game.log
    assert "past the limit of 40 cm" in volley(game, range=41)
    assert "first range band" in volley(game, "Mob", "A1", range=5)
    assert (game.log, game["A1"].activated) == (before, False)


def test_combined_fire(game):
    assert "one commander's call" in game.refusal("fire", unit="A1,A2", target="B1", range=8, also="observe")
    game.comms(unit="A0", also="observe", result="passed")
    game.activate(unit="A1", actions="fire,observe")
    game.activate(unit="A2", actions="move,fire", moved=True)
    game.fire(unit=["A1", "A2"], target="B1", range=[6, 4], cover=["open", "soft"], result="major")
    fire = game.rolled
    assert fire.squad == ("regular:d12+d8+d6", "green:d12+d8")
    assert (fire.range, fire.cover, fire.impact, fire.moved, game["B1"].suppression) == (6, "soft", "d8", True, 1)


@pytest.mark.parametrize(
    ("turns", "again", "sustained"),
    [
        (1, {}, True),
        (1, {"sustained": False}, False),
        (1, {"also": "move"}, False),
        (1, {"target": "B2"}, False),
        (2, {}, False),
    ],
)
def test_sustained_fire(game, turns, again, sustained):
    volley(game, result="none")
    for _ in range(turns):
        game.do("end-turn")
    volley(game, result="none", **again)
    assert game.rolled.sustained == sustained


def test_overwatch_interrupts_moves_until_it_is_suppressed(game):
    game.overwatch(unit="A1")
    game.do("end-turn")
    assert "has not moved" in game.refusal("fire", unit="A1", target="B1", range=8)
    for target, follow_up in (("B1", False), ("B2", True)):
        assert "A1 may fire" in game.activate(unit=target, actions="move,fire")
        game.fire(unit="A1", target=target, range=8, result="minor" if follow_up else "none")
        assert game.rolled.follow_up == follow_up
    assert not game["A1"].activated
    assert "B2 is suppressed" in game.refusal("fire", unit="B2", target="A1", range=8)
    assert "its overwatch ends" in game.fire(unit="B1", target="A1", range=6, result="minor")


def test_dangerous_space_keeps_the_firers_faces(game):
    volley(game, dice=[7, 1, 1, 2, 4])
    odds = game.battle.look_ahead("dangerous-space", {"target": "A2", "range": 4}).roll.odds()
    assert odds.chance(lambda effect: effect.suppressed) == 6 / 8
    assert "minor success" in game.do("dangerous-space", target="A2", range=4, dice=[6])
    assert game.step.told[0]["dice"][3:] == [("quality", 8, 2), ("range", 8, 6)]
    assert game["A2"].suppression == 1
    assert "already attacked" in game.refusal("dangerous-space", target="A2", range=4)


@pytest.mark.parametrize(
    ("target", "result", "threats"),
    [
        ("B1", "minor", [1]),
        ("Mob", "minor", [2]),
        ("Boss", "minor", []),
        ("Boss", "major,checks=2", [0, 0]),
        ("B2", "major,stands-lost=1,checks=2", [None, 1, 1]),
        ("B2", "major,stands-lost=2", [None, 3, 3]),
    ],
)
def test_the_tests_that_a_volley_brings(game, target, result, threats):
    volley(game, target=target, result=result)
    assert [threat for _, _, threat in game.owed] == threats


def test_only_the_first_suppression_is_tested_and_markers_stop_at_three(game):
    for _ in range(4):
        volley(game, result="minor", overrule=True)
    assert (game.owed, game["B1"].suppression) == ([("test", "B1", 1)], 3)


@pytest.mark.parametrize(("face", "leadership"), [(1, 3), (2, 3), (3, 2), (5, 2), (6, 1)])
def test_a_lost_leader(game, face, leadership):
    volley(game, result="major,stands-lost=1")
    assert len(game["B1"].stands) == 2
    with pytest.raises(InputError, match="name 1 stand of B1"):
        game.settle(stand=3)
    game.settle(stand=1)
    assert (game.owed, game["B1"].suppression) == ([("leader", "B1", None), ("test", "B1", 3)], 2)
    game.settle(dice=[face])
    assert game["B1"].leadership == leadership


def test_a_stand_is_not_lost_twice(game):
    volley(game, result="major,stands-lost=1")
    assert "B1 is destroyed" in volley(game, "PA", result="major,stands-lost=1")
    assert (game.rolled.stands, game.owed) == (1, [("sight", "B1", None)])


@pytest.mark.parametrize(
    ("lost", "seen_by", "now", "later"),
    [
        ("B0", "B1,Mob", {"B1": 3, "Mob": 1}, ["B2"]),
        ("B1", "B0,Boss", {"B0": 2, "Boss": 1}, ["B2"]),
        ("Boss", "none", {}, ["B0", "Mob", "APC"]),
    ],
)
def test_lost_friends(game, lost, seen_by, now, later):
    volley(game, target=lost, result=f"major,stands-lost={len(game[lost].stands)}")
    game.settle(seen_by=seen_by)
    assert {owed.unit: owed.details["threat"] for owed in game.state.due()} == now
    assert [(owed.unit, owed.details["threat"]) for owed in game.state.owed if owed.waits_for] == [
        (n, 1) for n in later
    ]
    game.activate(unit=later[0], actions="fire,observe")
    assert "resolve" in game.refusal("fire", unit=later[0], target="A1", range=8)


def test_swapping_to_standard_fire_and_back(game):
    game.do("swap-scale", to="standard-fire")
    volley(game, target="B2", result="major,wounds=2,kills=1")
    game.settle(stand="3,2")
    assert [(team.number, team.men) for team in game["B2"].stands] == [(1, 4), (2, 3)]
    assert game["B2"].losses() == {"stands": 1, "men": 3}
    game.do("swap-scale", to="fire")
    volley(game, "B2", "A1", overrule=True, result="none")
    assert (type(game.rolled), game.rolled.squad) == (stargrunt.Fire, ("regular:d10+d8+d10",))


def test_a_shell_hits_every_stand_that_it_touches(game):
    assert "misses the stand" in volley(game, "Tank", range=100, dice=[9, 1, 3, 12, 8])
    game.settle(stand=["B2:2", "B2:3", "A1:2"], dice=[8, 1, 3, 2, 1, 6])
    assert [team.number for team in game["B2"].stands] == [1, 3]
    assert [game[name].suppression for name in ("B1", "B2", "A1")] == [0, 1, 1]
    assert game.owed == [("test", "B2", 1), ("test", "B2", 1), ("test", "A1", 1)]


@pytest.mark.parametrize(("damaged", "markers"), [(False, 1), (True, 0)])
def test_close_autocannon_fire_suppresses_and_damage_makes_it_a_band_farther(game, damaged, markers):
    game.set("APC", damaged=damaged, cover="soft")
    volley(game, "APC", "HQ", range=100, dice=[1, 1, 1, 6])
    assert (game["HQ"].suppression, game.owed) == (markers, [("shed", "HQ", None)] * markers)
    if markers:
        game.settle(dice=[3])
        assert (game.rolled.threat, game["HQ"].suppression) == (1, 0)


def test_vehicles_fire_and_are_fired_at(game):
    volley(game, "A2", "APC", range=150, aspect="rear", result="hit,damaged")
    assert (game.rolled.weapon, game.rolled.aspect, game["APC"].damaged) == ("gms-p", "rear", True)
    assert "has no weapon that can harm a vehicle" in volley(game, "A1", "APC")
    volley(game, "APC", "Tank", cover="turret-down", result="hit,systems-down")
    assert (game.rolled.firer_damaged, game.rolled.cover) == (True, "turret-down")
    assert "systems are down" in game.refusal("fire", unit="Tank", target="APC", range=8, also="observe")
    volley(game, "B2", "Tank", result="destroyed")
    assert game.owed == [("sight", "Tank", None)]


def test_an_apsw_has_bands_of_twelve(game):
    volley(game, "Tank", weapon="APSW", range=24, dice=[1, 1, 6])
    assert game.step.told[1]["dice"] == [("firepower", 8, 1), ("quality", 10, 1), ("range", 6, 6)]


@pytest.mark.parametrize("result", ["minor,checks=1", "stands-lost=3", "huge", "", "checks=x"])
def test_a_result_that_the_dice_could_not_give(game, result):
    with pytest.raises(InputError, match=r"^result: .*Give one such as: none; minor,suppressed"):
        volley(game, result=[result])


def test_overwatch_fires_once_at_each_mover_and_starts_afresh(game):
    for _ in range(2):
        game.overwatch(unit="A1")
        game.activate(unit="B1", actions="combat-move,observe")
        assert "yet to roll" in game.refusal("fire", unit="A1", target="B1", range=8)
        game.do("combat-move", unit="B1")
        game.fire(unit="A1", target="B1", range=8, result="none")
        assert not game.rolled.follow_up
        assert "already fired at B1" in game.refusal("fire", unit="A1", target="B1", range=8)
        game.do("end-turn")


def test_the_free_test_sheds_only_a_marker_that_the_fire_gave(game):
    game.set("HQ", suppression=3)
    volley(game, "APC", "HQ", result="none")
    assert game.owed == []


def test_the_worst_cover_is_the_one_that_shifts_most():
    game = Played(COMPANIES, rules={"stargrunt": {"cover": {"long-grass": {"range-die": 1, "armour": 0}}}})
    volley(game, cover=["long-grass", "hard"], result="none")
    assert game.rolled.cover == "hard"


def test_an_edit_cannot_give_a_squad_a_vehicles_cover(game):
    with pytest.raises(InputError, match="evading is for vehicles"):
        game.set("B1", cover="evading")
