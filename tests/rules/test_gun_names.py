"""Rapid Decision's guns whose chart entries are our own codes: players see a plain name, and programs the code."""

import re

import pytest

import firelane
from firelane.gamefiles import starters
from firelane.games.rapid.guns import find_gun
from firelane.games.rapid.tables import RapidTables
from firelane.kit.registry import find_ruleset
from firelane.service.checks import check
from firelane.service.options import rules_in_force
from firelane.service.scenario_forms import forms_for
from firelane.tables.rules import Rules
from firelane.tables.words import plain_names

CODE = re.compile("76XL.(low|high)|S.heat")


@pytest.mark.parametrize(("code", "name"), plain_names(RapidTables).items())
def test_a_plain_name_can_be_typed(code, name):
    assert find_gun(name, Rules()) == find_gun(code, Rules()) == code


@pytest.mark.parametrize(
    "line",
    [
        "odds rapid fire --help",
        "odds rapid fire --weapon 76x --range 5",
        "odds rapid fire --weapon 76XL --range 5 --armour 3",
        "odds rapid fire --weapon 76 --range 5 --armour 3",
        "table rapid fire --vary weapon=75,76XL-low --range 5 --measure hits",
        "table rapid fire --weapon 76XL-low --vary range=5,10 --measure hits",
        "odds rapid fire --weapon 75L --range 5 --plus weapon=76XL-low --measure hits",
        "odds rapid fire --weapon 76XL-low --range 5 --firepower high",
        "roster columns rapid",
        "rules rapid",
        "check rapid",
    ],
)
def test_a_player_reads_the_plain_name(cli, line):
    ran = cli(line)
    assert "US 76 mm" in ran.out + ran.err
    assert not CODE.search(ran.out + ran.err)


def test_house_rules_are_listed_with_plain_names(cli, tmp_path):
    file = tmp_path / "club.toml"
    changes = "rapid.penetration.76XL-low.close = 7\nrapid.penetration.75XL.close = 12\n"
    file.write_text(changes + 'rapid.vehicles.Avenger = {weapon = "17-pdr", armour = 3}')
    listed = cli(f"house-rules show {file}").out
    assert "US 76 mm is printed in the 75L row" in listed
    assert "weapon 17-pdr" in listed
    assert not CODE.search(listed)


@pytest.mark.parametrize(("code", "name"), plain_names(RapidTables).items())
def test_house_rules_take_the_plain_name_that_the_tables_show(code, name):
    def cells(gun):
        house = f'[rapid]\npenetration."{gun}".long = 9\nguns."{gun}" = "Big gun"\nprinted-as."{gun}" = "X"'
        return rules_in_force(None, house, "rapid").tables(RapidTables).cells

    assert cells(name) == cells(code)


def test_a_finding_reads_with_the_plain_name_and_its_json_has_the_key():
    findings = check("rapid", rules="rapid.penetration.76XL-low.long = 9")
    assert 'rapid.penetration."US 76 mm".long: pattern\nThe US 76 mm row has 9' in str(findings)
    assert not CODE.search(str(findings))
    assert "rapid.penetration.76XL-low.long" in [one["where"] for one in findings.to_json()["findings"]]


@pytest.mark.parametrize("code", ["76XL-low", "76XL-high"])
def test_the_starter_keeps_the_codes_so_that_it_compares_with_the_built_in_game(code):
    request = {"action": "odds", "procedure": "fire", "situation": {"weapon": code, "range": 12, "armour": 8}}
    ours, built_in = (
        firelane.handle(request | game) for game in ({"game": starters.text("rapid")}, {"ruleset": "rapid"})
    )
    assert ours["outcomes"] == built_in["outcomes"]


def test_a_referees_edit_is_told_with_the_plain_name():
    roster = "side,name,weapon,armour\nA,Tank,75L,5\nB,Gun,57L,"
    log = firelane.handle({"action": "battle", "command": "new", "roster": roster})["append"]
    edit = {"do": "edit", "inputs": {"unit": "Tank", "weapon": "76XL-high", "note": "a Firefly"}}
    assert "weapon to 17-pdr" in firelane.handle({"action": "battle", "command": "do", "log": log, **edit})["append"]


def test_a_form_has_the_code_with_its_label():
    weapon = firelane.handle({"action": "rules", "ruleset": "rapid"})["rulesets"][0]["procedures"][0]["inputs"][0]
    assert "76XL-low" in weapon["choices"]
    assert weapon["labels"]["76XL-low"] == "US 76 mm"


def test_a_gun_from_the_catalogue_is_one_unit_with_the_plain_name():
    by_weapon = forms_for(find_ruleset("rapid"), Rules())["catalogue"][-1]["entries"]
    rows = [(one["name"], one["units"][0]["weapon"]) for one in by_weapon if CODE.search(one["units"][0]["weapon"])]
    assert {code: name for name, code in rows} == plain_names(RapidTables)
    roster = "name,weapon\n" + "".join(f"{name},{code}\n" for name, code in rows)
    read = firelane.handle({"action": "roster", "ruleset": "rapid", "roster": roster})
    assert [(unit["name"], unit["count"]) for unit in read["sides"][0]["units"]] == [(name, 1) for name, _ in rows]
