"""The computer's judgement, in positions where a wargamer would know what to do."""

from collections import defaultdict
from math import dist
from random import Random

import pytest
from map_games import duel, played
from random_maps import random_scenario

from firelane.dice.faces import Seeded
from firelane.forces.examples import all_examples
from firelane.forces.loading import read_forces
from firelane.play.match import Match
from firelane.play.players.memory import remembered_by
from firelane.play.players.outlook import Outlook
from firelane.play.players.survey import survey_of
from firelane.play.players.tactics import decide, play_out
from firelane.tables.rules import Rules

TANK = {"weapon": "75", "armour": 5}
WALKER = {"weapon": "rifle"}


def begun(scenario, *objectives):
    if objectives:
        scenario["map"]["objectives"] = [{"name": f"Point {at[0]}", "at": at, "radius": 3} for at in objectives]
    return Match.begin(read_forces(scenario, Rules()), Rules())


def decisions(match, red="computer", blue="hold", seed=1):
    return list(play_out(match, {"Red": red, "Blue": blue}, seed))


def shot_between(match):
    red, blue = survey_of(match).profiles(match.game)
    return red.shot_at[blue]


def test_each_of_a_teams_firers_counts_but_a_figure_falls_only_once():
    def harm(firers):
        rifles = {"weapon": "rifle-1910"}
        return shot_between(
            begun(duel("combat", {"at": [9, 9], "figures": firers, **rifles}, {"at": [9, 20], **rifles}))
        ).harm

    assert 0 < harm(1) < 1
    assert harm(3) == pytest.approx(1 - (1 - harm(1)) ** 3)


def test_a_unit_that_moves_is_weighed_without_its_rosters_cover_or_its_steady_aim():
    match = begun(duel("rapid", {"at": [9, 9], **WALKER}, {"at": [9, 20], "cover": "medium", **WALKER}))
    survey = survey_of(match)
    kinds, band = [unit.kind for unit in survey.profiles(match.game)], survey.odds.band_of(11)
    harms = [survey.odds.best_shot(*kinds, band, ("open",), "front", paces).harm for paces in ((0, 0), (0, 1), (1, 1))]
    assert harms == pytest.approx([0.3, 0.5, 0.4])


@pytest.mark.parametrize("ruleset", ["rapid", "dirtside", "combat", "dog"])
def test_a_seed_gives_the_same_game_whatever_was_played_before(ruleset):
    fresh, used = (begun(random_scenario(ruleset, 3, meeting=False, turns=3)) for _ in range(2))
    decisions(used.clone(), "random", "computer", seed=9)
    assert decisions(fresh, blue="computer") == decisions(used, blue="computer")


def test_it_drives_round_a_front_that_it_cannot_pierce():
    red = {"vehicle": "Panther", "at": [30, 20], "facing": 0}
    match = begun(duel("rapid", red, {"vehicle": "M4 Sherman", "at": [33, 28]}, turns=12), [42, 32])
    reasons = [decision.reason for decision in decisions(match, "hold", "computer")]
    assert reasons[1].startswith("Blue works round to the ")


@pytest.mark.parametrize(("move", "turns"), [(6, 5), (3, 10), (1, 30)])
def test_it_reaches_an_objective_with_no_time_to_spare(move, turns):
    red, blue = {"at": [10, 5], "move": move, **WALKER}, {"at": [70, 46], **WALKER}
    match = begun(duel("rapid", red, blue, turns=turns), [10, 36])
    decisions(match)
    assert match.result.winner == "Red"


def test_a_truck_stays_out_of_the_attack():
    red = [{"name": "Tank", "at": [30, 4], **TANK}, {"name": "Truck", "at": [34, 4], "weapon": "none"}]
    match = begun(duel("rapid", red, {"at": [30, 44], **WALKER}, turns=5, visibility="9in"), [30, 40])
    decisions(match)
    assert match.game.units["Truck"].at[1] < 20 < match.game.units["Tank"].at[1]


def test_a_defender_posts_a_guard_on_each_objective():
    scenario = duel("rapid", {"at": [36, 2], **TANK}, [{"name": "Guard", "count": 4, **WALKER}], turns=1)
    scenario["side"][1]["deploy"] = [[0, 30], [72, 30], [72, 48], [0, 48]]
    match = begun(scenario, [12, 40], [60, 40])
    reasons = " ".join(decision.reason for decision in decisions(match, "hold", "computer"))
    assert "to guard Point 12" in reasons
    assert "to guard Point 60" in reasons


def gunmen(**places):
    return [{"name": name, "at": at, "weapon": "smg", "skill": 50, "hp": 1} for name, at in places.items()]


def test_a_hit_with_a_blast_catches_those_near_it_and_they_still_fire_back():
    red = {"at": [10, 10], "weapon": "grenade-launcher", "skill": 100, "hp": 99}
    game = played("dog", red, gunmen(Ann=[10, 45], Bob=[16, 45], Cy=[30, 45]))
    game.do("done"), game.do("done")
    assert "bursts 6 m from Bob" in str(game.do("fire", unit="Red", target="Ann", seed=1))
    assert [game[name].hp for name in ("Ann", "Bob", "Cy")] == [0, 0, 1]
    game.do("fire", unit="Bob", target="Red", seed=1)


def test_a_thrower_inside_their_own_blast_is_not_healed_of_this_turns_wounds():
    blue = {"at": [10, 18], "weapon": "grenade", "skill": 200, "hp": 99}
    game = played("dog", {"at": [10, 10], "weapon": "smg", "skill": 200, "hp": 99}, blue, turns=2)
    game.do("done"), game.do("done"), game.do("fire", unit="Red", target="Blue", seed=1)
    wounded = game["Blue"].hp
    game.do("fire", unit="Blue", target="Red", seed=1)
    assert wounded - 24 <= game["Blue"].hp <= wounded - 4 < 95


@pytest.mark.parametrize(("friend_at", "targets"), [([5, 5], {"Ann", "Bob"}), ([13, 41], {"Cy"})])
def test_it_aims_a_blast_at_a_bunch_unless_a_friend_is_there(friend_at, targets):
    pal = {"name": "Pal", "at": friend_at, "weapon": "none"}
    red = [{"name": "Red", "at": [20, 5], "weapon": "grenade-launcher", "skill": 60}, pal]
    match = begun(duel("dog", red, gunmen(Cy=[35, 45], Ann=[10, 45], Bob=[16, 45])))
    for _ in range(2):
        match.apply("done", {}, Seeded(1))
    assert decide(match, {"Red": "computer"}, Random(1)).inputs["target"] in targets


@pytest.mark.parametrize(("away", "has_a_shot"), [(45, False), (55, True)])
def test_it_counts_on_no_shot_inside_a_weapons_least_range(away, has_a_shot):
    sniper = {"at": [5, 5], "weapon": "sniping-rifle", "skill": 60}
    assert bool(shot_between(begun(duel("dog", sniper, gunmen(Ann=[5 + away, 5])))).harm) is has_a_shot


def test_its_last_shot_is_for_the_objective_that_it_can_still_take():
    blue = [
        {"name": "In the way", "at": [10, 22], "weapon": "37", "armour": 6},
        {"name": "Easy", "at": [20, 20], **TANK},
    ]
    blue[1]["armour"] = 1
    match = begun(duel("rapid", {"at": [10, 18], **TANK}, blue, turns=1), [10, 20], [20, 20])
    for _ in range(2):
        match.apply("done", {}, Seeded(1))
    assert decide(match, {"Red": "computer"}, Random(1)).inputs["target"] == "In the way"


def test_it_remembers_where_it_last_saw_an_enemy_and_not_where_that_enemy_went():
    def after_blue_slips_away(to):
        wood = {"kind": "wood", "polygon": [[32, 26], [60, 26], [60, 47], [32, 47]]}
        blue = {"at": [31, 40], "move": 40, **TANK}
        match = begun(duel("rapid", {"at": [30, 4], **TANK}, blue, [wood], turns=6), [10, 40])
        match.apply("done", {}, Seeded(1))
        match.apply("move", {"unit": "Blue", "to": to}, Seeded(1))
        guesses = [one.at for one in remembered_by(Outlook(match.game, "Red", survey_of(match)))]
        return guesses, decide(match, {"Red": "computer"}, Random(1))

    (guess,), choice = after_blue_slips_away([36, 44])
    assert dist(guess, (31, 40)) < 4
    assert ([guess], choice) == after_blue_slips_away([40, 34])


def test_units_neither_shuffle_to_and_fro_nor_stand_on_each_other():
    example = next(one for one in all_examples() if one.name == "bocage-farm")
    match, stops, returns = Match.begin(read_forces(example.text, Rules()), Rules()), defaultdict(list), 0
    for choice in play_out(match, {"US": "computer", "German": "computer"}, 1):
        if to := choice.inputs.get("to"):
            own = stops[choice.inputs["unit"]]
            returns += len(own) > 1 and dist(to, own[-2]) < 1
            own.append(to)
            side = match.game.units[choice.inputs["unit"]].side
            assert sum(dist(to, unit.at) < 1 for unit in match.game.fighting() if unit.side == side) == 1
    assert returns <= 1


@pytest.mark.parametrize(
    "example",
    [one for one in all_examples() if one.kind == "map" and one.ruleset.name != "stargrunt"],
    ids=lambda example: example.name,
)
def test_a_shipped_scenario_is_briefed_and_plays_to_its_end(example):
    match = Match.begin(read_forces(example.text, Rules()), Rules())
    plans = match.game.map.field.plans
    assert all(plan.briefing for plan in plans.values())
    choices = list(play_out(match, dict.fromkeys(plans, "computer"), 1))
    assert all(choice.reason.endswith(".") for choice in choices if "unit" in choice.inputs)
    assert sum(choice.action == "fire" for choice in choices) > 10
