"""Each rule set's units, examples and templates."""

import json

import pytest

from firelane import handle
from firelane.forces.examples import all_examples
from firelane.forces.loading import read_forces
from firelane.games.rapid.vehicles import vehicles
from firelane.kit.registry import ruleset_names
from firelane.kit.units import units_of
from firelane.queries.measure import read_measure
from firelane.queries.query import Query
from firelane.tables.rules import Rules

RULES = Rules()


def attacks(ruleset, roster, at, rules=RULES):
    """The first unit's attacks on the last, with the inputs that are not at their default."""
    units = read_forces(roster, rules, ruleset).units
    found = (attack.situation for attack in units[0].attacks(units[-1], at, rules))
    return [(type(one).__name__, one.model_dump(exclude_defaults=True, exclude={"range"})) for one in found]


@pytest.mark.parametrize("example", all_examples(), ids=lambda example: example.name)
def test_an_example_loads_stores_and_fires(example):
    forces = read_forces(example.text, RULES)
    assert (forces.ruleset, len(forces.sides), forces.notes) == (example.ruleset, 2, ())
    stored = json.loads(json.dumps([unit.to_json() for unit in forces.units]))
    assert tuple(map(units_of(forces.ruleset).unit.model_validate, stored)) == forces.units
    response = handle({"action": "roster", "roster": {"example": example.name}})
    assert read_forces(response["csv"], RULES, example.game and example.ruleset).units == forces.units
    ours, theirs = forces.sides.values()
    made = [attack for unit in ours for target in theirs for attack in unit.attacks(target, 12, RULES)]
    assert len(made) >= len(ours)
    for attack in made:
        assert read_measure(attack.telling.measure, Query(attack.situation, RULES).fields)


def test_the_example_companies_are_company_sized():
    for units in read_forces({"example": "stargrunt"}, RULES).sides.values():
        assert (len(units), sum(len(unit.stands) for unit in units)) == (26, 50)


@pytest.mark.parametrize("kind", ["csv", "xlsx", "toml"])
@pytest.mark.parametrize("action", ["template", "example"])
@pytest.mark.parametrize("ruleset", ruleset_names())
def test_what_the_command_writes_it_reads(cli, tmp_path, ruleset, action, kind):
    file = tmp_path / f"forces.{kind}"
    assert cli(f"roster {action} {ruleset} -o {file}").status == 0
    shown = json.loads(cli(f"roster show {file} --json").out)
    assert (shown["ruleset"], len(shown["sides"]), shown["notes"]) == (ruleset, 2, [])


def test_the_command_never_overwrites(cli, tmp_path):
    file = tmp_path / "mine.csv"
    file.write_text("my army")
    assert cli(f"roster template dog -o {file}").status == 2
    assert file.read_text() == "my army"


def test_our_vehicles_can_all_fire_at_each_other(cli):
    units = read_forces([{"name": name} for name in vehicles()], RULES, "rapid").units
    assert len(units) >= 30
    assert all(
        Query(unit.attacks(unit, 6, RULES)[0].situation, RULES).throw
        for unit in units
        if unit.weapon not in ("none", "81S")
    )
    assert "our own estimates" in cli("roster vehicles").out


def test_a_listed_vehicle_fills_in_only_what_is_blank():
    (tiger,) = read_forces("name,vehicle,armour\nBoss,tiger,12", RULES).units
    assert (tiger.vehicle, tiger.weapon, tiger.armour) == ("Tiger I", "88L", 12)


def test_stargrunt_firepower_comes_from_the_men():
    header = "unit,quality,men,small_arm,support\n"
    mixed = header + "A,regular,2,smg,\nA,,2,hunting-rifle,gms-p\nA,,1,,ppg"
    # 2 x 3 + 2 x 1 in the first band. Past it the SMGs are out of reach.
    assert attacks("stargrunt", mixed, 8)[0][1] == {"squad": ("regular:d8+d6",), "impact": "d8", "stands": 3}
    assert attacks("stargrunt", mixed, 9)[0][1] == {"squad": ("regular:d4+d6",), "stands": 3}
    assert attacks("stargrunt", header + "A,regular,2,smg,", 9) == []


def test_a_stargrunt_vehicle_picks_the_procedure_for_each_weapon():
    tank = "unit,quality,weapon,secondary,armour,men,small_arm,cover\nT,veteran,hvc/4,gac 1 + apsw + gms-l,3,,,hard\n"
    assert attacks("stargrunt", tank + "A,green,,,,3,smg", 20) == [
        ("Shell", {"quality": "veteran", "weapon": "hvc", "size": 4, "frontage": "2"}),
        ("Autocannon", {"quality": "veteran", "weapon": "gac", "size": 1}),
        ("Fire", {"squad": ("veteran:d8",), "band_size": "12", "stands": 1}),
    ]
    at_itself = attacks("stargrunt", tank, 20)
    assert [(inputs["weapon"], inputs["cover"]) for _, inputs in at_itself] == [
        (weapon, "hull-down") for weapon in ("hvc", "mdc", "gms-l")
    ]


def test_a_dirtside_element_picks_the_procedure_for_each_weapon():
    tank = "name,kind,weapon,secondary,armour,reach,validity\nT,,hkp/3,rfac/1 + apsw,2,12,H/L\n"
    assert attacks("dirtside", tank, 10) == [
        ("Shot", {"weapon": "hkp", "size": 3, "armour": 2, "validity": "H/L"}),
        ("Shot", {"weapon": "rfac", "size": 1, "armour": 2}),
    ]
    kinds = [[kind for kind, _ in attacks("dirtside", tank + "I,line", at)] for at in (12, 13, 17)]
    assert kinds == [["Infantry", "Firefight"], ["Infantry"], []]
    chits = Rules({"dirtside.damage": "chits"})
    assert [kind for kind, _ in attacks("dirtside", tank + "S,soft-skin", 10)] == ["Shot", "Infantry", "Firefight"]
    assert [kind for kind, _ in attacks("dirtside", tank + "S,soft-skin", 10, chits)] == ["Shot", "Shot"]


def test_a_combat_gun_drops_a_row_for_each_of_its_crew_lost():
    (gun,) = read_forces("name,weapon\nGun,lmg-tripod", RULES).units
    assert [gun.weapon_with(left, RULES) for left in (3, 2, 1, 0)] == ["lmg-tripod", "lmg-bipod", "lmg-carried", None]
    roster = "name,weapon,figures,bunched\nGun,lmg-tripod\nMob,none,5,2"
    assert attacks("combat", roster, 100) == [("Fire", {"weapon": "lmg-tripod", "figures": 5})]


def test_a_weapon_from_the_house_rules_can_be_listed():
    rules = "[combat.weapons.needle-gun]\nchances = [70, 60, 40]"
    response = handle({"action": "roster", "roster": "name,weapon\nJaeger,Needle Gun", "rules": rules})
    assert response["sides"][0]["units"][0]["weapon"] == "needle-gun"
