"""What `check` and `game show` say about a game that has no faults."""

import json

import pytest
from game_texts import FIRST_LINE, game_of

import firelane
from firelane.cli.main import main
from firelane.gamefiles import starters
from firelane.gamefiles.findings import findings
from firelane.gamefiles.reading import read_game


def chart_game(headings, key):
    rows = "".join(f"| {heading} | 1 |\n" for heading in headings.split(", "))
    asks = "ask range in inches\nask n from 1 to 9"
    return f"# G\n## Chart\n| a | b |\n|---|---|\n{rows}## Go\n```rule\n{asks}\nx = chart[{key}].b\nresult x\n```"


@pytest.mark.parametrize(
    ("headings", "key", "expected"),
    [
        ("1-2, 3-6", "roll d6", []),
        ("up to 6, up to 12, over 12", "range", []),
        ("0-6, 6-12", "range", []),
        ("1-2, 4-6", "roll d6", [("gap", "holds 3, which line 11 may look up. That would be a fault")]),
        ("1 or 6, 2-5", "roll d6", [("gap", "'1 or 6' is not read as numbers")] * 2),
        ("1-6", "roll d6 + 1", [("gap", "holds 7")]),
        ("0-6, 7-12", "range", [("gap", "between 6 and 7, which line 11 may look up. That would be no shot")]),
        ("1-4, 4-9", "n", [("overlap", "'4-9' of Chart shares 4 with '1-4'")]),
        ("up to 12, up to 6", "range", [("unreachable", "'up to 6' of Chart can never be reached")]),
        ("1-6, 7+", "roll d6", [("unreachable", "'7+' of Chart can never be reached")]),
    ],
)
def test_headings(headings, key, expected):
    found = findings(read_game(chart_game(headings, key)))
    assert [one.kind for one in found] == [kind for kind, _ in expected]
    assert all(words in one.message for one, (_, words) in zip(found, expected, strict=True))


@pytest.mark.parametrize(
    ("lines", "dead"),
    [
        ("x = 1 if n > 4", [0]),
        ("x = 1 if n > 3", []),
        ("x = 1 if roll 2d6 = 13", [0]),
        ("x = 1 if weapon.reach > 48", [0]),
        ("if n >= 2:;   x = 1; else if n >= 3:;   x = 2", [2]),
        ("if range > 6:;   x = 1 if range < 5", [1]),
        ("no shot if moved; x = 1 if moved", [1]),
        ("no shot if n > 0; x = 1", [1]),
        ("x = roll 2d6; reroll x = 7", [1]),
        ("x = roll d6; explode x = 6; x = 0 if x > 20", []),
        ("repeat 3:;   x += 1 if y;   y = yes", []),
    ],
)
def test_lines_that_can_never_run(lines, dead):
    found = findings(read_game(game_of(lines)))
    assert [one.line - FIRST_LINE for one in found if one.kind == "unreachable"] == dead


@pytest.mark.parametrize(
    ("lines", "is_told"),
    [
        ("x = roll d6 + weapon.close", True),
        ("x = 1 if weapon.close > 0", True),
        ("x = weapon.close otherwise 0", False),
        ("x = weapon.close if range < 6", False),
        ("x = moved and weapon.close > 0", False),
    ],
)
def test_the_author_is_told_of_a_blank_that_leaves_a_choice_with_no_shot(lines, is_told):
    found = firelane.handle({"action": "game", "text": game_of(lines)})["findings"]
    assert [one["line"] for one in found if "weapon.close, which is blank for rifle" in one["message"]] == [
        FIRST_LINE
    ] * is_told
    assert not findings(read_game(game_of(lines)))


@pytest.mark.parametrize(
    ("cell", "words"),
    [("-", 'write weapon.kind otherwise "none"'), ("Flame, small", "does not find it in the list for rifle")],
)
def test_the_author_is_told_of_a_special_rule_that_would_be_misread(cell, words):
    text = game_of('x = 1 if moved and weapon.kind = "flame"').replace("small", cell)
    (found,) = firelane.handle({"action": "game", "text": text})["findings"]
    assert found["line"] == FIRST_LINE
    assert words in found["message"]


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("up to 12", 'up to 12"', []),
        ("up to 12", "up to 12 cm", ["The length up to 12 cm in Chart is not converted"]),
        ("range in inches", "range in cm", ['The length 24" in Weapons is not converted', 'The length 6" on line 35']),
        ("range in inches", "range from 1 to 30", []),
        ('48"', "120 cm", ["Write '120 cm' as a bare number"]),
    ],
)
def test_a_length_that_is_not_converted_is_reported(old, new, told):
    text = game_of('x = 1 if range > 6" "over 5"  # or 4"').replace(old, new)
    found = [one.message for one in findings(read_game(text)) if one.kind == "unit"]
    assert len(found) == len(told)
    assert all(words in message for words, message in zip(told, found, strict=True))


def test_check_reports_the_findings():
    answer = firelane.handle({"action": "check", "game": game_of("x = 1 if n > 4; spare = 2")})
    assert "Line 35 can never run" in json.dumps(answer)
    assert "Line 36 sets spare, which nothing uses" in json.dumps(answer)


def test_a_new_game_is_shown_and_then_its_faults_are(tmp_path, capsys):
    file = tmp_path / "mine.md"
    assert main(["game", "new", "hedgerow", "-o", str(file)]) == 0
    assert main(["game", "show", str(file)]) == 0
    shown = " ".join(capsys.readouterr().out.split())
    assert "killed_on numbers: 3, 4, 5" in shown
    assert "--target-troops a row of Troops regular" in shown
    assert "set rallied to total(roll 2d6) <= troops.nerve - pins, which is yes or no" in shown

    file.write_text(starters.text("hedgerow").replace("cover.penalty", "cover.penality"))
    assert main(["game", "new", "-o", str(file)]) == 2
    assert main(["game", "show", str(file)]) == 2
    assert "Line 44: needed += cover.penality\n" in capsys.readouterr().err
    assert main(["game", "show", str(file), "--json"]) == 2
    assert json.loads(capsys.readouterr().out)["faults"][0]["mend"] == "Did you mean penalty?"
