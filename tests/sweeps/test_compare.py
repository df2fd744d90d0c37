import json
from fractions import Fraction
from pathlib import Path

import pytest

from firelane.service.sweeps import compare

EXAMPLES = Path(__file__).parents[2] / "examples" / "sweeps"
CLAIM = f"compare dirtside hit --cases {EXAMPLES}/dirtside-guns.csv --vary armour=1..5 --measure destroyed"
RIFLE = {"weapon": "medium rifle", "skill": 60, "burst": 3, "speed": "running"}


def test_the_dice_against_the_chits(cli):
    response = json.loads(cli(f"{CLAIM} --against dirtside.damage=chits --json").out)
    gaps = [abs(Fraction(row["other"]) - Fraction(row["value"])) for row in response["rows"]]
    assert (len(gaps), round(100 * response["mean_gap"], 1), round(100 * response["worst_gap"], 1)) == (310, 8.6, 27.8)
    assert response["mean_gap"] == pytest.approx(sum(gaps) / 310, abs=1e-12)
    assert response["rows"][gaps.index(max(gaps))]["situation"] == {
        "weapon": "mdc",
        "size": 1,
        "band": "close",
        "armour": 3,
    }
    assert response["worst"][0] == (
        "Weapon mdc, size 1, band close, armour 3: 32.0% with dice, but 4.2% with chits (-27.8)."
    )


def test_the_grid_is_the_other_less_the_first(cli):
    line = "dirtside hit --weapon mdc --vary size=1,2 --vary armour=1,3 --measure destroyed"
    shown = cli(f"compare {line} --against dirtside.damage=chits").out
    assert [row.split() for row in shown.splitlines()[5:7]] == [["1", "-7.7", "-27.8"], ["2", "+11.2", "-11.9"]]


def test_against_a_ruling_keeps_the_house_rules_and_against_a_file_replaces_them():
    def values(**variants):
        row = compare("dog", "shot", RIFLE, vary="range=25", measure="down", **variants).rows[0]
        return row["value"], row["other"]

    printed, example = Fraction(49, 120), Fraction(7, 24)
    deadly, picking = {"dog": {"damage-scale": 10}}, {"rulings": {"dog.close-damage": "example"}}
    assert values(against="dog.close-damage=example") == (printed, example)
    assert values(rules=deadly, against="dog.close-damage=example") == (Fraction(7, 10), Fraction(7, 10))
    assert values(rules=deadly, against={"rules": picking}) == (Fraction(7, 10), example)
    assert values(rulings={"dog.close-damage": "rule"}, against={"rules": picking}) == (printed, example)
    assert values(rulings={"dog.close-damage": "example"}, against={"rules": "name = 'Ours'"}) == (example, example)


def test_no_shot_counts_as_nothing_where_only_one_variant_has_a_shot():
    both = compare(
        "dog", "shot", RIFLE, vary="range=5,25,900", measure="hits>=1", against="dog.under-minimum=no-shot"
    ).to_json()
    assert [(row["value"], row["other"]) for row in both["rows"]] == [("7/10", None), ("7/10", "7/10"), (None, None)]
    assert (both["mean_gap"], both["worst_gap"]) == (0.35, 0.7)


def test_a_weapon_that_only_one_variant_has_is_left_out_of_the_gap():
    rules = "[combat.weapons.needle-gun]\nchances = [70, 60, 40]"
    both = compare("combat", "fire", {"range": 60}, vary="weapon", measure="removed", against={"rules": rules})
    assert {"situation": {"weapon": "needle-gun"}, "value": None, "other": Fraction(3, 5)} in both.rows
    assert both.worst_gap == 0


def test_against_a_file(cli):
    line = "dog shot --weapon ak-47 --skill 60 --vary range=100 --measure damage --json"
    response = json.loads(cli(f"compare {line} --against {EXAMPLES}/harder-rifles.toml").out)
    assert response["rows"] == [{"situation": {"range": 100}, "value": "27/5", "other": "69/10"}]
    assert response["mean_gap"] == 1.5


@pytest.mark.parametrize(
    ("against", "message"),
    [
        ("", "against is missing"),
        ("--against dirtside.damage", "a ruling as ID=OPTION"),
        ("--against dirtside.damage=chit", "Did you mean chits"),
        ("--against a.toml --against b.toml", "one house-rule file"),
    ],
)
def test_a_bad_variant_is_named(cli, against, message):
    ran = cli(f"{CLAIM} {against}")
    assert ran.status == 2
    assert message in ran.err


def test_the_manuals_plot_is_what_its_command_draws():
    sweep = {"vary": ["size=1..5", "armour=1..5", "band"], "measure": "destroyed"}
    svg = compare("dirtside", "hit", {"weapon": "mdc"}, against="dirtside.damage=chits", **sweep).to_svg()
    assert (EXAMPLES.parents[1] / "docs" / "images" / "dirtside-mdc.svg").read_text(encoding="utf-8") == svg
