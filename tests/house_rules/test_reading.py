import re
import tomllib
from fractions import Fraction
from pathlib import Path

import pytest

import firelane
from firelane import InputError, combat, dirtside, dog, rapid, stargrunt
from firelane.games.combat.tables import CombatTables
from firelane.kit.house_rules import (
    changes_of,
    house_rules_table,
    house_rules_toml,
    read_house_rules,
    with_cells,
)
from firelane.kit.registry import all_rulesets
from firelane.tables.changes import dotted
from firelane.tables.printed import printed_tables
from firelane.tables.rules import NO_HOUSE_RULES, Rules

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples" / "house-rules"
RIFLE = dog.Shot(weapon="medium rifle", skill=60, range=25, burst=3, speed="running")


def example(name):
    return (EXAMPLES / f"{name}.toml").read_text()


def cells(rules):
    return {dotted(change.key): change.house for change in changes_of(read_house_rules(rules))}


def faults(rules):
    with pytest.raises(InputError) as error:
        read_house_rules(rules)
    return str(error.value).splitlines()


def test_one_file_drives_four_rule_sets():
    rules = example("club")
    assert firelane.odds(RIFLE, rules=rules).chance(down=True) == Fraction(7, 10) * Fraction(26, 36)
    assert firelane.odds(combat.Fire(weapon="Needle Gun", range=200), rules=rules).mean("removed") == Fraction(2, 5)
    hvc = firelane.odds(dirtside.Hit(weapon="hvc", size=3, armour=3), rules=rules)
    assert hvc.outcomes == firelane.odds(dirtside.Impact(size=3, armour=3, validity="H/H")).outcomes
    volley = stargrunt.Fire(squad="regular:d12+d8", range=20)
    assert firelane.odds(volley, rules=rules).rulings["stargrunt.hits"] == "remainder-roll"
    picked = firelane.odds(volley, rules=rules, rulings={"stargrunt.hits": "round-up"})
    assert picked.outcomes == firelane.odds(volley).outcomes


def test_a_rifle_brings_its_pistol_and_carbine():
    found = cells(example("combat-laser-rifle"))
    assert found["combat.weapons.laser-pistol.chances"] == [65]
    assert found["combat.weapons.laser-carbine.chances"] == [85, 85, 80, 70]


def test_a_named_short_arm_keeps_its_own_cells():
    found = cells("""
        [combat.weapons]
        musket = { chances = [50, 20], pistol = "Dragon", carbine = "musketoon" }
        dragon = { template = "leaf" }
        musketoon = { chances = [45] }
    """)
    assert found["combat.weapons.musket.pistol"] == "dragon"
    assert (found["combat.weapons.dragon.chances"], found["combat.weapons.dragon.template"]) == ([20], "leaf")
    assert found["combat.weapons.musketoon.chances"] == [45]


def test_a_printed_rifle_can_ask_for_its_pistol_afresh():
    found = cells("combat.weapons.rifle-1870 = { chances = [80, 70], pistol = true }")
    assert found == {"combat.weapons.revolver-1870.chances": [50], "combat.weapons.rifle-1870.chances": [80, 70]}


def test_a_guns_common_name_changes_its_chart_entry():
    assert cells('rapid.penetration."PaK 40".close = 7') == {"rapid.penetration.75L.close": 7}
    assert cells("rapid.penetration.17-pdr.close = 12")["rapid.penetration.76XL-high.medium"] == 10


def test_band_edges_move():
    def to_hit(inches):
        return firelane.odds(rapid.Fire(weapon="75", range=inches), rules=example("rapid-small-table")).mean("hits")

    assert (to_hit(4), to_hit(4.1), to_hit(25)) == (Fraction(4, 5), Fraction(3, 5), Fraction(1, 5))


def test_the_pot_is_edited():
    draw = dirtside.Chits(count=1, valid="red", armour=3)
    # Two booms and two red 4s, of 119 - 3 - 2 + 2 chits.
    assert firelane.odds(draw, rules=example("dirtside-chit-pot")).chance(destroyed=True) == Fraction(4, 116)
    assert firelane.roll(draw, dice=["R4"], rules=example("dirtside-chit-pot")).outcome["destroyed"]


def test_damage_is_scaled():
    assert firelane.odds(RIFLE, rules=example("dog-double-damage")).mean("damage") == Fraction(7, 10) * 28


def test_the_damage_table_varies_by_mobility():
    def chances(mobility):
        roll = dirtside.Impact(size=1, armour=1, validity="1/1", mobility=mobility)
        odds = firelane.odds(roll, rules=example("dirtside-mobility"))
        return [32 * odds.chance(effect) for effect in ("immobilised", "systems_down", "damaged")]

    assert [chances(name) for name in ("any", "high-wheeled", "grav")] == [[3, 2, 3], [1, 2, 5], [0, 5, 3]]


def test_a_gun_given_its_own_row_keeps_the_rest_of_the_shared_one():
    assert cells("rapid.penetration.85l.close = 6") == {
        "rapid.penetration.75.also": None,
        "rapid.penetration.85L.close": 6,
        "rapid.penetration.85L.medium": 3,
        "rapid.penetration.85L.long": 1,
        "rapid.penetration.85L.beyond": -1,
    }


def test_a_new_gun_is_found_by_its_barrel():
    shot = rapid.Fire(weapon="105mm L/28", range=6, armour=8)
    assert firelane.odds(shot, rules="rapid.penetration.105s.close = 3").mean("penetrations") == Fraction(7, 20)


def test_a_new_dirtside_gun_can_be_named_in_any_order_and_spelling():
    rules = """
        dirtside.ranges.RAIL_GUN.2 = [10, 20, 30]
        dirtside.validity.rail-gun = { close = "1/1", medium = "1/1", long = "1/1" }
        stargrunt.autocannon.coil = { minor = "d8", ranges-as = "Rail Gun" }
    """
    assert firelane.odds(dirtside.Shot(weapon="railgun", size=2, range=15, armour=1), rules=rules).no_shot is None
    assert cells(rules)["stargrunt.autocannon.coil.ranges-as"] == "rail-gun"


@pytest.mark.parametrize(
    "rules",
    [
        '[Stargrunt.Armor]\n"Full Light" = "D10"',
        'STARGRUNT.armour.full_light = "1d10"',
        '"stargrunt.armour.full-light" = "d10"',
        '\ufeff[stargrunt]\r\narmour = { fulllight = "d10", battledress = "1D4" }\r\n',
        {"stargrunt": {"armour": {"full-light": "d10"}}},
    ],
)
def test_keys_and_values_match_as_people_type_them(rules):
    assert cells(rules) == {"stargrunt.armour.full-light": "d10"}


def test_a_ruling_needs_no_quotes():
    assert read_house_rules('[rulings]\nDog.close_damage = "Example"').rulings == {"dog.close-damage": "example"}


@pytest.mark.parametrize("rules", ['dog.weapons.smg.burst = ""', {"dog": {"weapons": {"smg": {"burst": None}}}}])
def test_a_cell_can_be_blanked(rules):
    with pytest.raises(InputError, match="cannot fire a burst"):
        firelane.odds(dog.Shot(weapon="smg", skill=50, range=9, burst=3), rules=rules)


def test_a_row_can_be_blanked_where_its_absence_has_a_meaning():
    odds = firelane.odds(dirtside.Infantry(weapon="hvc", target="line"), rules='dirtside.at-infantry.hvc = ""')
    assert odds.no_shot == "the hvc cannot harm infantry"


@pytest.mark.parametrize("ruleset", all_rulesets(), ids=lambda ruleset: ruleset.name)
def test_the_printed_tables_read_the_same_with_every_check_made(ruleset):
    printed = ruleset.tables()
    checked = ruleset.tables(printed.cells)
    for key in printed.cells:
        assert repr(printed.read(key)) == repr(checked.read(key))


def test_the_printed_tables_pass_as_house_rules_and_change_nothing():
    everything = {ruleset.name: printed_tables(ruleset.tables).cells for ruleset in all_rulesets()}
    assert read_house_rules(everything).tables == {}


@pytest.mark.parametrize(
    ("rules", "key", "words"),
    [
        ("nme = 1", "nme", "Did you mean name?"),
        ("[dirtsid]", "dirtsid", "Did you mean dirtside?"),
        ("dog = 3", "dog", "Write [dog]"),
        ("name = [1]", "name", "a list is not allowed"),
        ('name = "a\\u001b[31m"', "name", "control character"),
        ('rulings."dog.close-dmg" = "rule"', 'rulings."dog.close-dmg"', "Did you mean dog.close-damage?"),
        ('rulings."rapid.hvap" = "literl"', 'rulings."rapid.hvap"', "Did you mean literal?"),
        ("[rulings]\ndog.damage-scale = 2", 'rulings."dog.damage-scale"', "under [dog]"),
        ("[dog.wepons]", "dog.wepons", "Did you mean weapons?"),
        ('dog.weapons.smg.damge = "d6"', "dog.weapons.smg.damge", "Did you mean damage?"),
        ('dog.weapons.medium-rifel.damage = "d6"', "dog.weapons.medium-rifel", "Did you mean medium-rifle?"),
        ('dog.weapons.med-rifle.damage = "d6"', "dog.weapons.med-rifle", "Did you mean medium-rifle?"),
        ("combat.weapons.asault-rifle.chances = [9]", "combat.weapons.asault-rifle", "Did you mean assault-rifle?"),
        ('dirtside.validity.hvx.close = "H/H"', "dirtside.validity.hvx", "Did you mean hvc?"),
        ('dirtside.colours.dfg.close = "red"', "dirtside.colours.dfg", "Did you mean dffg?"),
        ("rapid.penetration.75LL.close = 3", "rapid.penetration.75LL", "Did you mean 75L?"),
        ("rapid.cover.hevy = -4", "rapid.cover.hevy", "Did you mean heavy?"),
        ('stargrunt.quality.hero = "d12"', "stargrunt.quality.hero", "Choose from: untrained"),
        ("dirtside.pot.blue.1 = 3", "dirtside.pot.blue", "Choose from: red"),
        ("dirtside.pot.red.x = 3", "dirtside.pot.red.x", "Choose from: 0, 1"),
        ('dirtside.cover.Open = "d6"', "dirtside.cover.Open", "already means something else"),
        ("[dirtside.damage.walker]", "dirtside.damage.walker", "at least one cell"),
        ('dirtside.damage.grav.damaged = "6-9"', "dirtside.damage.grav.damaged", "faces of the d8"),
        ('dirtside.validity.hvc = "H/H"', "dirtside.validity.hvc", "close, medium, long"),
        ('dirtside.validity.hvc.close = ""', "dirtside.validity.hvc.close", "cannot be blank"),
        ('dog.weapons.smg = ""', "dog.weapons.smg", "cannot be blank"),
        ("dirtside.ranges.hvc.3 = [9, 8]", "dirtside.ranges.hvc.3", "must rise, but run 9, 8"),
        ("dirtside.ranges.hvc.3 = [1, 2, 3, 4]", "dirtside.ranges.hvc.3", "at most 3"),
        ('dirtside.protection.apfc.against = ["iavrr"]', "dirtside.protection.apfc.against", "Did you mean iavr?"),
        ("rapid.bands.close = 12", "rapid.bands", "must rise, but run 12, 12, 36"),
        ('rapid.to-hit.L.medium = ""', "rapid.to-hit.L", "Only the farthest"),
        ("combat.bands.yards = [50, 40]", "combat.bands.yards", "must rise"),
        ('combat.weapons.shotgun.chances = "70, 60"', "combat.weapons.shotgun.chances", "square brackets"),
        ("combat.weapons.shotgun.chances = [101]", "combat.weapons.shotgun.chances", "from 0 to 100"),
        ('combat.weapons.shotgun.pistol = "pistol-1910"', "combat.weapons.shotgun.pistol", "from rifle-1910"),
        ('dog.weapons.smg.kind = "rifl"', "dog.weapons.smg.kind", "Did you mean rifle?"),
        ("dog.weapons.smg.limit = 99", "dog.weapons.smg.limit", "short of the last band's end, 100"),
        ('dog.weapons.smg.damage = "201d6"', "dog.weapons.smg.damage", "limit of 200 dice"),
        ("dog.damage-scale = nan", "dog.damage-scale", "not a usable number"),
        ("dog.damage-scale = 2026-01-01", "dog.damage-scale", "Give a number"),
        ("dog.damage-scale = 2\nDog.damage_scale = 3", "dog.damage-scale", "given twice, as 2 and 3"),
    ],
)
def test_a_fault_has_its_key_and_a_way_out(rules, key, words):
    (fault,) = faults(rules)
    assert fault.startswith(f"{key}: ")
    assert words in fault


@pytest.mark.parametrize("name", ["rifle-1940", "hmg-bipod", "laser-rifle", "light-smg", "Gewehr 98", "=1+1", "<b>"])
def test_a_new_name_near_a_printed_one_is_new(name):
    rules = {"combat": {"weapons": {name: {"chances": 40}}}}
    assert firelane.odds(combat.Fire(weapon=name, range=9), rules=rules).mean("removed") == Fraction(2, 5)


def test_a_later_format_is_said_alone():
    (fault,) = faults("version = 2\nanything = 1")
    assert "house-rule format version 2" in fault


@pytest.mark.parametrize("line", ["[dog.weapons.laser pistol]", 'laser pistol = { damage = "2d6" }'])
def test_a_name_with_a_space_is_shown_how_to_be_written(line):
    assert 'needs quotes: "laser pistol"' in faults(line)[0]


def test_all_faults_come_together():
    found = faults("""
        rulings."rapid.hvap" = "maybe"
        dog.weapons.smg = { damage = "lots", kind = "cannons", far = "20-30" }
        rapid.bands.clos = 4
        combat.weapons.ray = { crew = 0 }
    """)
    assert sorted(line.partition(": ")[0] for line in found) == [
        "combat.weapons.ray",
        "combat.weapons.ray.crew",
        "dog.weapons.smg",
        "dog.weapons.smg.damage",
        "dog.weapons.smg.kind",
        "rapid.bands.clos",
        'rulings."rapid.hvap"',
    ]


def test_a_file_of_nothing_but_faults_is_cut_short():
    found = faults({"dog": {"bands": {f"band {n}": {} for n in range(4_000)}}})
    assert (len(found), found[-1]) == (101, "Those are the first 100 faults. There are more.")


def weapons(count):
    return {"combat": {"weapons": {f"gun-{n}": {"chances": [n % 100]} for n in range(count)}}}


def test_the_limit_on_rows_from_both_sides():
    assert len(cells(weapons(5_000))) == 5_000
    assert "limit of 5,000 rows" in faults(weapons(5_001))[0]
    assert "limit of 5,000 rows" in faults("[combat.exposure]\n" + "".join(f"x{n} = 1\n" for n in range(5_001)))[0]


def test_a_table_is_bounded_as_text_is():
    loop = {}
    loop["dog"] = loop
    wide = [1] * 100
    for _ in range(5):
        wide = [wide] * 100
    assert "nested too deeply" in faults(loop)[0]
    assert "limit of 5,000 rows" in faults({"name": wide})[0]
    assert "limit of 5 MB" in faults({"name": "x" * 5_000_001})[0]
    assert faults({"dog": {"damage-scale": 10**5_000}}) == ["dog.damage-scale: That number is too long."]
    assert "not allowed" in faults({"dog": {"damage-scale": object()}})[0]
    assert "TOML text or as a table" in faults(["dog"])[0]


def test_the_cache_answers_only_for_the_same_rules():
    rules = {"dog": {"damage-scale": 2}}
    first = read_house_rules(rules)
    assert read_house_rules({"dog": {"damage-scale": 2}}) is first
    rules["dog"]["damage-scale"] = 3
    assert [change.house for house in (first, read_house_rules(rules)) for change in changes_of(house)] == [2, 3]
    assert "not a number" in faults({"dog": {"damage-scale": True}})[0]
    assert "not valid TOML" in faults('{"dog": {"damage-scale": 2}}')[0]
    assert firelane.odds(RIFLE).chance(down=True) == Fraction(49, 120)


def test_the_cache_is_bounded():
    first = read_house_rules("dog.damage-scale = 7")
    for scale in range(10, 30):
        read_house_rules(f"dog.damage-scale = {scale}")
    assert read_house_rules("dog.damage-scale = 7") is not first


def test_cells_become_a_file_and_come_back():
    cell = {("dog", "damage-scale"): Fraction(1, 3), ("combat", "weapons", 'Colt .45 "é"', "chances"): [50]}
    house = with_cells(read_house_rules(example("club")), cell, name="Tuned \\ 2")
    text = house_rules_toml(house, "first\nsecond")
    assert text.startswith("# first\n# second\n")
    assert tomllib.loads(text) == house_rules_table(house)
    again = read_house_rules(text)
    assert (again.name, again.rulings, changes_of(again)) == ("Tuned \\ 2", house.rulings, changes_of(house))
    assert cells(text)["dog.damage-scale"] == "1/3"
    assert with_cells(NO_HOUSE_RULES, {("dog", "damage-scale"): 1}).tables == {}


def test_whether_a_cell_is_a_house_figure():
    rules = Rules(None, read_house_rules("combat.weapons.smg-1910.chances = [85, 70, 65]"))
    assert [rules.is_house(CombatTables, "weapons", "smg-1910", "chances", band) for band in range(4)] == [0, 1, 0, 0]
    assert rules.is_house(CombatTables, "weapons")
    assert not rules.is_house(CombatTables, "weapons", "smg-1910", "template")


def test_the_saved_sample_of_format_1_opens():
    found = cells((ROOT / "tests" / "data" / "formats" / "house-rules-1.toml").read_text())
    assert found["combat.weapons.Stubby.chances"] == [85, 80]
    assert (found["dirtside.at-infantry.hvc"], found["dog.damage-scale"], len(found)) == (None, 1.5, 13)


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*.toml")), ids=lambda path: path.stem)
def test_each_example_changes_something(path, cli):
    ran = cli(f"house-rules show {path}")
    assert ran.status == 0
    assert re.match(r".*: \d+ (changed cell|new row)", ran.out)
