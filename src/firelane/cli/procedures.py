"""A sub-command for each procedure, whose flags come from its situation."""

import inspect
from collections.abc import Callable, Collection
from itertools import takewhile
from typing import Annotated, Any

from cyclopts import App, Parameter

from firelane.cli.options import HELP, INPUTS, named_ruleset
from firelane.cli.output import warn
from firelane.kit.inputs import Flag, Repeated
from firelane.kit.plain_dice import plain_dice
from firelane.kit.procedure import Procedure, RuleSet
from firelane.kit.registry import all_rulesets, find_ruleset
from firelane.kit.situation import Situation, flag_name, inputs_of
from firelane.render.rulebook import command_line, input_help
from firelane.tables.rules import Rules
from firelane.text.errors import InputError
from firelane.text.names import find

# A command takes the request's `ruleset`, `procedure` and `situation`, and then its own flags by keyword.
Command = Callable[..., int | None]

_BY_NAME = inspect.Parameter.KEYWORD_ONLY
# It starts the name of an input's parameter, since a game file may call an input `class` or `from`.
_INPUT = "input_"
_METAVARS = {"whole": "N"}
_OWN_GAMES = "For a game of your own, give its file: firelane {} GAME.md RULE. To start one, see firelane game."


def add_procedures(app: App, command: Command, words: list[str] | None, example: str = "") -> None:
    """Add a sub-command for each procedure that `words` can mean, and correct the spelling of `words` in place.

    `example` holds extra flags for the example in each procedure's help.
    """
    named = list(takewhile(lambda word: not word.startswith("-"), (words or [])[:2]))
    rulesets = [find_ruleset(named_ruleset(named[0]))] if named else all_rulesets()
    if words and len(named) == 1 and rulesets[0].text is not None and len(rulesets[0].procedures) == 1:
        named.append(rulesets[0].procedures[0].name)  # a game's only rule need not be named
        words.insert(1, named[1])
    app.help_epilogue = _OWN_GAMES.format(app.name[0]) if not named else None
    explained = words is None or not HELP.isdisjoint(words)
    for ruleset in rulesets:
        branch = App(name=ruleset.typed_as, help=ruleset.title, version_flags=())
        app.command(branch)
        procedures = [ruleset.procedure(named[1])] if len(named) == 2 else ruleset.procedures
        for order, procedure in enumerate(procedures):
            run = _with_flags(command, ruleset, procedure, explained=explained)
            line = command_line(app.name[0], ruleset.typed_as, procedure.name, procedure.example)
            about = f"Example:\n  {line} {example}".rstrip()
            branch.command(run, name=procedure.name, help=procedure.summary, help_epilogue=about, sort_key=order)
            if words and len(named) == 2:
                flags = [*inputs_of(procedure.situation), *inspect.signature(command).parameters]
                words[:] = [ruleset.typed_as, procedure.name, *(respelt(word, flags) for word in words[2:])]
                _warn_of_shared_flags(command, procedure, words)
    if words and len(named) < 2:
        words[: len(named)] = [ruleset.typed_as for ruleset in rulesets[: len(named)]]
        if not HELP.issuperset(words[len(named) :]):
            raise _unnamed(app.name[0], rulesets)


def _warn_of_shared_flags(command: Command, procedure: Procedure[Any, Any], words: list[str]) -> None:
    typed = {word.partition("=")[0] for word in words}
    for name in inputs_of(procedure.situation).keys() & inspect.signature(command).parameters:
        if (flag := f"--{flag_name(name)}") in typed:
            warn(f"{flag} is this command's own flag. For the game's input, write --{flag_name(_INPUT + name)}.")


def add_plain_dice(app: App, command: Command, words: list[str] | None) -> bool:
    """If `words` start with dice, such as `3d6+2`, make those the command's subject, and say so."""
    typed = list(takewhile(lambda word: not word.startswith("--") and word not in HELP, words or ()))
    ruleset = plain_dice(" ".join(typed))
    if words and ruleset:
        (procedure,) = ruleset.procedures
        run = _with_flags(command, ruleset, procedure, explained=False)
        app.command(run, name=ruleset.name, help=procedure.summary)
        words[: len(typed)] = [ruleset.name]
    return ruleset is not None


def _unnamed(command: str, rulesets: list[RuleSet]) -> InputError:
    choices = "; ".join(
        f"{one.typed_as} {', '.join(procedure.name for procedure in one.procedures)}" for one in rulesets
    )
    return InputError(
        f"Name the rule set and the procedure first: firelane {command} RULESET PROCEDURE. Choose from: {choices}."
    )


def respelt(word: str, flags: Collection[str]) -> str:
    """Correct the spelling of a flag, so that `--Armor` becomes `--armour`. Other words are unchanged."""
    flag, equals, value = word.partition("=")
    name = find(flag[2:], flags) if flag.startswith("--") else None
    return f"--{flag_name(name)}{equals}{value}" if name else word


def _with_flags(command: Command, ruleset: RuleSet, procedure: Procedure[Any, Any], *, explained: bool) -> Command:
    def run(**flags: Any) -> int | None:
        situation = take_inputs(flags)
        return command({"ruleset": ruleset, "procedure": procedure.name, "situation": situation}, **flags)

    own = list(inspect.signature(command).parameters.values())[1:]
    parameters = [*flags_of(procedure.situation, explained, [one.name for one in own]), *own]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run


def take_inputs(flags: dict[str, Any]) -> dict[str, Any]:
    """Remove the values of the flags that `flags_of` made, and return them by input."""
    return {key.removeprefix(_INPUT): flags.pop(key) for key in list(flags) if key.startswith(_INPUT)}


def flags_of(situation: type[Situation], explained: bool, taken: Collection[str] = ()) -> list[inspect.Parameter]:
    """A flag for each input. Values stay as text, so that the situation checks them as it does for any caller.

    `explained` adds help and choices. That reads many tables, so only help and completion ask for it.
    A game file's input may be named like one of the command's own flags, which are `taken`. It gets `--input-` first.
    """
    return [_flag(situation, name, explained, name in taken) for name in inputs_of(situation)]


def _flag(situation: type[Situation], name: str, explained: bool, is_taken: bool) -> inspect.Parameter:
    kind = inputs_of(situation)[name]
    key, default = _INPUT + name, situation.model_fields[name].default
    settings: dict[str, Any] = {"group": INPUTS, "name": f"--{flag_name(key if is_taken else name)}"}
    if explained:
        settings["help"] = input_help(situation, name, Rules())
    if isinstance(kind, Flag) and default in (None, True):  # yes, no, or leave it as it is
        either = Parameter(negative=f"--no-{flag_name(name)}", **settings)
        return inspect.Parameter(key, _BY_NAME, default=None, annotation=Annotated[bool | None, either])
    if isinstance(kind, Flag):
        return inspect.Parameter(key, _BY_NAME, default=False, annotation=Annotated[bool, Parameter(**settings)])
    if explained and (choices := kind.choices(Rules())):
        settings["completer"] = lambda context: choices
    many = isinstance(kind, Repeated)
    described = Parameter(metavar=_METAVARS.get(kind.kind, kind.kind.upper()), allow_leading_hyphen=True, **settings)
    annotation = Annotated[list[str] | None, described] if many else Annotated[str | None, described]
    return inspect.Parameter(key, _BY_NAME, default=None, annotation=annotation)
