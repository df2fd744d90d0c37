"""Timing a job on its first call, in a fresh process, so that no cache is warm.

A topic is a module in this folder whose `measure()` yields `Finding`s. A contender is a top-level function that
does its imports and returns the job to time. The job returns its answer, so that rivals can be checked to agree.
"""

import gc
import multiprocessing
import os
import resource
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import Any, NamedTuple

RUNS = 5
SECONDS_OF_TURNS = 20  # a short job needs many turns to meet the machine at its best
AS_INSTALLED = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
Contender = Callable[..., Callable[[], Any]]


class Timing(NamedTuple):
    seconds: float
    megabytes: float
    answer: Any = None

    def __str__(self) -> str:
        return f"{self.seconds * 1000:,.0f} ms"


class Finding(NamedTuple):
    """What was measured, against what was wanted."""

    job: str
    measured: str
    target: str
    met: bool


def megabytes_of(usage: resource.struct_rusage) -> float:
    return usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def _time(contender: Contender, arguments: Sequence[Any]) -> Timing:
    job = contender(*arguments)
    gc.collect()  # or the imports may leave a full collection due, which takes longer than a small job
    start = time.process_time()
    answer = job()
    seconds = time.process_time() - start
    return Timing(seconds, megabytes_of(resource.getrusage(resource.RUSAGE_SELF)), answer)


def first_call(contender: Contender, *arguments: Any, runs: int = RUNS) -> Timing:
    """The least CPU time of several fresh processes, imports aside."""
    timings = []
    for _ in range(runs):
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
            timings.append(process.submit(_time, contender, arguments).result())
    return min(timings, key=lambda timing: timing.seconds)


def from_cold(*arguments: str, runs: int = 3 * RUNS) -> Timing:
    """The least CPU time of a whole `python` command, with bytecode cached as it is after an install."""
    timings = []
    for _ in range(runs):
        process = subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL, env=AS_INSTALLED)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            raise RuntimeError(f"python {' '.join(arguments)} failed")
        timings.append(Timing(usage.ru_utime + usage.ru_stime, megabytes_of(usage)))
    return min(timings, key=lambda timing: timing.seconds)


def in_turns(*timers: Callable[[], Timing], turns: int = RUNS) -> list[Timing]:
    """The best of each, taken in turns, so that a machine whose speed drifts treats them alike."""
    rounds, enough = [], time.monotonic() + SECONDS_OF_TURNS
    while len(rounds) < turns or time.monotonic() < enough:
        rounds.append([timer() for timer in timers])
    return [min(timings, key=lambda timing: timing.seconds) for timings in zip(*rounds, strict=True)]


def race(
    job: str, ours: Contender, peers: dict[str, Contender], *arguments: Any, times_faster: float, aim: float = 0
) -> Finding:
    """Time Firelane against the fastest peer. Their answers must be equal. An `aim` is reported, but is no target."""
    mine, *rivals = in_turns(*(partial(first_call, one, *arguments, runs=1) for one in (ours, *peers.values())))
    theirs = dict(zip(peers, rivals, strict=True))
    for name, timing in theirs.items():
        if timing.answer != mine.answer:
            raise RuntimeError(f"{job}: {name} gives another answer")
    ratio = min(timing.seconds for timing in theirs.values()) / mine.seconds
    others = ", ".join(f"{name} {timing}" for name, timing in theirs.items())
    target = f"{times_faster:g}x" + (f"; aim {aim:g}x, {'reached' if ratio >= aim else 'NOT reached'}" if aim else "")
    return Finding(job, f"{ratio:.1f}x faster: {mine} ({others})", target, ratio >= times_faster)
