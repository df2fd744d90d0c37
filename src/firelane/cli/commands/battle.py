"""`firelane battle`."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from cyclopts import App, Parameter

from firelane.cli.battle_actions import add_do
from firelane.cli.battle_files import announce, run
from firelane.cli.options import Force, Json, RulesFile, Rulings, forces_in, in_force, named_ruleset, option
from firelane.cli.output import show, warn
from firelane.files.writing import check_replaceable, write_bytes
from firelane.text.errors import InputError, printable
from firelane.text.names import pick

SUMMARY = "Referee a game: keep track of units, turns and tests, with undo and a report."
ORDER = 70

_FORMATS = {"markdown": (".md", ".markdown", ".txt"), "html": (".html", ".htm")}

BattleFile = Annotated[Path, Parameter(help="The battle's file.")]
One = Annotated[bool, option("Only one action, even in a game against the computer.")]
Side = Annotated[str | None, option("Show only what this side knows. You can also give spectator or referee.", "NAME")]


def new(
    file: Annotated[Path, Parameter(help="The new file for the battle, such as game.jsonl.")],
    /,
    *,
    roster: Annotated[Path, option("The two sides, as a roster or a scenario.", "FILE")],
    ruleset: Annotated[
        str | None, option("The rule set or game file, if the roster does not make it clear.", "NAME")
    ] = None,
    name: Annotated[str | None, option("A title for the battle.", "TEXT")] = None,
    scale: Annotated[
        str | None,
        option("The size of your figures, if the game depends on it. With 25mm, distances are in inches.", "MM"),
    ] = None,
    side: Side = None,
    ruling: Rulings = None,
    rules: RulesFile = None,
    force: Force = False,
    json: Json = False,
) -> None:
    """Start a battle in a new file."""
    from firelane.battle.seats import seat_for_side
    from firelane.files.battle_log import create
    from firelane.service.battle import begin

    check_replaceable(file, force=force, must_be_new=True)
    content, rosters = forces_in(roster, ruleset)
    settings = {} if scale is None else {"scale": scale}
    begun = begin(content, named_ruleset(ruleset), rosters, name, settings, **in_force(ruling, rules), what=str(roster))
    shown = begun.begun(seat_for_side(side, begun.battle).looking_at(begun.battle), begun.append, begun.warnings)
    create(file, begun.append, force=force)
    announce(shown, as_json=json)


def show_state(file: BattleFile, /, *, side: Side = None, json: Json = False) -> None:
    """Show each unit, who has yet to act, and any pending tests."""
    announce(run(file, "show", for_a_person=not json, side=side), as_json=json)


def undo(file: BattleFile, /, *, one: One = False, json: Json = False) -> None:
    """Take back the last action. Against the computer, take back yours and all that it has done since."""
    announce(run(file, "undo", for_a_person=not json, with_the_computers=not one), as_json=json)


def redo(file: BattleFile, /, *, one: One = False, json: Json = False) -> None:
    """Bring back what was last undone, with the same dice rolls."""
    announce(run(file, "redo", for_a_person=not json, with_the_computers=not one), as_json=json)


def report(
    file: BattleFile,
    /,
    *,
    output: Annotated[Path | None, option("Write it to a .md or .html file.", "FILE", alias="-o")] = None,
    format: Annotated[str | None, option("markdown or html. By default, the file's name decides.", "NAME")] = None,
    side: Side = None,
    force: Force = False,
    json: Json = False,
) -> None:
    """Report the game turn by turn, with each side's losses and luck."""
    by_suffix = [name for name, suffixes in _FORMATS.items() if output and output.suffix.lower() in suffixes]
    if output and not (by_suffix or format):
        raise InputError(f"Cannot tell what to write to {output}. End its name in .md or .html.")
    if output:
        check_replaceable(output, force=force)
    html = pick("format", format or (by_suffix or ["markdown"])[0], [*_FORMATS, "md"]) == "html"
    account = run(file, "report", for_a_person=not json, side=side)
    warn(*account.warnings)
    maps = account._maps_as_files(f"{output.stem}-maps") if output and not html else {}
    text = account.to_html() if html else account._markdown_with(maps)
    if output:
        for picture in maps.values():
            write_bytes(output.parent / picture.file, picture.svg.encode(), force=force, with_folder=True)
        write_bytes(output, text.encode(errors="replace"), force=force)
    if json:
        show(account, as_json=True)
    else:
        beside = f", and its maps in {output.stem}-maps" if output and maps else ""
        print(printable(f"Wrote {output}{beside}.") if output else text, end="\n" if output else "")


def build(app: App, words: list[str] | None) -> None:
    commands: dict[str, Callable[..., None]] = {
        "new": new,
        "show": show_state,
        "undo": undo,
        "redo": redo,
        "report": report,
    }
    if words and not words[0].startswith("-"):
        words[0] = pick("battle command", words[0], ["new", "do", *list(commands)[1:]])
    for order, (name, command) in enumerate(commands.items()):
        app.command(command, name=name, sort_key=2 * order)
    add_do(app, words)
