import json
from functools import cache
from pathlib import Path

import pytest

import firelane
from firelane import InputError, dirtside

MENDED = Path(__file__).parents[2] / "examples" / "house-rules" / "mended.toml"


@cache
def findings(ruleset=None, rules=None):
    found = firelane.handle({"action": "check", "ruleset": ruleset, "rules": rules})["findings"]
    assert all(list(finding) == ["ruleset", "kind", "where", "message"] for finding in found)
    return [tuple(finding.values())[1:] for finding in found]


def test_the_faults_of_the_printed_tables_and_no_others():
    expected = [
        ("derivation", "combat.weapons.carbine-1910", "has 75 at 100 yd, but its rule gives 80"),
        ("derivation", "combat.weapons.high-capacity-pistol", "has 70 at 50 yd, but its rule gives 65"),
        ("derivation", "combat.weapons.high-capacity-carbine", "has 90 at 50 yd, but its rule gives 85"),
        *(
            ("reversal", f"dirtside.validity.{gun}", "some harm is higher at long range than at medium")
            for gun in ("hvc", "rfac", "mdc", "dffg")
        ),
        ("gap", "dog.weapons.heavy-smg", "20 to 30 m"),
        ("overlap", "dog.weapons.medium-rifle", "20-30 m"),
        ("gap", "dog.speed", "20 to 30 MOV"),
        ("overlap", "dog.speed", "40-50 MOV"),
        ("gap", "dog.speed", "80 to 300 MOV"),
        ("gap", "dog.speed", "500 to 800 MOV"),
        ("duplicate", "rapid.penetration", "76XL is listed twice"),
        ("pattern", "rapid.penetration.88L.beyond", "would make it 5"),
        ("pattern", "rapid.penetration.75XL.beyond", "would make it 6"),
    ]
    assert [found[:2] for found in findings()] == [entry[:2] for entry in expected]
    assert all(words in message for (*_, message), (*_, words) in zip(findings(), expected, strict=True))


def test_a_reversal_quotes_the_real_odds():
    def harm(band):
        odds = firelane.odds(dirtside.Hit(weapon="hvc", size=3, armour=1, band=band))
        return f"{float(odds.chance('destroyed or damaged or immobilised or systems_down')):.1%}"

    assert f"{harm('long')} against {harm('medium')} (size 3, armour 1)" in findings("dirtside")[0][2]


def test_mended_tables_have_no_findings(cli):
    ran = cli(f"check --strict --rules {MENDED}")
    assert (ran.status, ran.out.startswith("Nothing found")) == (0, True)


@pytest.mark.parametrize(
    ("rules", "new"),
    [
        ('dog.weapons.smg.medium = "25-50"', [("gap", "dog.weapons.smg")]),
        ('dog.weapons.smg.medium = "21-50"', []),
        ('dog.weapons.smg.medium = ""', [("gap", "dog.weapons.smg")]),
        ('dog.weapons.bow = { close = "0-20", far = "15-90", damage = "d6" }', [("overlap", "dog.weapons.bow")]),
        ('dog.guns.light-pistol = ["M1911"]', [("duplicate", "dog.guns")]),
        ("dog.size.large.to-hit = 5", [("pattern", "dog.size")]),
        ("dog.visibility.dusk.to-hit = -5", []),
        ("dog.bands.far.to-hit = 5", [("reversal", "dog.bands")]),
        ("dog.bands.limit.kinetic-damage = 0", [("reversal", "dog.bands")]),
        ("combat.weapons.ray.chances = [70, 40, 60]", [("reversal", "combat.weapons.ray")]),
        ("combat.weapons.ray = { chances = [70, 60, 40], pistol = true, carbine = true }", []),
        ("combat.weapons.revolver-1870.chances = [60, 30]", [("derivation", "combat.weapons.revolver-1870")]),
        ('rapid.penetration.128L.also = ["88"]', [("duplicate", "rapid.penetration")]),
        ("rapid.penetration.57L.medium = 1", [("pattern", "rapid.penetration.57L.medium")]),
        ("rapid.penetration.57L.close = 5", [("pattern", "rapid.penetration.57L.close")]),
        (
            "rapid.penetration.128L.beyond = 19",
            [("pattern", "rapid.penetration.128L.beyond"), ("reversal", "rapid.penetration.128L")],
        ),
        ("rapid.to-hit.XL.beyond = 4", [("reversal", "rapid.to-hit.XL")]),
        ('dirtside.damage.grav.immobilised = "1-2"', [("gap", "dirtside.damage.grav")]),
        ('dirtside.damage.grav.immobilised = "1-4"', [("overlap", "dirtside.damage.grav")]),
        ("dirtside.ranges.hkp.3 = [18, 31, 42]", [("pattern", "dirtside.ranges.hkp.3")]),
        ('dirtside.validity.hel.long = "H/L"', [("reversal", "dirtside.validity.hel")]),
        ('dirtside.protection.ablative.validity = "H/L"', [("reversal", "dirtside.protection.ablative")]),
        ("dirtside.aim.long = 1", [("reversal", "dirtside.aim")]),
        ('stargrunt.armour.heavy-power = "d6"', [("reversal", "stargrunt.armour")]),
        ('stargrunt.range-dice.4 = "d6"', [("reversal", "stargrunt.range-dice")]),
        ('stargrunt.vehicle-bands.long = "d4"', [("reversal", "stargrunt.vehicle-bands")]),
        ('stargrunt.quality.elite = "d8"', [("pattern", "stargrunt.quality")]),
    ],
)
def test_the_same_kinds_are_found_in_house_rules(rules, new):
    ruleset = rules.partition(".")[0]
    assert [found[:2] for found in findings(ruleset, rules) if found not in findings(ruleset)] == new


def test_thicker_armour_that_helps_the_firer():
    messages = [message for _, where, message in findings("dirtside", 'dirtside.ratings.4 = "d6"') if "rating" in where]
    assert len(messages) == 1
    assert "higher against armour 4 than against armour 3" in messages[0]


def test_the_chits_are_checked_when_they_are_in_force():
    rules = 'rulings.dirtside.damage = "chits"\ndirtside.colours.hvc.long = "all"'
    assert [found[:2] for found in findings("dirtside", rules)] == [("reversal", "dirtside.colours.hvc")]


def test_findings_are_advice_unless_strict(cli):
    assert [cli(f"check {line}").status for line in ("dog", "dog --strict", "stargrunt --strict")] == [0, 1, 0]
    assert {finding["ruleset"] for finding in json.loads(cli("check Rapid --json").out)["findings"]} == {"rapid"}


def test_new_findings_come_first(cli, tmp_path):
    (tmp_path / "ours.toml").write_text("dog.size.large.to-hit = 5")
    out = cli(f"check dog --rules {tmp_path / 'ours.toml'}").out
    assert out.startswith("7 findings in dog, 1 of them new")
    assert out.index("dog.size") < out.index("In the printed tables too") < out.index("heavy-smg")


@pytest.mark.parametrize(
    "rules",
    [
        {"combat": {"weapons": {f"gun-{n}": {"chances": [50] * 50} for n in range(201)}}},
        {"dog": {"weapons": {"smg": {"damage": "200d1000"}}}},
    ],
)
def test_too_much_to_check_is_refused(rules):
    with pytest.raises(InputError, match="past the limit"):
        firelane.handle({"action": "check", "ruleset": next(iter(rules)), "rules": rules})
