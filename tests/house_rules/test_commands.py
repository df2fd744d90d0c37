import json
import re
from fractions import Fraction
from pathlib import Path

import pytest

import firelane
from firelane.kit.house_rules import read_house_rules
from firelane.kit.registry import all_rulesets

CLUB = Path(__file__).parents[2] / "examples" / "house-rules" / "club.toml"
RULINGS = [ruling for ruleset in all_rulesets() for ruling in ruleset.rulings]


def starter(**request):
    return firelane.handle({"action": "house-rules", **request})["starter"]


def test_the_starter_changes_nothing_even_with_every_line_uncommented():
    assert read_house_rules(starter()).tables == {}
    house = read_house_rules(re.sub("(?m)^# ", "", starter()))
    assert house.tables == {}
    assert house.rulings == {ruling.id: ruling.default for ruling in RULINGS}


def test_the_starters_samples_work_in_every_rule_set():
    assert len(read_house_rules(starter().replace("## Such as: ", "")).tables) == len(all_rulesets())


def test_a_starter_is_written_once_and_edited(cli, tmp_path):
    path = tmp_path / "ours.toml"
    assert cli(f"house-rules new rapid -o {path}").status == 0
    assert "dog" not in path.read_text()
    assert cli("house-rules new rapid").out == path.read_text()
    assert "nothing is changed" in cli(f"house-rules show {path}").out
    path.write_text(path.read_text().replace("# pinned = -2", "pinned = -3"))
    assert re.search(r"Pinned +-2 +-3", cli(f"house-rules show {path}").out)
    again = cli(f"house-rules new -o {path}")
    assert (again.status, "already exists" in again.err, "pinned = -3" in path.read_text()) == (2, True, True)


def test_show_as_json(cli):
    assert json.loads(cli(f"house-rules show {CLUB} --json").out) == {
        "name": "Tuesday club",
        "rulings": {"stargrunt.hits": "remainder-roll"},
        "changes": [
            {"key": "combat.weapons.needle-gun.chances", "printed": None, "house": [70, 60, 40]},
            {"key": "dirtside.validity.hvc.close", "printed": "L/L", "house": "H/H"},
            {"key": "dog.weapons.medium-rifle.damage", "printed": "2d6+2", "house": "2d6+3"},
        ],
    }


def test_a_gun_that_shares_its_row_is_shown_against_that_row(cli, tmp_path):
    (tmp_path / "ours.toml").write_text("[rapid.penetration]\n85L.close = 6\n88L.long = 8")
    assert [" ".join(line.split()) for line in cli(f"house-rules show {tmp_path / 'ours.toml'}").out.splitlines()] == [
        "House rules: 2 changed cells",
        "",
        "Penetration",
        "Printed House",
        "88L, long 7 8",
        "85L, close 4 6",
        "85L is printed in the 75 row, and now has a row of its own.",
        "The change to the 88L row also applies to 90L, 77L, 150 and 152.",
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_notepad_saves_it(cli, tmp_path, encoding):
    path = tmp_path / "club.toml"
    path.write_bytes('name = "Café Müller"\r\n[dog]\r\ndamage-scale = "1,5"\r\n'.encode(encoding))
    shown = json.loads(cli(f"house-rules show {path} --json").out)
    assert (shown["name"], shown["changes"][0]["house"]) == ("Café Müller", 1.5)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("house-rules club.toml", "house-rules show FILE"),
        ("house-rules new club.toml", "new -o club.toml"),
        ("house-rules new rapd", "Did you mean rapid?"),
        ("house-rules show nowhere.toml", "Cannot read nowhere.toml"),
        ("check club.toml", "check --rules club.toml"),
        ("compare raid.toml", "firelane balance raid.toml"),
        ("table guns.csv --measure hits", "cases after --cases"),
        ("print sheet raid.toml", "print pack raid.toml"),
        ("check dgo", "Did you mean dog?"),
    ],
)
def test_a_wrong_command_says_what_to_type(cli, line, words):
    ran = cli(line)
    assert (ran.status, ran.out) == (2, "")
    assert words in ran.err


def test_the_rulebook_marks_house_cells(cli):
    out = cli(f"rules dog --rules {CLUB}").out
    assert re.findall(r"\S+ \[house\]", out) == ["2d6+3 [house]"]
    assert "House rules: Tuesday club" in out
    (ruleset,) = json.loads(cli(f"rules dog --rules {CLUB} --json").out)["rulesets"]
    assert ruleset["tables"]["weapons"]["house"] == [["medium-rifle", "damage"]]


def test_modifiers_keep_their_plus_in_the_rulebook(cli, tmp_path):
    (tmp_path / "ours.toml").write_text("stargrunt.cover.open.armour = 1")
    out = cli(f"rules stargrunt --rules {tmp_path / 'ours.toml'}").out
    assert re.search(r"open +0 +\+1 \[house\]\nsoft +\+1 +\+1\n", out)
    assert re.search(r"suppressed-at +2 ", out)


def effects(**request):
    rulesets = firelane.handle({"action": "rules", "effects": True, **request})["rulesets"]
    return {ruling["id"]: ruling["effect"] for ruleset in rulesets for ruling in ruleset["rulings"]}


def test_each_typical_shot_tells_the_options_apart_and_agrees_with_odds():
    found = effects()
    assert [name for name in found if not found[name]] == [
        "rapid.hit-effect",
        "rapid.standing-still",
        "stargrunt.assault-threat",
        "stargrunt.melee",
        "stargrunt.dangerous-space",
        "stargrunt.entering-a-lane",
    ]
    for name, effect in ((name, effect) for name, effect in found.items() if effect):
        assert len({option["answer"] for option in effect["options"].values()}) == 2
        procedure = next(one for one in all_rulesets() if name.startswith(one.name)).procedure(effect["procedure"])
        for option, shown in effect["options"].items():
            odds = firelane.odds(procedure.situation(**effect["situation"]), rulings={name: option})
            assert Fraction(shown["value"] or 0) == odds.mean(effect["measure"])


def test_effects_follow_the_house_rules(cli):
    printed = effects(ruleset="dog")["dog.close-damage"]["options"]
    assert [option["value"] for option in printed.values()] == ["49/120", "7/24"]
    assert effects(ruleset="dog", rules=CLUB.read_text())["dog.close-damage"]["options"]["example"] == printed["rule"]
    no_burst = effects(ruleset="dog", rules='dog.weapons.medium-rifle.burst = ""')
    assert no_burst["dog.close-damage"]["options"]["rule"]["value"] is None
    out = cli("rules dog --effects --ruling dog.close-damage=example").out
    assert re.search(r"rule +40.8% to put the target down +\+11.7 points\n +example +29.2% .* in force", out)
