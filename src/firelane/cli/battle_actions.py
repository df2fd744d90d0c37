"""`firelane battle do FILE ACTION`, whose flags come from that action's form in that battle's rule set."""

import inspect
import re
from collections.abc import Mapping
from itertools import takewhile
from pathlib import Path
from typing import Annotated, Any

from cyclopts import App

from firelane.cli.asking import ask_for_dice
from firelane.cli.battle_files import announce, run
from firelane.cli.options import HELP, Json, Seed, option
from firelane.cli.output import show, show_document
from firelane.cli.procedures import flags_of, respelt, take_inputs
from firelane.dice.faces import new_seed, read_faces
from firelane.kit.procedure import RuleSet
from firelane.kit.situation import Situation, inputs_of
from firelane.render.document import Line
from firelane.render.rulebook import command_line
from firelane.text.errors import InputError
from firelane.text.names import pick

_WORD = re.compile("[a-z-]{1,20}")
_SUMMARY = "Take an action. firelane battle do FILE --help lists them."


def do(
    file: Path,
    action: str,
    inputs: dict[str, Any],
    /,
    *,
    dice: Annotated[
        str | None,
        option("What your own dice show, in order, as in 6,3. Type ? for a die that Firelane should roll.", "FACES"),
    ] = None,
    ask: Annotated[bool, option("Ask for each handful of real dice in turn.")] = False,
    result: Annotated[
        list[str] | None,
        option(
            "Give the result instead of the dice, as in failed or major,stands-lost=1. Repeat for each roll.", "RESULT"
        ),
    ] = None,
    seed: Seed = None,
    odds: Annotated[bool, option("Show the odds of the action's first roll, without taking the action.")] = False,
    overrule: Annotated[
        bool, option("Take the action even though it breaks a rule. The battle's record notes this.")
    ] = False,
    revision: Annotated[str | None, option("Refuse unless the battle is still at this revision.", "N")] = None,
    json: Json = False,
) -> None:
    from firelane.files.battle_log import read_battle
    from firelane.kit.referee import Breach

    if odds:
        show(run(file, "preview", for_a_person=not json, do=action, inputs=inputs, seed=seed), as_json=json)
        return
    # The seed is fixed now, so that a ? keeps its face from one prompt to the next.
    request: dict[str, Any] = {"do": action, "inputs": inputs, "result": result, "overrule": overrule}
    request |= {"revision": revision, "seed": new_seed() if ask and seed is None else seed}
    request["for_a_person"] = not json
    try:
        if ask:
            # The file is not held while dice are thrown, so the battle must be where it was when they are read.
            request["revision"] = revision or read_battle(file).revision
            moved = ask_for_dice(lambda faces: run(file, "do", **request, dice=faces), read_faces(dice or ""))
        else:
            moved = run(file, "do", **request, dice=dice)
    except Breach as breach:
        raise InputError(f"{breach}\nTo do it anyway, add --overrule. The battle's record will note it.") from None
    announce(moved, as_json=json)
    if not json and (offer := moved.next_step()):
        blanks = {name: "..." for name in offer.ask if name != "skip"}
        line = command_line("battle do", str(file), offer.do, blanks if offer.ask else {"all": True})
        show_document([[Line(line, "command", "Next")]])


def add_do(app: App, words: list[str] | None) -> None:
    """Give `battle` its `do`, and respell the action's name and flags in `words`."""
    named = list(takewhile(lambda word: not word.startswith("-"), (words or [])[:3]))
    helping = words is None or not HELP.isdisjoint(words)
    if named[:1] != ["do"] or (helping and len(named) == 1):
        app.command(App(name="do", help=_SUMMARY, sort_key=1, version_flags=()))
        return
    # One short word that names no file is an action whose file was left out.
    if len(named) == 1 or (len(named) == 2 and _WORD.fullmatch(named[1]) and not Path(named[1]).exists()):
        raise InputError("Name the battle's file and the action first: firelane battle do FILE ACTION.")
    from firelane.battle.stored_rules import ruleset_of
    from firelane.files.battle_log import header_of

    assert words
    file = Path(named[1])
    header = header_of(file)
    ruleset = ruleset_of(header, str(file))
    actions = _forms_of(ruleset, on_a_map="battlefield" in header)
    if len(named) == 3:
        actions = {(name := pick(f"{ruleset.name} action", named[2], actions)): actions[name]}
    elif not helping:
        raise InputError(f"Name the action: firelane battle do FILE ACTION. Choose from: {', '.join(actions)}.")

    branch = App(
        name="do", help=_SUMMARY, sort_key=1, version_flags=(), usage="firelane battle do FILE ACTION [OPTIONS]"
    )
    app.command(branch)
    for order, (name, form) in enumerate(actions.items()):
        command = _with_flags(file, name, form, explained=helping)
        usage = f"firelane battle do FILE {name} [OPTIONS]"
        branch.command(command, name=name, help=form.__doc__, sort_key=order, usage=usage)
    flags = [*inputs_of(form), *inspect.signature(do).parameters]
    words[1:] = [name, *(respelt(word, flags) for word in words[3:])] if len(named) == 3 else words[2:]


def _forms_of(ruleset: RuleSet, *, on_a_map: bool) -> dict[str, type[Situation]]:
    from firelane.play.common_actions import actions_of

    forms: dict[str, type[Situation]] = {name: one.form for name, one in actions_of(ruleset, on_a_map=on_a_map).items()}
    if on_a_map:
        from firelane.battle.playing import COMPUTER, ComputersTurn

        forms[COMPUTER] = ComputersTurn
    return forms


def _with_flags(file: Path, name: str, form: type[Situation], *, explained: bool) -> Any:
    inputs = inputs_of(form)

    def command(**flags: Any) -> None:
        do(file, name, _with_files(take_inputs(flags), inputs), **flags)

    parameters = [*flags_of(form, explained), *list(inspect.signature(do).parameters.values())[3:]]
    command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return command


def _with_files(given: Mapping[str, Any], inputs: Mapping[str, Any]) -> dict[str, Any]:
    """A request holds a roster itself, where the command line names its file."""

    def content_of(path: str) -> object:
        from firelane.files.forces import read_forces_file

        return read_forces_file(path)[0]

    return {name: content_of(value) if inputs[name].kind == "roster" else value for name, value in given.items()}
