"""What a unit is offered, taken as the page takes it: with the values that are filled in."""

import pytest
from battle_games import Played

from firelane.battle.view import view_of


def offers(game, unit):
    return {offer["do"]: offer for offer in view_of(game.battle)["units"][unit]["offers"]}


def choices(offer, name):
    return [choice["label"] for choice in offer["choices"][name]]


@pytest.mark.parametrize("first", ["move", "combat-move", "in-position", "reorganise", "remove-suppression"])
def test_a_unit_can_fire_after_its_first_action(game, first):
    if first == "remove-suppression":
        game.set("A1", suppression=1)
    rolls = {"result": "passed"} if first in ("in-position", "remove-suppression") else {}
    game.do(first, **offers(game, "A1")[first]["values"], **rolls)
    fire = next(iter(offers(game, "A1").values()))
    assert "no success" in game.fire(**fire["values"], target="B1", range=8, result="none")


def test_a_unit_that_cannot_fire_can_still_move(game):
    game.set("A1", confidence="routed")
    assert "move and observe" in game.move(**offers(game, "A1")["move"]["values"])


def test_rally_lists_only_the_units_below_that_need_it(game):
    assert "rally" not in offers(game, "HQ")
    game.set("A2", confidence="shaken")
    game.set("PA", confidence="steady")
    game.set("B1", confidence="broken")
    assert choices(offers(game, "HQ")["rally"], "target") == ["A2", "PA"]
    assert offers(game, "A0")["rally"]["values"]["target"] == "A2"


def test_sustained_fire_asks_the_range_again_once_the_target_has_moved(game):
    game.fire(unit="A1", also="observe", target="B1", range=8, result="none")
    game.do("end-turn")
    assert offers(game, "A1")["fire"]["values"]["range"] == "8"
    game.move(unit="B1", also="observe", cover="hard")
    values = offers(game, "A1")["fire"]["values"]
    assert ("range" in values, values["cover"]) == (False, "hard")


@pytest.mark.parametrize(
    ("weapon", "bands"),
    [
        ("assault", ["to 6 in"]),
        ("rifle", ["to 6 in", "to 12 in"]),
        ("mg", ["to 6 in", "to 12 in", "to 36 in"]),
        ("75L", ["to 6 in", "to 12 in", "to 36 in", "beyond 36 in"]),
    ],
)
def test_a_rapid_decision_weapon_has_the_bands_that_it_reaches(weapon, bands):
    game = Played(f"side,name,weapon\nA,Firer,{weapon}\nB,Foe,rifle\n", ruleset="rapid")
    assert choices(offers(game, "Firer")["fire"], "range") == bands


@pytest.mark.parametrize("damaged", [False, True])
@pytest.mark.parametrize("ruleset", ["stargrunt", "dirtside"])
def test_the_farthest_band_on_offer_is_a_shot(game, ruleset, damaged):
    if ruleset == "dirtside":
        game = Played("side,name,weapon,size,armour\nA,Tank,hvc,4,3\nB,APC,hvc,3,2\n", ruleset=ruleset)
    if damaged:
        game.set("Tank", damaged=True)
    fire = offers(game, "Tank")["fire"]
    farthest = {"target": "APC", "range": fire["choices"]["range"][-1]["value"]}
    assert game.battle.look_ahead("fire", fire["values"] | farthest).no_shot is None


def test_a_squad_with_short_arms_has_one_band(game):
    assert len(choices(offers(game, "Mob")["fire"], "range")) == 1


def test_an_edit_can_empty_one_stand_and_arm_another(game):
    values = offers(game, "A1")["edit"]["values"] | {"men": ["1:5", "2:0"], "support": ["1:saw+ppg", "2:ppg"]}
    told = game.edit(**values, note="picked up")
    assert [(team.men, team.support) for team in game["A1"].stands] == [(5, ["saw", "ppg"])]
    assert "stand 2's men from 3 to none" in told
    game.set("A1", men="2:3")
    assert game["A1"].stands[1].support == []


def test_an_edit_that_brings_a_squad_back_is_told_in_plain_words(game):
    game.set("B0", destroyed=True)
    assert game.edit(unit="B0", men="1:4", note="x").startswith("The referee changes B0: stand 1's men from none to 4.")


def test_an_edit_records_only_what_it_changes():
    game = Played("side,name,weapon\nA,Firer,rifle\nB,Foe,rifle\n", ruleset="rapid")
    assert "changes Foe: weapon to mg." in game.edit(unit="Foe", weapon="mg", firepower="normal", note="x")


def test_a_rally_with_nobody_to_rally_does_not_hold_up_the_game(game):
    game.activate(unit="HQ", actions="rally,observe")
    assert view_of(game.battle)["advice"].startswith("ESU to activate")


def test_each_weapon_has_its_own_range_bands():
    tank = offers(Played("side,name,weapon,armour\nA,Tank,HKP/5+RFAC/1,3\nB,Foe,HKP/3,3\n", ruleset="dirtside"), "Tank")
    edges = {name: [band["value"] for band in bands] for name, bands in tank["fire"]["ranges_by_weapon"].items()}
    assert edges == {"HKP/5": ["30", "42", "54"], "RFAC/1": ["8", "12", "16"]}


@pytest.mark.parametrize(("given", "told"), [(37, "(beyond 36 in)"), (36, "(36 in)"), (48, "(48 in)")])
def test_the_last_band_is_recorded_by_its_name(given, told):
    game = Played("side,name,weapon,armour\nA,Gun,75L,5\nB,Tank,75,5\n", ruleset="rapid")
    assert told in game.fire(unit="Gun", target="Tank", range=given, result="miss")


def test_a_fire_that_is_declared_and_not_used_is_not_asked_for(game):
    game.move(**offers(game, "A1")["move"]["values"])
    assert view_of(game.battle)["advice"].startswith("A1 may still fire. ESU to activate")
    assert "still to do: fire" in view_of(game.battle)["units"]["A1"]["markers"]
    game.move(**offers(game, "B1")["move"]["values"])
    assert "still to do: fire" not in view_of(game.battle)["units"]["A1"]["markers"]


def test_a_move_that_was_not_declared_with_the_fire_can_be_overruled(game):
    game.fire(**offers(game, "A1")["fire"]["values"], target="B1", range=8, result="none")
    game.move(**offers(game, "A1")["move"]["values"] | {"cover": "hard"}, overrule=True)
    assert (game["A1"].cover, "move" in offers(game, "A1")) == ("hard", False)


def test_a_vehicles_second_weapon_has_its_own_bands(game):
    fire = offers(game, "Tank")["fire"]
    main, second = fire["ranges_by_weapon"].values()
    assert main == fire["choices"]["range"] != second != []
