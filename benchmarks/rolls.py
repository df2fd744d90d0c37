"""Traced rolls against the d20 library. Their generators differ, so the answer compared is the mean damage."""

import random
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial

from harness import Finding, race

ROLLS = 10_000
SHOT = {"weapon": "medium-rifle", "skill": 60, "range": 25, "burst": 3, "speed": "running"}


def prepared() -> Callable[[], int]:
    """The modifiers are worked out once, as d20 parses an expression once. Each roll keeps its trace."""
    from firelane import dog
    from firelane.dice.faces import Seeded
    from firelane.queries.query import Query
    from firelane.tables.rules import Rules

    def job() -> int:
        query, faces = Query(dog.Shot(**SHOT), Rules()), Seeded(1)
        return round(sum(query.roll(faces).outcome.damage for _ in range(ROLLS)) / ROLLS)

    return job


def seeded() -> Callable[[], int]:
    import firelane

    shot = firelane.dog.Shot(**SHOT)
    return lambda: round(sum(firelane.roll(shot, seed=seed).outcome["damage"] for seed in range(ROLLS)) / ROLLS)


def with_d20(folder: str, seed_each: bool = False) -> Callable[[], int]:
    sys.path.insert(0, folder)
    import d20

    def damage(seed: int) -> int:
        if seed_each:
            random.seed(seed)
        return d20.roll("2d6+7").total if d20.roll("1d100").total <= 70 else 0

    random.seed(1)
    return lambda: round(sum(map(damage, range(ROLLS))) / ROLLS)


def measure() -> Iterator[Finding]:
    shots = f"{ROLLS:,} traced shots"
    # d20 brings an old release of Lark under another name, which would overwrite the one that reads game files.
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([sys.executable, "-m", "pip", "install", "-q", "--target", folder, "d20>=1.1,<2"], check=True)
        rival = {"d20": partial(with_d20, folder)}
        yield race(f"{shots}, from one generator", prepared, rival, times_faster=1, aim=5)
        rival = {"d20": partial(with_d20, folder, seed_each=True)}
        yield race(f"{shots} through `firelane.roll`, each from its own seed", seeded, rival, times_faster=1, aim=5)
