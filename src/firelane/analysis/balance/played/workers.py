"""Playing many games on every core.

This process plays games itself, and other processes take some of them off its hands. So where no process can be
started, as in a browser, the same code plays them all here.

The workers are plain subprocesses. `multiprocessing` would either fork, which is unsafe in a server with threads, or
import the user's script again, which fails unless that has a main guard.
"""

import gc
import os
import pickle
import subprocess
import sys
from collections import deque
from collections.abc import Generator, Iterable
from contextlib import suppress
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from threading import Thread
from time import monotonic
from typing import IO, Self

from firelane.analysis.balance.played.record import GameRecord, Recorder, Setup
from firelane.play.players.tactics import PlayerStuck

# A worker takes about this long to start, so none is started for less work than this.
_SECONDS_TO_START = 1.5
# A worker is handed about this much play at a time, so that it seldom waits for more.
_SECONDS_A_BATCH = 0.3


@dataclass
class _Task:
    setup: Setup
    seed: int
    # A fault waits for its game's turn, so that the figures before it are the same on any number of cores.
    record: GameRecord | PlayerStuck | None = None


def cores() -> int:
    """The cores that this process is allowed to use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers:
    """Use it in a `with` block, which ends every process that it started."""

    def __init__(self) -> None:
        self._waiting: SimpleQueue[_Task | None] = SimpleQueue()
        self._running: list[tuple[subprocess.Popen[bytes], Thread]] = []
        self._tried_to_start = False
        self._seconds_played = 0.0
        self._recorder: Recorder | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        for process, _ in self._running:
            process.kill()
        for _ in self._running:
            self._waiting.put(None)
        for _, thread in self._running:
            thread.join()

    def play(self, setup: Setup, seeds: Iterable[int]) -> Generator[GameRecord, None, None]:
        """The record of each seed's game, in the order of the seeds, whichever process played it."""
        tasks = deque(_Task(setup, seed) for seed in seeds)
        while self._take():  # games of an earlier call that are no longer wanted
            pass
        for task in tasks:
            self._waiting.put(task)
        while tasks:
            due = tasks.popleft()
            while due.record is None:
                # With nothing else to do, it plays the game that is due itself. So it never waits for a worker.
                self._play_here(self._take() or due, games_left=len(tasks))
            if isinstance(due.record, PlayerStuck):
                raise due.record
            yield due.record

    def _take(self) -> _Task | None:
        try:
            return self._waiting.get_nowait()
        except Empty:
            return None

    def _play_here(self, task: _Task, games_left: int) -> None:
        if self._recorder is None or self._recorder.setup != task.setup:
            self._recorder = Recorder(task.setup)
        began = monotonic()
        try:
            task.record = self._recorder.play(task.seed)
        except PlayerStuck as fault:
            task.record = fault
        seconds = monotonic() - began
        self._seconds_played += seconds
        if not self._tried_to_start and self._seconds_played + seconds * games_left > _SECONDS_TO_START:
            self._tried_to_start = True
            with suppress(OSError, RuntimeError):  # no process, or no thread, can be started here
                for _ in range(min(cores() - 1, games_left)):
                    self._start_a_worker()

    def _start_a_worker(self) -> None:
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # a game that fails there is played again here, where the error shows
            env={**os.environ, "PYTHONPATH": os.pathsep.join(map(str, sys.path))},
        )
        thread = Thread(target=self._keep_busy, args=(process,), daemon=True)
        thread.start()
        self._running.append((process, thread))

    def _keep_busy(self, process: subprocess.Popen[bytes]) -> None:
        """Hand games to one worker until it ends. Any that it did not finish go back to the others."""
        assert process.stdin
        assert process.stdout
        batch: list[_Task] = []
        with suppress(OSError, EOFError, pickle.UnpicklingError), process:
            pickle.load(process.stdout)  # it says when it is ready
            size = 1
            while first := self._waiting.get():
                batch, began = [first], monotonic()
                while len(batch) < size and (task := self._take()):
                    batch.append(task)
                _send([(task.setup, task.seed) for task in batch], process.stdin)
                for task, record in zip(batch, pickle.load(process.stdout), strict=True):
                    task.record = record
                size = 2 * len(batch) if monotonic() - began < _SECONDS_A_BATCH else max(1, len(batch) // 2)
        for task in batch:
            if task.record is None:
                self._waiting.put(task)


def _send(message: object, pipe: IO[bytes]) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def collect_garbage_seldom() -> None:
    """For a process that only plays. Games leave almost no reference cycles, but large caches to search for them."""
    gc.freeze()
    gc.set_threshold(500_000)


def _work() -> None:
    """A worker's whole life. It ends when its input does, so it cannot outlive the process that started it."""
    collect_garbage_seldom()
    recorder = None
    _send("ready", sys.stdout.buffer)
    with suppress(EOFError):
        while True:
            records = []
            for setup, seed in pickle.load(sys.stdin.buffer):
                if recorder is None or recorder.setup != setup:
                    recorder = Recorder(setup)
                records.append(recorder.play(seed))
            _send(records, sys.stdout.buffer)


if __name__ == "__main__":
    _work()
