"""What `table`, `compare` and `tune` share: their flags, and writing the files that `-o` names."""

import sys
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from cyclopts import App

from firelane.cli.exports import FOR_A_FORUM, PICTURES, forum_file
from firelane.cli.options import named_ruleset, option, output_option, refuse_a_file, rulings_of
from firelane.cli.output import progress_bar, show, show_document, warn
from firelane.cli.procedures import Command, add_procedures
from firelane.files.reading import read_bytes, read_text
from firelane.files.writing import check_replaceable, write_bytes
from firelane.kit.registry import is_game_file_name, ruleset_names
from firelane.service.options import rules_in_force
from firelane.text.errors import InputError, blaming, printable, quoted
from firelane.text.names import find
from firelane.text.words import listed

if TYPE_CHECKING:
    from firelane.analysis.sweeps.evaluation import SweepResult
    from firelane.service.sweeps import Table

Vary = Annotated[
    list[str] | None,
    option(
        "An input to vary, with a list (a,b,c) or a span (1..5, or 0..800:50 for steps of 50). Give only its name to "
        "try all its choices. Repeat for each.",
        "NAME[=VALUES]",
    ),
]
Cases = Annotated[Path | None, option("A CSV or xlsx file with a row for each situation.", "FILE")]
Measure = Annotated[
    str | None, option("What to measure: a result such as hits, or a condition such as hits>=1.", "FIELD")
]
Measures = Annotated[
    list[str] | None,
    option("What to measure: a result such as hits, or a condition such as hits>=1. Repeat for each.", "FIELD"),
]
Against = Annotated[
    list[str] | None,
    option(
        "What to compare with: a ruling, a house-rule file or another game. Repeat to combine several.",
        "ID=OPTION|FILE",
    ),
]
Exports = Annotated[
    list[Path] | None, output_option("Write a .csv, .xlsx, .svg, .png, .md or .bbcode file. Repeat for each.")
]


def swept_over(vary: list[str] | None, cases: Path | None, measure: str | list[str] | None) -> dict[str, Any]:
    """Convert `--vary`, `--cases` and `--measure` to the fields of a request."""
    return {"vary": vary, "cases": None if cases is None else read_bytes(cases), "measure": measure}


def _names_a_game(flag: str) -> bool:
    return is_game_file_name(flag) or find(flag, ruleset_names()) is not None


def variant_files(flags: list[str] | None) -> list[Path]:
    """Those of the `--against` flags that name a house-rule file."""
    others = (flag for flag in flags or () if not _names_a_game(flag))
    return [Path(flag) for flag in others if "=" not in flag or flag.lower().endswith(".toml")]


def against_of(flags: list[str] | None) -> dict[str, Any] | None:
    """Convert the `--against` flags to a request's `against` field."""
    if not flags:
        return None
    files, games = variant_files(flags), list(filter(_names_a_game, flags))
    if len(files) > 1:
        raise InputError("against: give one house-rule file. To compare two, give the first with --rules.")
    if len(games) > 1:
        raise InputError("against: give one other game.")
    with blaming("against", "Give a house-rule file, a game file, or a ruling as ID=OPTION."):
        rules = read_text(files[0], warn) if files else None
    rulings = rulings_of([flag for flag in flags if Path(flag) not in files and flag not in games])
    return {"rulings": rulings, "rules": rules, "ruleset": named_ruleset(games[0]) if games else None}


def check_output(path: Path, suffixes: Collection[str], read: Sequence[Path | None]) -> None:
    """Check an `-o` path before the slow work starts. It must not be one of the files that are `read`."""
    if path.suffix.lower() not in suffixes:
        raise InputError(f"-o: {quoted(path.name)} must end in {listed(suffixes)}.")
    try:
        if not path.parent.is_dir():
            raise InputError(f"Cannot write {path}: there is no folder {path.parent}.")
        if path.exists() and any(one and one.exists() and path.samefile(one) for one in read):
            raise InputError(f"-o: {path} is one of this command's own inputs. Give another name.")
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None


def save(path: Path, content: bytes, *, force: bool, as_json: bool) -> None:
    write_bytes(path, content, force=force)
    print(printable(f"Wrote {path}."), file=sys.stderr if as_json else sys.stdout)


def add_sweep(app: App, command: Command, words: list[str] | None, example: str) -> None:
    """Add a sub-command for each rule set's procedures to `table`, `compare` or `tune`."""
    name = app.name[0]
    flags = "--rules" if name == "table" else "--rules or --against"
    refuse_a_file(
        words,
        f"Write firelane {name} RULESET PROCEDURE, with any house rules after {flags}, and any cases after --cases.\n"
        "To see who wins a scenario, run firelane balance {file}, and again with --rules FILE to see a change.",
    )
    add_procedures(app, command, words, f"--vary NAME=VALUES --measure FIELD {example}".rstrip())


def run_sweep(
    request: dict[str, Any], paths: Sequence[Path], cases: Path | None, *, force: bool, as_json: bool
) -> None:
    """Make a table, or a comparison if the request has `against`. If it is written to files, show only a summary."""
    from firelane.analysis.sweeps.sweep import each_measure, read_sweep
    from firelane.render.sweep_plots import check_plottable
    from firelane.render.sweeps import summary
    from firelane.service.sweeps import Comparison, Table, evaluated, read_comparison

    for path in paths:
        check_output(path, (".csv", ".xlsx", *FOR_A_FORUM), [cases])
        check_replaceable(path, force=force)
    measures = each_measure(request.pop("measure"))
    if compared := "against" in request:
        asked = [read_comparison(**request, measure=measure) for measure in measures]
    else:
        variants = [rules_in_force(request.pop("rulings"), request.pop("rules"), request["ruleset"])]
        asked = [(read_sweep(**request, measure=measure, variants=variants), variants) for measure in measures]
    if any(path.suffix.lower() in PICTURES for path in paths):
        check_plottable(asked[0][0])
    with progress_bar("Counting"):
        results = evaluated(asked)
    table = (Comparison if compared else Table)(results[0], None, *results[1:])
    with progress_bar("Writing"):
        contents = [_export(table, results, path.suffix.lower()) for path in paths]
    for path, content in zip(paths, contents, strict=True):
        save(path, content, force=force, as_json=as_json)
    if paths and not as_json:
        show_document(summary(results))
    else:
        show(table, as_json=as_json)


def _export(table: "Table", results: "Sequence[SweepResult]", suffix: str) -> bytes:
    from firelane.render.exports import csv_bytes, xlsx_bytes
    from firelane.render.sweep_sheets import cell_rows, sweep_sheets

    if suffix in FOR_A_FORUM:
        return forum_file(suffix, table._document, table.to_svg)
    return csv_bytes(cell_rows(results)) if suffix == ".csv" else xlsx_bytes(sweep_sheets(results))
