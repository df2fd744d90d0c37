import json
import tomllib
from itertools import product
from pathlib import Path

import pytest

from firelane import InputError
from firelane.service.sweeps import compare
from firelane.service.tuning import tune

EXAMPLES = Path(__file__).parents[2] / "examples" / "sweeps"
CHITS = "--measure destroyed --against dirtside.damage=chits"
CLAIM = f"dirtside hit --cases {EXAMPLES}/dirtside-guns.csv --vary armour=1..5 {CHITS}"
SMALL = f"dirtside hit --weapon mdc --size 1 --vary armour=1..3 {CHITS} --cell validity.mdc.close"
RIFLE = ("dog", "shot", {"weapon": "medium rifle", "skill": 60})


def changes(tuning):
    return {change["key"]: change["now"] for change in tuning.to_json()["changes"]}


def test_tuning_the_validities_gives_the_example_file(cli, tmp_path):
    path = tmp_path / "tuned.toml"
    response = json.loads(cli(f"tune {CLAIM} --cell validity --name 'Dice tuned to the chits' -o {path} --json").out)
    assert [round(100 * response[when]["mean_gap"], 1) for when in ("before", "after")] == [8.6, 4.4]
    assert path.read_text() == (EXAMPLES / "dirtside-tuned.toml").read_text()
    assert json.loads(cli(f"compare {CLAIM} --rules {path} --json").out)["mean_gap"] == response["after"]["mean_gap"]


@pytest.mark.parametrize(
    ("start", "vary", "measure", "key", "value"),
    [
        (RIFLE, ["range=20,100", "armour=0,4"], "down", "dog.weapons.medium-rifle.damage", "3d6+1"),
        (RIFLE, "range=20,100", "damage", "dog.damage-scale", 1.5),
        (
            ("combat", "fire", {"weapon": "smg-1910"}),
            "range=50,100,250",
            "removed",
            "combat.weapons.smg-1910.chances",
            [95, 60, 25],
        ),
        (
            ("dirtside", "shot", {"weapon": "rfac", "size": 1, "armour": 1}),
            "range=5..20",
            "hit",
            "dirtside.ranges.rfac.1",
            [6, 14, 18],
        ),
        (
            ("dirtside", "infantry", {"weapon": "dffg"}),
            "target",
            "destroyed",
            "dirtside.at-infantry.dffg.impact",
            "d12",
        ),
    ],
)
def test_a_known_change_is_found_again(start, vary, measure, key, value):
    found = tune(*start, vary=vary, measure=measure, against={"rules": f"{key} = {json.dumps(value)}"}, cells=key)
    assert changes(found) == {key: value}
    assert found.before.mean_gap > found.after.mean_gap == 0


def test_cells_that_bear_on_the_same_shots_are_tuned_together():
    sweep = {"vary": ["range=20,100", "armour=0,3,6"], "measure": "down"}
    sweep["against"] = {"rules": (EXAMPLES / "harder-rifles.toml").read_text()}
    scales, bonuses = [1, 1.25, 1.5], [-2, -1, 0, 1]
    best = min(
        compare(
            *RIFLE, rules={"dog": {"damage-scale": scale, "bands": {"close": {"kinetic-damage": bonus}}}}, **sweep
        ).mean_gap
        for scale, bonus in product(scales, bonuses)
    )
    found = tune(*RIFLE, cells={"damage-scale": scales, "bands.close.kinetic-damage": "-2..1"}, **sweep)
    assert found.after.mean_gap == best < found.before.mean_gap


def test_a_table_in_fives_stays_in_fives():
    against = {"rules": "combat.weapons.shotgun.chances = [72]"}
    found = tune(
        "combat",
        "fire",
        {"weapon": "shotgun"},
        vary="range=10",
        measure="removed",
        against=against,
        cells="weapons.shotgun.chances.1",
    )
    assert changes(found) == {"combat.weapons.shotgun.chances": [70]}


def test_the_file_keeps_the_rules_that_tuning_started_from():
    found = tune(
        *RIFLE,
        vary="range=100",
        measure="hits>=1",
        rules="dog.damage-scale = 2",
        rulings={"dog.close-damage": "example"},
        against={"rules": "dog.speed.walking.to-hit = -20"},
        cells="bands.*.to-hit",
        name='=1+1 "ours"',
    )
    assert tomllib.loads(found.rules) == {
        "version": 1,
        "name": '=1+1 "ours"',
        "rulings": {"dog.close-damage": "example"},
        "dog": {"damage-scale": 2, "bands": {"medium": {"to-hit": -20}}},
    }


def test_nothing_changes_when_nothing_helps():
    found = tune(*RIFLE, vary="range=100", measure="damage", against="dog.close-damage=example", cells="damage-scale")
    assert changes(found) == {}
    assert "No playable change" in str(found)


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (None, "The tables are: damage-scale"),
        ("weapons.medum-rifle", "Did you mean medium-rifle"),
        ("damage-scale.close", "is one cell"),
        ("weapons.medium-rifle.close", "List the values to try"),
        ("weapons.medium-rifle.damage=2d6,lots", "'lots' is not dice"),
        ("damage-scale=1..9000", "limit of 200 values"),
        ("dog", "limit of 200 figures"),
        ("weapons.smg.damage", "None of the cells"),
    ],
)
def test_bad_cells_are_named(cells, message):
    with pytest.raises(InputError, match=message):
        tune(*RIFLE, vary="range=20", measure="down", against="dog.close-damage=example", cells=cells)


def test_only_a_file_that_tune_wrote_is_written_over(cli, tmp_path):
    path = tmp_path / "club.toml"
    assert [cli(f"tune {SMALL} -o {path}").status for _ in range(2)] == [0, 0]
    path.write_text("name = 'Years of argument'")
    assert cli(f"tune {SMALL} -o {path}").status == 2
    assert path.read_text() == "name = 'Years of argument'"
