"""`firelane house-rules`."""

from pathlib import Path
from typing import Annotated

from cyclopts import App, Parameter

from firelane.cli.options import (
    HELP,
    Force,
    Json,
    named_ruleset,
    option,
    output_option,
    refuse_a_file,
    ruleset_argument,
)
from firelane.cli.output import show, show_document, warn
from firelane.files.reading import read_text
from firelane.files.writing import write_bytes
from firelane.render.document import Line
from firelane.service.requests import answer
from firelane.text.errors import InputError
from firelane.text.names import find

SUMMARY = "Start a file of house rules, or show what one changes."
ORDER = 35


def new(
    ruleset: Annotated[str | None, ruleset_argument("Include only this rule set.")] = None,
    /,
    *,
    output: Annotated[Path | None, output_option("Write to this new file.")] = None,
    force: Force = False,
    json: Json = False,
) -> None:
    """Write a starter file, with every ruling and table commented out."""
    refuse_a_file([ruleset], "Put -o before the file's name: firelane house-rules new -o {file}")
    starter = answer({"action": "house-rules", "ruleset": named_ruleset(ruleset)})
    if output is None:
        show(starter, as_json=json)
        return
    write_bytes(output, starter.to_json()["starter"].encode(), force=force, must_be_new=True)
    if json:
        show(starter, as_json=True)
    else:
        show_document([[Line(f"Wrote {output}. Edit it, and then add --rules {output} to any command.")]])


def changes(
    file: Annotated[Path, Parameter(help="The house-rule file.")],
    /,
    *,
    ruleset: Annotated[
        str | None, option("The game file that it changes, if that is in another folder.", "FILE")
    ] = None,
    json: Json = False,
) -> None:
    """Show what a file changes, or all of its faults."""
    from firelane.files.games import game_changed_by

    rules = read_text(file, warn)
    game = game_changed_by(rules, file.parent) if ruleset is None else named_ruleset(ruleset)
    show(answer({"action": "house-rules", "rules": rules, "ruleset": game}), as_json=json)


def build(app: App, words: list[str] | None) -> None:
    app.command(new, name="new", sort_key=0)
    app.command(changes, name="show", sort_key=1)
    if words and words[0] not in HELP:
        action = find(words[0], ("new", "show"))
        if action is None:
            raise InputError(
                "Say what to do first: firelane house-rules new [RULESET] -o FILE, or firelane house-rules show FILE."
            )
        words[0] = action
