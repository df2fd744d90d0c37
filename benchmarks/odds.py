"""Exact odds against icepool and dyce, and one command from cold."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from typing import Any

import odds_peers as peers
from harness import Finding, first_call, from_cold, in_turns, race

Job = Callable[[], Any]


def _ask(ruleset: str, procedure: str) -> Callable[..., dict[tuple[Any, ...], str]]:
    """Odds through `handle`, with the rule set imported but none of its tables read."""
    import firelane

    getattr(firelane, ruleset)

    def odds(situation: dict[str, Any], **options: Any) -> dict[tuple[Any, ...], str]:
        request = {"action": "odds", "ruleset": ruleset, "procedure": procedure, "situation": situation}
        return {tuple(row["outcome"].values()): row["p"] for row in firelane.handle(request | options)["outcomes"]}

    return odds


def volley(squads: int) -> Job:
    odds = _ask("stargrunt", "fire")
    return lambda: odds({"squad": ["regular:d12+d8+d6"] * squads, "range": 20})


def total_damage(shots: int) -> Job:
    odds = _ask("dog", "shot")
    shot = {"weapon": "medium-rifle", "skill": 60, "range": 25, "burst": 3, "speed": "running"}
    return lambda: odds(shot, times=shots, measure="damage")


def impact_grid() -> Job:
    odds = _ask("dirtside", "impact")
    return lambda: [odds({"size": size, "armour": armour, "validity": valid}) for size, armour, valid in peers.GRID]


def chit_draws(most: int) -> Job:
    odds = _ask("dirtside", "chits")
    return lambda: [odds({"count": count, "valid": "red+yellow", "armour": 4}) for count in range(1, most + 1)]


def close_combat(stands: int) -> Job:
    odds = _ask("stargrunt", "close-combat")
    return lambda: odds({"attacker": ["elite+pa"] * stands, "defender": ["elite+pa"] * stands})


def measure() -> Iterator[Finding]:
    rivals = {"icepool": peers.icepool_volley, "dyce": peers.dyce_volley}
    yield race("A volley of 9 squads", volley, rivals, 9, times_faster=10)
    yield race("A volley of 27 squads", volley, rivals, 27, times_faster=2, aim=5)
    rivals = {"icepool": peers.icepool_damage, "dyce": peers.dyce_damage}
    yield race("The total damage of 100 shots", total_damage, rivals, 100, times_faster=2, aim=5)
    rivals = {"icepool": peers.icepool_grid, "dyce": peers.dyce_grid}
    yield race("225 cells of Dirtside impact", impact_grid, rivals, times_faster=3.2)
    yield race("Draws of 1 to 5 chits", chit_draws, {"icepool": peers.icepool_chits}, 5, times_faster=2.8)

    worst = first_call(close_combat, 4)
    exact = sum(map(Fraction, worst.answer.values())) == 1
    yield Finding("Close combat, four elite power-armour stands a side", str(worst), "exact", exact)

    libraries = "from pydantic import BaseModel; from cyclopts import App; import rich.console, rich.table"
    for line in ("dog shot --weapon AK-47 --skill 60 --range 25", "stargrunt fire --squad regular:d12+d8 --range 20"):
        commands = ["-c", libraries], ["-m", "firelane", "odds", *line.split()]
        imports, cold = in_turns(*(partial(from_cold, *command, runs=1) for command in commands), turns=15)
        ratio = cold.seconds / imports.seconds
        yield Finding(
            f"`firelane odds {' '.join(line.split()[:2])}` from cold",
            f"{ratio:.2f}x its imports: {cold} ({imports}), {cold.megabytes:.0f} MB",
            "2x, 100 MB",
            ratio <= 2 and cold.megabytes < 100,
        )
