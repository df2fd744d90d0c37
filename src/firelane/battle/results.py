"""Just the result: finding the outcome that the referee means by `major, stands-lost=1`."""

import re
from collections.abc import Mapping
from typing import Any

from firelane.dice.ways import Ways
from firelane.queries.measure import Fields, Outcome, field_test
from firelane.queries.query import Query
from firelane.text.errors import InputError, TooMuchWork, quoted
from firelane.text.limits import LONGEST_INPUT, MOST_DICE
from firelane.text.names import find, pick, plain
from firelane.text.numbers import read_flag, read_whole
from firelane.text.words import sentence

_SHOWN = 8
_MOST_OFFERED = 400  # about 23 kB for a large close combat


def read_result(given: object, query: Query, odds: Ways[Outcome] | None) -> Outcome:
    """The mildest outcome that fits, out of those that the dice could have given."""
    if odds is None:
        return _taken_on_trust(_terms(given, query.fields), query)
    if said := outcome_in_words(given, query, odds):
        return said
    possible = sorted(odds.counts, key=query.fields.order)
    for outcome in possible if isinstance(given, Mapping) else ():
        if query.fields.json_of(outcome) == given:  # as a log has it, with any fraction rounded
            return outcome
    try:
        terms = _terms(given, query.fields)
        tests = [field_test(name, "=", value, query.fields) for name, value in terms.items()]
        fitting = [outcome for outcome in possible if all(test.of(outcome) for test in tests)]
        if not fitting:
            raise InputError(f"the dice cannot give {', '.join(test.name for test in tests)} here.")
    except InputError as error:
        examples = "; ".join(as_typed(outcome, query) for outcome in possible[:_SHOWN])
        raise InputError(f"result: {error} Give one such as: {examples}.") from None
    return fitting[0]


def outcome_in_words(given: object, query: Query, odds: Ways[Outcome] | None) -> Outcome | None:
    """The mildest possible outcome whose own words these are, if there is one."""
    if odds is None or not isinstance(given, str):
        return None
    said = [one for one in odds.counts if plain(query.in_words(one)) == plain(given)]
    return min(said, key=query.fields.order, default=None)


def offered_results(query: Query, odds: Ways[Outcome]) -> list[str]:
    """The results that the page offers in place of dice, in words and mildest first."""
    outcomes = sorted(odds.counts, key=query.fields.order)[:_MOST_OFFERED]
    return list(dict.fromkeys(sentence(query.in_words(outcome)) for outcome in outcomes))


def as_typed(outcome: Outcome, query: Query) -> str:
    """An outcome in a form that `read_result` takes."""
    terms = [
        value if isinstance(value, str) else name if value is True else f"{name}={value}"
        for name, value in zip(query.fields, outcome, strict=True)
        if value
    ]
    return ",".join(terms).replace("_", "-") or query.in_words(outcome)


def _terms(given: object, fields: Fields) -> dict[str, Any]:
    if isinstance(given, Mapping) and given:
        return {pick("field", name, fields): value for name, value in given.items()}
    given = quoted(given) if type(given) is int else given
    if not isinstance(given, str) or len(given) > LONGEST_INPUT:
        raise InputError(f"{quoted(given)} is not a result.")
    terms = dict(_term(text.strip(), fields) for text in re.split("[,;]", given) if text.strip())
    if not terms:
        raise InputError("it is empty.")
    return terms


def _term(text: str, fields: Fields) -> tuple[str, Any]:
    """`checks=2`, or alone: a word such as `major`, a field that is true, or the only field's value."""
    name, equals, value = text.partition("=")
    if equals:
        return pick("field", name.strip(), fields), value.strip()
    for name, kind in fields.items():
        if (kind is bool and find(text, [name])) or (isinstance(kind, tuple) and find(text, kind)):
            return name, True if kind is bool else text
    if len(fields) == 1:
        return next(iter(fields)), text
    raise InputError(f"{quoted(text)} is none of its fields: {', '.join(fields)}.")


def _taken_on_trust(terms: Mapping[str, Any], query: Query) -> Outcome:
    """A roll with too many outcomes to list, such as a huge close combat. Omitted fields default to 0 or False."""
    if not all(kind in (int, bool) for kind in query.fields.values()):
        raise TooMuchWork("result: this roll is too large to check a result against. Give its dice instead.")
    values = [
        read_flag(terms.get(name, False)) if kind is bool else read_whole(terms.get(name, 0), 0, MOST_DICE)
        for name, kind in query.fields.items()
    ]
    outcome: Outcome = query.procedure.outcome(*values)
    return outcome
