"""The manual's shell commands and sample files work, and its sample messages are real."""

import re
import socket
import subprocess
import sys

import pytest
from club_games import battle_file
from manual import PAGES, ROOT, SAVED_FILE, blocks

from firelane import InputError, handle
from firelane.web import hosting

SHELL = [line for page in PAGES for block in blocks(page, "sh") for line in block.splitlines()]
# Commands for which CI runs a close relative.
IN_CI = {'pip install -q -e ".[bench]"': 'pip install -q -e ".[dev]"'}


def samples(language):
    found = [(page, block) for page in PAGES if page.name != "adding-a-rule-set.md" for block in blocks(page, language)]
    return pytest.mark.parametrize("sample", [block for _, block in found], ids=[page.stem for page, _ in found])


def shell(start):
    return pytest.mark.parametrize("line", [line for line in SHELL if line.startswith(start)])


def test_no_kind_of_block_goes_untested():
    text = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    fences = re.findall("^```(.*)", SAVED_FILE.sub("", text), re.MULTILINE)
    assert set(fences[::2]) <= {"console", "pycon", "python", "sh", "toml", "csv", "text", "url"}


@pytest.mark.parametrize("line", SHELL)
def test_a_shell_command_is_run_here_or_by_ci(line):
    scripts = "".join((ROOT / ".ci" / name).read_text() for name in ("run", "wheel"))
    here = line.startswith(("firelane serve", "firelane site", "firelane completion")) or "benchmarks/run.py" in line
    assert here or IN_CI.get(line, line) in scripts


@shell("firelane serve")
def test_serving(line, cli, monkeypatch, tmp_path):
    """Only the waiting for requests is left out: the page's own tests do that."""
    served = []
    monkeypatch.setattr(hosting, "listen", lambda port, lan: socket.create_server(("127.0.0.1", 0)))
    monkeypatch.setattr(hosting, "run", lambda listening, lan, club: served.append(lan))
    monkeypatch.chdir(battle_file(tmp_path).parent)
    monkeypatch.setattr("webbrowser.open", str)
    ran = cli(re.sub(r"[\[\]]", "", line).replace("--port N", "--port 0").removeprefix("firelane"))
    assert (ran.status, served) == (0, ["--lan" in line])
    assert ran.out.startswith("Firelane is at http://localhost:")


@shell("firelane site")
def test_building_the_site(line, cli, monkeypatch):
    """A real build takes half a minute, and the page's own tests make one with this command."""
    built = []
    monkeypatch.setattr("firelane.web.site.build_site", lambda folder, tell, force: built.append(folder.name) or 0)
    assert (cli(line.removeprefix("firelane")).status, built) == (0, [line.split()[-1]])


@shell("firelane completion")
def test_installing_completion(line, cli, tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE", "XDG_DATA_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(name, str(tmp_path))
    ran = cli(line.removeprefix("firelane"))
    (script,) = tmp_path.rglob("firelane")
    assert str(script) in ran.out
    assert "complete " in script.read_text()


def test_the_benchmark_has_the_topics_that_are_named():
    """Timing is no job for a test, so this goes only as far as loading every topic."""
    ran = subprocess.run([sys.executable, ROOT / "benchmarks" / "run.py", "?"], capture_output=True, text=True)
    topics = set(re.findall(r"\w+", ran.stderr.partition("Choose from:")[2]))
    listed = re.search(r"only those:(.*?)\.", (ROOT / "docs" / "benchmark.md").read_text(), re.DOTALL)[1]
    assert set(re.findall(r"`(\w+)`", listed)) == topics
    assert {word for line in SHELL for word in line.partition("benchmarks/run.py")[2].split()} <= topics


@samples("toml")
def test_a_toml_sample_loads(sample):
    if sample.startswith("units"):
        sample = 'ruleset = "stargrunt"\nrange = 20\n' + "".join(f'[[side]]\nname = "{n}"\n{sample}' for n in "AB")
    if "[[side]]" in sample:
        rosters = {"axis.csv": "name,weapon,armour\nPanzer IV,75L,6"}
        sides = handle({"action": "roster", "roster": sample, "rosters": rosters})["sides"]
        assert [bool(side["units"]) for side in sides] == [True, True]
    else:
        assert handle({"action": "house-rules", "rules": sample})["changes"]


@samples("csv")
def test_a_csv_sample_loads(sample):
    if sample.startswith("side"):
        assert handle({"action": "roster", "roster": sample})["notes"] == []
    else:
        hit = {"action": "table", "ruleset": "dirtside", "procedure": "hit", "situation": {"armour": 2}}
        assert len(handle(hit | {"cases": sample, "measure": "destroyed"})["rows"]) == sample.count("\n") - 1


BAD_RULES = 'dog.weapons.medium-rifel.damage = "d6"\ndog.weapons.smg.damage = "lots"\nrapid.bands.close = 20'
BAD_ROSTER = """side,unit,reports_to,quality,men,small_arm
NAC,HQ,,veteran,4,advanced-rifle
NAC,A1,HQ,vetran,4,advanced-rifle
NAC,A2,HQ,regular,4,advanced-rifle
ESU,HQ2,,regular,4,advanced-rifle
ESU,B1,Boss,regular,4,advanced-rifle"""


@samples("text")
def test_a_sample_message_is_real(sample):
    roster = {"action": "roster", "roster": BAD_ROSTER, "file_name": "forces.csv"}
    with pytest.raises(InputError) as told:
        handle(roster if "forces.csv" in sample else {"action": "house-rules", "rules": BAD_RULES})
    assert set(sample.splitlines()) <= set(str(told.value).splitlines())
