"""Several attempts on one target: the first, and those of `plus`, which differ from it in some inputs."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from firelane.kit.inputs import Flag, Input, Repeated
from firelane.kit.situation import Situation, flag_name, inputs_of
from firelane.queries.query import Query
from firelane.tables.rules import Rules
from firelane.text.errors import InputError, blaming, quoted
from firelane.text.limits import LONGEST_INPUT, MOST_TIMES
from firelane.text.names import find, pick
from firelane.text.numbers import read_whole

_TIMES = "times"
_EXAMPLE = 'Write each input as NAME=VALUE, with commas between them: "range=12,cover=light".'


class Attempt(NamedTuple):
    """A query that is tried `times` times. `changes` are its differences from the first; None is an input left out."""

    query: Query
    times: int = 1
    changes: Mapping[str, Any] = {}


def read_attempts(situation: Situation, rules: Rules, times: int, plus: object) -> list[Attempt]:
    """`times` repeats the first attempt alone. Each entry of `plus` is some inputs, their text, or a situation."""
    attempts = [Attempt(Query(situation, rules), times)]
    if plus is None:
        return attempts
    entries = plus if isinstance(plus, list | tuple) else [plus]
    _check_count(times + len(entries))
    for number, entry in enumerate(entries, 2):
        # Only the command line's text calls it `plus`. The page numbers its attempts.
        with blaming(f"plus (attempt {number})" if isinstance(entry, str) else f"Attempt {number}"):
            attempts.append(_another(situation, rules, entry))
    _check_count(sum(attempt.times for attempt in attempts))
    return attempts


def _check_count(attempts: int) -> None:
    if attempts > MOST_TIMES:
        raise InputError(f"plus: {attempts:,} attempts in all is past the limit of {MOST_TIMES}. Use fewer.")


def _another(first: Situation, rules: Rules, entry: object) -> Attempt:
    inputs = inputs_of(type(first))
    if isinstance(entry, type(first)):  # a whole situation of its own
        entry = {name: value for name, value in entry if value != getattr(first, name)}
    changes = _by_input(_read_text(entry, inputs) if isinstance(entry, str) else entry, inputs)
    with blaming(_TIMES):
        times = 1 if _TIMES in inputs else read_whole(changes.pop(_TIMES, 1), 1, MOST_TIMES)
    kept = {name: value for name, value in first.model_dump(exclude_defaults=True).items() if name not in changes}
    try:
        query = Query(type(first)(**kept, **changes), rules)
    except InputError as error:
        # A new weapon often cannot take an input that the first one needed, such as a burst.
        blamed = find(re.split(r"[: ]", str(error))[0], kept)
        if blamed is None or type(first).model_fields[blamed].is_required():
            raise
        name = flag_name(blamed)
        remedy = f'write "{name}="' if isinstance(entry, str) else "clear it in this attempt"
        raise InputError(f"{error} Its {name} comes from the first attempt. Change it, or {remedy}.") from None
    settled = {name: None if value is None else getattr(query.situation, name) for name, value in changes.items()}
    return Attempt(query, times, settled)


def _by_input(entry: object, inputs: Mapping[str, Input]) -> dict[str, Any]:
    """The entry keyed by each input's proper name. A blank value becomes None."""
    if not isinstance(entry, Mapping):
        raise InputError(f"give a table of the inputs that differ, not {quoted(entry)}.")
    changes: dict[str, Any] = {}
    for key, value in entry.items():
        name = _input_named(key, inputs)
        if name in changes:
            raise InputError(f"{flag_name(name)} is given twice, in two spellings. Keep one.")
        changes[name] = None if value in ("", [], ()) else value
    return changes


def _input_named(key: object, inputs: Mapping[str, Input]) -> str:
    return pick("input", key, [*map(flag_name, inputs), _TIMES]).replace("-", "_")


def _read_text(text: str, inputs: Mapping[str, Input]) -> dict[str, Any]:
    """`weapon=57L,range=12,5,pinned`. A comma ends a value only if an input follows it, so `12,5` stays whole."""
    if len(text) > 10 * LONGEST_INPUT:
        raise InputError(f"{quoted(text)} is past the limit of {10 * LONGEST_INPUT:,} characters.")
    pairs: list[list[str]] = []
    for piece in filter(str.strip, text.split(",")):
        key, equals, value = piece.partition("=")
        name = _input_named(key.strip(), inputs) if equals else find(key, inputs)
        if "=" in value:
            raise InputError(f"{quoted(piece)} has more than one input in it. {_EXAMPLE}")
        if name and (equals or isinstance(inputs[name], Flag)):
            pairs.append([name, value if equals else "yes"])
        elif pairs and not name:
            pairs[-1][1] += f",{piece}"
        else:
            raise InputError(f"{quoted(piece.strip())} is not an input with its value. {_EXAMPLE}")
    given: dict[str, Any] = {}
    for name, value in pairs:
        if isinstance(inputs.get(name), Repeated) and value.strip():
            given[name] = [*given.get(name, ()), value.strip()]
        elif name in given:
            raise InputError(f"{flag_name(name)} is given twice. Give each attempt a plus of its own.")
        else:
            given[name] = value.strip()
    return given
