"""The rules' own examples, and readings that the reference odds do not reach."""

from fractions import Fraction

import pytest

import firelane
from firelane import combat, dirtside, dog, rapid, stargrunt
from firelane.games.combat.tables import CombatTables
from firelane.games.dog.tables import DogTables
from firelane.games.dog.weapons import find_weapon
from firelane.games.rapid.guns import find_gun
from firelane.games.rapid.tables import RapidTables
from firelane.tables.rules import Rules


def figures(situation, **options):
    trace = firelane.odds(situation, **options).to_json()["trace"]
    return {step["label"]: step["value"] for step in trace if step["kind"] == "figure"}


def notes(situation):
    return " ".join(step["text"] for step in firelane.odds(situation).to_json()["trace"] if step["kind"] == "note")


def test_the_death_or_glory_example():
    shot = dog.Shot(weapon="medium rifle", skill=60, range=25, burst=3, speed="running")
    assert figures(shot)["To hit"] == "70 or less on d100"
    assert figures(shot)["Damage of a hit"] == "2d6+7"
    assert figures(shot, rulings={"dog.close-damage": "example"})["Damage of a hit"] == "2d6+6"


@pytest.mark.parametrize(("option", "damage"), [("uncapped", "2d6+60"), ("capped", "2d6+10")])
def test_a_whole_magazine(option, damage):
    shot = dog.Shot(weapon="medium rifle", skill=60, range=100, burst=30)
    assert figures(shot, rulings={"dog.burst-damage": option})["Damage of a hit"] == damage


@pytest.mark.parametrize(
    ("weapon", "metres", "needed"),
    [("heavy-smg", 20, 60), ("heavy-smg", 25, 50), ("medium-rifle", 30, 60), ("light-mortar", 1600, 0)],
)
def test_gaps_and_overlaps_fall_in_the_first_band_that_reaches(weapon, metres, needed):
    assert figures(dog.Shot(weapon=weapon, skill=50, range=metres))["To hit"] == f"{needed} or less on d100"


def test_the_trace_warns():
    assert "no bonus in the far range band" in notes(dog.Shot(weapon="smg", skill=50, range=80, burst=3))
    assert "inside their own blast" in notes(dog.Shot(weapon="grenade", skill=50, range=10))
    assert notes(dog.Shot(weapon="grenade", skill=50, range=11)) == ""
    assert "close range is dangerous" in notes(dog.Shot(weapon="heavy shotgun", skill=50, range=15, ammo="explosive"))
    assert notes(dog.Shot(weapon="heavy shotgun", skill=50, range=5)) == ""


@pytest.mark.parametrize(
    ("gun", "weapon"),
    [("AK-47", "medium-rifle"), ("uzi", "smg"), ("Dragunov", "sniping-rifle"), ("M60 E3", "light-mg")],
)
def test_real_guns(gun, weapon):
    assert find_weapon(gun, Rules()) == weapon


@pytest.mark.parametrize(
    ("gun", "classes"),
    [
        ("HK33E", "light-rifle.*medium-rifle"),
        ("FN FAL", "medium-rifle.*heavy-rifle"),
        ("Steyr AUG", "medium-rifle.*heavy-rifle"),
        ("M60", "light-mg.*medium-mg"),
        ("M16A2", "light-rifle.*medium-rifle"),
        ("SC70", "light-rifle.*medium-rifle"),
    ],
)
def test_a_gun_in_two_classes_names_both(gun, classes):
    with pytest.raises(firelane.InputError, match=f"ambiguous.*{classes}"):
        find_weapon(gun, Rules())


def test_every_listed_gun_has_a_class():
    tables = Rules().tables(DogTables)
    assert set(tables.guns) <= set(tables.weapons)


@pytest.mark.parametrize(
    ("given", "dice"), [((7, 3), (12, 4)), ((7, 6), (12, 10)), ((6, 6), (12, 12)), ((8, 2), (12, 4))]
)
def test_dirtside_ratings_over_five(given, dice):
    rolled = firelane.roll(dirtside.Impact(size=given[0], armour=given[1], validity="1/1"), seed=1)
    assert tuple(die["sides"] for die in rolled.to_json()["dice"][:2]) == dice


def test_an_hvc_harms_more_often_at_long_range_only_under_any_ties():
    def harms(band, ties):
        hit = dirtside.Hit(weapon="hvc", size=3, armour=1, band=band)
        odds = firelane.odds(hit, rulings={"dirtside.ties": ties})
        return odds.chance("destroyed or damaged or immobilised or systems_down")

    assert harms("long", "any") > harms("medium", "any")
    assert harms("long", "scores") < harms("medium", "scores")


def test_a_soft_skin_points_to_hit():
    assert "hit procedure with armour 0" in firelane.odds(dirtside.Infantry(weapon="hkp", target="soft-skin")).no_shot
    with pytest.raises(firelane.InputError, match="hit procedure with armour 0"):
        firelane.odds(dirtside.Firefight(firer="line", target="soft-skin"), rulings={"dirtside.damage": "chits"})


@pytest.mark.parametrize(
    ("typed", "entry"),
    [
        ("75mm L/48", "75L"),
        ("7.5cm L48", "75L"),
        ("7,5 cm L/70", "75XL"),
        ("75mm L/30.4", "75S"),
        ("75mm L/30.5", "75"),
        ("76.2mm L/45.5", "76L"),
        ("88 mm L/60.5", "88XL"),
        ("20mm L/55", "AC"),
        ("105s", "105S"),
        ("76xl high", "76XL-high"),
        ("PaK 40", "75L"),
        ("75mm PaK 40", "75L"),
        ("KwK 40 L/48", "75L"),
        ("17 pounder", "76XL-high"),
        ("25-pdr", "88"),
        ("zis-3", "76"),
    ],
)
def test_naming_a_gun(typed, entry):
    assert find_gun(typed, Rules()) == entry


def test_every_common_gun_is_found_by_its_full_name():
    guns = Rules().tables(RapidTables).guns
    assert {entry: {find_gun(gun, Rules()) for gun in guns[entry]} for entry in guns} == {one: {one} for one in guns}


def test_a_gun_outside_the_penetration_table_still_rolls_to_hit():
    assert firelane.odds(rapid.Fire(weapon="105S", range=6)).chance(hits=1) == Fraction(7, 10)
    assert firelane.odds(rapid.Fire(weapon="76XL", range=40)).chance(hits=1) == Fraction(2, 5)


def test_eleven_is_a_real_shot():
    odds = firelane.odds(rapid.Fire(weapon="75S", range=40))
    assert (odds.no_shot, odds.chance(hits=0)) == (None, 1)


def test_three_combat_cells_break_their_derivation():
    tables = Rules().tables(CombatTables)
    broken = {
        (name, int(tables.bands.edge(band)))
        for name, derived in tables.derived_rows.items()
        for band, (one, other) in enumerate(zip(derived, tables.weapons[name].chances, strict=True))
        if one != other
    }
    assert broken == {("carbine-1910", 100), ("high-capacity-pistol", 50), ("high-capacity-carbine", 50)}


def test_the_combat_revolver():
    assert firelane.odds(combat.Fire(weapon="revolver-1870", range="5in")).chance(removed=1) == Fraction(3, 5)
    assert firelane.odds(combat.Fire(weapon="revolver-1870", range="5.1in")).no_shot


@pytest.mark.parametrize(("option", "widths"), [("rule", [6, 8, 10, 14, 18]), ("example", [6, 8, 12, 16, 20])])
def test_the_overwatch_lane(option, widths):
    lanes = [stargrunt.OverwatchLane(frontage=6, distance=distance) for distance in (0, 10, 20, 40, 60)]
    assert [
        firelane.odds(lane, rulings={"stargrunt.overwatch-width": option}).mean("width") for lane in lanes
    ] == widths


def test_a_deviating_shell_says_where_it_lands():
    shell = stargrunt.Shell(quality="regular", size=4, band="close")
    touching, clear = firelane.roll(shell, dice=[8, 1, 2, 12, 3, 1, 1]), firelane.roll(shell, dice=[8, 1, 2, 12, 4])
    assert "3 cm away towards 12 o'clock" in str(touching)
    assert (touching.outcome["suppressed"], clear.outcome["suppressed"]) == (True, False)


@pytest.mark.parametrize(
    ("make", "table", "ground"),
    [
        (lambda range_: stargrunt.Fire(squad="regular:d8", range=range_), 16, "160m"),
        (lambda range_: stargrunt.VehicleFire(weapon="rfac", size=1, armour=1, range=range_), 80, "0.8 km"),
        (lambda range_: dirtside.Shot(weapon="rfac", size=1, armour=1, range=range_), 8, "800 metres"),
    ],
)
def test_a_ground_distance_converts_by_the_scale(make, table, ground):
    assert firelane.odds(make(ground)).outcomes == firelane.odds(make(table)).outcomes
    assert firelane.odds(make(ground)).outcomes != firelane.odds(make(table + 0.01)).outcomes


def test_close_combat_is_exact_at_its_largest():
    stands = ["elite+pa"] * 4
    odds = firelane.odds(stargrunt.CloseCombat(attacker=stands, defender=stands))
    assert sum(chance for _, chance in odds.outcomes) == 1
    assert odds.mean("attackers_lost") == odds.mean("defenders_lost") > 0


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        (
            "stargrunt fire --squad regular:d12+d8 --range 20 --dice 12,8,1,3,1,1,1,1,1,1",
            "12+8 = 20, divided by 8 for the d8: 3 hits, rounded up",
        ),
        ("stargrunt standard-fire --squad regular:d8 --range 20 --dice 7,7,1,7,1,1", "1 hit, with 6 left over"),
        ("stargrunt comms --quality regular --leadership 2 --receiver 3 --jammer d8 --dice 5,6", "but is jammed"),
        ("dirtside chits --count 3 --valid yellow+red --scale 0.5 --armour 1 --dice R3,G1,Y2", "5, x 0.5 = 2.5"),
        (
            "stargrunt close-combat" + " --attacker regular --defender elite" * 2 + " --dice 5,3,6,2,4,5",
            "beaten by two dice, and lost: defender 2",
        ),
        (
            "stargrunt close-combat" + " --attacker regular --defender elite" * 2 + " --dice 7,3,6,2,4,5",
            "Attacker 2, beaten by one die, withdraws (cm) d6 4",
        ),
        ("rapid fire --weapon 88mm --range 10", "plain 88 (25-pdr). For a longer barrel, give 88L or 88XL"),
        ("rapid fire --weapon '8.8 cm KwK 36 L/56' --range 10", "88L at 10 in"),
        ("combat fire --weapon rifle-1870 --range 150ft", "at 50 yd (150 ft)"),
    ],
)
def test_a_roll_shows_its_working(cli, line, shown):
    assert shown in " ".join(cli(f"roll {line}").out.split())
