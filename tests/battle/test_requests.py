"""The `battle` action as the page uses it, and the report."""

import io
import json
from pathlib import Path

import pytest
from battle_games import COMPANIES

from firelane import InputError, handle
from firelane.dice.faces import DiceNeeded

VOLLEY = {"do": "fire", "inputs": {"unit": ["A1"], "target": "B1", "range": 8, "also": "observe"}}


class Page:
    """It keeps nothing but the log."""

    def __init__(self, **new):
        self.log = handle({"action": "battle", "command": "new", "roster": COMPANIES, **new})["append"]

    def __call__(self, command, **request):
        response = json.loads(json.dumps(handle({"action": "battle", "command": command, "log": self.log, **request})))
        self.log += response.get("append", "")
        return response


def test_the_offer_leaves_only_the_target_and_range_and_then_repeats_in_one():
    page = Page()
    offer = page("show")["units"]["A1"]["offers"][0]
    assert (offer["shot"], offer["choices"]["range"][0]["value"]) == (True, "8")
    page("do", do=offer["do"], inputs=offer["values"] | {"target": "B1", "range": "8"}, result=["none"])
    (again,) = [offer for offer in page("do", do="end-turn")["offers"] if offer["repeat"]]
    view = page("do", do=again["do"], inputs=again["values"], result=[{"success": "minor"}])
    assert "sustained: minor success" in view["undo"]
    assert view["owed"][0]["dice"] == "d6 (quality)"
    assert page("do", do=view["offers"][0]["do"], inputs=view["offers"][0]["values"])["owed"] == []


@pytest.mark.parametrize("ruleset", ["stargrunt", "dog", "combat", "rapid", "dirtside"])
def test_every_offer_fits_its_form(ruleset):
    view = Page(roster={"example": ruleset})("show")
    for offer in [*view["offers"], *(offer for unit in view["units"].values() for offer in unit["offers"])]:
        inputs = view["forms"][offer["do"]]["inputs"]
        filled = {*offer["values"], *offer["ask"]}
        assert {one["name"] for one in inputs if one["required"]} <= filled
        assert {*filled, *offer["more"], *offer["choices"]} <= {one["name"] for one in inputs}


def test_the_preview_is_the_odds_and_names_any_breach():
    page = Page()
    situation = {"squad": "regular:d12+d8+d6", "range": 8, "armour": "d4"}
    odds = handle({"action": "odds", "ruleset": "stargrunt", "procedure": "fire", "situation": situation})
    preview = page("preview", **VOLLEY)
    assert [{"outcome": row["outcome"], "p": row["p"]} for row in preview["results"]] == odds["outcomes"]
    assert preview["breaches"] == []
    page("do", **VOLLEY, seed=1)
    assert "already activated" in page("preview", **VOLLEY)["breaches"][0]


def test_a_half_entered_roll_resumes_from_its_faces():
    page, faces, handfuls = Page(), [], []
    while len(page.log.splitlines()) == 1:
        try:
            page("do", **VOLLEY, dice=faces, seed=5)
        except DiceNeeded as needed:
            handfuls.append([die.sides for die in needed.wanted])
            faces += [1 if die.label == "range" else 2 for die in needed.wanted]
    assert handfuls == [[12, 8, 6, 8], [4], [10, 4], [10, 4]]


def test_ask_prompts_for_each_handful(cli, log, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("4 1 1 1\n3\n"))
    ran = cli("battle do game.jsonl fire --unit A1 --target B1 --range 8 --also move --ask")
    assert ("Roll d4 (range): " in ran.err, "minor success" in ran.out) == (True, True)
    assert "A1 fires at B1 (8 cm)" in ran.err
    assert "One die above it is a minor success" in ran.err


def test_a_stale_revision_is_refused():
    page = Page()
    page("do", **VOLLEY, revision=0)
    with pytest.raises(InputError, match="stale"):
        page("undo", revision=0)


@pytest.mark.parametrize(
    "request_",
    [
        {"command": "show", "log": 3},
        {"command": "show", "log": "[" * 100_000},
        {"command": "show", "seed": 1},
        {"command": "do"},
        {"command": "do", "do": ["fire"]},
        {"command": "do", "do": "fire", "inputs": []},
        {"command": "do", "do": "settle", "inputs": {"stand": [[]]}},
        {"command": "do", "do": "reinforce", "inputs": {"roster": 7}},
        {"command": "do", **VOLLEY, "result": [None]},
        {"command": "do", **VOLLEY, "result": [10**5000]},
        {"command": "do", **VOLLEY, "result": ["none", "none"]},
        {"command": "do", **VOLLEY, "overrule": "perhaps"},
        {"command": "new", "log": None, "roster": COMPANIES, "settings": {"scale": "6mm"}},
        {"command": "new", "log": None, "roster": COMPANIES, "name": ["x"]},
    ],
)
def test_bad_requests(request_):
    with pytest.raises(InputError):
        Page()(**request_)


def test_the_luck_tally_counts_real_dice_and_results_but_not_what_was_undone():
    page = Page(roster="side,name,weapon,armour\nA,Gun,75,\nB,Tank,75L,20\n", ruleset="rapid")
    shot = {"do": "fire", "inputs": {"unit": "Gun", "target": "Tank", "range": 6}}
    page("do", **shot, dice=[3, 1])
    page("do", **shot, result="miss")
    page("do", **shot, dice=[9, 9])
    page("undo")
    assert page("report")["luck"][0] == {"side": "A", "what": "Hits", "rolls": 2, "expected": 1.6, "actual": 1}


def test_names_stay_text_in_a_report(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    name = "<img src=x onerror=alert(1)> | [a](b) *c*"
    Path("r.csv").write_text(f"side,name,weapon\nA,{name},rifle\nB,Foe,rifle\n")
    cli(f"battle new g.jsonl --ruleset rapid --roster r.csv --name '{name}'")
    assert cli(f"battle do g.jsonl fire --unit Foe --target '{name}' --range 3 --dice 9").status == 0
    cli("battle report g.jsonl -o r.html")
    markdown, html = cli("battle report g.jsonl").out, Path("r.html").read_text()
    assert "<img" not in markdown + html
    assert r"&lt;img src=x onerror=alert(1)&gt; \| \[a\](b) \*c\* | 1 stand |" in markdown
    assert "&lt;img src=x onerror=alert(1)&gt; | [a](b) *c*" in html


@pytest.mark.parametrize(
    ("shot", "answers"),
    [
        ({"result": "major,stands-lost=2"}, ["1,2", "1,3", "2,3"]),
        (
            {"result": "major,kills=3", "standard": True},
            ["1,1,1", "1,1,2", "1,1,3", "1,2,2", "1,2,3", "1,3,3", "2,2,2", "2,2,3", "2,3,3"],
        ),
    ],
)
def test_each_choice_of_several_stands_is_a_whole_answer(shot, answers):
    page, inputs = Page(), VOLLEY["inputs"] | {"target": "B2", "standard": shot.get("standard")}
    offer = page("do", do="fire", inputs=inputs, result=shot["result"])["owed"][0]["offer"]
    assert [choice["value"] for choice in offer["choices"]["stand"]] == answers
    for answer in answers:
        assert "B2 loses" in page("preview", do="settle", inputs=offer["values"] | {"stand": answer})["told"][0]


def test_only_those_called_together_are_offered_to_combine_and_a_destroyed_target_is_not_offered_again():
    page = Page()
    called = page("do", do="comms", inputs={"unit": "A0", "also": "fire"}, result="passed")
    assert [one["value"] for one in called["units"]["A1"]["offers"][0]["choices"]["unit"]] == ["A0", "A1", "A2"]
    assert not any(offer["repeat"] for offer in page("do", **VOLLEY, result="major,stands-lost=2")["offers"])


def test_a_stand_emptied_on_a_filled_in_form_leaves_its_weapon_behind():
    inputs = {"unit": "A1", "also": "observe", "men": ["1:8", "2:0"], "support": ["1:saw", "2:ppg"]}
    assert "A1 leaves its ppg behind." in Page()("do", do="reorganise", inputs=inputs)["told"]
