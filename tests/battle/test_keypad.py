"""What the page's keypad is told, and the odds of an action with several rolls."""

import json
import random
from fractions import Fraction

import pytest
from battle_games import COMPANIES, Played, filled_in, next_offer

from firelane import InputError, handle
from firelane.battle.battle import Battle
from firelane.battle.view import view_of
from firelane.battle.whole_odds import whole_odds
from firelane.gamefiles import starters
from firelane.kit.registry import ruleset_names
from firelane.service.options import with_game_loaded
from firelane.web.answering import respond

COMBAT = "side,name,weapon,figures,exposure\nA,Rifles,rifle-1910,7,\nB,Pair,rifle-1910,2,upper-body\n"
DOG = "side,name,weapon,skill,hp\nA,Ann,AK-47,60,14\nB,Bob,smg,50,15\nB,Bea,smg,50,12\n"
RAPID = "side,name,weapon,armour\nA,Sherman 1,75,5\nB,Panzer 2,75L,6\n"
SEVEN = {"unit": "Rifles", "target": "Pair", "range": 300, "firers": 7}
BLAST = {"weapon": "grenade", "target": ["Bob", "Bea"], "distance": [2, 5]}
REST = {"rest": True}


def keys(*pressed):
    return [{"key": str(key)} for key in pressed]


def d100(*faces):
    return keys(*"".join(f"{face:02}" for face in faces))


def page(game, command, **more):
    return respond({"action": "battle", "command": command, "log": game.log.decode(), "as": "board", **more})


def tapping(game, do, inputs, taps, **more):
    return page(game, "do", do=do, inputs=inputs, taps=taps, **{"seed": 1} | more)


def shot(ruleset, procedure, taps, **situation):
    request = {"action": "roll", "ruleset": ruleset, "procedure": procedure, "situation": situation}
    return respond(request | {"taps": taps, "seed": 1})


def faces(response):
    return [die["face"] for die in response["dice"]]


def test_a_result_is_for_one_roll_and_each_other_roll_is_asked_for():
    game = Played(COMBAT, ruleset="combat")
    for given in range(7):
        asked = tapping(game, "fire", SEVEN, [{"result": "No effect"}] * given, results=True)
        assert "append" not in asked
        assert asked["keypad"]["prompt"]["title"].endswith(f"({given + 1} of 7)")
        assert asked["keypad"]["prompt"]["results"] == ["No effect", "1 figure removed"]
    done = tapping(game, "fire", SEVEN, [{"result": "No effect"}] * 7)
    assert (done["dice"], done["seed"], len(done["told"])) == ([], None, 7)


def test_one_roll_can_have_a_result_and_the_next_dice():
    game = Played(DOG, ruleset="dog")
    offered = page(game, "preview", do="blast", inputs=BLAST)["results"]
    first = {"result": offered[0]}
    assert "Bea" in tapping(game, "blast", BLAST, [first])["keypad"]["prompt"]["title"]
    done = tapping(game, "blast", BLAST, [first, *keys(1, 2, 3, 4)])
    assert [(die["face"], die["place"]) for die in done["dice"]] == [(1, 1), (2, 2), (3, 3), (4, 4)]


def test_a_rally_asks_for_its_second_roll_and_says_that_its_odds_are_the_firsts(game):
    game.set("A1", confidence="shaken")
    rally = {"unit": "A0", "target": "A1"}
    assert page(game, "preview", do="rally", inputs=rally)["answer"].startswith("First roll: ")
    asked = tapping(game, "rally", rally, [{"result": "The call gets through"}], overrule=True)["keypad"]
    assert asked["story"][-2]["outcome"] == "The call gets through"
    assert asked["prompt"]["title"].startswith("A1 tests")


def test_the_prompt_says_who_rolls_and_what_they_need_and_the_story_what_it_did():
    game, inputs = Played(RAPID, ruleset="rapid"), {"unit": "Sherman 1", "target": "Panzer 2", "range": 12}
    prompt = tapping(game, "fire", inputs, [])["keypad"]["prompt"]
    assert "Sherman 1 fires" in prompt["title"]
    assert prompt["asks"] == {"to hit": "5 or more hits"}
    (roll,) = tapping(game, "fire", inputs, keys(5))["keypad"]["story"]
    assert roll["steps"][-1]["text"] == "1 hit, needing 5 or more"


def test_a_changed_face_asks_for_its_own_dice_and_later_rolls_keep_theirs():
    game, misses = Played(COMBAT, ruleset="combat"), d100(99, 98, 97)
    to_a_hit = [*misses, {"change": 0}, *d100(1)]
    prompt = tapping(game, "fire", SEVEN, to_a_hit)["keypad"]["prompt"]
    assert (prompt["dice"][0]["label"], prompt["title"][-8:]) == ("hit location", "(1 of 7)")
    assert faces(tapping(game, "fire", SEVEN, [*to_a_hit, *keys(6), *d100(96, 95, 94, 93)])) == [
        *(1, 6, 98, 97),
        *(96, 95, 94, 93),
    ]
    back_to_a_miss = [*to_a_hit, *keys(6), {"change": 0}, *d100(92, 96, 95, 94, 93)]
    assert faces(tapping(game, "fire", SEVEN, back_to_a_miss)) == [92, 98, 97, 96, 95, 94, 93]


def test_a_change_after_rolling_the_rest_keeps_those_faces_and_rolls_no_more():
    gun = {"weapon": "75L", "range": 12, "armour": 8}
    assert shot("rapid", "fire", [REST], **gun)["answer"] == "Miss"
    changed = shot("rapid", "fire", [REST, {"change": 0}, *keys(10)], **gun)
    assert changed["keypad"]["prompt"]["dice"][0]["label"] == "penetration"


@pytest.mark.parametrize(
    ("taps", "refusal"),
    [([*keys(6, 12, 3)], "A d10 has no 12"), ([*keys(6), {"result": "Miss"}], "cannot give 'Miss'")],
)
def test_a_tap_that_does_not_fit_is_refused_and_those_before_it_stand(taps, refusal):
    keypad = shot("rapid", "fire", taps, weapon="75L", range=12, armour=8)["keypad"]
    assert keypad["accepted"] == 1
    assert refusal in keypad["refusal"]
    assert keypad["prompt"]["dice"][0]["label"] == "penetration"


def test_a_chit_cannot_be_drawn_more_often_than_the_pot_has_it():
    keypad = shot("dirtside", "chits", keys(*["firer"] * 9), count=9, valid="all", armour=3)["keypad"]
    assert "The pot holds only" in keypad["refusal"]


@pytest.mark.parametrize("taps", ["6", [6], [{"change": 0}] * 101])
def test_taps_that_the_page_cannot_have_made_are_an_error(taps):
    with pytest.raises(InputError, match="taps"):
        shot("rapid", "fire", taps, weapon="75L", range=12, armour=8)


def test_a_correction_replaces_the_last_action_and_one_undo_takes_it_back():
    game = Played(RAPID, ruleset="rapid")
    game.fire(unit="Sherman 1", target="Panzer 2", range=12, dice=[6, 10])
    assert game["Panzer 2"].out
    assert "append" not in page(game, "do", correct=True, taps=[{"change": 1}])
    mended = page(game, "do", correct=True, taps=[{"change": 1}, *keys(1)])
    battle = Battle(game.log + mended["append"].encode())
    assert (faces(mended), battle.state.units["Panzer 2"].out, len(list(battle.history()))) == ([6, 1], False, 1)


@pytest.mark.parametrize("ruleset", ruleset_names())
def test_any_action_comes_out_the_same_by_seed_by_keypad_and_by_a_correction_that_changes_nothing(ruleset):
    game, chance, rolled = Played(COMPANIES if ruleset == "stargrunt" else {"example": ruleset}), random.Random(3), 0
    for seed in range(80 if ruleset == "stargrunt" else 25):
        view = view_of(game.battle)
        offer = next_offer(view, chance)
        inputs = filled_in(offer, game.battle, view, chance)
        try:
            by_seed = page(game, "do", do=offer["do"], inputs=inputs, seed=seed, overrule=True)
        except InputError:
            continue
        if by_seed["no_shot"]:
            continue
        by_keypad = tapping(game, offer["do"], inputs, [REST], seed=seed, overrule=True)
        assert by_keypad["append"] == by_seed["append"]
        game.log += by_seed["append"].encode()
        game.battle = Battle(game.log)
        if by_seed["dice"]:
            rolled += 1
            last = by_seed["dice"][-1]
            asked = page(game, "do", correct=True, taps=[{"change": last["place"]}])
            assert len(json.dumps(asked)) < 30_000
            again = page(game, "do", correct=True, taps=[{"change": last["place"]}, {"face": last["face"]}])
            assert (again["told"], again["dice"]) == (by_seed["told"], by_seed["dice"])
            assert Battle(game.log + again["append"].encode()).state == game.battle.state
    assert rolled > 2


def test_the_odds_are_for_all_seven_firers_and_stop_at_the_last_figure():
    game = Played(COMBAT, ruleset="combat")
    script = handle({"action": "battle", "command": "preview", "log": game.log.decode(), "do": "fire", "inputs": SEVEN})
    one = Fraction(script["results"][1]["p"])
    first = game.battle.look_ahead("fire", SEVEN).roll
    ways = whole_odds(game.battle, "fire", SEVEN, first, first.odds()).odds.ways
    none, just_one = (1 - one) ** 7, 7 * one * (1 - one) ** 6
    chances = {total: Fraction(count, ways.total) for (total,), count in ways.counts.items()}
    assert chances == {0: none, 1: just_one, 2: 1 - none - just_one}
    assert script["answer"] == "33% to remove the figure"
    assert page(game, "preview", do="fire", inputs=SEVEN)["answer"].startswith(f"{round(100 * (1 - none))}%")


def test_a_blast_has_the_odds_for_each_character():
    preview = page(Played(DOG, ruleset="dog"), "preview", do="blast", inputs=BLAST)
    headings = [block["text"] for section in preview["document"] for block in section if block.get("tone") == "heading"]
    assert [heading.split()[-1] for heading in headings] == ["Bob", "Bea"]
    assert " 2 " in preview["answer"]


def test_the_command_line_says_which_dice_it_rolled_for_want_of_a_result(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "game.jsonl").write_bytes(Played(DOG, ruleset="dog").log)
    blast = "battle do game.jsonl blast --weapon grenade --target Bob,Bea --seed 1"
    said = " ".join(cli(f"{blast} --result damage=4").out.split())
    assert "You gave no result for 1 roll, so Firelane rolled these dice: The grenade bursts near Bea" in said
    cli("battle undo game.jsonl")
    assert "You gave no result" not in cli(blast).out


def test_each_result_of_all_seven_firers_completes_the_action_with_no_dice():
    game = Played(COMBAT, ruleset="combat")
    totals = page(game, "preview", do="fire", inputs=SEVEN)["totals"]
    assert [total["words"] for total in totals] == ["No effect", "1 figure removed", "2 figures removed"]
    for removed, total in enumerate(totals):
        taps = [{"result": result} for result, times in total["runs"] for _ in range(times)]
        done = tapping(game, "fire", SEVEN, taps)
        after = Battle(game.log + done["append"].encode())
        assert (after.state.units["Pair"].figures, done["dice"]) == (2 - removed, [])


def test_a_battle_does_not_ask_about_a_guns_barrel_at_each_shot():
    shot = {"unit": "Sherman 1", "target": "Panzer 2", "range": 12}
    assert "plain 75" not in json.dumps(page(Played(RAPID, ruleset="rapid"), "preview", do="fire", inputs=shot))


def test_fifty_firers_are_recorded_within_the_size_of_one_tap():
    game = Played("side,name,weapon,figures\nA,Line,rifle-1910,50\nB,Mob,rifle-1910,50\n", ruleset="combat")
    done = tapping(game, "fire", {"unit": "Line", "target": "Mob", "range": 300, "firers": 50}, [REST])
    assert len(json.dumps(done, separators=(",", ":"))) < 30_000


def hedgerow(taps):
    situation = {"weapon": "lmg", "figures": 5, "range": 20}
    request = {"action": "roll", "game": starters.text("hedgerow"), "procedure": "shoot", "situation": situation}
    return respond(with_game_loaded(request) | {"taps": taps, "seed": 1})


def test_a_large_handful_is_given_as_its_hits_and_asked_for_again_if_it_changes():
    prompt = hedgerow([])["keypad"]["prompt"]
    assert (len(prompt["dice"]), prompt["hit"], prompt["can_tally"]) == (20, "4 or more", True)
    assert hedgerow([{"hits": 21}])["keypad"]["accepted"] == 0
    counted = [{"hits": 8}, *keys(*"11122566")]
    assert hedgerow(counted)["outcome"] == {"hits": 8, "kills": 3}
    assert hedgerow([*counted, {"change": 0}, {"hits": 9}, *keys(4)])["outcome"] == {"hits": 9, "kills": 4}
    for given in (counted, [{"hits": 8}, {"hits": 3}]):
        fewer = hedgerow([*given, {"change": 0}, {"hits": 5}])["keypad"]["prompt"]
        assert [die["face"] for die in fewer["dice"]] == [None] * 5
        assert hedgerow([*given, {"change": 0}, {"hits": 5}, {"hits": 1}])["outcome"] == {"hits": 5, "kills": 1}
