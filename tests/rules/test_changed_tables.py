"""The branches of the rules that only other tables reach."""

from fractions import Fraction

import pytest

import firelane
from firelane import combat, dirtside, dog, rapid, stargrunt
from firelane.games.combat.tables import derive
from firelane.games.dirtside.validity import ValidChits, read_valid_chits

CHITS = {"dirtside.damage": "chits"}


def figure(label, situation, rules):
    (step,) = (step for step in firelane.odds(situation, rules=rules).to_json()["trace"] if step.get("label") == label)
    return step["value"], [part["amount"] for part in step["parts"]]


@pytest.mark.parametrize(
    ("scale", "armour", "damage", "shown"),
    [
        (0.5, 0, 3, ("(4d6) x 0.5", ["4d6", "x0.5"])),  # 2.5 rounds up
        (2, 3, 7, ("(4d6) x 2 - 3", ["4d6", "x2", -3])),
    ],
)
def test_damage_is_scaled_before_armour(scale, armour, damage, shown):
    blast, rules = dog.Blast(weapon="grenade", distance=1, armour=armour), f"dog.damage-scale = {scale}"
    assert firelane.roll(blast, dice=[1, 1, 1, 2], rules=rules).outcome["damage"] == damage
    assert figure("Damage", blast, rules) == shown


def test_a_weapon_with_no_limit_ends_with_its_last_band():
    rules = 'dog.weapons.sling = { close = "1-10", medium = "10-30", damage = "d4" }'
    assert firelane.odds(dog.Shot(weapon="sling", skill=50, range=30), rules=rules).chance(hits=1) == Fraction(1, 2)
    assert "limit of 30 m" in firelane.odds(dog.Shot(weapon="sling", skill=50, range=31), rules=rules).no_shot


@pytest.mark.parametrize(
    ("arm", "rifle", "points", "chances"),
    [("pistol", [20, 10], -30, [0]), ("carbine", [95, 50, 40], +10, [100, 60]), ("carbine", [90, 80], -10, [80])],
)
def test_a_derived_row_stays_from_0_to_100(arm, rifle, points, chances):
    assert derive(arm, rifle, points) == chances


def test_a_new_rifle_can_name_its_pistol():
    rules = 'combat.weapons.laser = { chances = [99, 98], pistol = "zapper" }'
    assert firelane.odds(combat.Fire(weapon="zapper", range=50), rules=rules).mean("removed") == Fraction(69, 100)


def test_a_blank_cell_of_the_to_hit_chart_ends_a_guns_reach():
    odds = firelane.odds(rapid.Fire(weapon="75S", range=37), rules='rapid.to-hit.S.beyond = ""')
    assert "of 36 in" in odds.no_shot


def test_a_face_that_the_damage_table_leaves_out_does_nothing():
    impact = dirtside.Impact(size=1, armour=1, validity="1/1")
    assert not any(firelane.roll(impact, dice=[2, 2, 8], rules='dirtside.damage.any.damaged = "6-7"').outcome.values())


@pytest.mark.parametrize(
    ("typed", "valid"),
    [("Yellow + Red", ("red+yellow", 1)), ("all doubled", ("all", 2)), ("green halved", ("green", Fraction(1, 2)))],
)
def test_valid_chits(typed, valid):
    assert read_valid_chits(typed) == ValidChits(*valid)


@pytest.mark.parametrize("typed", ["blue", "blue doubled", 3])
def test_what_is_no_colour(typed):
    with pytest.raises(firelane.InputError, match=r"\bcolour\b.*red\+yellow"):
        read_valid_chits(typed)


def test_doubled_chits_count_double_against_infantry():
    fire, rules = dirtside.Infantry(weapon="dffg", target="line"), 'dirtside.at-infantry.dffg.colours = "red doubled"'
    rolls = (firelane.roll(fire, dice=[chit, "Y3", "G3"], rules=rules, rulings=CHITS) for chit in ("R1", "R2"))
    assert [rolled.outcome["destroyed"] for rolled in rolls] == [False, True]


def test_the_whole_pot_can_be_drawn_and_no_more():
    blank = dict.fromkeys("0123", 0)
    rules = {"dirtside": {"pot": dict.fromkeys(("red", "yellow", "green"), blank)}}  # leaves the 19 special chits
    assert firelane.odds(dirtside.Chits(count=19, valid="all", armour=1), rules=rules).chance(firer_down=True) == 1
    with pytest.raises(firelane.InputError, match="holds 19 chits, so 20"):
        firelane.odds(dirtside.Chits(count=20, valid="all", armour=1), rules=rules)


def test_a_new_gun_needs_colours_only_under_chits():
    rules = 'dirtside.validity.rail = { close = "1/1", medium = "1/1", long = "1/1" }'
    hit = dirtside.Hit(weapon="rail", size=1, armour=1)
    assert firelane.odds(hit, rules=rules).chance(destroyed=True) == Fraction(3, 8)
    with pytest.raises(firelane.InputError, match="no valid chit colours"):
        firelane.odds(hit, rules=rules, rulings=CHITS)


@pytest.mark.parametrize(
    "shot",
    [
        dirtside.Shot(weapon="gms-l", range=30, armour=1),
        dirtside.Shot(weapon="iavr", range=4, armour=1),
        stargrunt.VehicleFire(weapon="iavr", range=20, armour=1, quality="green"),
    ],
)
def test_a_launcher_always_strikes_as_at_close_range(shot):
    assert figure("Validity", shot, f'dirtside.validity.{shot.weapon}.close = "L/H"')[0] == "L/H"
