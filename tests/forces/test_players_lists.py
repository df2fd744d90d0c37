"""Force lists as players type them: each gives what its writer meant, or a warning."""

import json

import pytest

from firelane import InputError, handle
from firelane.forces.loading import read_forces
from firelane.tables.rules import Rules

TANKS = "side,name,weapon,armour\n"
SQUADS = "side,unit,reports_to,quality,men,small_arm\n"


def read(given, ruleset=None):
    return read_forces(given, Rules(), ruleset)


def listing(given):
    return [(unit.side, unit.name, unit.count) for unit in read(given).units]


def comes_back_the_same(text):
    """The page edits a loaded roster as clean text, which must give the same units."""
    return read(handle({"action": "roster", "roster": text})["csv"]).units == read(text).units


BEFORE = ["3x ", "3 x ", "3X ", "3\u00d7 ", "3\u00d7", "3x", "x3 ", "(3x) "]
AFTER = [" x3", " x 3", " (x3)", " (3x)", " \u00d73", " 3x", " [x3]"]


@pytest.mark.parametrize("typed", [*(f"{count}Tank" for count in BEFORE), *(f"Tank{count}" for count in AFTER)])
def test_a_count_in_the_name(typed):
    forces = read(f"{TANKS}A,{typed},75L,5")
    assert ([unit.name for unit in forces.singles()], forces.notes) == (["Tank 1", "Tank 2", "Tank 3"], ())


@pytest.mark.parametrize(
    ("typed", "name", "count"),
    [("2x 4x4 truck", "4x4 truck", 2), ("4 x 6 pdr", "6 pdr", 4), ("Truck 6x6 x2", "Truck 6x6", 2), ("1x HQ", "HQ", 1)],
)
def test_a_count_beside_other_numbers(typed, name, count):
    assert listing(f"{TANKS}A,{typed},75L,5") == [("A", name, count)]


@pytest.mark.parametrize(
    "name",
    ["4x4 truck", "4 x 4 truck", "Truck 6x6", "Truck 6 x 6", "2 Platoon", "1A", "3 Xeno", "2 X-wing", "Car (76)"],
)
def test_a_number_that_is_no_count(name):
    text = f"{TANKS}A,{name},75L,5"
    assert (listing(text), read(text).notes) == ([("A", name, 1)], ())


@pytest.mark.parametrize("name", ["Tank (3)", "3 Tanks", "Walker X3"])
def test_a_number_that_may_be_a_count_gets_a_warning(name):
    text = f"{TANKS}A,{name},75L,5"
    assert listing(text) == [("A", name, 1)]
    assert "was read as one unit, not 3" in read(text).notes[0]
    assert read(f"name,count,weapon,armour\n{name},1,75L,5").notes == ()


def test_the_count_column_overrules_the_name():
    text = "name,count,weapon,armour\n3x Tank,3,75L,5\n2x Gun,1,75L,5\n2x Car,,75L,5"
    assert listing(text) == [("Force", "Tank", 3), ("Force", "2x Gun", 1), ("Force", "Car", 2)]
    assert read(text).notes == ("The roster, row 3, column name: it says 2, but the count is 1. The count was used.",)
    assert comes_back_the_same(text)


def test_a_counted_vehicle_is_still_looked_up():
    for text in ("name\n3x Panther", "vehicle\nPanther x3", "name,vehicle\n1st Troop,3x Panther"):
        (unit,) = read(text, "rapid").units
        assert (unit.count, unit.weapon) == (3, "75XL")


@pytest.mark.parametrize("second", ["3x Squad", "Squad", ""])
def test_counted_squads_of_several_rows(second):
    forces = read(f"{SQUADS}A,HQ,,green,4,smg\nA,3x Squad,HQ,green,4,smg\nA,{second},,,3,")
    squads = [(unit.name, unit.reports_to, [stand.men for stand in unit.stands]) for unit in forces.singles()[1:]]
    assert (squads, forces.notes) == ([(f"Squad {number}", "HQ", [4, 3]) for number in (1, 2, 3)], ())


def test_squads_with_different_counts_stay_apart():
    text = f"{SQUADS}A,2x Squad,,green,4,smg\nA,3x Squad,,veteran,5,smg"
    assert listing(text) == [("A", "Squad", 2), ("A", "Squad B", 3)]
    assert comes_back_the_same(text)


def test_a_unit_that_reports_to_a_counted_name_reports_to_the_first():
    text = f"{SQUADS}A,2x HQ,,green,4,smg\nA,Squad,2x HQ,green,4,smg"
    forces = read(text)
    assert [(unit.name, unit.reports_to) for unit in forces.singles()] == [
        ("HQ 1", None),
        ("HQ 2", None),
        ("Squad", "HQ 1"),
    ]
    assert "'2x HQ' is 2 units" in forces.notes[0]
    assert comes_back_the_same(text)


def test_a_name_that_starts_with_a_number_sign():
    text = f"{TANKS}A,Tank,75L,5\n,# 2 gun,75L,5\n# A,Old tank,75L,5\n,# a comment,,\n# A comment, with a comma"
    assert (listing(text), read(text).notes) == ([("A", "Tank", 1), ("A", "# 2 gun", 1)], ())
    assert listing("name,weapon,armour\n# 2 gun,75L,5\n# Old tank,75L,5") == [("Force", "# 2 gun", 1)]
    (squad,) = read(f"{SQUADS},# 1 section,,green,4,smg\n,# 1 section,,,3,").units
    assert [stand.men for stand in squad.stands] == [4, 3]


def test_a_comment_that_could_be_a_unit_is_never_refused():
    forces = read(f"{TANKS}A,Tank,75L,5\n,# a comment, with a comma\n,# one, two, three, four")
    assert len(forces.units) == 1
    assert ["skipped as a comment" in note for note in forces.notes] == [True, True]


@pytest.mark.parametrize("remark", ["Arrive on turn 3", "Hidden in the woods", "Reserves", "Note: no smoke", "x" * 150])
@pytest.mark.parametrize(
    "text",
    [
        TANKS + "Red,One,75L,5\n{},,,\n,Two,75L,5\nBlue,Three,75L,5",
        TANKS + "Red,One,75L,5\n{},,,\nRed,Two,75L,5\nBlue,Three,75L,5",
    ],
)
def test_a_remark_is_no_side(text, remark):
    assert listing(text.format(remark)) == [("Red", "One", 1), ("Red", "Two", 1), ("Blue", "Three", 1)]
    (note,) = read(text.format(remark)).notes
    assert note.startswith("The roster, row 3: ")
    assert "skipped as a remark" in note


@pytest.mark.parametrize("remark", ["Arrive on turn 3", "Hidden in the woods", "2nd Platoon", "Must hold the hill."])
def test_a_remark_among_rows_that_head_sides(remark):
    text = f"{TANKS}Red\n,One,75L,5\n{remark}\n,Two,75L,5\nBlue\n{remark}\n,Three,75L,5"
    assert listing(text) == [("Red", "One", 1), ("Red", "Two", 1), ("Blue", "Three", 1)]
    assert read(text).notes[0].startswith("The roster, rows 4 and 7: ")


def test_a_remark_in_one_sides_list():
    assert listing(f"{TANKS}Red,One,75L,5\nArrive on turn 3,,,\n,Two,75L,5") == [("Red", "One", 1), ("Red", "Two", 1)]
    assert len(read("name,weapon,armour,notes\nOne,75L,5\nArrive on turn 3\n,,,Dug in").units) == 1
    (squad,) = read(f"{SQUADS}A,A1,,green,4,smg\nArrive on turn 3\n,,,,3,").units
    assert len(squad.stands) == 2


@pytest.mark.parametrize(
    "sides",
    [
        ("Red", "Blue"),
        ("Army", "Rebels"),
        ("Army of the Rhine", "Germans (enter on turn 2)"),
        ("Easy Company", "Germans in the village"),
        ("Red", "Blue", "Green"),
    ],
)
def test_rows_that_head_sides(sides):
    assert tuple(read(TANKS + "".join(f"{side},,,\n,Tank,75L,5\n" for side in sides)).sides) == sides


def test_a_scenario_takes_its_sides_rows_past_a_remark():
    scenario = {"side": [{"name": "Red", "roster": "red.csv"}]}
    roster = f"{TANKS}Red,One,75L,5\nArrive on turn 3\n,Two,75L,5"
    assert len(read_forces(scenario, Rules(), rosters={"red.csv": roster}).units) == 2


def test_a_separator_between_digits_counts_in_a_battle(cli, tmp_path):
    roster, log = tmp_path / "forces.csv", tmp_path / "game.jsonl"
    roster.write_text(f"{SQUADS}A,1-11,,green,4,smg\nA,11-1,1 11,green,4,smg\nB,111,,green,4,smg")
    assert [(unit.name, unit.reports_to) for unit in read(roster.read_text()).singles()] == [
        ("1-11", None),
        ("11-1", "1-11"),
        ("111", None),
    ]
    cli(f"battle new {log} --roster {roster}")
    assert "11-1" in cli(f"battle do {log} activate --unit 11_1 --actions fire,reorganise").out


def test_digits_that_were_run_together_still_load():
    forces = read(f"{SQUADS}A,2-1,,green,4,smg\nA,21,,,3,\nA,3-1,21,green,4,smg")
    assert [(unit.name, len(unit.stands), unit.reports_to) for unit in forces.units] == [
        ("2-1", 2, None),
        ("3-1", 1, "2-1"),
    ]
    assert "read as part of '2-1'" in forces.notes[0]


@pytest.mark.parametrize("more", ["", ",fire control"])
def test_a_second_table_with_its_own_header(more):
    text = (
        f"side,name,quality,men,small_arm\nA,A1,green,4,smg\n\nside,name,quality,weapon,armour{more}\nA,T,green,mdc/3,3"
    )
    assert listing(text) == [("A", "A1", 1), ("A", "T", 1)]


def test_a_block_above_the_header_is_not_refused():
    forces = read(f"Army,Name\nGermans,Kampfgruppe Peiper\n{TANKS}A,Tank,75L,5")
    assert (len(forces.units), "above the main header" in forces.notes[0]) == (1, True)


@pytest.mark.parametrize("again", ["SIDE,NAME,WEAPON,ARMOUR", "Side,Unit,Gun,Armor", ",Name,Weapon,Armour"])
def test_a_header_repeated_in_another_spelling(again):
    assert listing(f"{TANKS}A,One,75L,5\n{again}\nB,Two,75L,5") == [("A", "One", 1), ("B", "Two", 1)]


@pytest.mark.parametrize(
    "header",
    [
        "side,name,main,,fire\n,,weapon,armour,control",
        "Unit,,Stats,,\nside,name,weapon,armour,fire control",
        "side,name,weapon,armour,fire control\n,,(main),front,",
    ],
)
def test_a_two_row_header_is_read(header):
    (unit,) = read(f"{header}\nA,Tank,mdc/3,4,superior").units
    assert (unit.name, unit.weapon, unit.armour, unit.fire_control) == ("Tank", "mdc", 4, "superior")


@pytest.mark.parametrize("second", [",,,thick,thin", ",,gun fitted,plate rating"])
def test_a_two_row_header_that_cannot_be_read_is_named(second):
    with pytest.raises(InputError, match=r"^The roster, row 2: this looks like the second row of a two-row header.*$"):
        read(f"{TANKS}{second}\nA,Tank,75L,5")


def test_a_warning_about_many_rows_is_given_once():
    (note,) = read(TANKS + "A,3 Tanks,75L,5\n" * 100).notes
    assert note.startswith("The roster, rows 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13 and 88 more, column name: ")


RUSSIAN = TANKS + "A,{},75L,5\nB,Tank,75L,5\n".format("Жук")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_unicode_and_ascii_get_no_warning(encoding):
    assert read(RUSSIAN.encode(encoding)).notes == read(f"{TANKS}A,Tank,75L,5".encode(encoding)).notes == ()


@pytest.mark.parametrize(
    "line",
    [
        "roster show forces.csv",
        "roster show forces.csv --json",
        "roster show game.toml",
        "balance game.toml --brief",
        "balance game.toml --brief --json",
        "print cards forces.csv -o cards.pdf",
        "battle new new.jsonl --roster forces.csv",
        "battle do game.jsonl reinforce --roster forces.csv",
        "house-rules show club.toml",
        "odds rapid fire --weapon 75 --range 12 --rules club.toml",
        "compare rapid fire --weapon 75 --vary range=6,12 --against club.toml --measure hits",
        "table rapid fire --cases cases.csv --measure hits",
    ],
)
def test_every_command_warns_of_windows_1252(cli, tmp_path, monkeypatch, line):
    monkeypatch.chdir(tmp_path)
    files = {
        "forces.csv": RUSSIAN,
        "clean.csv": f"{TANKS}A,One,75L,5\nB,Two,75L,5",
        "game.toml": "range = 12\n" + "".join(f'[[side]]\nname = "{side}"\nroster = "forces.csv"\n' for side in "AB"),
        "club.toml": 'name = "Клуб"\nrapid.cover.light = -2',
        "cases.csv": "name,weapon,range\n{},75L,12".format("Жук"),
    }
    for name, text in files.items():
        (tmp_path / name).write_bytes(text.encode("cp1251"))
    cli("battle new game.jsonl --roster clean.csv")
    ran = cli(line)
    shown = " ".join(json.loads(ran.out)["notes"]) if "--json" in line else ran.out + ran.err
    assert ran.status == 0
    assert " ".join(shown.split()).count("read as Windows-1252. If its names look wrong, save it as UTF-8.") == 1


def test_a_heading_that_may_be_the_users_own_is_never_refused():
    forces = read("name,weapon,armour,FireCon\nOne,mdc/3,3,superior\nTwo,mdc/3,3,see notes", "dirtside")
    assert [unit.fire_control for unit in forces.units] == ["superior", "basic"]
    assert "row 3, column FireCon: 'see notes' was ignored" in forces.notes[0]


def test_a_misspelt_side_gets_a_warning():
    (note,) = read(f"{TANKS}Allies,One,75L,5\nAxis,Two,75L,5\nAlies,Three,75L,5").notes
    assert note.startswith("The roster, row 4, column side: 'Alies' was read as a side of its own.")


def test_two_columns_of_notes_are_joined():
    assert read("name,weapon,armour,notes,Remarks\nOne,75L,5,Dug in,Hidden").units[0].notes == "Dug in; Hidden"


def test_a_scenario_in_a_forums_fence():
    assert listing('```toml\n[[side]]\nname = "A"\nunits = [{ name = "2x Tank", weapon = "75L" }]\n```\n') == [
        ("A", "Tank", 2)
    ]


@pytest.mark.parametrize(
    ("typed", "name"),
    [("Three rifle squads", "rifle squads"), ("Rifle squad x 3 (veteran)", "Rifle squad (veteran)")],
)
def test_a_count_in_words_or_before_a_remark(typed, name):
    assert listing(f"{TANKS}A,{typed},rifle,") == [("A", name, 3)]


@pytest.mark.parametrize("name", ["Two Section", "Six pounders", "Four man teams"])
def test_a_number_in_words_that_is_no_count(name):
    assert listing(f"{TANKS}A,{name},rifle,") == [("A", name, 1)]


def test_a_possible_count_before_a_remark_gets_a_warning():
    assert "read as one unit, not 6" in read(f"{SQUADS}A,6 Fire Teams (4 men),,green,4,smg").notes[0]


def test_a_link_between_sides_that_may_be_one_gets_a_warning():
    forces = read(f"{SQUADS}1-1,HQ,,green,4,smg\n11,A1,HQ,green,4,smg")
    assert [(unit.side, unit.reports_to) for unit in forces.units] == [("1-1", None), ("11", None)]
    assert "ignored, because 11 has no unit called 'HQ'" in forces.notes[0]


def test_a_circle_is_broken_at_a_row_that_may_be_a_comment():
    forces = read(f"{SQUADS}A,HQ,# 2 gun,green,4,smg\n,# 2 gun,HQ,green,4,smg")
    assert [unit.reports_to for unit in forces.units] == ["# 2 gun", None]
    assert "goes round in a circle" in forces.notes[0]


@pytest.mark.parametrize("header", ["side,name,gun,Front,Side,Rear", "side,name,gun,front armour,side,rear armour"])
def test_side_after_front_is_an_armour_figure(header):
    (unit,) = read(f"{header}\nAxis,Maus,128L,20,16,15").units
    assert (unit.side, unit.protection()) == ("Axis", "armour 20/16/15")


@pytest.mark.parametrize("remark", ["Off-table artillery", "Hidden", "Air cover"])
def test_a_remark_between_two_sides_is_named_in_a_warning(remark):
    notes = read(f"{TANKS}Allies\n,One,75,5\n{remark}\n,Two,75,5\nAxis\n,Three,75,5").notes
    assert f"row 4: '{remark}' was" in notes[0]


def test_whole_squads_that_share_a_name_get_a_warning():
    forces = read(SQUADS + "A,Rifle squad,,green,8,smg\n" * 3)
    assert any("one unit, so this one has 24 men" in note for note in forces.notes)
