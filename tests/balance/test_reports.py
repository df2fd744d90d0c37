"""What `balance` says, and what it refuses."""

import json
import re
from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree

import pytest

from firelane import InputError, balance, handle
from firelane.forces.examples import find_example
from firelane.kit.registry import ruleset_names

SAMPLE = find_example("rapid-scenario").text
HEADER = "side,name,count,weapon,armour\n"


def fight(scenario, **options):
    return handle({"action": "balance", "scenario": scenario, **options})


def test_the_sample_on_the_command_line(cli, tmp_path):
    (file := tmp_path / "sample.toml").write_text(SAMPLE)
    response = json.loads(cli(f"balance {file} --json").out)
    assert response["wins"] == pytest.approx({"Allies": 0.1447, "Axis": 0.7575}, abs=5e-5)
    assert (response["method"], response["stalemate"]) == ("solved", 0)
    assert response["remedy"] == "For Allies, a fourth Sherman makes the chances Allies 49%, Axis 41%."
    assert [row["range"] for row in response["by_range"]] == [6, 12, 36, 48]
    assert response["by_range"][2]["wins"] == fight(SAMPLE, range=30)["wins"]
    text = cli(f"balance {file}").out
    assert text.startswith("Allies 14% to win, Axis 76%, 10% both destroyed\n")
    assert "Nobody moves" in text
    ambush = json.loads(cli(f"balance {file} --first allies --wasted-shots --json").out)
    assert ambush["wins"] == fight('first = "Allies"\nwasted_shots = true\n' + SAMPLE)["wins"] != response["wins"]


def test_names_stay_text_in_the_plot(cli, tmp_path):
    (file := tmp_path / "sample.toml").write_text(SAMPLE.replace("Allies", "<b>&").replace("Axis", "=1+1"))
    assert cli(f"balance {file} -o {tmp_path / 'plot.svg'}").status == 0
    assert {"<b>&", "=1+1"} <= set(ElementTree.parse(tmp_path / "plot.svg").getroot().itertext())


@pytest.mark.parametrize("ruleset", ruleset_names())
def test_each_example_is_fought_to_the_finish(ruleset):
    response = fight({"example": f"{ruleset}-scenario"})
    for ending in (response, *response["by_range"]):
        assert sum(ending["wins"].values()) + ending["both_destroyed"] + ending["stalemate"] == pytest.approx(1)
    assert min(response["wins"].values()) > 0.05
    assert all(0 < unit["mean_lost"] < unit["of"] for unit in response["units"])
    assert json.loads(json.dumps(response)) == response


def test_a_remedy_gives_what_it_promises():
    remedy = fight(HEADER + "A,Sherman,20,75,5\nB,Panzer,20,75L,6", range=12)["remedy"]
    assert remedy.startswith("For A, 26 x Sherman in place of 20 makes the chances A ")
    wins = fight(HEADER + "A,Sherman,26,75,5\nB,Panzer,20,75L,6", range=12)["wins"]
    assert remedy.endswith(f"A {wins['A']:.0%}, B {wins['B']:.0%}.")


def test_who_cannot_hurt_whom():
    response = fight(HEADER + "A,Stuart,3,37L,3\nA,Rifles,1,rifle\nB,Tiger,1,88L,9\nB,Panzer,1,50,3", range=20)
    guns, rifles = response["cannot_hurt"]
    assert guns == {
        "side": "A",
        "firers": ["Stuart"],
        "targets": ["Tiger"],
        "reason": "cannot penetrate at this range",
    }
    assert (rifles["firers"], rifles["targets"]) == (["Rifles"], ["Tiger", "Panzer"])
    assert rifles["reason"].startswith("20 in is past")
    assert response["wins"]["A"] == 0


def test_who_opens_fire_on_whom():
    """The Tiger is the greater danger, but only close in has a Sherman a fair chance against it."""
    roster = HEADER + "A,Sherman,3,75,5\nB,Panzer,2,50,3\nB,Tiger,1,88L,10"
    near, far = (fight(roster, range=at, brief=True)["opening_fire"] for at in (6, 12))
    assert near[0] == {"side": "A", "firers": ["Sherman"], "targets": ["Tiger"]}
    assert far == [
        {"side": "A", "firers": ["Sherman"], "targets": ["Panzer"]},
        {"side": "B", "firers": ["Panzer", "Tiger"], "targets": ["Sherman"]},
    ]
    text = str(balance(roster, range=12))
    assert "Who opens fire on whom\n- A: Sherman at Panzer.\n\n" in text
    assert "Between 6 and 12 in, Sherman (A) stops firing at Tiger and starts firing at Panzer." in text


def test_a_tiny_chance_is_not_shown_as_none():
    lopsided = fight(HEADER + "A,Sherman,20,75,5\nB,Panzer,100,75L,6", range=12, brief=True)
    assert lopsided["answer"] == "A <0.1% to win, B >99.9%"
    hopeless = fight(HEADER + "A,Sherman,100,75,5\nB,Tiger,100,88XL,19", range=12, brief=True)
    assert hopeless["answer"] == "A 0% to win, B 100%"


@pytest.mark.parametrize(
    ("scenario", "options", "fault"),
    [
        (HEADER + "A,T,1,75,5\nB,T,1,75,5", {}, "range is missing"),
        (HEADER + "A,T,1,75,5", {"range": 6}, "needs two sides, and this has 1"),
        (HEADER + "A,T,500,75,5\nA,U,1,75,5\nB,T,1,75,5", {"range": 6}, "501 units, which is past the limit of 500"),
        (HEADER + "A,T,1,76XL,5\nB,U,1,75,5", {"range": 6}, "T at U: weapon: the penetration table lists 76XL twice"),
        ("side,name,count,weapon,figures\nA,T,50,shotgun,50\nB,U,1,shotgun", {"range": 6}, "limit of 2,000 a side"),
        ("side,unit,quality,men,small_arm\n" + "A,T,green,4,smg\n" * 13 + "B,U,green,4,smg", {"range": 6}, "12 stands"),
        ("side,name,weapon,skill,hp\nA,T,UZI,50,10000\nB,U,AKM,50,10000", {"range": 20}, "limit of 150,000 possible"),
        (SAMPLE, {"range": "100m"}, "no ground scale"),
        (SAMPLE, {"range": []}, "range: a list is not a number"),
        (SAMPLE, {"first": "Nobody"}, "Choose from: Allies, Axis, together"),
        (SAMPLE, {"wasted_shots": "perhaps"}, "wasted-shots: 'perhaps' is neither"),
        (SAMPLE, {"ruleset": "dog"}, "is for rapid, not dog"),
        (SAMPLE, {"rosters": 3}, "rosters: give a table"),
        (7, {}, "must be the text of a CSV or TOML file"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_refusal_names_its_cause(scenario, options, fault):
    with pytest.raises(InputError) as raised:
        fight(scenario, **options)
    assert fault in str(raised.value)


def test_the_plot_steps_at_each_band_edge():
    for line in ElementTree.fromstring(fight(SAMPLE)["svg"]).findall(".//{*}polyline"):
        points = [float(figure) for figure in line.get("points").split()]
        corners = list(zip(points[::2], points[1::2], strict=True))
        assert all(one[0] == other[0] or one[1] == other[1] for one, other in pairwise(corners))
    assert len(corners) > 4


def test_a_remedy_for_the_second_side_names_both_sides():
    remedy = fight(HEADER + "A,Panzer,3,75L,6\nB,Sherman,3,75,5", range=12)["remedy"]
    assert remedy == "For B, a fourth Sherman makes the chances A 41%, B 49%."


def test_the_remedy_is_the_change_of_the_fewest_units_and_a_nearly_even_range_is_named():
    arracourt = (Path(__file__).parents[2] / "examples/lists/arracourt.toml").read_text(encoding="utf-8")
    assert fight(arracourt)["remedy"] == (
        "For US CCA, 12 x A/37 Sherman 76 in place of 2 makes the chances US CCA 53%, 113 Pz Bde 47%. "
        "With no change of units, a range of 6 in makes the chances US CCA 44%, 113 Pz Bde 55%."
    )
    # At 6 in a Stuart is as deadly to a half-track as any gun is, but the Panthers have more to fear from the others.
    *_, germans = fight(arracourt, range=6, brief=True)["opening_fire"]
    assert germans["targets"] == ["A/37 Sherman 76"]


def test_a_slight_unit_evens_a_fight_in_which_any_other_is_too_much():
    remedy = fight({"example": "stargrunt"}, range=20)["remedy"]
    ours, theirs = map(int, re.search(r"^For ESU, adding .* about NAC (\d+)%, ESU (\d+)%", remedy).groups())
    assert abs(ours - theirs) <= 10


def test_a_change_that_only_reverses_the_rout_is_no_remedy():
    remedy = fight(HEADER + "A,Sherman,4,75,5\nB,Tiger,1,88L,20\nB,Panzer,1,75L,6", range=12)["remedy"]
    assert remedy.startswith("Changing the number of any one kind of unit")


def test_feet_are_on_the_ground_in_combat_as_they_are_for_one_shot():
    in_feet, in_yards = (fight({"example": "combat-scenario"}, range=at) for at in ("300ft", "100yd"))
    assert in_feet["by_range"] == in_yards["by_range"]
