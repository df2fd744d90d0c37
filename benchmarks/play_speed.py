"""The computer's speed in whole games between the two example companies, against the first release's bare referee.

Thinking and sight are included. Each run starts a process of its own, so it also pays for surveying the map and for
counting the odds. That weighs more in a short run, so the rate over the first games is reported too.
"""

import gc
import json
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

from harness import Finding
from match import ACTIONS, PROJECT, by_battle_do, first_release, legal_script, run_alone, timed

GAMES, FIRST_GAMES, TIMES = 100, 20, 8
# The first release is timed so often before the games and again after them, since a shared machine's speed drifts.
_RELEASED_RUNS = 3


def play() -> list[tuple[float, int]]:
    """After each game, the CPU seconds so far, without imports, and the calls of `apply` so far."""
    from firelane.forces.examples import find_example
    from firelane.forces.loading import read_forces
    from firelane.play.match import Match
    from firelane.play.players.tactics import play_out
    from firelane.tables.rules import Rules

    rules, scenario = Rules(), Path(__file__).with_name("companies.toml").read_text("utf-8")
    forces = read_forces(scenario, rules, rosters={"companies.csv": find_example("stargrunt").text})
    # As the `firelane` command does.
    gc.freeze()
    gc.set_threshold(50_000)
    began = time.process_time()
    start, tactics = Match.begin(forces, rules), {"NAC": "computer", "ESU": "computer"}
    calls, so_far = 0, []
    for seed in range(GAMES):
        calls += sum(1 for _ in play_out(start.clone(), tactics, seed))
        so_far.append((time.process_time() - began, calls))
    return so_far


def measure() -> Iterator[Finding]:
    script = legal_script()
    with first_release() as source:
        old = [timed(source, by_battle_do, script).seconds for _ in range(_RELEASED_RUNS)]
        new = run_alone(PROJECT / "src", [__file__], "")
        old += [timed(source, by_battle_do, script).seconds for _ in range(_RELEASED_RUNS)]
    released = ACTIONS / mean(old)
    first, ours = (calls / seconds for seconds, calls in (new.answer[FIRST_GAMES - 1], new.answer[-1]))
    figure = f"{ours / released:.1f}x faster: {ours:,.0f} a second ({released:,.0f}) in {GAMES} games"
    figure += f", and {first / released:.1f}x in the first {FIRST_GAMES}"
    yield Finding("the computer's apply, against Battle.do", figure, f"{TIMES}x", ours >= TIMES * released)


if __name__ == "__main__":
    played = play()
    json.dump([played[-1][0], played], sys.stdout)
