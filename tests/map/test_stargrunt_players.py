"""Stargrunt's players: that they play legally and fairly, and that the computer makes the plain choices well."""

from pathlib import Path
from random import Random

import pytest
from stargrunt_maps import random_game, squad, tank

from firelane.dice.faces import Entered, Seeded
from firelane.forces.examples import find_example
from firelane.forces.loading import read_forces
from firelane.games.stargrunt.fire import Fire
from firelane.games.stargrunt.players.appraisal import Appraisal
from firelane.games.stargrunt.players.odds import MOVED, STILL, odds_under
from firelane.games.stargrunt.players.shooting import pick_target
from firelane.kit.map.players import Decision
from firelane.play.match import Match
from firelane.play.players.outlook import Outlook
from firelane.play.players.survey import survey_of
from firelane.play.players.tactics import TACTICS, PlayerStuck, decide, play_out
from firelane.queries.query import Query
from firelane.tables.rules import Rules

RULES = Rules()
COMPUTERS = {"Red": "computer", "Blue": "computer"}


def begun(scenario):
    return Match.begin(read_forces(scenario, RULES), RULES)


def table(red, blue, features=(), objective=(50, 20), turns=6):
    """Red defends an objective, and it is Red's go."""
    drawn = {"size": [100, 100], "features": list(features), "objectives": [{"at": list(objective), "radius": 20}]}
    sides = [{"name": "Red", "orders": "defend", "units": red}, {"name": "Blue", "units": blue}]
    match = begun({"ruleset": "stargrunt", "turns": turns, "map": drawn, "side": sides})
    match.game = match.game.model_copy(update={"last_side": "Blue"})
    return match


def changed(match, name, **state):
    match.game = match.game.copied()
    for field, value in state.items():
        setattr(match.game.units[name], field, value)
    return match


def reds_go(match):
    """Red's decisions, until Blue is to act."""
    decisions = []
    while match.to_move == "Red" and match.game.turn == 1:
        decisions.append(decide(match, COMPUTERS, Random(1)))
        match.apply(*decisions[-1][:2], Seeded(len(decisions)))
    return decisions


def dug_in(name, at, **more):
    return squad(name, at, **{"cover": "hard", "in_position": True, **more})


@pytest.mark.parametrize(("seed", "red", "blue"), [(1, "computer", "random"), (2, "charge", "computer")])
def test_games_with_hidden_units_arrivals_and_vehicles_end_by_legal_actions(seed, red, blue):
    match = begun(random_game(seed))
    decisions = list(play_out(match, {"Red": red, "Blue": blue}, seed))
    assert match.result
    assert all(one.reason for one in decisions if one.action in ("move", "fire", "close-assault", "overwatch"))


def test_a_volley_has_the_exact_odds_of_the_procedure():
    game, odds = table(squad("R", [50, 20]), squad("B", [50, 40])).game, odds_under(RULES)
    duel = odds.duels_of(odds.as_firer(game.units["R"]))[odds.as_target(game.units["B"])]
    shot = duel.shot(15.5, "soft", False, MOVED)
    exact = Query(Fire(squad=["regular:d12+d8+d10"], range=15.5, cover="soft", moved=True), RULES).count()
    assert shot.suppresses == pytest.approx(float(exact.chance(lambda fired: fired.suppressed)))
    assert shot.destroys == pytest.approx(float(exact.chance(lambda fired: fired.stands_lost)))


@pytest.mark.parametrize("tactics", TACTICS)
@pytest.mark.parametrize("hidden", [True, False])
def test_an_enemy_that_cannot_be_seen_changes_no_choice(tactics, hidden):
    def choice(lurker_at):
        wood = {"kind": "wood", "polygon": [[10, 44], [90, 44], [90, 80], [10, 80]]}
        blue = [*squad("B", [40, 40]), *squad("Lurker", lurker_at, hidden=hidden)]
        match = table([*squad("R1", [50, 20]), *squad("R2", [60, 16])], blue, [wood])
        return decide(match, {"Red": tactics}, Random(3))

    assert choice([20, 70]) == choice([56, 44.5] if hidden else [45, 50])


def test_it_calls_on_its_squads_and_they_fire_before_the_enemy_can():
    red = [*dug_in("HQ", [50, 10]), *dug_in("R1", [42, 20], reports_to="HQ"), *dug_in("R2", [58, 20], reports_to="HQ")]
    call = reds_go(table(red, squad("B", [50, 45], stands=3)))[0]
    assert (call.action, call.inputs["to"]) == ("comms", ["R1", "R2"])


def test_a_squad_that_is_out_of_range_by_itself_joins_a_better_squads_volley():
    """Green troops reach 30 cm. With elite troops the volley's quality is regular, which reaches 40."""
    red = [*dug_in("HQ", [50, 2]), *dug_in("R1", [44, 20], quality="elite", reports_to="HQ", stands=1)]
    red += dug_in("R2", [56, 20], quality="green", reports_to="HQ", stands=3)
    match = table(red, squad("B", [50, 51], stands=3))
    for name, state in {"HQ": {"activated": True}, "R1": {"orders": "HQ"}, "R2": {"orders": "HQ"}}.items():
        changed(match, name, **state)
    assert reds_go(match)[0].inputs["unit"] == ["R1", "R2"]


def test_it_sustains_its_fire_when_two_targets_are_alike():
    match = table([*dug_in("R", [50, 20])], [*squad("B1", [40, 40]), *squad("B2", [60, 40])])
    shot = reds_go(changed(match, "R", last_turns_targets=["B2"]))[0]
    assert (shot.inputs["target"], "sustains" in shot.reason) == ("B2", True)


def test_a_shot_that_needs_sustained_fire_is_not_counted_on_with_a_move():
    """At 20 cm, hard cover and position shift the range die past d12, unless the fire is sustained."""
    match = changed(table(squad("R", [50, 20]), dug_in("B", [50, 40])), "R", last_turns_targets=["B"])
    appraisal = Appraisal(Outlook(match.game, "Red", survey_of(match)))
    red = appraisal.fighter(match.game.units["R"])
    assert pick_target(red, appraisal).target.name == "B"
    assert pick_target(red, appraisal, how=STILL) is None


def test_it_picks_the_target_that_has_no_friend_on_the_line():
    red = [*dug_in("R", [50, 20]), *squad("Friend", [46, 28])]
    match = table(red, [*squad("B1", [40, 40]), *squad("B2", [60, 40])])
    assert reds_go(changed(match, "Friend", activated=True))[0].inputs["target"] == "B2"


def test_it_fires_its_rocket_at_a_tank():
    assert reds_go(table(dug_in("R", [50, 20]), tank("T", [50, 30])))[0].inputs["weapon"] == "iavr"


def test_with_no_shot_it_watches_the_enemys_way_and_then_fires_from_overwatch():
    match = table(dug_in("R", [50, 20]), squad("B", [50, 64]))
    assert [(one.action, one.inputs["facing"]) for one in reds_go(match)] == [("overwatch", 0)]
    match.apply("move", {"unit": "B", "to": [50, 54], "also": "observe"}, Seeded(1))
    assert "catches B in its lane" in decide(match, COMPUTERS, Random(1)).reason


def test_it_rallies_a_broken_squad():
    match = table([*dug_in("HQ", [50, 20]), *dug_in("R", [55, 20], reports_to="HQ")], squad("B", [50, 95]))
    rally = reds_go(changed(match, "R", confidence="broken", activated=True))[0]
    assert (rally.action, rally.inputs["target"]) == ("rally", "R")


@pytest.mark.parametrize(("ours", "theirs", "assaults"), [("elite", "green", True), ("green", "elite", False)])
def test_it_assaults_only_when_the_odds_favour_it(ours, theirs, assaults):
    match = table(squad("R", [50, 20], quality=ours), dug_in("B", [50, 30], quality=theirs))
    assert (reds_go(changed(match, "B", suppression=2 * assaults))[0].action == "close-assault") == assaults


@pytest.mark.parametrize(("turns", "assaults"), [(8, False), (1, True)])
def test_it_assaults_a_squad_on_the_objective_when_time_is_short(turns, assaults):
    match = table(squad("R", [50, 20]), dug_in("B", [50, 27]), turns=turns)
    assert (reds_go(changed(match, "B", suppression=1))[0].action == "close-assault") == assaults


def test_it_gives_up_the_stand_that_costs_least():
    blue = [*squad("B", [50, 26]), {"name": "B", "men": 1, "small_arm": "advanced-rifle-gl"}]
    start = table(squad("R", [50, 20]), blue)
    for seed in range(50):
        match = start.clone()
        match.apply("fire", {"unit": "R", "target": "B", "also": "observe"}, Seeded(seed))
        if [owed.details["count"] for owed in match.game.due()[:1] if owed.kind == "loss"] == [1]:
            break
    assert decide(match, COMPUTERS, Random(1)).inputs["stand"] == ["3"]


def test_the_pump_house_has_the_units_and_players_of_its_roster():
    roster = Path(__file__).parents[2] / "examples/lists/pump-house.csv"
    sources = roster.read_text("utf-8"), find_example("pump-house").text
    listed, shipped = (read_forces(text, RULES, ruleset="stargrunt").singles() for text in sources)
    on_the_map = {"at", "facing", "hidden", "arrives", "notes"}
    assert [unit.model_dump(exclude=on_the_map) for unit in shipped] == [
        unit.model_dump(exclude=on_the_map) for unit in listed
    ]


def test_it_watches_where_an_enemy_last_fired_from_wherever_that_has_gone():
    """With no memory it would face the way to the enemy's area, which is up."""
    wood = {"kind": "wood", "polygon": [[74, 2], [98, 2], [98, 40], [74, 40]]}
    start = table(dug_in("R", [60, 20]), squad("B", [75, 20]), [wood])
    start.apply("fire", {"unit": "B", "target": "R", "also": "observe"}, Entered([1] * 4 + [12], Seeded(0)))
    choices = []
    for gone_to in ((85.0, 10.0), (90.0, 35.0)):
        match = changed(start.clone(), "B")
        match.game.units["B"].place.at = gone_to
        choices.append(decide(match, COMPUTERS, Random(1)))
    assert choices[0] == choices[1]
    assert (choices[0].action, choices[0].inputs["facing"]) == ("overwatch", 90)


def test_of_two_like_squads_it_fires_at_the_commander():
    under = [one for n in (1, 2) for one in squad(f"B{n}", [10 * n, 95], reports_to="HQ")]
    match = table(dug_in("R", [50, 20]), [*squad("B", [40, 40]), *squad("HQ", [60, 40]), *under])
    assert reds_go(match)[0].inputs["target"] == "HQ"


def test_a_turn_that_never_ends_is_stopped(monkeypatch):
    monkeypatch.setattr("firelane.play.players.tactics.decide", lambda *_: Decision("note", {"note": "Thinking"}))
    with pytest.raises(PlayerStuck, match="Turn 1 does not end"):
        list(play_out(table(squad("R", [50, 20]), squad("B", [50, 90])), COMPUTERS, 1))
