"""`firelane odds`."""

from typing import Annotated, Any

from cyclopts import App

from firelane.cli.options import Json, RulesFile, Rulings, Seed, in_force, option
from firelane.cli.output import progress_bar, show
from firelane.cli.procedures import add_plain_dice, add_procedures
from firelane.service.requests import answer

SUMMARY = "The exact odds of a shot, test or move, or of dice such as 3d6+2."
ORDER = 10

Plus = Annotated[
    list[str] | None,
    option(
        'Add another attempt that differs in these inputs, such as "weapon=57L,range=8". '
        "NAME= leaves an input out. Repeat for each; it needs --measure.",
        "INPUTS",
        allow_leading_hyphen=True,
    ),
]


def odds(
    request: dict[str, Any],
    *,
    times: Annotated[str | None, option("Add up a measure over this many tries, up to 500.", "N")] = None,
    plus: Plus = None,
    measure: Annotated[
        str | None, option("What to measure: a result such as hits, or a condition such as hits>=1.", "FIELD")
    ] = None,
    simulate: Annotated[
        str | None, option("Estimate the odds from this many random rolls, instead of working them out exactly.", "N")
    ] = None,
    seed: Seed = None,
    ruling: Rulings = None,
    rules: RulesFile = None,
    json: Json = False,
) -> None:
    options = {"times": times, "plus": plus, "measure": measure, "simulate": simulate, "seed": seed}
    with progress_bar("Sampling"):
        result = answer({"action": "odds", **request, **in_force(ruling, rules), **options})
    show(result, as_json=json)


def build(app: App, words: list[str] | None) -> None:
    if not add_plain_dice(app, odds, words):
        add_procedures(app, odds, words)
