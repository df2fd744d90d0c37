"""`firelane print`."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import App, Parameter

from firelane.cli.options import (
    Force,
    RuleSetOfFile,
    RulesFile,
    Rulings,
    in_force,
    named_ruleset,
    option,
    output_option,
    refuse_a_file,
    ruleset_argument,
)
from firelane.cli.output import progress_bar
from firelane.files.forces import read_scenario_or_battle
from firelane.files.writing import check_replaceable, write_bytes
from firelane.text.errors import InputError, printable, quoted
from firelane.text.names import pick
from firelane.text.words import count_of

if TYPE_CHECKING:
    from firelane.printing.printout import Printout

SUMMARY = "Charts, range sticks, templates, unit cards, maps and handouts, as PDF."
ORDER = 80

Ruleset = Annotated[str, ruleset_argument()]
Output = Annotated[Path | None, output_option("The PDF to write. By default, one named for what it holds.")]
PaperSize = Annotated[str | None, option("a4 (the default) or letter.", "SIZE", completer=lambda _: ["a4", "letter"])]
Width = Annotated[str | None, option("Your stick's width, such as 1in. The default is 28mm.", "LENGTH")]
Length = Annotated[str | None, option("The stick's length, if not as far as its bands reach.", "LENGTH")]
Weapons = Annotated[
    list[str] | None, option("A weapon for the stick (combat, dirtside, dog). Repeat for each.", "NAME")
]
Qualities = Annotated[list[str] | None, option("A quality for the stick (stargrunt). Repeat for each.", "NAME")]
Scale = Annotated[str | None, option("The ground scale (dog): 1in=2m, 1:300. The default is 1cm=10m.", "SCALE")]
Frontage = Annotated[str | None, option("The overwatch lane's frontage (stargrunt). The default is 6.", "LENGTH")]
Inches = Annotated[bool | None, option("Inches in place of cm, for 25 mm figures (stargrunt).")]
Range = Annotated[str | None, option("The range for the balance summary, if not the scenario's own.", "LENGTH")]


def sheet(
    ruleset: Ruleset,
    /,
    *,
    output: Output = None,
    force: Force = False,
    paper: PaperSize = None,
    inches: Inches = None,
    ruling: Rulings = None,
    rules: RulesFile = None,
) -> None:
    """A quick-reference sheet to run a game from."""
    _save("sheet", output, force, ruleset=ruleset, paper=paper, inches=inches, **in_force(ruling, rules))


def ruler(
    ruleset: Ruleset,
    /,
    *,
    output: Output = None,
    force: Force = False,
    paper: PaperSize = None,
    width: Width = None,
    length: Length = None,
    weapon: Weapons = None,
    quality: Qualities = None,
    scale: Scale = None,
    inches: Inches = None,
    ruling: Rulings = None,
    rules: RulesFile = None,
) -> None:
    """A range stick, true to scale, in pieces to join."""
    stick = {"width": width, "length": length, "weapon": weapon, "quality": quality, "scale": scale, "inches": inches}
    _save("ruler", output, force, ruleset=ruleset, paper=paper, **stick, **in_force(ruling, rules))


def templates(
    ruleset: Ruleset,
    /,
    *,
    output: Output = None,
    force: Force = False,
    paper: PaperSize = None,
    scale: Scale = None,
    frontage: Frontage = None,
    inches: Inches = None,
    ruling: Rulings = None,
    rules: RulesFile = None,
) -> None:
    """Templates and markers to cut out, true to scale."""
    sizes = {"scale": scale, "frontage": frontage, "inches": inches}
    _save("templates", output, force, ruleset=ruleset, paper=paper, **sizes, **in_force(ruling, rules))


def cards(
    file: Annotated[Path, Parameter(help="A scenario, a roster, or a battle in progress.")],
    /,
    *,
    output: Output = None,
    force: Force = False,
    paper: PaperSize = None,
    ruleset: RuleSetOfFile = None,
    ruling: Rulings = None,
    rules: RulesFile = None,
) -> None:
    """Unit cards, or the state sheet of a battle."""
    _save(
        "cards", output, force, ruleset=ruleset, paper=paper, **read_scenario_or_battle(file), **in_force(ruling, rules)
    )


def pack(
    file: Annotated[Path, Parameter(help="A scenario, a roster, or a battle in progress.")],
    /,
    *,
    output: Output = None,
    force: Force = False,
    paper: PaperSize = None,
    ruleset: RuleSetOfFile = None,
    width: Width = None,
    length: Length = None,
    weapon: Weapons = None,
    quality: Qualities = None,
    scale: Scale = None,
    frontage: Frontage = None,
    inches: Inches = None,
    range: Range = None,
    ruling: Rulings = None,
    rules: RulesFile = None,
) -> None:
    """Everything for the table in one PDF, with the balance if the game has no players or secrets."""
    stick = {"width": width, "length": length, "weapon": weapon, "quality": quality}
    sizes = {"scale": scale, "frontage": frontage, "inches": inches}
    request = {"ruleset": ruleset, "paper": paper, "range": range, **stick, **sizes}
    _save("pack", output, force, **request, **read_scenario_or_battle(file), **in_force(ruling, rules))


def map(
    file: Annotated[Path, Parameter(help="A scenario, or a battle in progress.")],
    /,
    *,
    output: Annotated[Path | None, output_option("The .pdf, .svg or .png to write. By default, a PDF.")] = None,
    force: Force = False,
    paper: PaperSize = None,
    referee: Annotated[bool, option("The referee's copy, which shows hidden units and reserves too.")] = False,
    ruling: Rulings = None,
    rules: RulesFile = None,
) -> None:
    """The table, to scale, as a scenario starts or as a battle stands."""
    from firelane.printing.printout import FORMATS

    format = output.suffix.lower()[1:] if output else "pdf"
    if format not in FORMATS:
        raise InputError(f"output: cannot tell what to write to {output}. End its name in .pdf, .svg or .png.")
    request = {"paper": paper, "format": format, "referee": referee}
    _save("map", output, force, **request, **read_scenario_or_battle(file), **in_force(ruling, rules))


def handouts(
    file: Annotated[Path, Parameter(help="A scenario or a roster.")],
    /,
    *,
    output: Annotated[Path | None, output_option("The folder to write into. By default, handouts.")] = None,
    force: Force = False,
    paper: PaperSize = None,
    ruleset: RuleSetOfFile = None,
    range: Range = None,
    no_balance: Annotated[bool, option("Leave out the referee's balance, which is slow for a game on a map.")] = False,
    ruling: Rulings = None,
    rules: RulesFile = None,
) -> None:
    """A PDF for each player with only what they may know, and one with everything for the referee."""
    folder = output or Path("handouts")
    if not folder.is_dir() and (folder.exists() or folder.suffix.lower() == ".pdf"):
        raise InputError(f"output: {quoted(str(folder))} is not a folder. Handouts are several PDFs, so name a folder.")
    request = {"ruleset": ruleset, "paper": paper, "range": range, "balance": not no_balance}
    done = _printed("handouts", {**request, **read_scenario_or_battle(file), **in_force(ruling, rules)})
    for handout in done.files:
        check_replaceable(folder / handout.filename, force=force)
    for handout in done.files:
        write_bytes(folder / handout.filename, handout.pdf, force=force, with_folder=True)
        print(printable(f"Wrote {folder / handout.filename}: {count_of(handout.pages, 'page')}."))
    _warn(done)


def _printed(kind: str, request: dict[str, object]) -> "Printout":
    from firelane.printing.printout import printout

    if isinstance(word := request.get("ruleset"), str):
        request["ruleset"] = named_ruleset(word)
    with progress_bar("Printing"):
        return printout({"print": kind, **request})


def _warn(done: "Printout") -> None:
    for warning in done.warnings:
        print(printable(warning), file=sys.stderr)


def _save(kind: str, output: Path | None, force: bool, **request: object) -> None:
    if output and kind != "map" and output.suffix.lower() != ".pdf":
        raise InputError(f"output: {quoted(str(output))} is not a PDF's name. End it in .pdf.")
    if output:
        check_replaceable(output, force=force)
    done = _printed(kind, request)
    write_bytes(output or done.filename, done.pdf, force=force)
    pages = f": {count_of(done.pages, 'page')}" if done.filename.endswith(".pdf") else ""
    print(printable(f"Wrote {output or done.filename}{pages}."))
    _warn(done)


def build(app: App, words: list[str] | None) -> None:
    commands: list[Callable[..., None]] = [sheet, ruler, templates, cards, pack, map, handouts]
    kinds = {command.__name__: command for command in commands}
    if words and not words[0].startswith("-"):
        words[0] = pick("thing to print", words[0], kinds)
        if words[0] not in ("cards", "pack", "map", "handouts"):
            refuse_a_file(words[1:], "For all of a scenario's paper, write firelane print pack {file}")
    for place, (name, kind) in enumerate(kinds.items()):
        app.command(kind, name=name, sort_key=place, version_flags=())
