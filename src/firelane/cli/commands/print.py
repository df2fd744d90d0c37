"""`firelane print`."""

import sys
from collections.abc import Callable
from dataclasses import asdict, dataclass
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
    warn_of_other_game,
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
_PAPERS = ["a4", "letter"]

Ruleset = Annotated[str, ruleset_argument()]
ForcesFile = Annotated[Path, Parameter(help="A scenario, a roster, or a battle in progress.")]
Scale = Annotated[str | None, option("The ground scale (dog): 1in=2m, 1:300. The default is 1cm=10m.", "SCALE")]
Inches = Annotated[bool | None, option("Inches in place of cm, for 25 mm figures (stargrunt).")]
Range = Annotated[str | None, option("The range for the balance summary, if not the scenario's own.", "LENGTH")]


@Parameter(name="*")
@dataclass(frozen=True)
class Saving:
    output: Annotated[Path | None, output_option("The PDF to write. By default, it is named after its contents.")] = (
        None
    )
    force: Force = False
    paper: Annotated[str | None, option("a4 (the default) or letter.", "SIZE", completer=lambda _: _PAPERS)] = None


@dataclass(frozen=True)
class SavingMap(Saving):
    output: Annotated[Path | None, output_option("The .pdf, .svg or .png to write. By default, a PDF.")] = None


@dataclass(frozen=True)
class SavingHandouts(Saving):
    output: Annotated[Path | None, output_option("The folder to write into. By default, handouts.")] = None


@Parameter(name="*")
@dataclass(frozen=True)
class Stick:
    width: Annotated[str | None, option("Your stick's width, such as 1in. The default is 28mm.", "LENGTH")] = None
    length: Annotated[str | None, option("The stick's length. By default, it fits the longest range.", "LENGTH")] = None
    weapon: Annotated[
        list[str] | None, option("A weapon for the stick (combat, dirtside, dog). Repeat for each.", "NAME")
    ] = None
    quality: Annotated[list[str] | None, option("A quality for the stick (stargrunt). Repeat for each.", "NAME")] = None


@Parameter(name="*")
@dataclass(frozen=True)
class Sizes:
    scale: Scale = None
    frontage: Annotated[
        str | None, option("The overwatch lane's frontage (stargrunt). The default is 6.", "LENGTH")
    ] = None
    inches: Inches = None


@Parameter(name="*")
@dataclass(frozen=True)
class InForce:
    ruling: Rulings = None
    rules: RulesFile = None


def sheet(ruleset: Ruleset, /, *, saving: Saving = Saving(), inches: Inches = None, house: InForce = InForce()) -> None:
    """A quick-reference sheet to run a game from."""
    _save("sheet", saving, house, ruleset=ruleset, inches=inches)


def ruler(
    ruleset: Ruleset,
    /,
    *,
    saving: Saving = Saving(),
    stick: Stick = Stick(),
    scale: Scale = None,
    inches: Inches = None,
    house: InForce = InForce(),
) -> None:
    """A range stick, true to scale, in pieces to join."""
    _save("ruler", saving, house, ruleset=ruleset, scale=scale, inches=inches, **asdict(stick))


def templates(
    ruleset: Ruleset, /, *, saving: Saving = Saving(), sizes: Sizes = Sizes(), house: InForce = InForce()
) -> None:
    """Templates and markers to cut out, true to scale."""
    _save("templates", saving, house, ruleset=ruleset, **asdict(sizes))


def cards(
    file: ForcesFile, /, *, saving: Saving = Saving(), ruleset: RuleSetOfFile = None, house: InForce = InForce()
) -> None:
    """Unit cards, or the state sheet of a battle."""
    _save("cards", saving, house, ruleset=ruleset, **read_scenario_or_battle(file))


def pack(
    file: ForcesFile,
    /,
    *,
    saving: Saving = Saving(),
    ruleset: RuleSetOfFile = None,
    stick: Stick = Stick(),
    sizes: Sizes = Sizes(),
    range: Range = None,
    house: InForce = InForce(),
) -> None:
    """Everything for the table in one PDF, with a balance summary unless the scenario names players or has secrets."""
    request = asdict(stick) | asdict(sizes) | read_scenario_or_battle(file)
    _save("pack", saving, house, ruleset=ruleset, range=range, **request)


def map(
    file: Annotated[Path, Parameter(help="A scenario, or a battle in progress.")],
    /,
    *,
    saving: SavingMap = SavingMap(),
    referee: Annotated[bool, option("The referee's copy, which shows hidden units and reserves too.")] = False,
    house: InForce = InForce(),
) -> None:
    """The table, to scale, as a scenario starts or as a battle stands."""
    from firelane.printing.printout import FORMATS

    format = saving.output.suffix.lower()[1:] if saving.output else "pdf"
    if format not in FORMATS:
        raise InputError(f"output: cannot tell what to write to {saving.output}. End its name in .pdf, .svg or .png.")
    _save("map", saving, house, format=format, referee=referee, **read_scenario_or_battle(file))


def handouts(
    file: Annotated[Path, Parameter(help="A scenario or a roster.")],
    /,
    *,
    saving: SavingHandouts = SavingHandouts(),
    ruleset: RuleSetOfFile = None,
    range: Range = None,
    no_balance: Annotated[
        bool, option("Leave out the referee's balance summary, which is slow to work out for a game on a map.")
    ] = False,
    house: InForce = InForce(),
) -> None:
    """A PDF for each player with only what they may know, and one with everything for the referee."""
    folder, force = saving.output or Path("handouts"), saving.force
    if not folder.is_dir() and (folder.exists() or folder.suffix.lower() == ".pdf"):
        raise InputError(f"output: {quoted(str(folder))} is not a folder. Handouts are several PDFs, so name a folder.")
    request = {"ruleset": ruleset, "range": range, "balance": not no_balance}
    done = _printed("handouts", saving, house, request | read_scenario_or_battle(file))
    for handout in done.files:
        check_replaceable(folder / handout.filename, force=force)
    for handout in done.files:
        write_bytes(folder / handout.filename, handout.pdf, force=force, with_folder=True)
        print(printable(f"Wrote {folder / handout.filename}: {count_of(handout.pages, 'page')}."))
    _warn(done)


def _printed(kind: str, saving: Saving, house: InForce, request: dict[str, object]) -> "Printout":
    from firelane.printing.printout import printout

    request |= in_force(house.ruling, house.rules)
    if "ruleset" in request and "scenario" in request:
        warn_of_other_game(request["ruleset"], Path(str(request["file_name"])), request["scenario"])
    if isinstance(word := request.get("ruleset"), str):
        request["ruleset"] = named_ruleset(word)
    with progress_bar("Printing"):
        return printout({"print": kind, "paper": saving.paper, **request})


def _warn(done: "Printout") -> None:
    for warning in done.warnings:
        print(printable(warning), file=sys.stderr)


def _save(kind: str, saving: Saving, house: InForce, **request: object) -> None:
    output, force = saving.output, saving.force
    if output and kind != "map" and output.suffix.lower() != ".pdf":
        raise InputError(f"output: {quoted(str(output))} is not a PDF's name. End it in .pdf.")
    if output:
        check_replaceable(output, force=force)
    done = _printed(kind, saving, house, request)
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
