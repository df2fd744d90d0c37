"""A command on a long battle against one on a new battle, and how time and memory grow with the log."""

import json
import shutil
import sys
import tempfile
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

from harness import Finding, Timing, from_cold

VOLLEY = "fire --unit D1 --target N1 --range 14 --also observe --seed 3 --overrule"


def one_turn(roster: str | None = None) -> tuple[bytes, list[bytes]]:
    """The example companies, and a turn in which twelve squads fire and every consequence is settled."""
    from firelane.battle.battle import Battle
    from firelane.battle.recording import Throws
    from firelane.service.battle import begin

    header = begin(roster or {"example": "stargrunt"}).append
    battle, lines = Battle(header), []

    def do(action: str, **inputs: object) -> None:
        lines.append(battle.do(action, inputs, Throws(len(lines)), overrule=True).line)

    for ours, theirs in zip(("A", "B", "C"), ("K", "L", "M"), strict=True):
        for number in "1234":
            firer, target = (ours, theirs) if number in "13" else (theirs, ours)
            do("fire", unit=firer + number, target=target + number, range=16, also="observe")
            while due := battle.state.due():
                answers = {"loss": {"stand": 2}, "sight": {"seen_by": "none"}}
                do("settle", **answers.get(due[0].kind, {}))
    for owed in list(battle.state.owed):
        do("drop", id=owed.id, note="so that the turn can be repeated")
    do("end-turn")
    return header, lines


def write_log(path: Path, header: bytes, turn: list[bytes], events: int) -> None:
    """That turn over and over. Events hold new values and not differences, so the result is a sound log."""
    from firelane.battle.log import as_line

    records = [{key: value for key, value in json.loads(line).items() if key != "crc"} for line in turn]
    with path.open("wb") as file:
        file.write(header)
        file.writelines(as_line(record | {"n": n}) for n, record in enumerate(islice(cycle(records), events), 1))


def write_logs(folder: str) -> None:
    header, turn = one_turn()
    for events in (0, 2_000, 20_000):
        write_log(Path(folder, f"{events}.jsonl"), header, turn, events)


def command_on(log: Path, runs: int) -> Timing:
    """Each run has the log as it was."""
    timings = []
    for _ in range(runs):
        copy = shutil.copy(log, log.with_name("copy.jsonl"))
        timings.append(from_cold("-m", "firelane", "battle", "do", str(copy), *VOLLEY.split(), runs=1))
    return min(timings, key=lambda timing: timing.seconds)


def measure() -> Iterator[Finding]:
    with tempfile.TemporaryDirectory() as folder:
        # In a process of its own, since a child's peak memory starts from its parent's.
        from_cold(__file__, folder, runs=1)
        new, long, longest = (command_on(Path(folder, f"{events}.jsonl"), 7) for events in (0, 2_000, 20_000))
    ratio = long.seconds / new.seconds
    yield Finding(
        "A volley in a battle of 2,000 events", f"{ratio:.2f}x a new battle: {long} ({new})", "1.5x", ratio <= 1.5
    )
    time, memory = longest.seconds / long.seconds, longest.megabytes / long.megabytes
    yield Finding(
        "The same at 20,000 events",
        f"{time:.1f}x the time and {memory:.1f}x the memory at 2,000: {longest}, {longest.megabytes:.0f} MB",
        "10x",
        max(time, memory) <= 10,
    )


if __name__ == "__main__":
    write_logs(sys.argv[1])
