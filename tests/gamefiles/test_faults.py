"""Each fault names its line and a mend, and no text gives a traceback."""

import random
import re

import pytest
from fuzzed_game_files import damaged, invented, tried
from game_texts import FIRST_LINE, TABLES, faults_of, game_of

from firelane.cli.main import main
from firelane.gamefiles.asking import COMMAND_FLAGS

# The fault is in the line that starts with a "!".
IN_A_RULE = [
    ("!x = rnage + 1", "Did you mean range?"),
    ("!x = weapon.reech", "no column 'reech'. Did you mean reach?"),
    ("!x = reach", "write weapon.reach"),
    ("x = 3; !rnage += 1 if moved; x = range", "Did you mean range?"),
    ("!x = 2d6 >= 7", "Write roll 2d6."),
    ("!score = 2d6 + 1; x = score >= 7", "Write roll 2d6+1."),
    ("!x = weapon.damage + 1", "Write roll weapon.damage."),
    ("!x = stance + 1", "stance is text, and not a number"),
    ("!x = cover + 1", "as in cover.penalty"),
    ("x = roll d6; !no shot if moved", "`no shot` comes after dice"),
    ("!ask seed from 1 to 3; x = 1", "--seed is already a flag"),
    ("!ask no_moved yes or no; x = 1", "share a flag with moved"),
    ("!ask Range in cm; x = 1", "share a flag with range"),
    ("!ask gun from wepons; x = 1", "Did you mean weapons?"),
    ("!ask size from 1 to 3, usually 4; x = 1", "from 1 to 3"),
    ("!ask far in miles; x = 1", "inches, cm, metres or yards"),
    ("!ask far in hexes; x = 1", "write ask far from 1 to 30"),
    ("!ask target cover from cover; x = 1", "Write target_cover,"),
    ("!x = n x weapon.reach", "To multiply, write *."),
    ("!c = draw n + (n = 1) pot; x = 1", "in brackets: roll (n + 1) pot"),
    ('!c = roll 2 pott; x = count(c = "one")', "Did you mean pot?"),
    ("if moved:;   x = 1; !end", "ends where its indent does"),
    ("x = 1; !target gains x to n", "not one of the unit lines"),
    ("x = 1; !firer gives n if moved", "same columns for every shot"),
    ("if moved:;   x = 1; !  firer gives n", "keep in the block the lines that read these inputs"),
    ("if moved:;   x = 1; !  target loses x from n", "end it with the test"),
    ("if moved:;   x = 1; !  result n", "in one `result` line with no indent"),
    ("if moved:;   x = 1; !  chance x = 1", "`chance` cannot be in a block"),
    ("if moved:;   ask near from cover; !x = near.penalty", 'such as near = "hard"'),
    ("!ask harm as dice, usually 0d6; x = 1", "write roll n d6"),
    ("x = 1; !target loses x from hull if mvoed", "Did you mean moved?"),
    ('x = 1; if moved:; !  result "pinned"', 'as in outcome = "pinned"'),
    ("x = 1; y = 2; !result y if mvoed", "Did you mean moved?"),
    ("x = 1; !result yy if moved", "Nothing is called 'yy'"),
    ("!x = cover = open", 'Write "open".'),
    ('!x = cover = "opne"', 'Did you mean "open"?'),
    ('!x = stance = "kneeling"', '"prone", "standing"'),
    ('!x = count(draw 2 pot = "two")', "no face of the table 'Pot'"),
    ('c = draw 2 pot; !x = count(c.colour = "blue")', 'c.colour is never "blue"'),
    ("a = roll d6; b = roll d6; !x = highest(a, b)", "write max(a, b)"),
    ("!x = lowest(n, 2)", "write min(a, b)"),
    ("!x = max(roll 2d6)", "write highest"),
    ("!x = roll d66", "10 * roll d6 + roll d6"),
    ("!x = roll d(n)", "must be written out"),
    ("!x = count(roll 2 2d6 >= 8)", "not each total"),
    ("!x = highest(draw 2 pot)", "best((draw 2 pot).value)"),
    ("!x = roll 1.5 d6", "round_up or round_down"),
    ("!x = draw 2 cover", "with a copies column"),
    ("!x = draw 6 pot", "holds only 5"),
    ("!x = n = 1 or 2", "Write each test in full"),
    ("!x = 1 < n < 3", "cannot be chained"),
    ("!x = (1 + 2", "brackets do not pair up"),
    ('!x = 1 "open', "never closed"),
    ("!x = 1 if moved else 2", "`else` must start a line"),
    ("!if moved;   x = 1", "needs a colon"),
    ("x = 1; !  x = 2", "nothing above it opens a block"),
    ("x = 1; !else:;   x = 2", "follows no `if`"),
    ("x = 1; !reroll x = 1", "needs a named handful"),
    ("x = 1; !chance roll d6 = 1", "cannot roll dice"),
    ('y = "hit" if roll d6 > 3; !x = y', "may not have been set"),
    ("x = 1; !firer gives wepon", "Did you mean weapon?"),
    ("ask figures from 1 to 9; x = 1; firer gives figures; !target loses x from figuers", "Did you mean figures?"),
    ("!x = __import__(n)", "There is no function"),
    ("!x = roll 201 d6", "limit of 200 dice"),
    ("!repeat 1001:;   x += 1", "limit of 1,000 passes"),
    ("!x = 1000000000000", "under 10^12"),
    ("!x = " + "(" * 21 + "1" + ")" * 21, "limit of 20 deep"),
    ("".join(f"{' ' * depth}if moved:; " for depth in range(21)) + "!" + " " * 21 + "x = 1", "limit of 20 deep"),
    ("x = 1; " * 494 + "!x = 2", "limit of 500 lines"),
]


@pytest.mark.parametrize(("lines", "words"), IN_A_RULE, ids=[lines[:40] for lines, _ in IN_A_RULE])
def test_one_slip_in_a_rule_is_one_fault_at_its_line(lines, words):
    place, line = next((place, line) for place, line in enumerate(lines.split("; ")) if line.startswith("!"))
    (fault,) = faults_of(game_of(lines.replace("!", "", 1)))
    assert (fault.line, fault.text) == (FIRST_LINE + place, line[1:])
    assert words in fault.message


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("| open  | 0       |", "| open | 0 | 1 |", 12, "has 3 cells"),
        ("| hard  | 2       |", "| Open | 2 |", 13, "two rows called 'Open'"),
        ("| hard  | 2       |", "\n| hard | 2 |", 14, "not part of a table"),
        ("| one   | 3 ", "| one | 1.5 ", 18, "not a whole number"),
        ("d3+1", "d66", 7, "66 sides"),
        ("## Chart", "## Pot", 22, "also called 'Pot'"),
        ("```rule", "```rules", 28, "Mark it ```rule"),
        ("```rule", "```", 28, "has no rule"),
        ("result x", "", 28, "has no result"),
        ("# Trial", "# Trial\n" + "word " * 40_000, 1, "limit of 200 kB"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_slip_in_the_document(old, new, line, words):
    (fault,) = faults_of(game_of("x = 1").replace(old, new))
    assert fault.line == line
    assert words in fault.message


def test_too_many_rules():
    (fault,) = faults_of("".join(f"# Rule {number}\n```rule\nx = 1\nresult x\n```\n" for number in range(201)))
    assert (fault.line, "limit of 200 rules" in fault.problem) == (1002, True)


def test_every_fault_is_reported_at_once():
    faults = faults_of(game_of("x = rnage; y = (; z = weapon.reech").replace("d3+1", "d66"))
    assert [fault.line for fault in faults] == [7, FIRST_LINE, FIRST_LINE + 1, FIRST_LINE + 2]


def test_the_flags_that_an_input_cannot_take_are_those_of_the_commands(tmp_path, capsys):
    (tmp_path / "coin.md").write_text("# Coin\n## Toss\n```rule\nx = roll d2\nresult x\n```")
    for command in ("odds", "roll"):
        main([command, str(tmp_path / "coin.md"), "toss", "--help"])
    assert {"help", *re.findall(r"--([a-z-]+)", capsys.readouterr().out)} == COMMAND_FLAGS


@pytest.mark.parametrize("write", [damaged, invented])
def test_any_text_gets_an_answer_or_a_fault(write):
    rng = random.Random(1)
    games = [tried(write(rng)) for _ in range(40)]
    assert 4 < sum(games) < 36


@pytest.mark.parametrize("filling", ["(", "[a](", "|a", "|a|\n|-|\n", "# a\n", "*a", '"', "```rule\n", "x = y\n"])
def test_a_file_full_of_one_thing_is_a_fault(filling):
    assert faults_of(TABLES + filling * (20_000 // len(filling)))
    assert faults_of("# A\n" + filling * (5_000 // len(filling)))
