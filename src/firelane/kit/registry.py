"""The registry of games. Every other layer finds a built-in rule set here, by its name."""

from collections.abc import Callable, Mapping
from typing import Any, cast

from firelane.kit.procedure import Procedure, RuleSet
from firelane.kit.situation import Situation
from firelane.tables.printed import Tables
from firelane.tables.rules import Ruling
from firelane.text.errors import InputError, quoted
from firelane.text.names import find, pick, plain, unknown

_loaders: dict[str, Callable[[], object]] = {}
_rulesets: dict[str, RuleSet] = {}


class HoldsRuleSet:
    """An object that stands for a rule set in the public interface."""

    _ruleset: RuleSet


def register(ruleset: RuleSet) -> RuleSet:
    """Make a built-in game known by its name."""
    _rulesets[ruleset.name] = ruleset
    return adopt_classes(ruleset)


def adopt_classes(ruleset: RuleSet) -> RuleSet:
    """Let a rule set's situations and tables lead back to it. A game file needs only this, and has no name here."""
    type.__setattr__(ruleset.tables, "__ruleset__", ruleset)
    for procedure in ruleset.procedures:
        type.__setattr__(procedure.situation, "__procedure__", procedure)
        type.__setattr__(procedure.situation, "__ruleset__", ruleset)
    return ruleset


def register_later(name: str, load: Callable[[], object]) -> None:
    """List a game without loading it, so that a command starts quickly. `load` must call `register`."""
    _loaders[name] = load


def ruleset_names() -> tuple[str, ...]:
    return tuple(_loaders | _rulesets)


def find_ruleset(name: object) -> RuleSet:
    """A built-in game by its name. A game file is already loaded when it gets here, and is passed through."""
    if isinstance(name, str) and name in _rulesets:
        return _rulesets[name]
    if isinstance(name, RuleSet | HoldsRuleSet):
        return name if isinstance(name, RuleSet) else name._ruleset
    if is_game_file_name(name):
        raise InputError(
            f"{quoted(name)} names a file, and a request never opens one. Give the file's text instead: "
            '"game": TEXT in a request, or firelane.Game(text) in Python.'
        )
    name = pick("rule set", name, ruleset_names())
    if name not in _rulesets:
        _loaders[name]()
    return _rulesets[name]


def is_game_file_name(word: object) -> bool:
    return isinstance(word, str) and word.lower().endswith((".md", ".markdown", ".md.txt"))


def all_rulesets() -> list[RuleSet]:
    return [find_ruleset(name) for name in ruleset_names()]


def ruleset_with(owned: type[Tables] | type[Situation]) -> RuleSet:
    """The rule set that has these tables, or a procedure for this kind of situation."""
    return cast(RuleSet, cast(Any, owned).__ruleset__)


def game_files_among(*given: object) -> tuple[RuleSet, ...]:
    """The game files that some rule sets or situations belong to. Anything else, such as a name, is passed over."""
    found = (getattr(one._ruleset if isinstance(one, HoldsRuleSet) else one, "__ruleset__", one) for one in given)
    return tuple(one for one in found if isinstance(one, RuleSet) and one.text is not None)


def procedure_for(situation: Situation) -> Procedure[Any, Any]:
    """The procedure that resolves a situation."""
    procedure: Procedure[Any, Any] | None = getattr(type(situation), "__procedure__", None)
    if procedure is None:
        raise InputError(f"{quoted(situation)} is not a situation. Make one such as firelane.dog.Shot(...).")
    return procedure


def find_ruling(name: object) -> Ruling:
    """A ruling by its id. Only its own rule set is loaded, unless the id is wrong."""
    owner = find(str(name).partition(".")[0], ruleset_names())
    for ruling in find_ruleset(owner).rulings if owner else ():
        if plain(ruling.id) == plain(str(name)):
            return ruling
    rulesets = [find_ruleset(owner)] if owner else all_rulesets()
    raise unknown("ruling", str(name), [ruling.id for ruleset in rulesets for ruling in ruleset.rulings])


def read_rulings(given: object) -> dict[str, str]:
    """Check `{id: option}`, and give both their proper spelling."""
    if not isinstance(given, Mapping):
        raise InputError(f"rulings: give a table of ruling ids and options, not {quoted(given)}.")
    picked: dict[str, str] = {}
    for name, typed in given.items():
        ruling = find_ruling(name)
        option = pick(f"{ruling.id} option", typed, ruling.options)
        if picked.setdefault(ruling.id, option) != option:
            raise InputError(f"{ruling.id} is given twice, as {picked[ruling.id]} and {option}. Keep one.")
    return picked
