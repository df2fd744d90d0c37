"""Flags and arguments that several commands share. Values are passed on as typed, and the service checks them."""

import os
from collections.abc import Sequence
from pathlib import Path, PurePath
from typing import Annotated, Any

from cyclopts import Group, Parameter

from firelane.cli.output import warn
from firelane.files.reading import read_text
from firelane.kit.registry import all_rulesets, is_game_file_name, ruleset_names
from firelane.text.errors import InputError, quoted
from firelane.text.names import find

HELP = {"--help", "-h"}
INPUTS = Group("Inputs", sort_key=0)
OPTIONS = Group("Options", sort_key=1)
_SUFFIXES = (".toml", ".csv", ".xlsx", ".jsonl")


def option(help: str, metavar: str | None = None, **more: Any) -> Parameter:
    return Parameter(help=help, group=OPTIONS, metavar=metavar, **more)


def output_option(help: str) -> Parameter:
    return option(help, "FILE", name=["--output", "-o"])


def ruleset_argument(help: str = "The rule set.") -> Parameter:
    return Parameter(help=f"{help} It may be a game file.", completer=lambda _: [*ruleset_names(), *game_files_here()])


def game_files_here() -> list[str]:
    """The Markdown files in this folder that have a rule in them, for tab completion."""
    from firelane.files.games import game_files_in

    return [path.name for path in game_files_in(Path())]


def named_ruleset(word: str | None) -> Any:
    """What a word on the command line stands for: the game in a Markdown file, or else a built-in game's name."""
    if word is None or find(word, ruleset_names()):
        return word
    if not is_game_file_name(word):
        if os.path.isfile(f"{word}.md"):  # noqa: PTH113, since Path raises for a name that is too long
            raise InputError(f"Give the game file's full name: {word}.md.")
        return word
    from firelane.files.games import read_game_file

    return read_game_file(word, warn)


def forces_in(file: Path, ruleset: str | None) -> tuple[object, dict[str, object]]:
    """A roster or a scenario, and the rosters that it names."""
    from firelane.files.forces import read_forces_file

    content, rosters = read_forces_file(file)
    warn_of_other_game(ruleset, file, content)
    return content, rosters


def warn_of_other_game(ruleset: object, file: Path, roster: object) -> None:
    """With no `--ruleset`, a spreadsheet is read as a built-in game's. Warn if it also fits a game file beside it."""
    if ruleset is None and file.suffix.lower() != ".toml":
        from firelane.files.games import game_that_reads

        if game := game_that_reads(roster, file.parent):
            warn(f"{file} has the columns of {game}. To use that game and not a built-in one, add --ruleset {game}.")


def _every_ruling(context: object) -> list[str]:
    rulings = (ruling for ruleset in all_rulesets() for ruling in ruleset.rulings)
    return [f"{ruling.id}={option}" for ruling in rulings for option in ruling.options]


Json = Annotated[bool, option("Print the response as JSON.")]
Force = Annotated[
    bool, option("Replace the file even if it is read-only, a roster, a scenario, a battle or house rules.")
]
Seed = Annotated[str | None, option("A number that fixes the dice. The same seed gives the same rolls.", "N")]
Rulings = Annotated[
    list[str] | None,
    option(
        "Choose how to read an unclear rule. Repeat for each ruling; firelane rules lists them.",
        "ID=OPTION",
        completer=_every_ruling,
    ),
]
Tactics = Annotated[
    list[str] | None, option("Who plays a side: computer, charge, hold or random. Repeat for each side.", "SIDE=NAME")
]
RulesFile = Annotated[Path | None, option("Load house rules from a TOML file.", "FILE")]
RuleSetOfFile = Annotated[str | None, option("The rule set or game file, if the file does not make it clear.", "NAME")]


def in_force(ruling: list[str] | None, rules: Path | None) -> dict[str, Any]:
    """Turn the `--ruling` and `--rules` flags into a request's `rulings` and `rules`."""
    return {"rulings": rulings_of(ruling), "rules": None if rules is None else read_text(rules, warn)}


def rulings_of(flags: list[str] | None) -> dict[str, str]:
    """Turn `ID=OPTION` flags into a dictionary."""
    rulings: dict[str, str] = {}
    for flag in flags or ():
        name, equals, choice = flag.partition("=")
        if not equals:
            raise InputError(f"ruling: {quoted(flag)} has no option. Write it as ID=OPTION; firelane rules lists them.")
        if rulings.setdefault(name, choice) != choice:
            raise InputError(f"ruling: {quoted(name)} is given twice, with different options. Keep one.")
    return rulings


def tactics_given(flags: list[str] | None) -> dict[str, str]:
    """Turn `SIDE=NAME` flags into a dictionary. A side's name may itself hold an equals sign."""
    for flag in flags or ():
        if "=" not in flag:
            raise InputError(f"tactics: {quoted(flag)} names no side. Write it as SIDE=NAME, as in Axis=charge.")
    return {side: name for side, _, name in (flag.rpartition("=") for flag in flags or ())}


def refuse_a_file(words: Sequence[str | None] | None, instead: str) -> None:
    """Refuse a file's name where a rule set belongs. `instead` is the advice to give, and may contain `{file}`."""
    file = words[0] if words else None
    if file and not file.startswith("-") and PurePath(file).suffix.lower() in _SUFFIXES:
        raise InputError(
            f"{quoted(file)} is a file, but this command expects a rule set there. {instead.format(file=file)}"
        )
