"""Whole games on seeded random maps."""

import json
from random import Random

import pytest
from map_games import HEDGEROWS, duel
from random_maps import FORCES, random_scenario

from firelane.battle.battle import Battle
from firelane.battle.playing import play_into_a_log
from firelane.forces.loading import read_forces
from firelane.play.match import Match
from firelane.play.players.tactics import TACTICS, play_out
from firelane.tables.rules import Rules

TANK = {"weapon": "75", "armour": 5}


def begun(scenario):
    return Match.begin(read_forces(scenario, Rules()), Rules())


@pytest.mark.parametrize("ruleset", FORCES)
@pytest.mark.parametrize(("red", "blue", "meeting"), [("computer", "random", True), ("charge", "hold", False)])
def test_a_game_ends_by_legal_actions_and_its_log_replays_as_the_same_game(ruleset, red, blue, meeting):
    start, tactics = begun(random_scenario(ruleset, 7, meeting=meeting, turns=3)), {"Red": red, "Blue": blue}
    quiet = start.clone()
    assert {"move", "fire"} <= {decision.action for decision in play_out(quiet, tactics, 5)}
    battle, log = play_into_a_log(start, "", tactics, 5)
    assert quiet.game == battle.state == Battle(log).state
    assert quiet.result


def test_a_game_is_finished_though_a_side_deploys_in_ground_that_it_cannot_enter():
    scenario = duel("rapid", TANK | {"at": [5, 1]}, TANK, [{"kind": "swamp", "circle": [5, 12, 6]}], (10, 12), turns=1)
    scenario["map"]["objectives"] = [{"at": [5, 1]}]
    match = begun(scenario)
    assert "deploy" in {decision.action for decision in play_out(match, {"Red": "hold", "Blue": "computer"}, 1)}


def test_sight_is_the_same_both_ways():
    chance, seen = Random(1), []
    for seed in range(10):
        terrain = begun(random_scenario("rapid", seed)).game.map.terrain
        for _ in range(200):
            one, other = ((chance.randrange(61), chance.randrange(49)) for _ in range(2))
            seen.append(terrain._line_is_clear(one, other))
            assert seen[-1] == terrain._line_is_clear(other, one) == terrain.in_sight(other, one)
    assert 0.2 < sum(seen) / len(seen) < 0.8


@pytest.mark.parametrize("tactics", TACTICS)
@pytest.mark.parametrize("hidden", [True, False])
def test_an_enemy_that_cannot_be_seen_changes_no_choice(tactics, hidden):
    def red_moves(lurker_at):
        red = [{"name": "Red", "count": 3, "at": [30, 4], **TANK}]
        blue = [{"name": "Blue", "at": [10, 40], **TANK}, {"name": "Lurker", "at": lurker_at, "hidden": hidden, **TANK}]
        wood = {"kind": "wood", "polygon": [[25, 30], [60, 30], [60, 47], [25, 47]]}
        scenario = duel("rapid", red, blue, [wood])
        scenario["map"]["objectives"] = [{"at": [15, 35]}]
        match, choices = begun(scenario), []
        for decision in play_out(match, {"Red": tactics, "Blue": "hold"}, 3):
            choices.append(decision[:2])
            if match.to_move != "Red":
                break
        return choices

    assert red_moves([30, 40]) == red_moves([40, 30.5] if hidden else [36, 44])


def test_a_closing_fight_matches_a_sum_done_by_hand():
    """Rifles reach 12 in. Red walks from 20 in to 14, where neither can fire, and then to 8.

    Red needs 7 on a d10, so it hits 4 times in 10. Blue stood still, so it has no order and hits 5 times in 10. Both
    fire at once, and Red wins only if it alone survives: 0.4 x 0.5. If both fall, 0.4 x 0.5 again, it is a draw.
    """
    scenario = duel("rapid", {"weapon": "rifle"}, {"weapon": "rifle"}, turns=2, range="20in")
    del scenario["map"]
    start, winners = begun(scenario), []
    for seed in range(1_000):
        match = start.clone()
        list(play_out(match, {"Red": "charge", "Blue": "hold"}, seed))
        winners.append(match.result.winner)
    shares = [winners.count(winner) / 1_000 for winner in ("Red", None, "Blue")]
    assert shares == pytest.approx([0.2, 0.2, 0.6], abs=0.045)


def test_play_saves_an_ordinary_battle_with_the_computers_reasons(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "h.toml").write_text(HEDGEROWS)
    played = json.loads(cli("play h.toml -o game.jsonl --seed 2 --tactics allies=hold --json").out)
    assert (played["tactics"], played["turns"] <= 4) == ({"Allies": "hold", "Axis": "computer"}, True)
    assert json.loads(cli("play h.toml --seed 2 --tactics allies=hold --json").out)["log"] == played["log"]
    assert "Panther 1 starts where it can advance on Crossroads." in cli("battle report game.jsonl").out
    assert cli("battle undo game.jsonl").status == 0
    assert "Choose from: computer, charge" in cli("play h.toml --tactics Axis=rush").err
