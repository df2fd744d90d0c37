"""Traced rolls against the d20 library. Their generators differ, so the answer compared is the mean damage."""

import random
from collections.abc import Callable, Iterator

from harness import Finding, race

ROLLS = 10_000
SHOT = {"weapon": "medium-rifle", "skill": 60, "range": 25, "burst": 3, "speed": "running"}


def prepared() -> Callable[[], int]:
    """The modifiers are worked out once, as d20 parses an expression once. Each roll keeps its trace."""
    from firelane import dog
    from firelane.core.faces import Seeded
    from firelane.queries.query import Query
    from firelane.tables.rules import Rules

    def job() -> int:
        query, faces = Query(dog.Shot(**SHOT), Rules()), Seeded(1)
        return round(sum(query.roll(faces).outcome.damage for _ in range(ROLLS)) / ROLLS)

    return job


def public() -> Callable[[], int]:
    import firelane

    shot = firelane.dog.Shot(**SHOT)
    return lambda: round(sum(firelane.roll(shot, seed=seed).outcome["damage"] for seed in range(ROLLS)) / ROLLS)


def with_d20() -> Callable[[], int]:
    import d20

    def damage() -> int:
        return d20.roll("2d6+7").total if d20.roll("1d100").total <= 70 else 0

    random.seed(1)
    return lambda: round(sum(damage() for _ in range(ROLLS)) / ROLLS)


def measure() -> Iterator[Finding]:
    yield race(f"{ROLLS:,} traced shots, set up once", prepared, {"d20": with_d20}, times_faster=5)
    yield race(f"{ROLLS:,} traced shots, each through `firelane.roll`", public, {"d20": with_d20}, times_faster=5)
