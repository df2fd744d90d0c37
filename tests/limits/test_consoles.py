"""Every kind of output, on a narrow Windows console and into a closed pipe."""

import io
import os
import re
import shlex
import sys
from pathlib import Path

import pytest

from firelane.cli.main import main

SWEEP = "dirtside hit --weapon mdc --size 1 --vary armour=1..3 --measure destroyed"
LINES = [
    "roll dog shot --weapon uzi --skill 50 --range 5 --seed 1",
    "rules rapid",
    "house-rules new",
    f"table {SWEEP}",
    f"compare {SWEEP} --against dirtside.damage=chits",
    "check combat",
    "roster check forces.csv",
    "balance forces.csv --range 5",
    "battle new game.jsonl --roster forces.csv",
]


class Console(io.TextIOWrapper):
    def isatty(self):
        return True


@pytest.fixture(autouse=True)
def forces(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("forces.csv").write_text("side,name,weapon,armour\nPolska,Łódź,75,5\n日本,Chi-Ha,75,3", encoding="utf-8")


@pytest.mark.parametrize("line", LINES)
def test_a_narrow_console_with_an_old_code_page(line, monkeypatch):
    console = Console(io.BytesIO(), encoding="cp437")
    monkeypatch.setattr(sys, "stdout", console)
    monkeypatch.setenv("COLUMNS", "40")
    monkeypatch.setenv("TERM", "xterm")
    assert main(shlex.split(line)) == 0
    shown = re.sub(r"\x1b\[[\d;]*m", "", console.buffer.getvalue().decode("cp437"))
    assert 10 < max(map(len, shown.splitlines())) <= 40


@pytest.mark.skipif(sys.platform == "win32", reason="a closed pipe is another error there")
@pytest.mark.parametrize("line", LINES)
def test_a_closed_pipe_is_quiet(line, monkeypatch, capsys):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w", encoding="utf-8") as pipe, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", pipe)
        assert main(shlex.split(line)) == 0
    assert capsys.readouterr().err == ""
