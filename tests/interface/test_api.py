"""The Python API and `handle`."""

import json
import pickle
import sys
from decimal import Decimal
from fractions import Fraction
from math import prod

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import firelane
from firelane import dirtside, dog, rapid, stargrunt
from firelane.render.figures import chances_text, percent

BURST = dog.Shot(weapon="medium rifle", skill=60, range=25, burst=3, speed="running")
REQUEST = {"ruleset": "dog", "procedure": "shot", "situation": {"weapon": "medium-rifle", "skill": 60, "range": 25}}


def test_the_odds_response():
    response = firelane.handle({"action": "odds", **REQUEST, "rulings": {}})
    assert json.loads(json.dumps(response)) == response
    assert list(response) == ["no_shot", "rulings", "outcomes", "answer", "trace"]
    assert (response["no_shot"], response["rulings"]) == (None, {"dog.close-damage": "rule"})
    assert json.dumps(response["outcomes"][0]) == '{"outcome": {"hits": 0, "damage": 0, "down": false}, "p": "3/10"}'


def test_the_roll_response():
    response = firelane.handle({"action": "roll", **REQUEST, "dice": [70, 6, "5"]})
    assert json.loads(json.dumps(response)) == response
    assert list(response) == ["no_shot", "rulings", "outcome", "answer", "trace", "dice", "seed"]
    assert (response["outcome"], response["seed"]) == ({"hits": 1, "damage": 14, "down": True}, None)
    assert response["dice"][0] == {"label": "to hit", "sides": 100, "face": 70}
    assert {step["kind"] for step in response["trace"]} == {"figure", "dice", "result"}


def test_no_shot_is_an_answer():
    far = dog.Shot(weapon="medium rifle", skill=60, range=900)
    odds, rolled = firelane.odds(far), firelane.roll(far, dice=[5])
    assert str(odds) == str(rolled) == "No shot: 900 m is past the medium rifle's limit of 800 m"
    assert (odds.outcomes, odds.chance(down=True), odds.mean("damage")) == ([], 0, 0)
    assert (rolled.outcome, rolled.faces) == (None, [])
    assert firelane.odds(far, times=5, measure="damage").to_json()["outcomes"] == []


def test_chances_and_means():
    odds = firelane.odds(BURST)
    assert odds.mean("damage") == Fraction(49, 5)
    assert odds.chance("damage>=14") == odds.chance(hits=1, down=True) == odds.mean("down") == Fraction(49, 120)
    assert odds.chance("hits=0 or damage>18 and down") == Fraction(3, 10) + Fraction(7, 360)
    volley = firelane.odds(stargrunt.Fire(squad="regular:d12+d8", range=20))
    assert volley.chance("success>=minor") == volley.chance(suppressed=True) == Fraction(101, 128)
    with pytest.raises(firelane.InputError, match="Did you mean down"):
        odds.chance(dwn=True)


def test_situations_are_frozen():
    with pytest.raises(ValueError, match="frozen"):
        BURST.skill = 90


# These faces must never change: a seed gives the same roll in every release.
@pytest.mark.parametrize(
    ("situation", "faces"),
    [
        (BURST, [33, 1, 4]),
        (stargrunt.Fire(squad="regular:d12+d8", range=10), [4, 2, 6, 1, 6, 3, 1, 4]),
        (dirtside.Chits(count=4, valid="all", armour=3), ["R1", "G2", "Y1", "G1"]),
    ],
)
def test_a_seed_keeps_its_faces(situation, faces):
    assert firelane.roll(situation, seed=7).faces == faces


def test_a_roll_without_a_seed_tells_its_own():
    rolled = firelane.roll(stargrunt.Fire(squad="elite:9d12", range=5))
    assert f"Seed {rolled.seed}" in str(rolled)
    assert firelane.roll(stargrunt.Fire(squad="elite:9d12", range=5), seed=rolled.seed).faces == rolled.faces


def test_a_question_mark_never_takes_a_chit_that_is_named_later():
    house = {"dirtside": {"special-chits": {"firer": 1}}}
    draw = dirtside.Chits(count=20, valid="all", armour=3)
    for seed in range(30):
        assert firelane.roll(draw, dice=[*"?" * 19, "Firer"], seed=seed, rules=house).faces.count("firer") == 1


def test_a_roll_names_only_the_rulings_that_mattered():
    assert firelane.roll(BURST, dice=[99]).rulings == {}
    assert firelane.roll(BURST, dice=[1, 1, 1]).rulings == {"dog.close-damage": "rule"}
    impact = dirtside.Impact(size=1, armour=1, validity="1/H")
    assert firelane.roll(impact, dice=[3, 3, 1, 8]).rulings == {}
    assert firelane.roll(impact, dice=[3, 3, 4, 8]).rulings == {"dirtside.ties": "any"}


def test_times():
    fire = rapid.Fire(weapon="75", range=6)
    totals = firelane.odds(fire, times=2, measure="hits").to_json()["outcomes"]
    assert [(row["outcome"], row["p"]) for row in totals] == [
        ({"hits": 0}, "1/25"),
        ({"hits": 1}, "8/25"),
        ({"hits": 2}, "16/25"),
    ]
    assert firelane.odds(BURST, times=500, measure="damage").mean("damage") == 4_900
    assert firelane.odds(BURST, times=120, measure="down").mean("down") == 49
    assert firelane.odds(BURST, times=10, measure="hits >= 1").mean("hits>=1") == 7


def test_long_fractions_print_without_changing_pythons_limit():
    limit = sys.get_int_max_str_digits()
    odds = firelane.odds(stargrunt.Fire(squad=["regular:d12+d8+d6"] * 27, range=20), times=50, measure="checks")
    chance, text = odds.chance(checks=100), odds.to_json()["outcomes"][-1]["p"]
    numerator, denominator = text.split("/")
    assert len(denominator) > 4_300
    assert chance == Fraction(int(Decimal(numerator)), int(Decimal(denominator)))
    assert (str(chance), repr(chance)) == (text, f"Fraction({numerator}, {denominator})")
    assert "checks over 50 tries" in str(odds)
    assert sys.get_int_max_str_digits() == limit


def test_sampling_says_so_and_holds_the_exact_chance():
    sampled = firelane.odds(BURST, simulate=4_000, seed=1)
    response = sampled.to_json()
    low, high = response["outcomes"][0]["interval"]
    assert low < 0.3 < high < low + 0.03
    assert (response["simulated"], response["seed"]) == (4_000, 1)
    assert "Sampled, not exact" in str(sampled)
    assert firelane.odds(BURST, simulate=4_000, seed=1).outcomes == sampled.outcomes
    assert abs(firelane.odds(BURST, simulate=500, seed=1, times=10, measure="hits").mean("hits") - 7) < 0.2


def test_samples_never_claim_certainty():
    volley = stargrunt.Fire(squad=["regular:d12+d8+d6"] * 9, range=5)
    assert "100%" not in str(firelane.odds(volley, simulate=50, seed=1))


@pytest.mark.parametrize(
    ("ways", "total", "shown"),
    [(0, 5, "0%"), (1, 10**400, "<0.1%"), (1, 1000, "0.1%"), (1, 8, "13%"), (199, 200, "99.5%"), (999, 1000, "99.9%")],
)
def test_percentages(ways, total, shown):
    assert percent(ways, total, places=0) == shown


def test_results_draw_themselves_with_text_as_text():
    house = {"combat": {"weapons": {"<b>gun": {"chances": [50]}}}}
    fire = firelane.combat.Fire(weapon="<b>gun", range=10)
    for result in firelane.odds(fire, rules=house), firelane.roll(fire, rules=house):
        assert "<table" in result._repr_html_()
        assert "&lt;b&gt;gun" in result._repr_html_()
        assert "<b>gun" not in result._repr_html_()


def test_a_measure_names_only_the_rulings_that_bear_on_it():
    assert firelane.odds(BURST, times=2, measure="hits").rulings == {}
    assert firelane.odds(BURST, times=2, measure="damage").rulings == {"dog.close-damage": "rule"}
    assert str(firelane.odds(BURST, measure="hits>=1")).startswith("70% for hits>=1\n")


def test_tries_too_large_to_count_are_rolled():
    house = '[dog.weapons.medium-rifle]\ndamage = "200d1000"'
    total = firelane.odds(BURST, rules=house, times=10, measure="hits", simulate=40, seed=1).mean("hits")
    assert abs(total - 7) < 1


def test_an_error_can_cross_from_a_worker_process():
    with pytest.raises(firelane.InputError) as caught:
        firelane.roll(BURST, dice=[1])
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


@given(st.lists(st.integers(0, 3_000), min_size=4, max_size=4), st.integers(1, 10**40))
@example([3_000, 1_500, 1_500, 0], 1)
def test_long_chances_are_in_lowest_terms(powers, rest):
    ways, total = rest * prod(map(pow, (2, 3, 5, 7), powers)), 60**1_500
    top, _, bottom = chances_text([ways], total, [60])[0].partition("/")
    assert (int(Decimal(top)), int(Decimal(bottom or 1))) == Fraction(ways, total).as_integer_ratio()
    assert bottom != "1"
