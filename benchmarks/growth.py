"""Each job at ten times its usual size, against what its own arithmetic has to grow by."""

from collections.abc import Callable, Iterator
from typing import Any

import odds
from harness import Finding, first_call


def damage_mean(shots: int) -> Callable[[], Any]:
    """Without writing out the fractions, whose cost is in their printing."""
    import firelane

    shot = firelane.dog.Shot(weapon="medium-rifle", skill=60, range=25, burst=3, speed="running")
    return lambda: firelane.odds(shot, times=shots, measure="damage").mean("damage")


def grids(count: int) -> Callable[[], Any]:
    grid = odds.impact_grid()
    return lambda: sum(len(grid()) for _ in range(count))


def measure() -> Iterator[Finding]:
    # Ten times the dice give ten times the totals, each ten times as long.
    for job, contender, size, needs in (
        ("A volley of 6 squads, then 60", odds.volley, 6, 100),
        ("The mean damage of 50 shots, then 500", damage_mean, 50, 100),
        ("The Dirtside grid once, then ten times", grids, 1, 10),
    ):
        usual, large = first_call(contender, size), first_call(contender, 10 * size)
        time, memory = large.seconds / usual.seconds, large.megabytes / usual.megabytes
        measured = f"{time:.1f}x the time ({usual}, {large}), {memory:.1f}x the memory"
        yield Finding(job, measured, f"{needs}x", time <= needs and memory <= needs)
