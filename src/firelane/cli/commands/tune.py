"""`firelane tune`."""

from pathlib import Path
from typing import Annotated, Any

from cyclopts import App

from firelane.cli.options import Force, Json, RulesFile, Rulings, in_force, option, output_option
from firelane.cli.output import progress_bar, show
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
from firelane.files.reading import read_bytes
from firelane.files.writing import check_replaceable, is_read_only
from firelane.service.requests import answer

SUMMARY = "Adjust table values so that the odds come as close as possible to another version of the rules."
ORDER = 42

Cells = Annotated[
    list[str] | None,
    option(
        "A table, row or cell that may change, named as in a house-rule file. * matches any name. Repeat for each.",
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
    output: Annotated[Path | None, output_option("Write them to a .toml file.")] = None,
    force: Force = False,
    json: Json = False,
) -> None:
    if output:
        check_output(output, [".toml"], [rules, *variant_files(against)])
        check_replaceable(output, force=force or _is_tunes_own(output), must_be_new=True)
    request = {"action": "tune", **request, **swept_over(vary, cases, measure), **in_force(ruling, rules)}
    with progress_bar("Tuning"):
        result = answer(request | {"against": against_of(against), "cells": cell, "name": name})
    if output:
        save(output, result.to_json()["rules"].encode(), force=force or _is_tunes_own(output), as_json=json)
    show(result, as_json=json)
    if not output and not json:
        print("\nAdd -o FILE.toml to write these as house rules.")


def _is_tunes_own(path: Path) -> bool:
    """Whether tune may replace the file unasked: it is empty or tune wrote it, and it is not read-only."""
    from firelane.render.sweeps import FIRST_LINE

    if not path.is_file() or is_read_only(path):
        return False
    content = read_bytes(path)
    return not content or content.startswith(f"# {FIRST_LINE}".encode())


def build(app: App, words: list[str] | None) -> None:
    add_sweep(app, tune, words, "--against ID=OPTION --cell KEY")
