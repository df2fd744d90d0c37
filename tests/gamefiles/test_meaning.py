"""What the language's lines mean, against odds worked out on paper, and the larger rules that must stay exact."""

from fractions import Fraction
from math import comb

import pytest
from brute_games import with_tables

import firelane
from firelane import InputError

F = Fraction


def situation(lines, **inputs):
    return firelane.Game(with_tables([*lines.split("; "), "result x"])).situation("try", **inputs)


@pytest.mark.parametrize(
    ("lines", "mean"),
    [
        ("x = roll 2d6 + 1 >= 8", F(21, 36)),
        ("x = highest(roll d12 + d2)", F(157, 24)),
        ("x = roll (0 - 1) d6 + highest(roll 0 d6)", 0),
        ("x = roll 0d6 + count(roll 0D6 <= 6)", 0),
        ("if no:;   ask b from 1 to 6, usually 3; x = b", 0),
        ("repeat roll d2 - 1:;   ask b from 1 to 6, usually 3; x = b", F(3, 2)),
        ("x = 1; if roll d2 = 1:;   ask x from 1 to 6, usually 3", 2),
        ("x = 1; ask x from 1 to 6, usually 3 if roll d2 = 1", 2),
        ("x = 1; ask x from 1 to 6, usually 3", 3),
        ('b = "one"; if roll d2 = 1:;   ask b from pot, usually two; x = b.value', F(3, 2)),
        ("x = roll -1 d6 + count(draw -2 pot)", 0),
        ("roll = 3; x = roll -1 if roll > 2", 2),
        ('ask far in cm, usually 10" "Help."; x = far', F(254, 10)),
        ("x = 2; in-reach = roll d2 = 1; y = 1; result y if in-reach", 2),
        ("x = roll 3 (chart[2].dice)", F(15, 2)),
        ("x = highest(roll 1 (chart[2].dice))", F(3, 2)),
        ("ask damage as dice, usually 2; x = roll 3 damage", 6),
        ("t = roll 9d6; x = count(t >= 4) + count(t < 4)", 9),
        ("t = roll 2d6; u = t; reroll t < 7; x = t = u", F(146, 1296)),
        ("t = roll d6; reroll t = 1; reroll t = 1; x = t = 1", F(1, 36)),
        ("t = roll d2; explode t >= 1; x = count(t > 0)", 11),
        ("t = roll 4d6; x = highest(t, 3)", F(15869, 1296)),
        ("x = highest(roll 2d6 < 3)", F(11 * 2 + 9, 36)),
        ('c = draw 9 pot; x = count(c = "two") + count(draw 1 pot = "two")', 1),
        ('x = best((draw 10 pot).value) = "two"', 1),
        ("n = 3; repeat n:;   n += 1;   x += 1", 3),
        ("repeat 9 while x < 2:;   x += roll d2", F(9, 4)),
        ("x = chart[roll d3].gain otherwise 0", 1),
        ("x = 1 / 3 + 1 / 3 + 1 / 3 = 1", 1),
        # Each of these is past the limit on work unless it is counted the short way.
        ("x = highest(roll 200d100) = 100", 1 - F(99, 100) ** 200),
        ("x = highest(roll 60d6, 30) = 30", F(1, 6) ** 60),
        ("x = roll d100 + roll d100 + roll d100 - roll d100", 101),
        ("t = roll 200d10; x = count(t >= 7) + count(t = 10); x -= count(t = 1) + count(t < 3)", 40),
        ("repeat roll d100:;   x += roll d2", F(303, 4)),
        ("x = count(roll 200d2 = 1) = 100", F(comb(200, 100), 2**200)),
    ],
)
def test_the_mean_is_as_worked_out(lines, mean):
    assert firelane.odds(situation(lines)).mean("x") == mean


def test_a_named_face_can_be_the_result_of_a_line_with_a_condition():
    shot = situation("y = draw 1 pot; x = roll d2; result y if x = 2")
    assert [firelane.roll(shot, dice=["two", face]).outcome["y"] for face in (1, 2)] == ["none", "two"]


def test_a_count_of_no_dice_is_explained():
    assert "x: 0, as there are no dice" in str(
        firelane.roll(situation("x = count(roll (roll d2 - 1) d6 = 6)"), dice=[1])
    )


def test_the_results_of_a_skipped_line_are_zero_no_or_none():
    lines = 'x = roll d4; y = x; odd = x != 2; where = "leg"; result y, odd, where if y >= 3 and where = "leg" "a hit"'
    shot = situation(lines)
    odds = firelane.odds(shot)
    assert (odds.mean("x"), odds.mean("y"), odds.chance("odd")) == (F(5, 2), F(7, 4), F(1, 2))
    assert [tuple(firelane.roll(shot, dice=[face]).outcome.values()) for face in (1, 3)] == [
        (0, False, "none", 1),
        (3, True, "leg", 3),
    ]


@pytest.mark.parametrize(
    ("lines", "faces", "value"),
    [
        ("t = roll 3d6; reroll 2 of t < 4; x = t", "3 1 2  6 6", 15),
        ("t = roll d4 with roll d12; reroll 1 of t < 4; x = t", "2 1  12", 14),
        ('t = roll 1 red with roll 1 black; reroll 1 of t != "crit"; x = total(t.value)', "hit blank  hit", 2),
        ('t = roll 1 black with roll 1 red; reroll 1 of t = "blank"; x = total(t.value)', "blank blank  hit", 1),
        ("x = roll d6 if no; x += roll d4 if yes or roll d6 > 1", "3", 3),
        ("x = count(roll 20d6 >= 4)", "7x1 8x4 5x6", 13),
        ("x = count(roll count(roll 20d6 >= 4) d6 >= 5)", "12 hits, 3 hits", 3),
    ],
)
def test_real_dice_are_read_in_the_order_rolled(lines, faces, value):
    assert firelane.roll(situation(lines), dice=faces).outcome == {"x": value}


def test_a_face_may_be_typed_with_its_space():
    text = with_tables(["x = total((roll 3 red).value)", "result x"]).replace("crit ", "big hit")
    assert firelane.roll(firelane.Game(text).situation("try"), dice="hit, Big hit, big-hit").outcome == {"x": 6}


@pytest.mark.parametrize(
    ("lines", "faces", "message"),
    [
        ("x = count(roll 20d6 >= 4)", "21 hits", "21 hits is too many for 20d6"),
        ("t = roll 20d6; x = count(t >= 4) + count(t = 6)", "12 hits", "a number of hits cannot be used"),
    ],
)
def test_a_number_of_hits_must_fit(lines, faces, message):
    with pytest.raises(InputError, match=message):
        firelane.roll(situation(lines), dice=faces)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("x = chart[roll d3].gain", r"(?s)Line 38.*(blank for 2.*show: x 2|no row for 3.*show: x 3)"),
        ("x = roll (roll d2 / 2) d6", "a fraction"),
        ("x = roll 201 d6", "limit of 200"),
        ("x = 2; repeat 50:;   x = x * roll d2", r"10\^12"),
        ("repeat roll d1000:;   x += roll d1000", "limit on exact work"),
    ],
)
def test_a_fault_or_a_limit_is_named(lines, message):
    with pytest.raises(InputError, match=message):
        firelane.odds(situation(lines))


def test_a_look_up_without_dice_is_no_shot_even_after_dice():
    assert "Chart table" in firelane.odds(situation("x = chart[3].gain if roll d6 = 6")).no_shot


def test_a_seed_keeps_its_faces_and_the_roll_explains_itself():
    lines = "own = roll d4; explode own = 4; r = roll 2 red; c = draw 1 pot; x = total(r.value) + total(c.value)"
    rolled = firelane.roll(situation(f"{lines}; x += 1 if own - 1 > 2"), seed=0).to_json()
    assert [die["face"] for die in rolled["dice"]] == [4, 4, 2, "blank", "hit", "one"]
    said = [step["text"] for step in rolled["trace"] if step["kind"] == "result"]
    assert said == [
        *["1 die exploded"] * 2,
        *["r total: 1", "c total: 1", "x: 2, from 1 + 1"],
        *["own total: 10", "own - 1 > 2? yes, from 10 - 1 > 2", "x +1, making 3"],
    ]
