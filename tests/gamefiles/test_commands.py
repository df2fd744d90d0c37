"""A game file goes through the same commands, requests and functions as a built-in game."""

import json
import shutil
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest

import firelane
from firelane import InputError, handle
from firelane.gamefiles import starters

GAMES = Path(__file__).parents[1] / "data" / "games"
HEDGEROW = (GAMES / "hedgerow.md").read_text(encoding="utf-8")
ONE_RIFLE = "hedgerow.md shoot --weapon rifle --figures 1 --range 12 --cover soft"
SHOT = {"procedure": "shoot", "situation": {"weapon": "rifle", "figures": 1, "range": 12, "cover": "soft"}}
HOUSE = '[hedgerow.troops.regular]\n"killed on" = "2+"\n[hedgerow.weapons.bar]\nreach = 30\nshots = 3\n'


@pytest.fixture(autouse=True)
def _beside_the_games(tmp_path, monkeypatch):
    shutil.copytree(GAMES, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    Path("house.toml").write_text(HOUSE)
    Path("copy.md").write_text(HEDGEROW.replace("needed += 1 if moved", "needed += 2 if moved"))


@pytest.fixture
def answer(cli):
    def run(line):
        ran = cli(f"{line} --json")
        assert ran.status == 0, ran.err
        return json.loads(ran.out)

    return run


def chances(response):
    return {tuple(one["outcome"].values()): one["p"] for one in response["outcomes"]}


def test_the_command_the_request_and_python_agree(answer):
    expected = {(0, 0): "1/2", (1, 0): "1/4", (1, 1): "1/4"}
    assert chances(answer(f"odds {ONE_RIFLE}")) == expected
    assert chances(handle({"action": "odds", "game": HEDGEROW, **SHOT})) == expected
    assert firelane.odds(firelane.Game(HEDGEROW).shoot(**SHOT["situation"])).chance("kills>=1") == Fraction(1, 4)


@pytest.mark.parametrize(
    "shot",
    [
        "hedgerow.md shoot --weapon lmg --range 20",
        "aces.md test --skill poor",
        "buckets.md attack --attacks 2d6 --damage d3 --wounds 2 --reroll-ones",
        "counters.md --attack 7 --defence 2",
        "dogfight.md burst --locks 2",
    ],
)
def test_a_rolls_own_faces_give_it_again(shot, answer):
    rolled = answer(f"roll {shot} --seed 3")
    again = answer(f"roll {shot} --dice {','.join(str(die['face']) for die in rolled['dice'])}")
    assert (again["outcome"], again["seed"]) == (rolled["outcome"], None)


def test_times_and_plus_add_up(answer):
    assert chances(answer(f"odds {ONE_RIFLE} --times 2 --measure kills")) == {(0,): "9/16", (1,): "3/8", (2,): "1/16"}
    assert chances(answer(f"odds {ONE_RIFLE} --plus cover=open --measure kills"))[2,] == "1/12"


def test_help_has_the_authors_words(cli):
    shown = cli("odds hedgerow.md shoot --help").out
    assert all(words in shown for words in ("A 6 always hits.", "How many fire.", "green, regular, veteran"))
    assert "GAME.md" in cli("table --help").out


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
def test_bash_completes_a_games_choices(cli):
    script = f"""{cli("completion bash").out}
firelane() {{ "{sys.executable}" -m firelane "$@"; }}
COMP_WORDS=(firelane odds hedgerow.md shoot --cover s); COMP_CWORD=5; _firelane; echo "${{COMPREPLY[@]}}"
"""
    assert subprocess.run(["bash"], input=script, capture_output=True, text=True).stdout == "soft\n"


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("odds d", "dirtside dog dogfight.md"),
        ("roll hedgerow.md ''", "shoot rally"),
        ("odds aces.md test --ta", "--target-number"),
    ],
)
def test_what_completion_offers(typed, offered, cli):
    assert cli(f"__complete-game {typed}").out.split() == offered.split()


def test_a_changed_copy_against_the_original(answer):
    (row,) = answer(f"compare {ONE_RIFLE} --vary moved=yes --measure kills --against copy.md")["rows"]
    assert (row["value"], row["other"]) == ("1/6", "1/12")


def test_a_changed_starter_against_its_built_in_game(answer):
    Path("mine.md").write_text(starters.text("rapid").replace("bonus -= 2 if pinned", "bonus -= 3 if pinned"))
    rows = answer("compare rapid fire --weapon 75L --range 12 --vary pinned --measure hits --against mine.md")["rows"]
    assert [(row["value"], row["other"]) for row in rows] == [("7/10", "7/10"), ("1/2", "2/5")]


def test_house_rules_change_cells_and_add_rows(answer, cli):
    assert chances(answer(f"odds {ONE_RIFLE} --rules house.toml"))[1, 1] == "5/12"
    assert (
        "Shots: 3 (weapons: bar) [house]" in cli("odds hedgerow.md shoot --weapon bar --range 6 --rules house.toml").out
    )
    assert "could be for copy.md or hedgerow.md" in cli("house-rules show house.toml").err
    Path("copy.md").unlink()
    assert "1 changed cell and 1 new row" in cli("house-rules show house.toml").out
    assert chances(answer(f"odds {ONE_RIFLE}"))[1, 1] == "1/4"


def test_tune_finds_a_cell_again(answer):
    tuned = answer(
        f"tune {ONE_RIFLE} --vary moved --measure kills --against house.toml --cell troops.regular.killed-on"
    )
    assert "[hedgerow.troops.regular]\nkilled-on = 2\n" in tuned["rules"]


def test_check_finds_a_gap(answer):
    assert answer("check counters.md")["findings"] == []
    Path("gap.md").write_text(Path("counters.md").read_text().replace("| 4-5 ", "| 5   "))
    assert "gap" in [finding["kind"] for finding in answer("check gap.md")["findings"]]


def test_an_input_named_like_the_commands_flag(cli, answer):
    Path("push.md").write_text(
        "# Push\n## Push\n```rule\nask force yes or no\nask n from 1 to 2\nx = n + force\nresult x\n```"
    )
    line = "table push.md push --vary n=1 --measure x"
    assert "--input-force" in cli(f"{line} --force").err
    assert answer(f"{line} --input-force")["rows"][0]["value"] in ("2", "2/1")


def test_a_new_game_is_never_written_over_another(cli):
    assert cli("game new -o mine.md").status == cli("game show mine.md").status == 0
    assert cli("game new aces -o hedgerow.md").status == 2
    assert Path("hedgerow.md").read_text(encoding="utf-8") == HEDGEROW


def test_plain_dice(answer, cli):
    assert chances(answer("odds 3d6+2"))[20,] == "1/216"
    assert answer("roll 3d6+2 --dice 1,2,3")["outcome"] == {"total": 8}
    assert "digits" in cli("odds d66").err


@pytest.mark.parametrize(
    "request_",
    [
        {"action": "odds", "ruleset": "hedgerow.md", **SHOT},
        {"action": "odds", "game": "hedgerow.md", **SHOT},
        {"action": "roster", "roster": 'ruleset = "hedgerow.md"\n[[side]]\nname = "A"\nunits = [{ weapon = "rifle" }]'},
        {
            "action": "compare",
            "game": HEDGEROW,
            **SHOT,
            "vary": ["moved"],
            "measure": "kills",
            "against": {"ruleset": "copy.md"},
        },
    ],
)
def test_a_request_never_opens_a_game_file(request_):
    with pytest.raises(InputError, match=r"never opens|did not come with it|fault"):
        handle(request_)


def test_a_game_disturbs_no_other():
    rapid = {"action": "odds", "ruleset": "rapid", "procedure": "fire", "situation": {"weapon": "75", "range": 6}}
    before = handle(rapid), handle({"action": "rules"})
    for title in ("Rapid", "Hedgerow"):
        impostor = HEDGEROW.replace("# Hedgerow", f"# {title}").replace("needed = 3", "needed = 0")
        assert chances(handle({"action": "odds", "game": impostor, **SHOT})) == {(1, 0): "1/2", (1, 1): "1/2"}
    assert (handle(rapid), handle({"action": "rules"})) == before
    assert chances(handle({"action": "odds", "game": HEDGEROW, **SHOT}))[0, 0] == "1/2"
    with pytest.raises(InputError, match="Unknown rule set"):
        handle({"action": "odds", "ruleset": "hedgerow", **SHOT})


def test_a_rule_with_a_long_working_cannot_hold_up_a_sweep_or_a_stick():
    from firelane.printing.printout import printout

    lines = "ask range in inches\nx = range\nrepeat 1000:\n    x += 1\nhit = roll d6 > x\nresult hit"
    game = f"# Slow\n## Shoot\n```rule\n{lines}\n```"
    with pytest.raises(InputError, match="limit on exact work for one request"):
        handle({"action": "table", "game": game, "procedure": "shoot", "vary": ["range=1..9000"], "measure": "hit"})
    with pytest.raises(InputError, match="limit on work for finding its range bands"):
        printout({"print": "ruler", "game": game})


@pytest.mark.parametrize("command", ["balance", "play", "roster show", "print map"])
def test_a_game_file_given_as_a_scenario_says_how_to_start_one(cli, command):
    ran = cli(f"{command} hedgerow.md")
    assert ran.status == 2
    assert "firelane roster template hedgerow.md -o scenario.toml" in ran.err


def test_the_command_that_a_new_roster_suggests_works(cli):
    suggested = cli("roster template hedgerow.md -o mine.csv").out.partition("with: firelane ")[2]
    assert "Hedgerow" in cli(suggested.strip()).out


def test_a_scenario_that_leaves_off_its_game_files_ending_is_told_so():
    with pytest.raises(InputError, match=r"Unknown rule set 'hedgerow'.*ending in \.md"):
        handle({"action": "roster", "roster": 'ruleset = "hedgerow"'})
