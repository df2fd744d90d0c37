"""Tables of 10,000 cells, and tuning Dirtside's validities."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from harness import Finding, first_call

GUNS = Path(__file__).parent.parent / "examples" / "sweeps" / "dirtside-guns.csv"
TABLES = {
    "dog shot": ({"weapon": "medium-rifle", "burst": 3}, ["skill=1..100", "range=8..800:8"], "down"),
    "dog shot, all unlike": (
        {"weapon": "medium-rifle", "range": 25, "shots": 3},
        ["skill=1..100", "hp=1..100"],
        "down",
    ),
    "stargrunt fire": (
        {"squad": ["regular:d12+d8"] * 2},
        ["range=0.4..40:0.4", "armour", "impact", "moved"],
        "stands_lost",
    ),
    "dirtside shot": ({"weapon": "mdc"}, ["range=1..40", "size=1..5", "armour=1..10", "signature"], "destroyed"),
    "rapid fire": ({"weapon": "75L"}, ["range=0.4..40:0.4", "armour=1..100"], "penetrations>=1"),
    "combat fire": ({"weapon": "lmg-bipod", "figures": 5}, ["range=10..1000:10", "modifier=-50..49"], "removed"),
}


def table(name: str) -> Callable[[], Any]:
    from firelane.service.sweeps import table

    situation, vary, measure = TABLES[name]
    return lambda: len(table(*name.partition(",")[0].split(), situation, vary=vary, measure=measure).to_json()["rows"])


def tuning() -> Callable[[], Any]:
    from firelane.service.tuning import tune

    sweep: dict[str, Any] = {"cases": GUNS.read_text(encoding="utf-8"), "vary": "armour=1..5", "measure": "destroyed"}
    return lambda: tune("dirtside", "hit", against="dirtside.damage=chits", cells="validity", **sweep).after.mean_gap


def measure() -> Iterator[Finding]:
    for name in TABLES:
        timing = first_call(table, name, runs=2)
        met = timing.answer == 10_000 and timing.seconds <= 5 and timing.megabytes < 300
        yield Finding(f"A 10,000-cell table of {name}", f"{timing}, {timing.megabytes:.0f} MB", "5 s, 300 MB", met)
    timing = first_call(tuning, runs=2)
    gap = f"{100 * timing.answer:.1f}"
    yield Finding(
        "Tuning Dirtside's validities over 310 cells", f"{gap} points in {timing}", "4.4 points", gap == "4.4"
    )
