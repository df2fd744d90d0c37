"""`firelane table`."""

from typing import Any

from cyclopts import App

from firelane.cli.options import Force, Json, RulesFile, Rulings, in_force
from firelane.cli.sweeps import Cases, Exports, Measures, Vary, add_sweep, run_sweep, swept_over

SUMMARY = "A table or plot of the odds as inputs vary."
ORDER = 40


def table(
    request: dict[str, Any],
    *,
    vary: Vary = None,
    cases: Cases = None,
    measure: Measures = None,
    ruling: Rulings = None,
    rules: RulesFile = None,
    output: Exports = None,
    force: Force = False,
    json: Json = False,
) -> None:
    request = {**request, **swept_over(vary, cases, measure), **in_force(ruling, rules)}
    run_sweep(request, output or (), cases, force=force, as_json=json)


def build(app: App, words: list[str] | None) -> None:
    add_sweep(app, table, words, "")
