"""The computer's speed in whole games between the two example companies, against the first release's bare referee.

The games are played as `balance` plays them on one core, with thinking and sight included. They have a process of their
own, which also pays for surveying the map and counting the odds. That weighs more in a short run, so the rate over the
first games is reported too. A shared machine's speed drifts, so the two releases take turns.
"""

import json
import resource
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import mean

from harness import AS_INSTALLED, Finding, megabytes_of
from match import ACTIONS, PROJECT, by_battle_do, first_release, legal_script, timed

GAMES_A_TURN, TURNS = 20, 5
TIMES, MOST_MEGABYTES = 8, 300


def opening() -> bytes:
    from firelane.forces.examples import find_example
    from firelane.service.battle import begin

    scenario = Path(__file__).with_name("companies.toml").read_text("utf-8")
    return begin(scenario, rosters={"companies.csv": find_example("stargrunt").text}).append


def play() -> None:
    """For each line of input it plays a turn's games, and prints the CPU seconds, actions and megabytes so far."""
    from firelane.analysis.balance.played.record import Recorder, Setup
    from firelane.analysis.balance.played.workers import collect_garbage_seldom

    setup = Setup(opening(), {"NAC": "computer", "ESU": "computer"})
    collect_garbage_seldom()  # as each of balance's workers does
    began, actions, recorder = time.process_time(), 0, Recorder(setup)
    for turn, _ in enumerate(sys.stdin):
        actions += sum(recorder.play(turn * GAMES_A_TURN + game).actions for game in range(GAMES_A_TURN))
        megabytes = megabytes_of(resource.getrusage(resource.RUSAGE_SELF))
        print(json.dumps([time.process_time() - began, actions, megabytes]), flush=True)


def slowest_choice() -> float:
    """The CPU seconds of the slowest choice in one game. Run first, it finds nothing worked out yet."""
    from firelane.battle.battle import Battle
    from firelane.dice.faces import Seeded
    from firelane.play.players.tactics import decide

    match, chance, seconds = Battle(opening()).match, Random(0), []
    while not match.result:
        began = time.process_time()
        decision = decide(match, {"NAC": "computer", "ESU": "computer"}, chance)
        match.apply(decision.action, decision.inputs, Seeded(len(seconds)))
        seconds.append(time.process_time() - began)
    return max(seconds)


def measure() -> Iterator[Finding]:
    slowest = slowest_choice()
    yield Finding("the computer's slowest move", f"{slowest:.2f} s", "1 s", slowest < 1)
    script, command, env = (
        legal_script(),
        [sys.executable, __file__],
        AS_INSTALLED | {"PYTHONPATH": str(PROJECT / "src")},
    )
    pipe, so_far = subprocess.PIPE, []
    with first_release() as source, subprocess.Popen(command, stdin=pipe, stdout=pipe, env=env, text=True) as games:
        assert games.stdin
        assert games.stdout
        old = [timed(source, by_battle_do, script).seconds]
        for _ in range(TURNS):
            print(file=games.stdin, flush=True)
            so_far.append(json.loads(games.stdout.readline()))
            old.append(timed(source, by_battle_do, script).seconds)
    first, *_, ours = (actions / seconds for seconds, actions, _ in so_far)
    released, megabytes = ACTIONS / mean(old), so_far[-1][2]
    figure = f"{ours / released:.1f}x faster: {ours:,.0f} a second ({released:,.0f}) in {GAMES_A_TURN * TURNS} games"
    figure += f", and {first * mean(old[:2]) / ACTIONS:.1f}x in the first {GAMES_A_TURN}"
    yield Finding("the computer's apply, against Battle.do", figure, f"{TIMES}x", ours >= TIMES * released)
    yield Finding("its memory", f"{megabytes:.0f} MB", f"{MOST_MEGABYTES} MB", megabytes < MOST_MEGABYTES)


if __name__ == "__main__":
    play()
