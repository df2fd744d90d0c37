"""Nothing is lost: the log on disk, through the command line."""

import json
import os
import random
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from battle_games import COMPANIES, Played
from hypothesis import given
from hypothesis import strategies as st

from firelane import InputError, handle
from firelane.battle.battle import Battle
from firelane.cli.battle_files import run
from firelane.files.battle_log import read_battle
from firelane.games.stargrunt.tables import StargruntTables
from firelane.tables import printed

SAMPLES = Path(__file__).parents[1] / "data" / "formats"
ACTIVATE = "battle do game.jsonl activate --unit A1 --actions fire,reorganise"
FIRE = "battle do game.jsonl fire --unit A1 --target B1 --range 8"


def shown(cli):
    view = json.loads(cli("battle show game.jsonl --json").out)
    return {key: view[key] for key in ("turn", "owed", "units")}


@pytest.fixture
def played(cli, log):
    assert cli(ACTIVATE).status == cli(f"{FIRE} --dice 3,1,1,3,2,9,1,1,4").status == 0
    return log


def test_undo_restores_the_stand_the_marker_and_the_queue_and_redo_brings_the_same_faces(cli, log):
    states = [shown(cli)]
    for line in (ACTIVATE, f"{FIRE} --dice 3,1,1,3,2,?,?,?,? --seed 2", "battle do game.jsonl settle --stand 2"):
        assert cli(line).status == 0
        states.append(shown(cli))
    assert [(state["units"]["B1"]["stands"], state["units"]["B1"]["suppression"]) for state in states[1:]] == [
        (2, 0),
        (2, 1),
        (1, 1),
    ]
    assert [owed["kind"] for owed in states[2]["owed"]][:2] == ["loss", "test"]
    written, report = log.read_bytes(), cli("battle report game.jsonl").out
    for state in reversed(states[:-1]):
        assert cli("battle undo game.jsonl").status == 0
        assert shown(cli) == state
    assert cli("battle undo game.jsonl").err == "There is nothing to undo.\n"
    for _ in states[1:]:
        assert cli("battle redo game.jsonl").status == 0
    assert (shown(cli), cli("battle report game.jsonl").out) == (states[-1], report)
    assert log.read_bytes().startswith(written)


def test_a_new_action_ends_the_chance_to_redo(cli, played):
    cli("battle undo game.jsonl")
    cli("battle do game.jsonl note --note hello")
    assert cli("battle redo game.jsonl").status == 2


def test_new_never_overwrites_and_neither_does_a_report(cli, played):
    before = played.read_bytes()
    assert "is a battle. It has been left as it is" in cli("battle new game.jsonl --roster forces.csv").err
    assert "is a battle. It has been left as it is" in cli("battle report game.jsonl -o game.jsonl --format html").err
    assert played.read_bytes() == before


def test_a_refused_or_unfinished_command_writes_nothing(cli, log):
    before = log.read_bytes()
    assert "add --overrule" in cli(FIRE).err
    assert "the next is a d6 (firepower)" in cli(f"{FIRE} --also move --dice 3,1").err
    assert "Did you mean B1?" in cli(f"{FIRE}0 --also move".replace("B1", "B11")).err
    assert "to suppress" in cli(f"{FIRE} --also move --odds").out
    assert "not text" in cli("battle do game.jsonl note --note \udcff").err
    assert log.read_bytes() == before


def test_a_line_torn_at_any_byte_is_set_aside():
    game = Played(COMPANIES)
    game.note(note="one")
    whole = game.log
    game.note(note="two")
    for cut in range(len(whole) + 1, len(game.log) - 1):
        battle = Battle(game.log[:cut])
        assert (battle.revision, battle.torn) == (1, game.log[len(whole) : cut])


def test_the_game_goes_on_after_a_torn_line(cli, played):
    whole = played.read_bytes()
    played.write_bytes(whole[:-40])
    ran = cli("battle show game.jsonl")
    assert (ran.status, "Warning: game.jsonl: its last line was cut short" in ran.err) == (0, True)
    assert "game.jsonl.torn" in cli(f"{FIRE} --seed 3").err
    assert Path("game.jsonl.torn").read_bytes() == whole.splitlines()[-1][:-39] + b"\n"
    assert (cli("battle show game.jsonl").err, read_battle(played).revision) == ("", 2)


@pytest.mark.parametrize(
    "resave", [bytes.rstrip, lambda text: b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n"), lambda text: text + b"\n\n"]
)
def test_a_log_that_an_editor_has_saved_again(cli, played, resave):
    played.write_bytes(resave(played.read_bytes()))
    assert cli("battle undo game.jsonl")[::2] == (0, "")
    assert read_battle(played).revision == 3


@pytest.mark.parametrize(
    ("damage", "line"),
    [
        (lambda lines: [lines[0], lines[1][:50], lines[2]], 2),
        (lambda lines: [lines[0], lines[2]], 2),
        (lambda lines: [*lines, lines[2]], 4),
        (lambda lines: [lines[0], lines[1] + lines[2][:30]], 2),
        (lambda lines: [*lines[:2], lines[2].replace(b'"suppression":1', b'"suppression":2')], 3),
        (lambda lines: [*lines[:2], lines[2].replace(b"{", b"!", 1)], 3),
        (lambda lines: [lines[0].replace(b"green", b"elite"), *lines[1:]], 1),
    ],
)
def test_damage_is_reported_by_line_and_left_alone(cli, played, damage, line):
    played.write_bytes(damaged := b"\n".join(damage(played.read_bytes().splitlines())) + b"\n")
    for command in ("show game.jsonl", "do game.jsonl end-turn"):
        ran = cli(f"battle {command}")
        assert (ran.status, f"game.jsonl is damaged at line {line}:" in ran.err) == (2, True)
    assert played.read_bytes() == damaged


def test_a_newer_format_and_other_files_are_refused_by_name(cli, played):
    played.write_bytes(played.read_bytes().replace(b'"version":2', b'"version":7'))
    assert "battle format version 7" in cli("battle show game.jsonl").err
    assert "forces.csv is not a Firelane battle" in cli("battle show forces.csv").err


@given(st.data())
def test_any_damage_gives_a_battle_or_a_message(data):
    log = (SAMPLES / "battle-1-stargrunt.jsonl").read_bytes()
    start = data.draw(st.integers(0, len(log)))
    damaged = log[:start] + data.draw(st.binary(max_size=5)) + log[start + data.draw(st.integers(0, 3_000)) :]
    try:
        history = list(Battle(damaged).history())
    except InputError:
        return
    assert history == list(Battle(log).history())[: len(history)]


def test_the_limit_on_events(game, monkeypatch):
    with pytest.raises(InputError, match="limit of 100,000 events"):
        Battle(game.log + b"{}\n" * 100_001)
    monkeypatch.setattr("firelane.battle.log.MOST_EVENTS", 1)
    game.note(note="the last")
    assert Battle(game.log).revision == 1
    with pytest.raises(InputError, match="limit of 1 events"):
        game.undo()


def test_a_change_of_tables_or_rulings_leaves_an_old_battle_as_it_was(cli, played, monkeypatch):
    before = shown(cli), cli("battle report game.jsonl").out
    cells = printed.printed_tables(StargruntTables).cells
    changed = cells | {"quality": dict.fromkeys(cells["quality"], "d4")}
    monkeypatch.setattr(StargruntTables, "__kept_printed_tables__", StargruntTables(changed))
    monkeypatch.setattr("firelane.tables.rules.Ruling.default", property(lambda ruling: list(ruling.options)[-1]))
    assert shown(cli) == before[0]
    assert cli("battle report game.jsonl").out.partition("## Losses")[2] == before[1].partition("## Losses")[2]
    again = json.loads(cli(f"{FIRE} --overrule --json --dice 3,1,1,3,2,1,4,1,4").out)
    assert [die["sides"] for die in again["rolls"][0]["dice"]] == [12, 8, 6, 8, 4, 10, 4, 10, 4]


def test_house_rules_travel_with_the_log(cli, log):
    Path("club.toml").write_text(
        '[stargrunt.threats.first-suppression]\nmedium = 4\n[rulings]\n"stargrunt.melee" = "next-activation"'
    )
    assert cli("battle new club.jsonl --roster forces.csv --rules club.toml").status == 0
    Path("club.toml").unlink()
    assert "at threat +4" in cli(f"{FIRE} --also move --result minor".replace("game", "club")).out
    assert read_battle("club.jsonl").rules.picked["stargrunt.melee"] == "next-activation"


@pytest.mark.parametrize("ruleset", ["stargrunt", "dog", "combat", "rapid", "dirtside"])
def test_the_saved_samples_still_open_and_play(ruleset):
    log = (SAMPLES / f"battle-1-{ruleset}.jsonl").read_text()
    expected = json.loads((SAMPLES / "battle-1.json").read_text())[ruleset]
    report = handle({"action": "battle", "command": "report", "log": log})
    assert {"losses": report["losses"], "luck": report["luck"]} == expected
    view = handle({"action": "battle", "command": "undo", "log": log})
    assert view["redo"] in view["told"]


def test_commands_at_once_never_act_on_stale_state(log):
    def activate(unit):
        try:
            return bool(run(log, "do", do="activate", inputs={"unit": unit, "actions": "observe,observe"}).append)
        except InputError:
            return False

    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(activate, ["A1", "A2", "B1", "B2"] * 4)) == 4
    assert read_battle(log).revision == 4


def test_a_full_disk_leaves_the_log_whole(cli, played, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    before = played.read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    assert "No space left on device. Nothing was recorded." in cli("battle undo game.jsonl").err
    assert played.read_bytes() == before


# It takes notes for ever, and says when each is reported as done. The process is killed outright part-way
# through a line, once so many bytes have been written.
WRITER = """
import os, signal, sys
from pathlib import Path
from firelane.cli.battle_files import run
from firelane.files import battle_log

write, left = battle_log._write, int(sys.argv[1])

def cut_short(file, content):
    global left
    write(file, content[:left])
    left -= len(content)
    if left < 0:
        os.kill(os.getpid(), signal.SIGKILL)

battle_log._write = cut_short
while True:
    print(run(Path("game.jsonl"), "do", do="note", inputs={"note": "x" * 99})._battle.revision, flush=True)
"""


@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="needs SIGKILL")
def test_being_killed_in_the_middle_of_a_write_loses_nothing_that_was_reported(cli, log):
    chance, revision, torn = random.Random(4), 0, 0
    for _ in range(5):
        ran = subprocess.run([sys.executable, "-c", WRITER, str(chance.randrange(1_500))], capture_output=True)
        assert ran.returncode == -signal.SIGKILL, ran.stderr
        revision = int([revision, *ran.stdout.split()][-1])
        battle = read_battle(log)
        assert battle.revision == revision
        torn += bool(battle.torn)
    assert torn >= 3
    assert cli(ACTIVATE).status == 0
    assert [json.loads(line)["n"] for line in log.read_text().splitlines()[1:]] == list(range(1, revision + 2))
