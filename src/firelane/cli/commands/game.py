"""`firelane game`."""

from pathlib import Path
from typing import Annotated

from cyclopts import App, Parameter

from firelane.cli.options import HELP, Force, Json, game_files_here, output_option
from firelane.cli.output import show, show_document, warn
from firelane.files.writing import write_bytes
from firelane.gamefiles import starters
from firelane.kit.registry import is_game_file_name
from firelane.render.document import Line
from firelane.service.games import list_of_starters, starter_game
from firelane.text.errors import InputError, quoted
from firelane.text.names import pick

SUMMARY = "Start a game of your own in a Markdown file, or see how one was understood."
ORDER = 36

_STARTER = f"The game to copy: {', '.join(starters.NAMES)}. The default is {starters.DEFAULT}."


def new(
    starter: Annotated[str, Parameter(help=_STARTER, completer=lambda _: starters.NAMES)] = starters.DEFAULT,
    /,
    *,
    output: Annotated[Path | None, output_option("Write to this new .md file. By default, it is printed.")] = None,
    force: Force = False,
    json: Json = False,
) -> None:
    """Write a starter game to edit."""
    if is_game_file_name(starter) and output is None:  # firelane game new mine.md
        output = Path(starter)
        starter = output.stem if output.stem in starters.NAMES else starters.DEFAULT
    found = starter_game(starter)
    if output:
        if not is_game_file_name(output.name):
            raise InputError(
                f"-o: {quoted(output.name)} must end in .md, so that other commands recognise it as a game."
            )
        write_bytes(output, found.to_json()["text"].encode(), force=force, must_be_new=True)
    if json or output is None:
        show(found, as_json=json)
    else:
        show_document([[Line(f"Wrote {output}. Edit it, and then check it with: firelane game show {output}")]])


def show_game(
    file: Annotated[Path, Parameter(help="The game file.", completer=lambda _: game_files_here())],
    /,
    *,
    json: Json = False,
) -> int:
    """Show how a game file was understood, or all of its faults."""
    from firelane.files.games import read_game_text
    from firelane.service.game_reading import GameReading

    reading = GameReading(read_game_text(file, warn), str(file))
    if reading.faults and not json:
        raise InputError(str(reading))
    show(reading, as_json=json)
    return 2 if reading.faults else 0


def list_starters(*, json: Json = False) -> None:
    """List the starter games."""
    show(list_of_starters(), as_json=json)


def build(app: App, words: list[str] | None) -> None:
    app.command(new, name="new", sort_key=0)
    app.command(show_game, name="show", sort_key=1)
    app.command(list_starters, name="starters", sort_key=2)
    if words and words[0] not in HELP:
        if is_game_file_name(words[0]):
            words.insert(0, "show")
        words[0] = pick("game command", "show" if words[0] == "check" else words[0], ("new", "show", "starters"))
