"""What the page's editor asks of the engine: opening a file, placing its faults, and writing it back."""

import base64
import copy
import json
import random
import tomllib
from pathlib import Path

import pytest

from firelane import Game, InputError
from firelane.forces.editing.landscapes import LANDSCAPES
from firelane.forces.editing.outline import Outliner
from firelane.forces.examples import all_examples
from firelane.forces.loading import read_forces
from firelane.kit.registry import find_ruleset, ruleset_names
from firelane.kit.units import units_of
from firelane.tables.rules import Rules
from firelane.web.answering import respond

LISTS = sorted((Path(__file__).parents[2] / "examples" / "lists").iterdir())
FILES = {example.name: example.text for example in all_examples()} | {file.name: file.read_text() for file in LISTS}
STANDS = "# Stands\n```rule\nkills = roll d2\nresult kills\ntarget loses kills from stands\n```"
FILES["a game's own stands"] = (
    f"game = '''{STANDS}'''\n[[side]]\nname = 'A'\nunits = [{{ name = 'Foot', stands = 3 }}]\n"
)
BY_HAND = """# Our club's game
Title = "Bridge"  # as in the magazine
ruleset = "Rapid"
visibility = "60cm"
notes = 2026-03-01

[map]
size = ["6ft", 48]

[[map.feature]]
# It hides the road.
kind = "forest"
circle = [20, 20, "10cm"]

[[map.objectives]]
at = "30, 30"

[[sides]]
name = "Allies"
Cover = "light"

[[sides.unit]]
unit = "Sherman"  # the old model
armor = 5
weapon = "75"

[[sides]]
name = "Axis"
units = [
    # The first company
    { name = "Panther", Count = 2 },  # worn out
    { name = "Panzer IV" },  # new
]
"""


def ask(about, ruleset="rapid", **more):
    """Through JSON both ways, as the page does."""
    request = {"action": "scenario", "about": about, "ruleset": None if more.get("game") else ruleset, **more}
    return json.loads(json.dumps(respond(json.loads(json.dumps(request))), allow_nan=False))


def opened(text, ruleset="rapid", **more):
    draft = ask("open", ruleset, text=text, guess=True, **more)
    assert "fault" not in draft
    return draft


def written(draft, **more):
    return ask("write", draft["ruleset"], game=draft["game"], text=draft["text"], outline=draft["outline"], **more)[
        "text"
    ]


def faults_of(outline, ruleset="rapid"):
    return {tuple(fault["at"]): fault["text"] for fault in ask("check", ruleset, outline=outline)["faults"]}


def units_in(given, ruleset=None, rosters=None):
    return read_forces(given, Rules(), ruleset, rosters, lay_out=False).sides


@pytest.mark.parametrize("name", FILES)
def test_a_file_comes_back_with_the_same_units_as_toml_and_as_a_spreadsheet(name):
    draft = opened(FILES[name])
    ruleset, text = draft["ruleset"], written(draft)
    sheet = base64.b64decode(ask("sheet", ruleset, game=draft["game"], outline=draft["outline"])["content"])
    assert units_in(text) == units_in(sheet, Game(draft["game"]) if draft["game"] else ruleset) == units_in(FILES[name])
    assert text == FILES[name] or "[[side]]" not in FILES[name]


def test_an_edit_changes_only_its_own_line_of_a_file_that_was_typed_by_hand():
    draft = opened(BY_HAND)
    outline = draft["outline"]
    outline["name"] = "The bridge"
    outline["side"][0]["units"][0]["armour"] = 6
    outline["side"][1]["units"][0]["count"] = 3
    outline["side"][1]["units"][1]["hidden"] = True
    outline["map"]["features"][0]["circle"][0] = 22
    expected = BY_HAND
    for old, new in [
        ('"Bridge"', '"The bridge"'),
        ("armor = 5", "armor = 6"),
        ("Count = 2", "Count = 3"),
        ('"Panzer IV" }', '"Panzer IV", hidden = true }'),
        ("[20, 20,", "[22, 20,"),
    ]:
        expected = expected.replace(old, new)
    assert written(draft) == expected


def test_a_comment_stays_with_its_unit_when_another_is_removed():
    draft = opened(BY_HAND)
    del draft["outline"]["side"][1]["units"][0]
    draft["outline"]["side"][1]["units"][0]["count"] = 2
    assert '{ name = "Panzer IV", count = 2 },  # new' in written(draft)


def tables_in(value):
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return [value] * isinstance(value, dict) + [table for one in inner for table in tables_in(one)]


def edit_at_random(outline, chance):
    table = chance.choice([outline, *outline["side"], *chance.choices(tables_in(outline), k=3)])
    lists = [table[key] for key in ("side", "units", "stands", "features", "objectives") if table.get(key)]
    texts = ['a "quoted" \\ word', 'two\nlines """ here\\', "\x1b\x7f\té\U0001f600", "\nx\r\n", 1, True, 2.5]
    match chance.randrange(6):
        case 0 if lists:
            tables = chance.choice(lists)
            tables.insert(chance.randrange(len(tables) + 1), copy.deepcopy(chance.choice(tables)))
        case 1 if lists:
            tables = chance.choice(lists)
            del tables[chance.randrange(len(tables))]
        case 2 if keys := sorted(table.keys() - {"side"}):
            del table[chance.choice(keys)]
        case 3:
            outline.setdefault("map", {"size": [9, 9]}).setdefault("features", []).append({"kind": "wood"})
        case _:
            table[chance.choice(["name", "notes", "odd key"])] = chance.choice(texts)


@pytest.mark.parametrize("seed", range(24))
def test_any_edits_are_written_as_toml_that_reads_back_the_same(seed):
    chance = random.Random(seed)
    draft = opened([BY_HAND, BY_HAND, FILES["stargrunt-scenario"], FILES["kursk.csv"]][seed % 4])
    for _ in range(chance.randrange(1, 9)):
        edit_at_random(draft["outline"], chance)
    outliner = Outliner(units_of(find_ruleset(draft["ruleset"])))
    assert outliner.outline(tomllib.loads(written(draft))) == draft["outline"]


def test_a_side_keeps_its_roster_file_until_one_of_those_units_is_changed():
    text = (
        'ruleset = "rapid"\n[[side]]\nname = "Soviet"\nroster = "k.csv"\n[[side]]\nname = "German"\nroster = "k.csv"\n'
    )
    rosters = {"k.csv": FILES["kursk.csv"]}
    assert ("side", 0, "roster") in faults_of(opened(text)["outline"])
    draft = opened(text, rosters=rosters)
    assert written(draft, rosters=rosters) == text
    soviet, german = (side["units"] for side in draft["outline"]["side"])
    soviet.append({"name": "T-60"})
    german[0]["count"] = 9
    saved = written(draft, rosters=rosters)
    assert [side.get("roster") for side in tomllib.loads(saved)["side"]] == ["k.csv", None]
    assert [[unit.count for unit in units] for units in units_in(saved, rosters=rosters).values()] == [
        [10, 5, 2, 2, 1, 2, 1, 1],
        [9, 5, 3, 1, 2, 1, 1, 1],
    ]
    draft["outline"]["side"][0]["name"] = "Guards"
    assert len(units_in(written(draft, rosters=rosters))["Guards"]) == 8


def test_every_fault_is_found_at_once_and_placed_at_the_thing_at_fault():
    outline = opened(FILES["pump-house"])["outline"]
    units = outline["side"][0]["units"]
    units[0]["quality"] = units[10]["quality"] = "vetran"
    units[2]["stands"][1]["men"] = 0
    units[3] |= {"name": "Odd: one, (two)", "at": [500, 5]}
    outline["first"] = "Nobody"
    outline["side"][1]["deploy"][0] = [-5, 52]
    outline["map"]["features"][2]["polygon"] = [[0, 0], [5, 5], [5, 0], [0, 5]]
    outline["map"]["objectives"][0]["radius"] = 0
    faults = faults_of(outline, "stargrunt")
    assert set(faults) == {
        ("side", 0, "units", 0, "quality"),
        ("side", 0, "units", 10, "quality"),
        ("side", 0, "units", 2, "stands", 1, "men"),
        ("side", 0, "units", 3, "at"),
        ("first",),
        ("side", 1, "deploy"),
        ("map", "features", 2),
        ("map", "objectives", 0),
    }
    assert faults["side", 0, "units", 10, "quality"].startswith("Unknown quality 'vetran'. Did you mean veteran?")


def test_a_spreadsheet_opens_with_its_faulty_cells_and_its_own_columns():
    outline = opened("side;name;weapon;armour;points\nA;3x Tank;75;thick;120\n;Gun;57L;;\n")["outline"]
    tank = {"name": "Tank", "count": 3, "weapon": "75", "armour": "thick", "notes": "points: 120"}
    assert outline["side"] == [{"name": "A", "units": [tank, {"name": "Gun", "weapon": "57L"}]}]
    assert set(faults_of(outline)) == {("side", 0, "units", 0, "armour")}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('name = "unfinished', "not valid TOML"),
        ('ruleset = "rapid"\nside = 3', "list of tables"),
        ('version = 9\nruleset = "rapid"', "Update Firelane"),
        ("name,weapon,armuor\nTank,75,5", "Did you mean armour"),
        ("name,weapon\nTank,75,5", "past the last column"),
    ],
)
def test_text_that_cannot_be_taken_apart_is_kept_with_its_fault(text, cause):
    draft = ask("open", text=text)
    assert (draft["text"], draft["ruleset"], "outline" in draft) == (text, "rapid", False)
    assert cause in draft["fault"]


@pytest.mark.parametrize("ruleset", ruleset_names())
def test_everything_on_offer_is_a_sound_unit(ruleset):
    forms = ask("forms", ruleset)
    entries = [entry for group in forms["catalogue"] for entry in group["entries"]]
    units = [
        unit | {key: f"{unit[key]} {number}" for key in ("name", "reports_to") if key in unit}
        for number, entry in enumerate(entries)
        for unit in entry["units"]
    ]
    assert len(entries) > 20
    assert faults_of({"ruleset": ruleset, "side": [{"name": "Blue", "units": units}]}, ruleset) == {}


@pytest.mark.parametrize(("number", "landscape"), list(enumerate(LANDSCAPES)))
@pytest.mark.parametrize("size", [[72, 48], [15, 40]], ids=str)
def test_a_generated_map_is_sound_and_the_same_for_its_number(number, landscape, size):
    tanks = [{"name": "Panther", "count": 2}]
    orders = [("attack", "defend"), ("defend", "attack"), ("attack", "attack")][(number + size[1]) % 3]
    sides = [{"name": name, "orders": own, "units": tanks} for name, own in zip("AB", orders, strict=True)]
    outline = {"ruleset": "rapid", "side": sides, "map": {"size": size}}
    made, again, other = (ask("generate", outline=outline, landscape=landscape, seed=seed) for seed in (7, 7, 8))
    assert made == again != other
    for side, area in zip(sides, made.pop("deploy"), strict=True):
        side["deploy"] = area
        assert (area[0][1] == 0) == (side["orders"] == "attack") or orders[0] == orders[1]
    assert len(made["objectives"]) == 3
    assert faults_of(outline | {"map": {"size": size, **made}}) == {}


def test_the_house_rules_and_rulings_in_force_are_saved_as_one_file():
    rules, rulings = '[dog.weapons.medium-rifle]\ndamage = "2d6+3"', {"stargrunt.hits": "round-up"}
    saved = tomllib.loads(ask("house-rules", rules=rules, rulings=rulings)["text"])
    assert (saved["rulings"], saved["dog"]["weapons"]["medium-rifle"]["damage"]) == (rulings, "2d6+3")


@pytest.mark.parametrize("outline", [None, [], {"side": 3}, {"side": [{"units": [1]}]}, {"map": []}], ids=str)
@pytest.mark.parametrize("about", ["check", "write", "ground"])
def test_an_outline_of_the_wrong_shape_is_refused(about, outline):
    with pytest.raises(InputError):
        ask(about, outline=outline)
