"""A rule as a procedure."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from firelane.dice.steps import Throw
from firelane.dice.trace import Working
from firelane.gamefiles import tree
from firelane.gamefiles.parts.headline import as_measure, usual_lead, words_for
from firelane.gamefiles.parts.inputs import default_of, example_of, kind_of, model_with
from firelane.gamefiles.parts.outcomes import in_words, outcome_class
from firelane.gamefiles.parts.tables import GameTables
from firelane.gamefiles.running.starting import start
from firelane.kit.procedure import Chance, Lead, Procedure, SeparateChance
from firelane.kit.situation import Situation
from firelane.tables.rules import Rules

_YES = tree.Constant(True, type=tree.Type(tree.Kind.FLAG))


def procedure_of(place: int, tables: type[GameTables]) -> Procedure[Any, Any]:
    """The procedure for one of a game's rules, by its place among them."""
    game = tables.source
    rule, names = game.rules[place], [result.name for result in game.rules[place].results]
    inputs = {asked.name: (kind_of(asked, tables), default_of(asked)) for asked in rule.inputs}
    leads: list[Lead] = []
    procedure = Procedure(
        name=procedure_name(rule),
        summary=rule.prose[0] if rule.prose else f"{rule.title}.",
        situation=model_with("".join(rule.name.title().split()), Situation, inputs),
        outcome=outcome_class(rule.results, game),
        rule=_runner(tables, lambda in_force: in_force.rules[place], " ".join(rule.prose[1:])),
        headline=lambda situation: list(leads),
        in_words=lambda situation, outcome: in_words(names, outcome),
        example={asked.name: example_of(asked, game) for asked in rule.inputs if asked.default is None},
        charts=_charts(rule.results),
    )
    for number, chance in enumerate(rule.chances):
        measure = as_measure(chance.test, names) if chance.condition is None else None
        words = words_for(chance)
        leads.append(
            Chance(measure, words) if measure else SeparateChance(_asking(procedure, place, number, tables), words)
        )
    if all(chance.condition is not None for chance in rule.chances):
        leads.append(usual_lead(rule))
    return procedure


def procedure_name(rule: tree.Rule) -> str:
    return rule.name.replace(" ", "-").lstrip("-")


def _charts(results: Sequence[tree.Result]) -> tuple[str, ...]:
    """A chart for each number. With only flags and words, it is clearer to list the whole outcomes."""
    if not any(result.value.type.kind & tree.Kind.NUMBER for result in results):
        return ()
    return tuple(result.name for result in results)


def _runner(
    tables: type[GameTables], rule_in: Callable[[tree.GameFile], tree.Rule], about: str = ""
) -> Callable[[Situation, Rules, Working], Throw[Any]]:
    def run(situation: Situation, rules: Rules, working: Working) -> Throw[Any]:
        game = rules.tables(tables).game
        return start(rule_in(game), game.table_named, vars(situation), working)

    run.__doc__ = about
    return run


def _asking(procedure: Procedure[Any, Any], place: int, number: int, tables: type[GameTables]) -> Procedure[Any, Any]:
    """The same rule with two other results: whether a `chance` line's test is met, and whether to show it."""

    def with_the_test(game: tree.GameFile) -> tree.Rule:
        rule = game.rules[place]
        chance = rule.chances[number]
        tests = {"met": chance.test, "shown": chance.condition or _YES}
        results = [tree.Result(name, test, line=chance.line, text=chance.text) for name, test in tests.items()]
        return replace(rule, results=tuple(results), chances=())

    outcome = outcome_class(with_the_test(tables.source).results, tables.source)
    return replace(procedure, outcome=outcome, rule=_runner(tables, with_the_test))
