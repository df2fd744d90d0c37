"""The computer's speed in whole games between the two example companies, against the first release's bare referee.

Thinking and sight are included. Each run starts a process of its own, so it also pays for surveying the map and for
counting the odds.
"""

import gc
import json
import sys
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from harness import Finding, Timing, in_turns
from match import ACTIONS, PROJECT, by_battle_do, first_release, legal_script, run_alone, timed

GAMES, TIMES = 20, 8


def play() -> tuple[float, int]:
    """It returns the CPU seconds after its imports, and the calls of `apply`."""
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
    calls = sum(1 for seed in range(GAMES) for _ in play_out(start.clone(), tactics, seed))
    return time.process_time() - began, calls


def played() -> Timing:
    return run_alone(PROJECT / "src", [__file__], "")


def measure() -> Iterator[Finding]:
    with first_release() as source:
        new, old = in_turns(played, partial(timed, source, by_battle_do, legal_script()), turns=1)
    ours, released = new.answer / new.seconds, ACTIONS / old.seconds
    figure = f"{ours / released:.1f}x faster: {ours:,.0f} a second ({released:,.0f}), in {GAMES} games"
    yield Finding("the computer's apply, against Battle.do", figure, f"{TIMES}x", ours >= TIMES * released)


if __name__ == "__main__":
    json.dump(play(), sys.stdout)
