"""The command line."""

import io
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import firelane
from firelane.cli.commands.battle import show_state
from firelane.kit.registry import all_rulesets
from firelane.kit.situation import flag_name, inputs_of
from firelane.tables.rules import Rules
from firelane.text.progress import watched_by

BURST = "dog shot --weapon medium-rifle --skill 60 --range 25m --burst 3 --speed running"


def program(line, **environment):
    command = [sys.executable, "-m", "firelane", *line.split()]
    return subprocess.Popen(command, env=os.environ | environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE)


def test_the_answer_comes_first_then_the_modifiers_then_the_distribution(cli):
    ran = cli(f"odds {BURST}")
    assert ran.out.startswith("70% to hit, 41% to put the target down\n")
    assert ran.out.index("+10  burst of 3") < ran.out.index("Damage  Chance") < ran.out.index("dog.close-damage")
    assert "dog.size-shift" not in ran.out
    assert "\x1b" not in ran.out


def test_json_is_the_response_of_handle(cli):
    situation = {"weapon": "75L", "range": 12, "armour": 8}
    request = {"action": "roll", "ruleset": "rapid", "procedure": "fire", "situation": situation, "seed": 7}
    ran = cli("roll rapid fire --weapon 75L --range 12 --armour 8 --seed 7 --json")
    assert json.loads(ran.out) == firelane.handle(request)


def test_no_shot_is_not_an_error(cli):
    ran = cli("odds dog shot --weapon medium-rifle --skill 60 --range 900 --modifier -15")
    assert ran == (0, "No shot: 900 m is past the medium rifle's limit of 800 m\n", "")


@pytest.mark.parametrize(
    ("ruleset", "procedure"),
    [(ruleset, procedure) for ruleset in all_rulesets() for procedure in ruleset.procedures],
    ids=lambda one: one.name,
)
def test_help_has_every_input_and_an_example_that_runs(cli, ruleset, procedure):
    helped = cli(f"odds {ruleset.name} {procedure.name} --help").out
    for name, kind in inputs_of(procedure.situation).items():
        assert f"--{flag_name(name)}" in helped
        labels = kind.describe(Rules()).get("labels", {})
        assert all(labels.get(choice, choice) in helped for choice in kind.choices(Rules()))
    example = " ".join(helped.partition("Example:")[2].split()).removeprefix("firelane ")
    assert cli(example).status == cli(example.replace("odds", "roll", 1)).status == 0
    assert not cli(example).out.startswith("No shot")


def test_bare_firelane_shows_commands_that_run(cli):
    tries = [line.strip() for line in cli("").out.splitlines() if line.startswith("  firelane odds ")]
    assert [cli(line.removeprefix("firelane")).status for line in tries] == [0] * len(all_rulesets())


def test_ask_prompts_for_each_handful_and_survives_a_slip(cli, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("5 9 1\n1 2 3 4\n11,2\n4\n3\n7 1\n\n"))
    ran = cli("roll stargrunt fire --squad regular:d12+d8 --range 10 --ask --seed 1 --json")
    assert "Roll d12 (firepower), d8 (firepower) and d8 (quality): " in ran.err
    assert "which shows 1 to 8" in ran.err
    assert "this handful has 3 faces" in ran.err
    assert "Roll d10 (hit 2 impact) and d6 (hit 2 armour): " in ran.err
    assert ran.status == 2
    assert "ended while waiting for d10 (hit 3 impact)" in ran.err


def test_ask_gives_the_same_as_dice(cli, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("r2 boom\ny0\n"))
    line = "roll dirtside chits --count 3 --valid all --armour 3"
    assert cli(f"{line} --ask").out == cli(f"{line} --dice R2,boom,Y0").out != ""


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
def test_completion_in_bash(cli, tmp_path):
    (tmp_path / "completion").write_text(cli("completion bash").out)
    script = """
        source completion
        for typed in 'odds star' 'roll dog shot --vis' 'odds dog shot --speed run'; do
            COMP_LINE="firelane $typed"; COMP_WORDS=($COMP_LINE); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); COMPREPLY=()
            $(complete -p firelane | sed 's/.*-F //; s/ .*//') 2>/dev/null
            echo "${COMPREPLY[@]}"
        done
    """
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    ran = subprocess.run(["bash", "-c", script], cwd=tmp_path, env={"PATH": path}, capture_output=True, text=True)
    assert ran.stdout.splitlines() == ["stargrunt", "--visibility", "running"]


def test_a_windows_code_page_gets_plain_bars():
    out, err = program(f"odds {BURST}", PYTHONIOENCODING="cp1252").communicate()
    assert (err, b"#####" in out, out.isascii()) == (b"", True, True)


@pytest.fixture
def game(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("forces.csv").write_text("side,name,weapon,armour\nPolish,Żubr,75,5\nGerman,Löwe,75L,6", encoding="utf-8")
    assert cli("battle new game.jsonl --ruleset rapid --roster forces.csv").status == 0
    return Path("game.jsonl")


def test_redirected_output_is_utf8_whatever_the_code_page(game):
    out, _ = program(f"battle show {game}", PYTHONIOENCODING="cp1252").communicate()
    assert "Żubr" in out.decode()
    assert "Löwe" in out.decode()


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_for_the_output_says_that_the_action_was_recorded(game):
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "firelane", "battle", "do", game, "note", "--note", "Lunch"]
        ran = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    advice = "The command was carried out and the battle is saved, so do not repeat it."
    assert (ran.returncode, ran.stderr) == (1, f"Cannot write the output: No space left on device. {advice}\n")
    assert "Lunch" in game.read_text(encoding="utf-8")


def test_a_full_disk_does_not_warn_against_repeating_a_command_that_recorded_nothing(game, monkeypatch):
    def refuse(result, as_json):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("firelane.cli.battle_files.show", refuse)
    with pytest.raises(OSError, match="No space") as raised:
        show_state(game)
    assert not hasattr(raised.value, "__notes__")


def test_a_line_break_in_a_note_reads_as_a_space(game, cli):
    assert "Bridge blown. Ford found." in cli(f"battle do {game} note --note 'Bridge blown.\r\nFord found.'").out
    assert "Bridge blown. Ford found." in cli(f"battle report {game}").out


def test_a_file_that_another_program_holds_open_is_named_as_the_likely_cause(game, cli, monkeypatch):
    def refuse(draft, target):
        raise PermissionError(13, "Access is denied", str(draft), 5, str(target))

    monkeypatch.setattr(Path, "replace", refuse)
    assert "open in another program, close it" in cli(f"battle report {game} -o report.md").err


def test_check_reports_its_progress():
    shares = []
    with watched_by(lambda done, total: shares.append(done / total)):
        firelane.handle({"action": "check", "ruleset": "rapid"})
    assert shares == sorted(shares)
    assert 0.9 < shares[-1] <= 1


def test_a_closed_pipe_is_quiet():
    with program(f"odds {BURST} --times 100 --measure damage --json") as running:
        running.stdout.close()
        assert (running.stderr.read(), running.wait()) == (b"", 0)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("no_colour", ["", "1"])
def test_a_narrow_terminal_with_and_without_colour(no_colour):
    import pty

    reader, terminal = pty.openpty()
    environment = {"TERM": "xterm", "COLUMNS": "36", "PYTHONUTF8": "1"} | ({"NO_COLOR": "1"} if no_colour else {})
    subprocess.run([sys.executable, "-m", "firelane", "odds", *BURST.split()], stdout=terminal, env=environment)
    shown = os.read(reader, 100_000).decode()
    os.close(reader), os.close(terminal)
    assert ("\x1b[36m" in shown) == (not no_colour)
    assert max(map(len, re.sub(r"\x1b\[[\d;]*m", "", shown).splitlines())) <= 36
    assert "11.67%" in shown


def test_odds_from_cold_loads_no_heavy_library_and_no_other_rule_set():
    _, imported = program(f"odds {BURST}", PYTHONVERBOSE="1").communicate()
    assert b"import 'firelane.games.dog'" in imported
    for module in ("numpy", "reportlab", "openpyxl", "starlette", "firelane.games.stargrunt", "firelane.battle"):
        assert f"import '{module}'".encode() not in imported
