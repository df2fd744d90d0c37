"""What each part of a game file means, however it is typed."""

from fractions import Fraction

import pytest
from game_texts import game_of

import firelane
from firelane.gamefiles import starters
from firelane.gamefiles.reading import read_game
from firelane.gamefiles.tables import read_band, read_cell


def odds_of(text, procedure="fire", **inputs):
    answer = firelane.handle({"action": "odds", "game": text, "procedure": procedure, "situation": inputs})
    return answer.get("no_shot") or {tuple(row["outcome"].values()): Fraction(row["p"]) for row in answer["outcomes"]}


@pytest.mark.parametrize(
    ("lines", "value"),
    [
        ("x = 1 + 2 * 3 - 4 / 2", 5),
        ("x = 1 / 3 * 3 = 1", True),
        ("x = yes + yes + no", 2),
        ("x = not moved and n == 2 or no", True),
        ("x = abs(-3) + min(1, 2, 3) + max(0, -1) + round_up(1.5) + round_down(-0.5)", 5),
        ("x = round up(1.5) + Round-Down(1.5)", 3),
        ("X = N-1 + weapon.Killed-On", 5),
        ('x = 4 >= 4+ and range <= 12" and 60% = 60', True),
        ("x = 2 \u2265 1 \u2212 1", True),
        ('x = 1 "a # in a reason"  # a " in a comment', 1),
        ("x = y + count(t >= 1) + f; y = 3; t = roll d6; f = yes", 0),
        ("x += 2; x -= 1 if moved; x += 5 if not moved", 7),
        ("range = range / 2; x = range = 5", True),
        ("count = 3; target = 1; x = count + target", 4),
        ("if n = 1:;   x = 1; else if n = 2:;   x = 2; else:;   x = 3", 2),
        ("repeat n:; \tn += 1; x = n", 4),
        ("repeat 9 while x < 3:;   x += 1", 3),
        ('x = weapons["Heavy_Gun"]["killed on"]', 2),
        ('weapon = weapons["heavy gun"]; x = weapon', "heavy gun"),
        ('x = cover = "open" and stance != "prone"', True),
        ('x = "Big_Hit"', "big hit"),
        ("x = chart[5][range] + chart[4][12]", 4),
        ("x = chart[5][12.5]", "pinned"),
        ("x = (weapon.close otherwise 3) + (chart[0][1] otherwise 4)", 7),
        ("x = roll n weapon.damage", 2),
        ("x = roll (0 - n) d6", 0),
        ("x = highest(roll 0 d6) + lowest(roll 2d1 > 1)", 0),
        ("x = total((draw 5 pot).value)", 9),
        ("x = 0; x = (draw 5 pot).value if roll d1 = 1; x += 1", 10),
        ("x = best((draw 4 pot).value).colour", "green"),
        ('ask w from weapons, usually "heavy gun" "Its help."; x = w.reach', 48),
        ('ask hurt as dice, usually "2d1 + 1"; x = roll 2 hurt', 6),
        ("ask shift from -2 to 2, usually -1; x = shift", -1),
        ("ask aimed yes or no, usually yes; x = aimed", True),
    ],
)
def test_a_line_means_what_the_manual_says(lines, value):
    assert odds_of(game_of(lines)) == {(value,): 1}


@pytest.mark.parametrize(
    ("lines", "chance"),
    [
        ("x = roll 2d6 + 1 >= 8", "7/12"),
        ("x = highest(roll d12 + d8) = 2", "1/32"),
        ("x = count(roll 2d6 + n >= 6) = 2", "1/4"),
        ("t = roll d6; x = t = 6 and count(t = 6) = 1", "1/6"),
        ("t = roll d6; reroll t < 6; reroll t < 6; x = t = 6", "11/36"),
        ("t = roll 2d2; reroll 1 of t = 1; x = t = 4", "1/2"),
        ("t = roll d2; explode t = 2; x = t = 22", "1/2048"),
        ('t = roll 2 weapons["heavy gun"].damage; x = t = 8 and highest(t) = 3', "1/9"),
        ('x = count(draw 2 pot = "three") = 2', "1/10"),
        ('x = count(roll 1 pot with roll 1 pot = "three") = 2', "4/25"),
        ('c = draw 1 pot; x = c = "one" and c.colour = "red" and pot[c].value = 1', "3/5"),
        ("x = highest(roll 3d2, 2) = 4", "1/2"),
    ],
)
def test_dice_mean_what_the_manual_says(lines, chance):
    assert odds_of(game_of(lines))[True,] == Fraction(chance)


def test_a_look_up_that_misses_is_no_shot_unless_dice_led_to_it():
    assert "Weapons" in odds_of(game_of("x = weapon.close"))
    with pytest.raises(firelane.InputError, match=r"(?s)Line 35: .* no row for 0.* dice show: x 1"):
        odds_of(game_of("x = chart[roll d6 - 1][range]"))


def test_cells():
    typed = ["-1", "+1", "1.5", "4+", "60%", '24"', "24\u201d", "YES", "no", "", "\u2013", "Pinned_Down", "4+ twice"]
    values = [-1, 1, Fraction(3, 2), 4, 60, 24, 24, True, False, None, None, "pinned down", "4+ twice"]
    assert list(map(read_cell, typed)) == values
    assert [str(read_cell(dice)) for dice in ("d6", "2D6 + 1", "d12+d8")] == ["d6", "2d6+1", "d12+d8"]


@pytest.mark.parametrize(
    ("heading", "held"),
    [
        ("2", [2]),
        ("2-4", [2, 3, 4]),
        ("2\u20134", [2, 3, 4]),
        ("4+", [4, 5]),
        ('up to 2"', [1, 2]),
        ("over 4", [5]),
        ("2, 3", [2, 3]),
        ("4 or 5", [4, 5]),
        ("1, 2 and 3", [1, 2, 3]),
        ("2*", [2]),
        ("4+ \u2020", [4, 5]),
    ],
)
def test_a_heading_holds_numbers(heading, held):
    assert [number for number in range(1, 6) if read_band(heading).holds(number)] == held


RETYPINGS = {
    "from Windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "from a word processor": lambda text: text.replace(' "', " \u201c").replace('"', "\u201d").replace(" =", "\xa0="),
    "in capitals": str.upper,
    "with no outer pipes": lambda text: text.replace("\n| ", "\n").replace("\n|-", "\n-").replace("|\n", "\n"),
    "with no blank lines": lambda text: text.replace("\n\n", "\n"),
    "with bold names": lambda text: text.replace("| rifle ", "| **rifle** ").replace("## Cover", "## *Cover* ##"),
    "with tildes": lambda text: text.replace("```", "~~~").rstrip(),
}


@pytest.mark.parametrize("retype", RETYPINGS)
def test_a_file_as_people_type_it_has_the_same_odds(retype):
    text, shot = starters.text("hedgerow"), {"weapon": "rifle", "figures": 2, "range": 13, "cover": "soft"}
    assert odds_of(RETYPINGS[retype](text), "shoot", **shot) == odds_of(text, "shoot", **shot)


def test_the_document_gives_the_title_the_help_and_the_units():
    game = read_game(starters.text("hedgerow"))
    shoot = game.rules[0]
    assert (game.title, shoot.name, shoot.inputs[1].help) == ("Hedgerow", "shoot", "How many fire.")
    assert shoot.prose == ("Roll a die for each shot, and then one for each hit. A 6 always hits.",)
    assert shoot.units == (("weapon", "figures"), ("cover", "target_troops"), (("kills", "figures"),), ())


@pytest.mark.parametrize("heading", ["Weapons:", "\N{PISTOL} Weapons", "Weapons!"])
def test_an_ask_line_names_a_table_without_its_headings_punctuation(heading):
    game = starters.text("skirmish")
    assert odds_of(game.replace("## Weapons", f"## {heading}"), "shoot") == odds_of(game, "shoot")


@pytest.mark.parametrize("changed", ['"  ', '24"'], ids=["every cell", "one cell"])
def test_a_length_with_its_unit_in_a_cell_says_how_to_mend_it(changed):
    game = starters.text("skirmish").replace(changed + " ", changed.replace('"', " cm") + " ", 3)
    with pytest.raises(firelane.InputError, match="Write '24 cm' as a bare number"):
        odds_of(game, "shoot")
