"""`firelane compare`."""

from typing import Any

from cyclopts import App

from firelane.cli.options import Force, Json, RulesFile, Rulings, in_force
from firelane.cli.sweeps import Against, Cases, Exports, Measures, Vary, add_sweep, against_of, run_sweep, swept_over

SUMMARY = "What a ruling, a house rule or an edited game does to the odds."
ORDER = 41


def compare(
    request: dict[str, Any],
    *,
    against: Against = None,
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
    run_sweep(request | {"against": against_of(against)}, output or (), cases, force=force, as_json=json)


def build(app: App, words: list[str] | None) -> None:
    add_sweep(app, compare, words, "--against ID=OPTION")
