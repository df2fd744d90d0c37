"""Faults that users have met in other tools, each with its right answer."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

import firelane
from firelane import combat, dirtside, dog, rapid, stargrunt
from firelane.dice import counting
from firelane.dice.faces import Entered, Seeded
from firelane.games.dirtside.chits import pot_of
from firelane.games.dirtside.tables import DirtsideTables
from firelane.queries.query import Query
from firelane.tables.rules import Rules
from firelane.text.limits import Budget

NINE_SQUADS = "--squad regular:d12+d8+d6 " * 9


def test_two_options_together():
    shot = dog.Shot(weapon="medium rifle", skill=60, range=25, burst=3, speed="running")
    assert firelane.odds(shot).chance(hits=1) == Fraction(7, 10)
    assert firelane.odds(shot).chance(down=True) == Fraction(49, 120)
    assert firelane.odds(shot, rulings={"dog.close-damage": "example"}).chance(down=True) == Fraction(7, 24)


def test_the_calculator_and_the_game_agree():
    volley = stargrunt.Fire(squad=["regular:d12+d8"], range=20)
    query, impacts = Query(volley, Rules()), Seeded(1)
    every_set = product(range(1, 13), *[range(1, 9)] * 3)
    rolled = Counter(query.roll(Entered([*faces, *"?" * 8], impacts)).outcome.success for faces in every_set)
    expected = {"none": Fraction(27, 128), "minor": Fraction(19, 64), "major": Fraction(63, 128)}
    assert {success: Fraction(count, 6144) for success, count in rolled.items()} == expected
    assert {success: firelane.odds(volley).chance(success=success) for success in expected} == expected


def test_cover_is_never_counted_twice(cli):
    ran = cli("odds rapid fire --weapon 75 --range 6 --cover light --cover medium")
    assert ran.status == 2
    assert "--cover is given more than once" in ran.err
    with pytest.raises(firelane.InputError, match="cover: give one value"):
        rapid.Fire(weapon="75", range=6, cover=["light", "medium"])


def test_a_near_certainty_is_not_rounded_to_100(cli):
    out = cli(f"odds stargrunt fire {NINE_SQUADS} --range 5").out
    assert ">99.9% for a major success" in out
    assert ["major", ">99.9%"] in [line.split()[:2] for line in out.splitlines()]
    assert ["none", "<0.1%"] in [line.split()[:2] for line in out.splitlines()]


def test_a_big_pool_is_exact(cli):
    out = cli(f"odds stargrunt fire {NINE_SQUADS} --range 20").out
    assert ["major", "97.97%"] in [line.split()[:2] for line in out.splitlines()]


def test_chits_are_not_put_back():
    pot = pot_of(Rules().tables(DirtsideTables))
    booms = counting.Counter(Budget()).count(
        lambda dice: dice.draw(pot, 5, lambda chit: chit == "boom", max, False, bool)
    )
    assert booms.chance(bool) == Fraction(1706381, 8697013)
    with pytest.raises(firelane.InputError, match="only 2 firer chits"):
        firelane.roll(dirtside.Chits(count=3, valid="all", armour=1), dice="firer firer firer")


@pytest.mark.parametrize(("range_", "chance"), [(6, "4/5"), ("15.24 cm", "4/5"), ("152.4mm", "4/5"), (6.1, "3/5")])
def test_an_edge_is_in_the_nearer_band(range_, chance):
    assert firelane.odds(rapid.Fire(weapon="75", range=range_)).chance(hits=1) == Fraction(chance)


@pytest.mark.parametrize("range_", ["15 in", "38.1cm", 250, "228.6 m"])
def test_units_are_converted(range_):
    assert firelane.odds(combat.Fire(weapon="rifle-1870", range=range_)).chance(removed=1) == Fraction(3, 4)


@pytest.mark.parametrize("zero", [0, "0", "00"])
def test_real_dice_show_0_and_00(zero):
    assert firelane.roll(rapid.Fire(weapon="mg", range=30), dice=[zero]).faces == [10]
    missed = firelane.roll(combat.Fire(weapon="rifle-1910", range=50), dice=[zero])
    assert (missed.faces, missed.outcome) == ([100], {"removed": 0})


def test_a_capital_d_is_accepted():
    typed, clean = (stargrunt.Fire(squad=squad, range=20) for squad in ("Regular: D12 + 1D8", "regular:d12+d8"))
    assert firelane.odds(typed).outcomes == firelane.odds(clean).outcomes
    house = '[dog.weapons.medium-rifle]\ndamage = "2D6 + 2"'
    shot = dog.Shot(weapon="medium rifle", skill=60, range=25)
    assert firelane.odds(shot, rules=house).outcomes == firelane.odds(shot).outcomes


@pytest.mark.parametrize("action", ["odds", "roll"])
def test_a_number_comes_with_its_parts(cli, action):
    out = cli(f"{action} rapid fire --weapon rifle --range 12 --no-order --pinned --cover light").out
    lines = [" ".join(line.split()) for line in out.splitlines()]
    start = lines.index("To hit: 9 or more needed on d10")
    assert lines[start + 1 : start + 5] == [
        "7 from the chart",
        "+1 to the roll: no order",
        "-2 to the roll: pinned",
        "-1 to the roll: light cover",
    ]
    fire = rapid.Fire(weapon="rifle", range=12, no_order=True, pinned=True, cover="light")
    assert firelane.odds(fire).chance(hits=1) == Fraction(1, 5)
