"""`firelane tune`."""

from pathlib import Path
from typing import Annotated, Any

from cyclopts import App

from firelane.cli.options import Json, RulesFile, Rulings, in_force, option
from firelane.cli.output import show
from firelane.cli.progress import progress_bar
from firelane.cli.sweeps import (
    Against,
    Cases,
    Measure,
    Vary,
    add_sweep,
    against_of,
    check_output,
    save,
    swept_over,
    variant_files,
)
from firelane.core.errors import InputError
from firelane.files.reading import read_bytes
from firelane.service.requests import answer

SUMMARY = "Find the table values that come closest to another variant."
ORDER = 42

Cells = Annotated[
    list[str] | None,
    option(
        "What may change: a table, row or cell, as a house-rule file names it. * is any name. Repeat for each.",
        "KEY[=VALUES]",
    ),
]


def tune(
    request: dict[str, Any],
    *,
    against: Against = None,
    cell: Cells = None,
    vary: Vary = None,
    cases: Cases = None,
    measure: Measure = None,
    ruling: Rulings = None,
    rules: RulesFile = None,
    name: Annotated[str | None, option("The name of the tuned house rules.", "TEXT")] = None,
    output: Annotated[Path | None, option("Write them to a .toml file.", "FILE", name=["--output", "-o"])] = None,
    json: Json = False,
) -> None:
    if output:
        check_output(output, [".toml"], [rules, *variant_files(against)])
        _check_not_by_hand(output)
    request = {"action": "tune", **request, **swept_over(vary, cases, measure), **in_force(ruling, rules)}
    with progress_bar("Tuning"):
        result = answer(request | {"against": against_of(against), "cells": cell, "name": name})
    if output:
        save(output, result.to_json()["rules"].encode(), as_json=json)
    show(result, as_json=json)
    if not output and not json:
        print("\nAdd -o FILE.toml to write these as house rules.")


def _check_not_by_hand(path: Path) -> None:
    from firelane.render.tuning import FIRST_LINE

    if path.exists() and (content := read_bytes(path)) and not content.startswith(f"# {FIRST_LINE}".encode()):
        raise InputError(f"-o: {path} is there already, and tune did not write it. Give another name.")


def build(app: App, words: list[str] | None) -> None:
    add_sweep(app, tune, words, "--against ID=OPTION --cell KEY")
