"""Balance by play: its figures, its options, and the processes that play the games."""

import io
import json
import os
import subprocess
import sys
from collections import Counter
from itertools import islice
from xml.etree import ElementTree

import pdfplumber
import pytest
from map_games import HEDGEROWS, duel, hedgerows
from stargrunt_maps import squad

import firelane
from firelane import InputError
from firelane.analysis.balance.played import record, workers
from firelane.analysis.balance.played.changes import ladders
from firelane.analysis.balance.played.record import Recorder, Setup
from firelane.analysis.balance.played.study import seeds_for
from firelane.battle.battle import Battle
from firelane.dice.faces import Seeded
from firelane.kit.registry import ruleset_names
from firelane.play.players.decision import Decision
from firelane.play.players.tactics import TACTICS, play_out
from firelane.printing.printout import printout
from firelane.render.balance_remedies import change_in_words
from firelane.service.balance_result import Stopped
from firelane.service.battle import begin
from firelane.text.progress import watched_by

SHERMAN, PANZER = {"name": "Sherman", "weapon": "75", "armour": 5}, {"name": "Panzer", "weapon": "75L", "armour": 6}
HOLDING = {"Red": "hold", "Blue": "hold"}


def lines(red=1, blue=1, **more):
    """A bare table, on which Red attacks."""
    sides = [
        {"name": "Red", "orders": "attack", "units": [SHERMAN | {"count": red}]},
        {"name": "Blue", "units": [PANZER | {"count": blue}]},
    ]
    return {"ruleset": "rapid", "range": "12in", "turns": 3, "side": sides} | more


def played(scenario, **options):
    return firelane.handle({"action": "balance", "scenario": scenario, "brief": True, **options})


@pytest.fixture(autouse=True)
def _one_core(monkeypatch):
    monkeypatch.setattr(workers, "cores", lambda: 1)


def test_the_totals_are_those_of_the_same_games_played_into_logs():
    response = played(hedgerows(), games=5, seed=3)
    requests = ({"action": "play", "scenario": hedgerows(), "seed": seed} for seed in islice(seeds_for("games", 3), 5))
    games = list(map(firelane.handle, requests))
    winners = Counter(game["winner"] for game in games)
    assert response["wins"] == {"Allies": winners["Allies"] / 5, "Axis": winners["Axis"] / 5}
    assert (response["method"], response["games"], response["stalemate"]) == ("played", 5, winners[None] / 5)
    assert response["actions"] == sum(game["log"].count("\n") - 1 for game in games)
    assert response["mean_rounds"] == sum(game["turns"] for game in games) / 5
    ends = [Battle(game["log"].encode()).state for game in games]
    lost = Counter(unit.side for end in ends for unit in end.units.values() if unit.out)
    for losses in (response["mean_losses"], response["by_turn"][-1]["mean_losses"]):
        assert losses == pytest.approx({side: lost[side] / 5 for side in ("Allies", "Axis")})


def test_one_exchange_of_fire_matches_the_sum_done_by_hand():
    """Red wins only if it kills and survives. If both are destroyed it is a draw, and otherwise Blue holds on."""
    scenario, rulings = lines(turns=1), {"rapid.standing-still": "as-listed"}
    response = played(scenario, games=400, tactics=HOLDING, rulings=rulings)
    sherman, panzer = 21 / 50, 7 / 10
    low, high = response["intervals"]["wins"]["Red"]
    assert low < sherman * (1 - panzer) < high
    low, high = response["intervals"]["stalemate"]
    assert low < sherman * panzer < high


def test_it_has_every_key_of_the_stand_up_answer():
    stand_up = firelane.balance({"example": "rapid-scenario"}).to_json()
    response = played(lines(), games=4, tactics=HOLDING, brief=False)
    assert stand_up.keys() | {"intervals", "simulated", "seed", "unfinished"} <= response.keys()
    assert json.loads(json.dumps(response)) == response


@pytest.mark.parametrize("ruleset", ruleset_names())
def test_each_example_is_played_on_a_bare_table(ruleset, cli, tmp_path):
    cli(f"roster example {ruleset}-scenario -o {(file := tmp_path / 'example.toml')}")
    file.write_text("turns = 6\n" + file.read_text(encoding="utf-8"), encoding="utf-8")
    response = json.loads(cli(f"balance {file} --games 2 --brief --json").out)
    assert sum(response["wins"].values()) + response["stalemate"] == 1
    assert all(0 <= unit["mean_lost"] <= unit["of"] for unit in response["units"])
    assert sum(response["mean_losses"].values()) > 0
    assert {fire["side"] for fire in response["opening_fire"]} == response["wins"].keys()


def test_without_a_number_of_games_it_plays_until_it_is_within_seven_points():
    rout = played(lines(turns=1, visibility="6in"), tactics=HOLDING)
    assert (rout["games"], rout["wins"]["Blue"]) == (100, 1)
    close = played(lines(turns=2), tactics=HOLDING)
    assert 100 < close["games"] <= 200
    assert all(
        abs(end - close["wins"][side]) <= 0.07 for side, ends in close["intervals"]["wins"].items() for end in ends
    )


def test_an_objective_is_held_from_the_turn_on_which_it_is_reached():
    unarmed = {"weapon": "rifle", "armour": 20}
    scenario = duel("rapid", unarmed | {"at": [10, 10], "move": 10}, unarmed | {"at": [70, 46]})
    scenario["map"]["objectives"] = [{"name": "Farm", "at": [10, 30], "radius": 2}]
    response = played(scenario, games=2, tactics={"Red": "charge", "Blue": "hold"})
    assert [turn["held"]["Farm"]["Red"] for turn in response["by_turn"]] == [0, 1, 1, 1]


@pytest.mark.parametrize(
    ("option", "key"), [({"range": "30in"}, {"range": "30in"}), ({"first": "Red"}, {"first": "Red"})]
)
def test_an_option_does_what_the_same_key_does_in_the_file(option, key):
    as_it_is, given, written = (
        played(scenario, games=20, tactics=HOLDING, **more)["by_turn"]
        for scenario, more in ((lines(2, 2), {}), (lines(2, 2), option), (lines(2, 2, **key), {}))
    )
    assert given == written != as_it_is


def test_a_range_can_be_given_to_a_scenario_that_lacks_one():
    scenario = {key: value for key, value in lines().items() if key != "range"}
    assert played(scenario, games=3, range="12in") == played(lines(), games=3)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"games": 100_001}, "games: .*100,000"),
        ({"games": 0}, "games: "),
        ({"range": 12}, "range: this scenario has a map"),
        ({"tactics": {"Axis": "sulk"}}, "tactics: .*charge"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(InputError, match=message):
        played(hedgerows(), **options)


def test_a_stand_up_fight_says_that_it_plays_no_games():
    response = played({"example": "rapid-scenario"}, games=10)
    assert response["method"] == "solved"
    assert "games and tactics are ignored" in response["notes"][0]


def test_the_command_writes_the_plots_and_the_typical_game(cli, tmp_path):
    (file := tmp_path / "map.toml").write_text(HEDGEROWS.replace("Allies", "<b>&"))
    plots, log = tmp_path / "plots.svg", tmp_path / "game.jsonl"
    text = cli(f"balance {file} --games 3 --brief -o {plots} --typical {log}").out
    assert "The computer played both sides in 3 games." in text
    assert {"Where units fall", "Losses, by turn", "<b>&"} <= set(ElementTree.parse(plots).getroot().itertext())
    game = Battle(log.read_bytes()).state
    lost = sum(unit.out for unit in game.units.values() if unit.side == "Axis")
    assert f"A win for {game.result.winner} " in text
    assert f"and {lost} stand{'s' * (lost != 1)} for Axis." in text
    assert "already exists" in cli(f"balance {file} --games 3 --brief --typical {log}").err


def test_the_pack_has_a_page_of_played_balance():
    pack = printout({"print": "pack", "scenario": lines(turns=1)})
    with pdfplumber.open(io.BytesIO(pack.pdf)) as pdf:
        assert any("The computer played both sides in 50 games" in page.extract_text() for page in pdf.pages)


def test_ctrl_c_gives_the_figures_so_far():
    def interrupt(done, total):
        if done == 4:
            raise KeyboardInterrupt

    with watched_by(interrupt), pytest.raises(Stopped) as stop:
        firelane.balance(lines(), games=50)
    so_far = stop.value.result
    assert so_far.to_json()["stopped"]
    assert so_far.to_json()["by_turn"] == played(lines(), games=4)["by_turn"]
    assert "Stopped early. These figures are from the first 4 games." in str(so_far)


def test_a_game_does_not_depend_on_those_played_before_it():
    """So it makes no difference which process plays which game."""
    setup = firelane.balance(hedgerows(), games=1, brief=True)._study.setup
    used = Recorder(setup)
    for seed in range(4):
        assert used.play(seed)._replace(rulings=[]) == Recorder(setup).play(seed)._replace(rulings=[])


def test_what_the_players_know_is_dropped_even_where_python_counts_no_memory(monkeypatch):
    """As in a browser."""
    monkeypatch.setattr(sys, "getallocatedblocks", lambda: 0)
    recorder = Recorder(firelane.balance(hedgerows(), games=1, brief=True)._study.setup)
    first, actions = recorder._start, recorder.play(0).actions
    monkeypatch.setattr(record, "_MOST_BLOCKS", actions * record._BLOCKS_AN_ACTION)
    recorder.play(0)
    assert recorder._start is first
    recorder.play(0)
    assert recorder._start is not first


def test_a_worker_plays_the_same_games_and_is_gone_afterwards():
    setup = firelane.balance(hedgerows(), games=1, brief=True)._study.setup
    expected = [Recorder(setup).play(seed)[:-1] for seed in (1, 2)]
    with workers.Workers() as crew:
        tasks = [workers._Task(setup, seed) for seed in (1, 2)]
        for task in tasks:
            crew._waiting.put(task)
        crew._start_a_worker()
        ((process, thread),) = crew._running
        while thread.is_alive() and tasks[-1].record is None:
            thread.join(0.05)
    assert [task.record[:-1] for task in tasks] == expected
    assert process.poll() is not None


@pytest.mark.parametrize("python", [sys.executable, os.devnull, "false"], ids=["works", "cannot start", "dies"])
def test_the_figures_are_the_same_whatever_becomes_of_the_workers(monkeypatch, python):
    alone, started, start = played(lines(2, 2), games=12), [], subprocess.Popen
    monkeypatch.setattr(workers, "cores", lambda: 3)
    monkeypatch.setattr(workers, "_SECONDS_TO_START", 0)
    monkeypatch.setattr(sys, "executable", python)
    monkeypatch.setattr(
        subprocess, "Popen", lambda *given, **more: started.append(start(*given, **more)) or started[-1]
    )
    assert played(lines(2, 2), games=12) == alone
    assert [process.poll() is not None for process in started] == [True, True] * (python != os.devnull)


def test_a_remedy_holds_when_the_file_is_edited_and_played_again():
    scenario = lines(1, 2, turns=6)
    scenario["side"][0]["units"] = [PANZER | {"name": "Captured"}]
    response = played(scenario, games=60, tactics=HOLDING, brief=False)
    assert response["wins"]["Red"] < 0.2
    assert response["remedy_games"] <= 6 * 60
    remedy = next(one for one in response["remedies"] if one["even"])
    assert remedy["change"][1:] in response["remedy"]
    (edit,) = remedy["units"]
    next(side for side in scenario["side"] if side["name"] == edit["side"])["units"][0]["count"] = edit["count"]
    wins = played(scenario, games=100, tactics=HOLDING, seed=9)["wins"]
    assert abs(wins["Red"] - wins["Blue"]) < 0.3


def test_an_even_scenario_needs_no_search():
    scenario = lines(turns=6)
    scenario["side"][0]["units"] = [PANZER | {"name": "Captured"}]
    response = played(scenario, games=60, tactics=HOLDING, brief=False)
    assert (response["remedy_games"], response["remedies"]) == (0, [])


def test_a_lead_that_may_be_luck_gets_no_remedy():
    response = played(lines(turns=1, visibility="6in"), games=2, tactics=HOLDING, brief=False)
    assert (response["wins"]["Blue"], response["remedy_games"]) == (1, 0)
    assert "Too few games" in response["remedy"]


def test_a_walk_that_is_too_long_for_the_turns_is_mended_by_time_or_by_an_earlier_arrival():
    unarmed = {"weapon": "rifle", "armour": 20}
    scenario = duel("rapid", unarmed | {"at": [10, 10], "move": 10, "arrives": 3}, unarmed | {"at": [70, 46]})
    scenario["map"]["objectives"] = [{"name": "Farm", "at": [10, 40], "radius": 2}]
    tactics = {"Red": "charge", "Blue": "hold"}
    study = firelane.balance(scenario, games=1, tactics=tactics, brief=True)._study
    for kind, words in (
        ("turns", "play 5 turns in place of 4"),
        ("arrivals", "for Red, bring on Red on turn 2, not on turn 3"),
    ):
        change = ladders(kind, study, "Red")[0].at(1)
        assert change_in_words(change, study) == words
        assert firelane.balance(change.made_to(study.forces), games=1, tactics=tactics, brief=True).wins["Red"] == 1
    assert study.tally.wins("Red") == 0
    (shorter,) = ladders("turns", study, "Blue")
    assert shorter.at(shorter.steps).turns == 2  # a game is never cut by more than half


def test_a_refused_action_is_named_with_its_seed_and_the_games_before_it_are_kept(monkeypatch):
    seeds, hold, play = list(islice(seeds_for("games", 1), 4)), TACTICS["hold"], Recorder.play

    def faulty_from(game):
        def play_with_a_fault(recorder, seed):
            off_the_map = Decision("move", {"unit": "Sherman", "to": [-5, 0]})
            monkeypatch.setitem(TACTICS, "hold", (lambda *_: off_the_map) if seed == seeds[game] else hold)
            return play(recorder, seed)

        monkeypatch.setattr(Recorder, "play", play_with_a_fault)
        return played(lines(), games=9, tactics=HOLDING)

    answer = faulty_from(3)
    assert (answer["games"], answer["stopped"]) == (3, True)
    assert f"seed {seeds[3]}. In turn 1, its action 'move' for Sherman was refused: " in answer["notes"][-1]
    with pytest.raises(InputError, match=f"could not finish the game with seed {seeds[0]}"):
        faulty_from(0)


def test_a_rally_is_not_counted_as_fire(monkeypatch):
    def rallying(match, tactics, seed):
        match.apply("edit", {"unit": "A", "confidence": "shaken", "note": "set up"}, Seeded(0))
        match.apply("rally", inputs := {"unit": "HQ", "target": "A", "also": "observe"}, Seeded(0))
        yield Decision("rally", inputs)
        yield from play_out(match, tactics, seed)

    monkeypatch.setattr(record, "play_out", rallying)
    red = squad("HQ", [10, 10]) + squad("A", [15, 10], reports_to="HQ")
    opening = begin(duel("stargrunt", red, squad("B", [12, 22]), turns=1)).append
    assert Recorder(Setup(opening, HOLDING)).play(1).first_targets.get("HQ") is None
