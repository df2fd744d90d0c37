from pathlib import Path

import pytest

from firelane import InputError, handle
from firelane.files.forces import read_forces_file
from firelane.forces.loading import read_forces
from firelane.tables.rules import Rules

FORMATS = Path(__file__).parents[1] / "data" / "formats"
SAMPLE = """ruleset = "rapid"
range = "12in"

[[side]]
name = "Allies"
units = [{ name = "Sherman", count = 3, weapon = "75", armour = 5 }]

[[side]]
name = "Axis"
units = [{ name = "Panzer IV", count = 3, weapon = "75L", armour = 6 }]
"""
NAMING_A_FILE = SAMPLE.partition('units = [{ name = "Panzer')[0] + 'roster = "axis.csv"'


def test_the_saved_samples_still_open():
    content, rosters = read_forces_file(FORMATS / "scenario-1.toml")
    forces = read_forces(content, Rules(), rosters=rosters)
    assert (forces.name, forces.range, forces.first, forces.wasted_shots) == ("A saved scenario", "200m", "ESU", True)
    assert [(unit.side, unit.name, unit.quality, unit.cover, len(unit.stands)) for unit in forces.units] == [
        ("NAC", "HQ", "veteran", "soft", 1),
        ("NAC", "Équipe 1", "regular", "soft", 2),
        ("ESU", "Section", "green", "open", 2),
        ("ESU", "Carrier", "green", "open", 0),
    ]
    assert list(map(str, forces.units[-1].vehicle.mounts)) == ["rfac/2", "gms-l"]


@pytest.mark.parametrize(
    "roster",
    [
        "name,count,weapon,armor\nPanzer IV,3,7.5cm L48,6",
        "side,name,count,weapon,armour\nGermans,Panzer IV,3,75L,6",
        "side,name,count,weapon,armour\nAllies,Stuart,1,37L,3\naxis,Panzer IV,3,75L,6",
        SAMPLE,
    ],
)
def test_a_side_can_take_its_units_from_a_roster(roster):
    assert read_forces(NAMING_A_FILE, Rules(), rosters={"axis.csv": roster}) == read_forces(SAMPLE, Rules())


def test_what_a_side_gives_for_all_makes_no_unit_of_a_line_that_heads_a_side():
    roster = "side,name,weapon\nAllies\n,Stuart,37L\nAxis\n,Panzer IV,75L"
    forces = read_forces(NAMING_A_FILE + '\ncover = "light"', Rules(), rosters={"axis.csv": roster})
    assert [(unit.name, unit.cover) for unit in forces.sides["Axis"]] == [("Panzer IV", "light")]


def test_a_request_never_opens_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("axis.csv").write_text("name,weapon\nGun,75")
    with pytest.raises(InputError, match=r"its roster 'axis\.csv' did not come with it"):
        handle({"action": "balance", "scenario": NAMING_A_FILE})


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("range", "version = 2\nrange", "scenario format version 2"),
        ("range", "rnage", "Unknown key 'rnage'. Did you mean range?"),
        ("12in", "12 cubits", "range: Unknown unit 'cubits'"),
        ("range", 'first = "Alies"\nrange', "Did you mean Allies?"),
        ("armour = 6", "armur = 6", "side 'Axis', unit 1 ('Panzer IV'): Unknown key 'armur'. Did you mean armour?"),
        ("armour = 6", "armour = [6]", "unit 1 ('Panzer IV'), armour: a list is not a number"),
        ("Axis", "allies", "two sides have the same name"),
        ('[{ name = "Sherman", count = 3, weapon = "75", armour = 5 }]', '"Sherman"', "units must be a list of tables"),
        ('"rapid"', '"raped"', "Did you mean rapid?"),
        (SAMPLE, "side = " + "{a = " * 5_000, "nested too deeply"),
        ('"12in"', "12in", "is not valid TOML"),
    ],
    ids=lambda value: value[:30],
)
def test_a_fault_is_named(old, new, fault):
    with pytest.raises(InputError) as raised:
        read_forces(SAMPLE.replace(old, new), Rules())
    assert fault in str(raised.value)


def test_faults_in_the_scenario_and_its_roster_come_together():
    with pytest.raises(InputError) as raised:
        read_forces(NAMING_A_FILE.replace("= 5", "= -5"), Rules(), rosters={"axis.csv": "name,weapon\nGun,7"})
    assert [line.partition(":")[0] for line in str(raised.value).splitlines()] == [
        "The roster, side 'Allies', unit 1 ('Sherman'), armour",
        "axis.csv, row 2, column weapon",
    ]


BURSTS = """ruleset = "dog"
[[side]]
name = "Police"
burst = 3
units = [{ name = "Ann", weapon = "smg", skill = 50 }, { name = "Bo", weapon = "shotgun", skill = 50 }]
"""


def test_a_sides_default_goes_to_the_units_that_can_take_it():
    forces = read_forces(BURSTS, Rules())
    assert [(unit.name, unit.burst) for unit in forces.units] == [("Ann", 3), ("Bo", 1)]
    assert ["'Bo'" in note and "default was not applied" in note for note in forces.notes] == [True]


def test_a_sides_default_that_no_unit_can_take_is_a_fault():
    with pytest.raises(InputError, match=r"'Bo'.*burst"):
        read_forces(BURSTS.replace("smg", "shotgun"), Rules())
