"""Four game files against the same rules in icepool."""

from collections.abc import Iterator
from functools import partial
from statistics import geometric_mean
from typing import Any

import game_files_peers as peers
from harness import Finding, first_call, in_turns

SLOWEST = 1 / 3
MOST_MEGABYTES = 200


def _odds(starter: str, rule: str, inputs: dict[str, Any]) -> peers.Job:
    """The game is loaded, but none of its rules has been run."""
    import firelane
    from firelane.gamefiles import starters

    game = firelane.Game(starters.text(starter))

    def job() -> Any:
        outcomes = firelane.odds(game.situation(rule, **inputs)).outcomes
        return {tuple(fields.values()): chance for fields, chance in outcomes}

    return job


WORKLOADS = {
    "Hedgerow with 48 dice": (
        peers.hedgerow,
        ("hedgerow", "shoot", {"weapon": "lmg", "figures": 12, "range": 20, "cover": "soft"}),
    ),
    "Buckets with 60 attacks of d3 damage and both options": (
        peers.buckets,
        (
            "buckets",
            "attack",
            {"attacks": 60, "damage": "d3", "reroll_ones": True, "sixes_double": True, "wounds": 2, "models": 30},
        ),
    ),
    "Dogfight with 8 guns and 2 locks": (
        peers.dogfight,
        ("dogfight", "burst", {"guns": 8, "locks": 2, "attacker_concentrates": True, "defender_concentrates": True}),
    ),
    "Aces with a d12": (peers.aces, ("aces", "test", {"skill": "great"})),
}


def measure() -> Iterator[Finding]:
    ratios = []
    for job, (peer, asked) in WORKLOADS.items():
        ours, theirs = in_turns(partial(first_call, _odds, *asked, runs=1), partial(first_call, peer, runs=1))
        if ours.answer != theirs.answer:
            raise RuntimeError(f"{job}: icepool gives another answer")
        ratios.append(ratio := theirs.seconds / ours.seconds)
        times = f"{ours.seconds * 1000:.1f} ms (icepool {theirs.seconds * 1000:.1f} ms)"
        yield Finding(
            job,
            f"{ratio:.1f}x faster: {times}, {ours.megabytes:.0f} MB",
            f"{SLOWEST:.2f}x, {MOST_MEGABYTES} MB",
            ratio >= SLOWEST and ours.megabytes < MOST_MEGABYTES,
        )
    mean = geometric_mean(ratios)
    aim = "reached" if mean >= 10 else "NOT reached"
    yield Finding("The geometric mean of the four game files", f"{mean:.1f}x faster", f"1x; aim 10x, {aim}", mean >= 1)
