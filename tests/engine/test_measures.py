"""Measures, and their totals over several tries."""

from fractions import Fraction

import pytest

import firelane
from firelane import dog, rapid, stargrunt
from firelane.queries.measure import Fields, read_measure

FIELDS = Fields({"success": ("none", "minor", "major"), "down": bool, "hits": int})
OUTCOMES = [("none", False, 0), ("minor", False, 1), ("major", True, 2)]
BURST = dog.Shot(weapon="medium rifle", skill=60, range=25, burst=3, speed="running")


@pytest.mark.parametrize(
    ("typed", "name", "is_chance", "values"),
    [
        ("Hits", "hits", False, [0, 1, 2]),
        ("down", "down", True, [0, 0, 1]),
        ("down = No", "down=no", True, [1, 1, 0]),
        ("hits >= 1.5", "hits>=1.5", True, [0, 0, 1]),
        ("hits!=1", "hits!=1", True, [1, 0, 1]),
        ("success < Major", "success<major", True, [1, 1, 0]),
        ("hits AND down", "hits and down", True, [0, 0, 1]),
        ("hits=0 OR down", "hits=0 or down", True, [1, 0, 1]),
        ("hits".ljust(1_000), "hits", False, [0, 1, 2]),
    ],
    ids=lambda one: str(one)[:16],
)
def test_a_measure(typed, name, is_chance, values):
    measure = read_measure(typed, FIELDS)
    assert (measure.name, measure.is_chance, list(map(measure.of, OUTCOMES))) == (name, is_chance, values)


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        (3, "3 is not a measure. Choose from: success, down, hits"),
        ("hits".ljust(1_001), "is not a measure"),
        ("hits>1>2", "hits: '1>2' is not a number"),
        ("down=2", "down: '2' is neither yes nor no"),
        ("success=great", "Unknown success 'great'"),
    ],
    ids=lambda one: str(one)[:16],
)
def test_what_is_not_a_measure(typed, told):
    with pytest.raises(firelane.InputError, match=told):
        read_measure(typed, FIELDS)


def test_outcomes_come_in_the_order_of_their_words():
    outcomes = firelane.odds(stargrunt.Fire(squad="regular:d12+d8", range=20)).outcomes
    assert list(dict.fromkeys(outcome["success"] for outcome, _ in outcomes)) == ["none", "minor", "major"]


def test_a_measure_alone_is_one_try_and_a_yes_counts_as_one():
    outcomes = firelane.odds(BURST, measure="down").outcomes
    assert repr([outcome for outcome, _ in outcomes]) == "[{'down': 0}, {'down': 1}]"
    assert [chance for _, chance in outcomes] == [Fraction(71, 120), Fraction(49, 120)]


def test_a_total_of_fractions_stays_exact():
    move = stargrunt.VehicleMove(mobility="fast-tracked", terrain="mountain")
    odds = firelane.odds(move, times=2, measure="distance")
    assert odds.outcomes == [({"distance": Fraction(100, 3)}, 1)]
    assert odds.to_json()["outcomes"][0]["outcome"] == {"distance": pytest.approx(100 / 3)}


def test_a_total_names_the_rulings_that_bore_on_it():
    assert firelane.odds(BURST, times=2, measure="damage").rulings == {"dog.close-damage": "rule"}
    same_either_way = rapid.Fire(weapon="88L", range=40, armour=0)
    assert firelane.odds(same_either_way, times=2, measure="penetrations").rulings == {}
    assert firelane.odds(same_either_way).rulings == {}


def test_a_total_of_yeses_is_a_number():
    assert firelane.odds(BURST, times=2, measure="down").chance(down=2) == Fraction(49, 120) ** 2


def test_a_total_with_no_shot_has_no_outcomes():
    far = dog.Shot(weapon="heavy-mg", skill=60, range=6_000)
    odds = firelane.odds(far, times=3, measure="hits>=1")
    assert (odds.outcomes, odds.mean("hits>=1"), odds.to_json()["trace"]) == ([], 0, [])


def test_no_shot_shows_no_half_done_working():
    odds = firelane.odds(stargrunt.Fire(squad="green:d8", range=99))
    assert (bool(odds.no_shot), odds.to_json()["trace"]) == (True, [])
