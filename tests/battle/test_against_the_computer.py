"""A person against the computer, by request and from a terminal."""

import json

import pytest
from map_games import HEDGEROWS, duel, hedgerows

from firelane import InputError, handle
from firelane.cli.main import main
from firelane.dice.faces import DiceNeeded
from firelane.web.answering import respond

SHERMANS = [{"name": "Sherman", "count": 2, "at": [30, 10]}]
PANTHERS = [{"name": "Panther", "count": 2, "at": [30, 20]}]


def begun(scenario):
    return handle({"action": "battle", "command": "new", "roster": scenario})["append"]


def do(log, action, **more):
    return handle({"action": "battle", "command": "do", "log": log, "do": action, **more})


def at_the_first_shot():
    log = begun(duel("rapid", SHERMANS, PANTHERS))
    for _ in range(2):
        log += do(log, "done")["append"]
    return log


def test_the_computer_takes_one_action_and_the_log_has_what_it_chose():
    answer = do(begun(hedgerows()), "computer", seed=1)
    assert json.loads(answer["append"])["do"] == "deploy"
    assert answer["told"][0] == f"Computer: {answer['recent'][-1]['reason']}"


def test_it_plays_a_side_until_it_is_a_persons_turn():
    log = begun(hedgerows())
    answer = do(log, "computer", inputs={"side": "axis"}, seed=1)
    assert (answer["to_move"], answer["phase"]) == ("Allies", "move")
    assert answer["append"].count("\n") == answer["actions"] > 2
    with pytest.raises(InputError, match="Allies is to move, so the computer has nothing to do"):
        do(log + answer["append"], "computer", inputs={"side": "Axis"})


def test_with_both_sides_it_plays_to_the_end():
    log = begun(duel("rapid", SHERMANS, PANTHERS))
    answer = do(log, "computer", inputs={"side": ["Red", "Blue"], "tactics": "charge"}, seed=1)
    assert answer["result"]
    assert answer["to_move"] is None
    with pytest.raises(InputError, match="The game is over"):
        do(log + answer["append"], "computer")


def test_it_does_not_say_where_it_has_hidden_a_unit():
    log = begun(duel("rapid", SHERMANS, [{"name": "Panther", "hidden": True}, {"name": "Tiger"}]))
    told = " ".join(do(log, "computer", inputs={"side": "Blue"}, seed=1)["told"])
    assert "Tiger is placed" in told
    assert "Panther" not in told


def test_neither_the_usual_objective_nor_a_gap_in_the_line_gives_a_hidden_unit_away():
    def as_red_sees(*hidden):
        scenario = duel("rapid", SHERMANS, [*hidden, {"name": "Tiger", "at": [30, 40], "count": 3}])
        view = handle({"action": "battle", "command": "show", "log": begun(scenario), "side": "Red"})
        return view["map"], view["units"]

    assert as_red_sees({"name": "Panther", "at": [32, 40], "hidden": True}) == as_red_sees()


def test_its_decision_is_the_same_when_the_request_comes_again_with_faces():
    log, random = at_the_first_shot(), {"tactics": "random"}
    while True:
        try:
            log += do(log, "computer", inputs=random, dice=[])["append"]
        except DiceNeeded as needed:
            faces = [1] * len(needed.wanted)
            break
    shots = {
        json.dumps(json.loads(do(log, "computer", inputs=random, dice=faces)["append"])["inputs"]) for _ in range(8)
    }
    assert len(shots) == 1


def test_the_keypad_takes_its_dice_and_a_correction_keeps_its_reason():
    log = at_the_first_shot()
    request = {"action": "battle", "command": "do", "log": log, "do": "computer", "seed": 1, "as": "board"}
    assert "append" not in respond(request | {"taps": []})
    shot = respond(request | {"taps": [{"face": 1}]})
    assert [die["face"] for die in shot["dice"]] == [1]
    corrected = respond(request | {"log": log + shot["append"], "correct": True, "taps": [{"change": 0}, {"face": 2}]})
    assert [die["face"] for die in corrected["dice"]] == [2]
    assert corrected["told"][0] == shot["told"][0]
    assert shot["told"][0].startswith("Computer: ")


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ({"inputs": {"side": "Axis"}, "dice": [3]}, "one action at a time"),
        ({"inputs": {"side": "Martians"}}, "Martians"),
        ({"inputs": {"tactics": "cunning"}}, "cunning"),
        ({"inputs": {"unit": "Panther 1"}}, "unit"),
        ({"inputs": 7}, "give a table of inputs"),
    ],
)
def test_a_faulty_request_is_explained(more, message):
    with pytest.raises(InputError, match=message):
        do(begun(hedgerows()), "computer", **more)


def test_it_plays_only_on_a_map():
    with pytest.raises(InputError, match="only on a map"):
        do(begun({"example": "rapid"}), "computer")


def test_a_terminal_plays_it_and_shows_the_map(tmp_path, capsys):
    scenario, game = tmp_path / "hedgerows.toml", str(tmp_path / "game.jsonl")
    scenario.write_text(HEDGEROWS, encoding="utf-8")
    assert main(["battle", "new", game, "--roster", str(scenario)]) == 0
    assert main(["battle", "do", game, "computer", "--side", "Axis", "--seed", "1"]) == 0
    assert "Computer: " in capsys.readouterr().out
    for command in ("show", "report"):
        assert main(["battle", command, game]) == 0
        assert "Panzer IV" not in capsys.readouterr().out
    assert main(["battle", "show", game, "--side", "referee"]) == 0
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert lines[0].endswith("turn 1 of 4")
    assert {"Allies: 4 to move", "Axis", "Points: Allies 1, Axis 0", "Crossroads 36, 38 4 in 1 Allies"} <= set(lines)
    assert any(line.startswith("Sherman 1 to move 34, 35 180") for line in lines)
    assert any(line.startswith("Panzer IV arrives on turn 3") for line in lines)
    assert main(["battle", "show", game, "--json"]) == 0
    shown = json.loads(capsys.readouterr().out)
    assert (shown["to_move"], shown["phase"], shown["held"]) == ("Allies", "move", {"Crossroads": "Allies"})
    assert (shown["units"]["Sherman 1"]["at"], shown["units"]["Panzer IV"]["at"]) == ([34, 35], None)


@pytest.mark.parametrize(("result", "harmed"), [("hits=0", []), ("hits=1,penetrations=1", ["Sherman 1"])])
def test_the_view_says_whether_the_last_shot_harmed_its_target(result, harmed):
    log = at_the_first_shot()
    log += do(log, "done")["append"]
    answer = do(log, "fire", inputs={"unit": "Panther 1", "target": "Sherman 1"}, result=result)
    assert (answer["shots"], answer["harmed"]) == ([{"unit": "Panther 1", "target": "Sherman 1"}], harmed)


def test_a_terminals_undo_goes_back_to_before_the_persons_last_action(cli, tmp_path):
    game = tmp_path / "game.jsonl"
    log = begun(duel("rapid", [{"name": "Sherman"}], [{"name": "Panther", "hidden": True}, {"name": "Tiger"}]))
    deployed = do(log, "computer", inputs={"side": "Blue"}, seed=1)
    log += deployed["append"]
    game.write_text(log, encoding="utf-8")

    def after(command):
        return json.loads(cli(f"battle {command} {game} --json").out)["actions"]

    # Until a person has acted, each action goes by itself.
    assert (after("undo"), after("redo")) == (deployed["actions"] - 1, deployed["actions"])
    log += do(log, "done")["append"]
    while (view := handle({"action": "battle", "command": "show", "log": log}))["to_move"] == "Red":
        log += do(log, "done")["append"]
    replied = do(log, "computer", inputs={"side": "Blue"}, seed=1)
    game.write_text(log + replied["append"], encoding="utf-8")
    assert (after("undo"), after("redo")) == (view["actions"] - 1, replied["actions"])
    assert after("undo --one") == replied["actions"] - 1 >= view["actions"]
    undone = cli(f"battle undo {game}").out
    assert undone.split("\n")[1].strip() == "Red has finished moving."
    assert after("redo --one") == view["actions"]


def test_a_redo_keeps_the_computers_secrets(cli, tmp_path):
    game = tmp_path / "game.jsonl"
    log = begun(duel("rapid", [{"name": "Sherman"}], [{"name": "Panther", "hidden": True}, {"name": "Tiger"}]))
    log += do(log, "note", inputs={"note": "Good luck"})["append"]
    game.write_text(log + do(log, "computer", inputs={"side": "Blue"}, seed=1)["append"], encoding="utf-8")
    for command in ("undo", "show", "redo"):
        said = cli(f"battle {command} {game}").out
        assert "Tiger" in said
        assert "Panther" not in said
    assert "Blue has finished deploying" in said  # an action for which it gives no reason
