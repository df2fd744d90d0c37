"""Rapid Decision's vehicles and guns, as force lists name them."""

import re
from fractions import Fraction
from pathlib import Path

import pytest

import firelane
from firelane import InputError, rapid
from firelane.forces.loading import read_forces
from firelane.games.rapid.guns import find_gun
from firelane.games.rapid.tables import RapidTables
from firelane.games.rapid.vehicles import armour_value, thicknesses, vehicle_called, vehicles
from firelane.service.options import rules_in_force
from firelane.tables.rules import Rules

RULES = Rules()
OLD_BATTLE = Path(__file__).parents[1] / "data" / "formats" / "battle-1-rapid.jsonl"


def row(rules=RULES, **cells):
    """A roster of one row: its unit, and its warnings as one text."""
    forces = read_forces([cells], rules, "rapid")
    return forces.units[0], "\n".join(forces.notes)


def pairs(text):
    """`a, b = c` on each line, as (a, c) and (b, c)."""
    lines = (line.strip().split(" = ") for line in text.strip().splitlines())
    return [(typed, meant) for spellings, meant in lines for typed in spellings.split(", ")]


# The first release's vehicles: gun, front armour, then every name.
FIRST_LIST = """AC 2 Panzer II, Pz II, PzKpfw II|37L 2 Panzer 38(t), Pz 38(t), Panzer 38t|50 4 Panzer III H, Pz III H
50L 5 Panzer III L, Pz III L, Panzer III|75S 3 Panzer IV D, Pz IV D|75L 6 Panzer IV H, Pz IV H, Panzer IV
75L 7 StuG III G, StuG III, StuG|75L 8 Hetzer, Jagdpanzer 38(t)|75XL 10 Panther, Panzer V|88L 9 Tiger I, Tiger
88XL 16 Tiger II, King Tiger|88XL 11 Jagdpanther|128L 19 Jagdtiger|mg 1 SdKfz 251, Hanomag|mg 1 M3 half-track
37L 2 M8 Greyhound, Greyhound, M8|37L 3 M5 Stuart, Stuart, M5|75 5 M4 Sherman, Sherman, M4
76XL-low 6 M4 Sherman 76, Sherman 76|76XL-low 4 M10|76XL-low 2 M18 Hellcat, Hellcat, M18
90L 10 M26 Pershing, Pershing, M26|40L 6 Matilda II, Matilda|57L 3 Crusader III, Crusader|75 5 Cromwell
75 12 Churchill VII, Churchill|76XL-high 5 Sherman Firefly, Firefly|77L 7 Comet|45L 1 T-26|76 6 T-34/76|85L 7 T-34/85
76 8 KV-1|100L 9 SU-100|122L 12 IS-2, JS-2|152 8 ISU-152"""
FIRST = {
    names.split(", ")[0]: (gun, int(armour), names.split(", "))
    for gun, armour, names in (entry.split(" ", 2) for entry in re.split(r"[|\n]", FIRST_LIST))
}


def test_the_first_vehicles_keep_their_gun_front_armour_and_names():
    assert len(FIRST) == 35
    for proper, (gun, armour, names) in FIRST.items():
        for name in (*names, *(re.sub("[ -]", "", name).lower() for name in names)):
            vehicle = vehicle_called(name, RULES)
            assert (vehicle.name, vehicle.weapon, vehicle.armour) == (proper, gun, armour), name


def test_armour_follows_the_method_but_for_the_first_vehicles_and_their_twins():
    plates = {row["name"]: row["front"] for row in thicknesses()}
    kept = {(plates[name], armour) for name, (_, armour, _) in FIRST.items()}
    armoured = {name: vehicle for name, vehicle in vehicles().items() if plates[name]}
    for name, vehicle in armoured.items():
        assert vehicle.armour == armour_value(plates[name]) or (plates[name], vehicle.armour) in kept, name
        assert vehicle.armour >= vehicle.side_armour >= vehicle.rear_armour >= 1
    gaps = [abs(armour_value(plates[name]) - armour) for name, (_, armour, _) in FIRST.items()]
    assert (len(armoured), gaps.count(0), gaps.count(1), gaps.count(2)) == (211, 19, 14, 2)  # as the manual says


def test_a_shaped_charge_has_an_even_chance_against_the_plate_that_it_is_said_to_pierce():
    text = Path(firelane.__file__).with_name("games").joinpath("rapid", "tables.toml").read_text(encoding="utf-8")
    published = re.findall(r"(?m)^(\S+) += .*# (\d+) mm$", text)
    assert len(published) == 8
    for weapon, mm in published:
        odds = firelane.odds(rapid.Fire(weapon=weapon, range=6, armour=armour_value(mm)))
        assert odds.chance(penetrations=1) / odds.chance(hits=1) == Fraction(1, 2)


def test_every_name_of_a_vehicle_finds_it():
    for vehicle in vehicles().values():
        assert {vehicle_called(name, RULES).name for name in (vehicle.name, *vehicle.also)} == {vehicle.name}


@pytest.mark.parametrize(
    ("typed", "meant"),
    pairs("""
        Tiger 1, Tigers, PzKpfw VI Tiger, Tiger IE = Tiger I
        Tiger 2, King Tigers, Konigstiger, Panzer VI Ausf. B = Tiger II
        Pz IV, PzKpfw IV H, PzIVH, Panzer 4, Panzer IVs = Panzer IV H
        Pz.Kpfw. IV Ausf. F2 = Panzer IV F2
        Panzer IV (short) = Panzer IV D
        Pz IIIJ = Panzer III J
        Panzer III J (L/60) = Panzer III L
        Sturmgeschütz III, Stug IIIG = StuG III G
        Sd.Kfz. 251/9 = SdKfz 251/9
        T-34-85, T34/85, T3485, T-34 (85mm) = T-34/85
        T-34, T-34s, T-34 obr. 1942 = T-34/76
        JS II, IS-2m = IS-2
        75mm Sherman, M4A1, Sherman V = M4 Sherman
        Sherman (76), M4A3(76)W, 76mm Shermans = M4 Sherman 76
        Sherman VC, 17pdr Sherman = Sherman Firefly
        M10s, M-10 Wolverine, M10 tank destroyer = M10
        M3A1 Stuart = M3 Stuart
        Churchill Mk.III, Churchill 6pdr = Churchill III
        Type 97 Chi-Ha Kai = Shinhoto Chi-Ha
        M13-40 = M13/40
    """),
)
def test_a_vehicle_is_read_by_rule(typed, meant):
    unit, warnings = row(name=typed)
    assert (unit.vehicle, warnings) == (meant, "")


@pytest.mark.parametrize(
    ("typed", "meant"),
    pairs("""
        Flak 88, 88mm Flak, 8.8 FlaK 36, German 88 = 88L
        6lb, 6 pdrs, QF 6-pounder, 57mm L/43 = 57L
        MMG, Vickers MMG, MG42 team, .50 cal = mg
        76mm L/52, US 76mm, usm1, 3-inch gun = 76XL-low
        7.5cm PaK40, 75mm Pak, PaK 40s, 75mmpak40, KwK 40 L/43 = 75L
        76.2mm ZIS-3 = 76
        SovietM-42 = 45XL
        Boys anti-tank rifle, PTRD = ATR
        Panzerfausts, Panzerfaust 60 = panzerfaust
        105mm howitzer, 10.5cm leFH18 = 105S-heat
        105mm L/22 = 105S
        152mm howitzer = 152
        81mm mortars, 3" mortar = 81S
        4.2in mortar = 107S
    """),
)
def test_a_gun_is_read_by_rule(typed, meant):
    assert find_gun(typed, RULES) == meant


@pytest.mark.parametrize("name", ["Sturmtiger", "Panzer IX", "Churchill AVRE", "KV-8", "T-44", "Panzer IV Ausf Z"])
def test_an_unknown_vehicle_is_called_that_with_no_wrong_hint(name):
    with pytest.raises(InputError, match=f"name: Unknown vehicle '{name}'. If it is not in our list"):
        row(name=name)


def test_a_misspelt_vehicle_gets_its_hint():
    with pytest.raises(InputError, match=r"Did you mean M4 Sherman\?"):
        row(name="A", vehicle="Shermn")


@pytest.mark.parametrize(
    ("cells", "weapon", "armour"),
    [
        ({"name": "Sherman", "weapon": "75mm"}, "75", 5),
        ({"name": "Tiger", "weapon": "8,8cm"}, "88L", 9),
        ({"name": "Boss", "vehicle": "Tiger II", "weapon": "88"}, "88XL", 16),
        ({"name": "Panther", "weapon": "75mm", "armour": 11}, "75XL", 11),
        ({"name": "Comet", "weapon": "76mm"}, "77L", 7),
        ({"name": "T-34", "weapon": "85mm"}, "85L", 7),
        ({"name": "Sherman", "weapon": "17-pdr"}, "76XL-high", 5),
        ({"name": "Panther", "weapon": "75N"}, "75", 10),
        ({"name": "Priest", "weapon": "105mm L/22", "armour": 2}, "105S-heat", 2),
        ({"name": "Sherman 7", "weapon": "75mm"}, "75", 5),
        ({"name": "Sherman 1", "weapon": "76mm"}, "76XL-low", 6),
        ({"name": "HQ T-34", "weapon": "85mm"}, "85L", 7),
        ({"name": "C/37 Sherman"}, "75", 5),
        ({"name": "Tiger #2"}, "88L", 9),
        ({"name": "Flak 88", "weapon": "88mm", "stand": "weapon"}, "88L", None),
        ({"name": "Tiger", "weapon": "rifle"}, "rifle", None),
        ({"name": "Tank hunters", "weapon": "bazooka"}, "bazooka", None),
        ({"name": "Anti-tank gun", "weapon": "75L"}, "75L", None),
        ({"name": "Tank", "weapon": "75", "armour": 5}, "75", 5),
        ({"name": "Gun", "weapon": "47mm"}, "47", None),
        ({"name": "81mm mortar"}, "81S", None),
    ],
)
def test_a_plain_row_is_read_as_meant_with_no_warning(cells, weapon, armour):
    unit, warnings = row(**cells)
    assert (unit.weapon, unit.armour, warnings) == (weapon, armour, "")


@pytest.mark.parametrize(
    ("cells", "warning"),
    [
        ({"name": "Gun", "weapon": "8,8cm"}, r"plain 88 \(25-pdr\).* 88L .* 88XL "),
        ({"name": "Tank", "weapon": "88", "armour": 9}, "plain 88"),
        ({"name": "Tank", "weapon": "75mm", "armour": 6}, "plain 75"),
        ({"name": "Gun", "weapon": "75"}, "plain 75"),
        ({"name": "Gun", "weapon": "57mm"}, "cannot harm armour.* 57L .* 57XL "),
        ({"name": "Gun", "weapon": "PaK 40"}, "Towed guns are weapon stands"),
        ({"name": "Tank 1", "weapon": "75L"}, "soft target"),
        ({"name": "Tiger killer", "weapon": "17-pdr"}, "soft target"),
        ({"name": "Tiger 3"}, "read as the Tiger I"),
        ({"name": "Tiger 2", "weapon": "88mm"}, "read as the Tiger II. If it is the Tiger I,"),
        ({"name": "Stuart 3"}, "read as the M3 Stuart. If it is the M5 Stuart,"),
        ({"name": "Lee", "weapon": "mg"}, "read as the M3 Lee"),
        ({"name": "Car", "weapon": "AC", "side_armour": 1}, "ignored"),
    ],
)
def test_a_doubtful_row_loads_with_a_warning(cells, warning):
    assert re.search(warning, row(**cells)[1])


def test_a_towed_gun_gets_its_note_only_until_its_stand_is_given(cli):
    shot = "odds rapid fire --weapon PaK40 --range 12 --no-order"
    assert "Towed guns are weapon stands" in cli(shot).out
    assert "Towed guns are weapon stands" not in cli(f"{shot} --stand weapon").out
    assert row(name="Gun", weapon="PaK 40", stand="weapon")[1] == row(name="SP", weapon="PaK 40", armour=2)[1] == ""


@pytest.mark.parametrize(
    ("target", "tenths"),
    [
        ({"target": "Tiger"}, [3, 5, 5]),
        ({"target": "Tiger", "rear_armour": 4}, [3, 5, 8]),
        ({"target": "Tiger", "armour": 8}, [4, 4, 4]),
        ({"armour": 8}, [4, 4, 4]),
        ({"armour": 8, "side_armour": 5}, [4, 7, 7]),
    ],
)
def test_a_shot_meets_the_armour_of_its_aspect(target, tenths):
    """A 57L at 12 in hits on 4 or more, and adds 2 to penetrate."""
    shots = [rapid.Fire(weapon="57L", range=12, aspect=aspect, **target) for aspect in ("front", "side", "rear")]
    assert [firelane.odds(shot).chance(penetrations=1) for shot in shots] == [Fraction(7 * n, 100) for n in tenths]


def test_one_armour_figure_in_a_roster_holds_for_every_aspect():
    assert row(name="Tiger")[0].protection() == "armour 9/7/7"
    assert row(name="Tiger", armour=12)[0].protection() == "armour 12"
    assert row(name="Tiger", side_armour=8)[0].protection() == "armour 9/8/7"


def test_an_edit_leaves_no_outdated_armour_behind():
    tiger = row(name="Boss", vehicle="Tiger")[0]
    edits = [{"armour": 12}, {"vehicle": "Panther"}, {"cover": "light"}]
    summaries = [tiger.edited(cells, RULES, pytest.fail).summary(RULES) for cells in edits]
    assert summaries == ["88L, armour 12", "75XL, armour 10/4/4", "88L, armour 9/7/7, light cover"]


def test_the_referees_modifier_is_added_to_the_roll_to_hit():
    shots = [rapid.Fire(weapon="75L", range=12, modifier=amount) for amount in (-2, 0, 2)]
    assert [firelane.odds(shot).chance(hits=1) * 10 for shot in shots] == [5, 7, 9]


def test_a_battle_takes_an_aspect_and_a_modifier(cli, tmp_path):
    (tmp_path / "forces.csv").write_text("side,name\nUS,Sherman\nGerman,Panther\n")
    log = tmp_path / "game.jsonl"
    cli(f"battle new {log} --ruleset rapid --roster {tmp_path / 'forces.csv'}")
    shot = f"battle do {log} fire --unit Sherman --target Panther --range 12"
    assert "knocked out" not in cli(f"{shot} --dice 5,2").out
    assert "knocked out" not in cli(f"{shot} --aspect side --armour 9 --dice 5,2").out
    assert "Panther is knocked out" in cli(f"{shot} --aspect side --modifier 1 --dice 4,2").out
    assert "Jagdtiger" not in log.read_text()


def test_house_rules_add_and_change_vehicles():
    rules = rules_in_force(
        None,
        """[rapid.vehicles]
        Maus = { weapon = "PaK 44", armour = 20, side-armour = 16, also = ["Panzer VIII"] }
        "Sherman V" = { weapon = "75", armour = 4 }
        tiger = { armour = 10 }""",
    )
    summaries = [row(rules, name=name)[0].summary(rules) for name in ("Pz 8", "Sherman V", "Sherman", "Tiger 1")]
    assert summaries == ["128L, armour 20/16/16", "75 mm, armour 4", "75 mm, armour 5/4/4", "88L, armour 10/7/7"]


@pytest.mark.parametrize(
    ("line", "fault"),
    [("Pantehr = { armour = 9 }", "Did you mean Panther"), ('X = { weapon = "zap", armour = 1 }', "Unknown weapon")],
)
def test_a_faulty_house_vehicle_is_refused(line, fault):
    with pytest.raises(InputError, match=fault):
        rules_in_force(None, f"[rapid.vehicles]\n{line}")


def test_a_house_rules_own_gun_is_not_taken_for_one_of_ours():
    rules = rules_in_force(None, '[rapid]\npenetration."PaK 97/38".close = 2\nguns.75L = ["Panzerfaust"]')
    assert (find_gun("pak 97/38", rules), find_gun("panzerfaust", rules)) == ("PaK 97/38", "75L")
    assert rules.tables(RapidTables).penetration["75"].close == 4


def test_an_old_battle_takes_reinforcements_that_its_tables_lack(cli, tmp_path):
    log, roster = tmp_path / "game.jsonl", tmp_path / "more.csv"
    log.write_bytes(OLD_BATTLE.read_bytes())
    roster.write_text("side,name\nUS,Priest\nUS,Bazooka team\nReserve,Nashorn\nReserve,Hummel\n")
    cli(f"battle do {log} reinforce --roster {roster}")
    for firer, target in (("Priest", "Nashorn"), ("bazooka-team", "Hummel")):
        shot = f"battle do {log} fire --unit {firer} --target {target} --range 6 --aspect rear --dice 9,1"
        assert f"{target} is knocked out" in cli(shot).out


@pytest.mark.parametrize(
    ("name", "vehicle"),
    pairs("""
        2 Tigers, Tigers (2) = Tiger I
        3 Churchills = Churchill VII
        3 Panzer IV = Panzer IV H
    """),
)
def test_a_number_that_may_be_a_count_is_no_mark(name, vehicle):
    unit, notes = row(name=name)
    assert (unit.vehicle, notes.count("was read as"), "as one unit" in notes) == (vehicle, 1, True)


@pytest.mark.parametrize("name", ["Jeeps", "Trucks", "Opel Blitz truck", "Kubelwagen", "SdKfz 7", "HQ jeep"])
def test_a_soft_vehicle_needs_only_its_name(name):
    unit, notes = row(name=name)
    assert (unit.summary(RULES), notes) == ("unarmed, soft", "")
    unit, notes = row(name=name, weapon="MMG")
    assert (unit.summary(RULES), notes) == ("mg, soft", "")


@pytest.mark.parametrize("name", ["Wasp", "HQ", "Mk IV"])
def test_a_short_name_gets_no_chance_hint(name):
    with pytest.raises(InputError, match=r"Unknown vehicle '[^']*'\. If it"):
        row(name=name)


@pytest.mark.parametrize(
    ("name", "warned"), [("Shermann 2", True), ("Tigre", True), ("Chruchill", True), ("Battery", False)]
)
def test_a_misspelt_tank_does_not_become_soft_in_silence(name, warned):
    assert ("soft target" in row(name=name, weapon="75L")[1]) == warned


def test_armour_as_three_figures_or_in_mm():
    assert row(name="Boss", weapon="88L", armour="9/7/6")[0].protection() == "armour 9/7/6"
    assert "A plate of that many mm is about 7" in row(name="Boss", weapon="88L", armour=80)[1]
    with pytest.raises(InputError, match="is a date"):
        row(name="Boss", weapon="88L", armour="09/07/2006")


def test_a_count_in_the_vehicle_column_is_offered_no_mark():
    with pytest.raises(InputError, match="If the number is a count"):
        row(vehicle="2 Tigers")


@pytest.mark.parametrize("weapon", ["7,5cm + 2 MG", "75mm, 2 MG", "KwK 42 and 2 MG"])
def test_of_several_weapons_the_first_is_used(weapon):
    unit, notes = row(name="Panther", weapon=weapon)
    assert (unit.summary(RULES), "'2 MG' was ignored" in notes) == ("75XL, armour 10/4/4", True)


def test_a_soft_vehicle_is_a_soft_target():
    shot = {"weapon": "75L", "range": 12}
    assert str(firelane.odds(rapid.Fire(**shot, target="jeep"))) == str(firelane.odds(rapid.Fire(**shot)))
