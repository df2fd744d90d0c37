"""What a sweep varies: `size=1..5`, `range=0..800:50`, `cover=open,soft`, or `band` for all its choices."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from math import prod
from typing import Any, NamedTuple, TypeAlias

from firelane.kit.inputs import Flag, Input, Measured, Repeated, Whole
from firelane.kit.situation import flag_name
from firelane.tables.rules import Rules
from firelane.text.distance import Distance
from firelane.text.errors import InputError, blaming, quoted
from firelane.text.names import find, plain, unknown
from firelane.text.numbers import read_number, tidy
from firelane.text.words import number

Inputs: TypeAlias = dict[str, Any]

MOST_CELLS = 100_000

_LONGEST_LIST = 10_000
_SPAN = re.compile(r"\.{2,3}")
_THOUSANDS = re.compile(r"\d,0\d\d(?!\d)")


class Dimension(NamedTuple):
    """One axis of a sweep: a varied input, or the list of cases. Only cases have `row_names`, for messages."""

    names: tuple[str, ...]
    points: Sequence[Inputs]
    row_names: Sequence[str] = ()
    notes: Sequence[str] = ()


class LazyValues(NamedTuple):
    """Values whose number is known before they are generated, so that a huge span is refused at once."""

    size: int
    make: Callable[[], Iterable[object]]


def input_named(given: object, inputs: Collection[str]) -> str:
    text = given.strip().removeprefix("--") if isinstance(given, str) else quoted(given)
    if (name := find(text, inputs)) is None:
        raise unknown("input", text, [flag_name(name) for name in inputs])
    return name


def read_varied(vary: object, inputs: Mapping[str, Input], variants: Sequence[Rules], cases: int) -> list[Dimension]:
    """A dimension for each varied input. `cases` is how many rows they are multiplied by."""
    runs: dict[str, list[LazyValues]] = {}
    for typed, given in named_values(vary, "vary", "size=1..5"):
        name = input_named(typed, inputs)
        if name in runs:
            raise InputError(f"vary: {flag_name(name)} is varied twice. Give all its values in one list.")
        kind = inputs[name]
        with blaming(f"vary {flag_name(name)}"):
            runs[name] = _runs(given, kind.one if isinstance(kind, Repeated) else kind, variants)
    cells = cases * prod(sum(run.size for run in each) for each in runs.values())
    if cells > MOST_CELLS:
        raise InputError(
            f"That is {cells:,} cells, which is past the limit of {MOST_CELLS:,}. "
            "Vary fewer inputs, or take longer steps, as in range=0..800:50."
        )
    dimensions = []
    for name, each in runs.items():
        values = dict.fromkeys(read_value(name, inputs[name], one, variants) for run in each for one in run.make())
        dimensions.append(Dimension((name,), [{name: value} for value in values]))
    return dimensions


def named_values(given: object, what: str, example: str) -> list[tuple[object, object]]:
    """`(name, values)` pairs from `NAME=VALUES` strings or from a mapping. A name with no `=` gets None."""
    if isinstance(given, Mapping):
        return list(given.items())
    texts = [] if given is None else [given] if isinstance(given, str) else given
    if not isinstance(texts, list | tuple) or not all(isinstance(text, str) for text in texts):
        raise InputError(f'{what}: give a list such as ["{example}"], or a table of names and their values.')
    return [(name, values if equals else None) for name, equals, values in (text.partition("=") for text in texts)]


def read_value(name: str, kind: Input, given: object, variants: Sequence[Rules]) -> object:
    """Validate one value, and convert it to the type that a request uses. `&` joins several squads or stands."""
    if isinstance(kind, Repeated) and isinstance(given, str):
        given = given.split("&")
    try:
        value = kind.read(given)
    except InputError as error:
        raise InputError(f"{flag_name(name)}: {error}") from None
    if isinstance(kind, Measured) and isinstance(value, str) and value[-1].isdigit():
        return as_json_number(read_number(value))
    faults = []
    for rules in variants:  # a name may be known to only one side of a comparison
        try:
            proper = kind.settle(name, value, rules)
        except InputError as error:
            faults.append(error)
        else:  # correct the spelling, but do not replace a real gun's name with its class
            return proper if isinstance(proper, str) and plain(proper) == plain(str(value)) else value
    raise faults[0]


def as_json_number(value: Fraction) -> int | float:
    return int(value) if value.denominator == 1 else float(value)


def _runs(given: object, kind: Input, variants: Sequence[Rules]) -> list[LazyValues]:
    choices = list(dict.fromkeys(choice for rules in variants for choice in kind.choices(rules)))
    if given is not None:
        return read_runs(given, choices, kind.unit if isinstance(kind, Measured) else None)
    if isinstance(kind, Flag):
        return [_listed([False, True])]
    if isinstance(kind, Whole):
        return [_listed(range(kind.least, kind.most + 1))]
    if not choices:
        such_as = "a span such as 0..60:5, or a list" if isinstance(kind, Measured) else "a list, with commas"
        raise InputError(f"it has no set choices, so give its values after an =: {such_as}.")
    return [_listed(choices)]


def read_runs(given: object, choices: Sequence[str] = (), unit: str | None = None) -> list[LazyValues]:
    """Parse a list of values and spans, separated by commas, or by semicolons if it has decimal commas.

    >>> [list(run.make()) for run in read_runs("0..100:50, 6in..1ft:3in", unit="m")]
    [[0, 50, 100], ['6in', '9in', '12in']]
    """
    if not isinstance(given, str):
        runs = [_listed(given if isinstance(given, list | tuple | range) else [given])]
    elif len(given) > _LONGEST_LIST:
        raise InputError(f"the list is past the limit of {_LONGEST_LIST:,} characters. Use a span, such as 1..100.")
    elif ";" not in given and _THOUSANDS.search(given):
        raise InputError(
            f"{quoted(given)} is ambiguous: a comma can separate a list or mark thousands. Write a thousand as 1000."
        )
    else:
        pieces = filter(None, map(str.strip, given.split(";" if ";" in given else ",")))
        runs = [_read_piece(piece, choices, unit) for piece in pieces]
    if not any(run.size for run in runs):
        raise InputError("no values are given. Write a list such as 1,2,3 or a span such as 1..5.")
    return runs


def _listed(values: Sequence[object]) -> LazyValues:
    if isinstance(values, range) and values:  # `len` overflows on a huge one
        return LazyValues((values[-1] - values[0]) // values.step + 1, lambda: values)
    return LazyValues(len(values), lambda: values)


def _read_piece(piece: str, choices: Sequence[str], unit: str | None) -> LazyValues:
    ends = _SPAN.split(tidy(piece))
    if len(ends) == 1 and re.fullmatch(r"\d+ ?- ?\d+(:\d+)?", ends[0]) and not find(piece, choices):
        raise InputError(f"{quoted(piece)} is not a span. Write it as {re.sub(' ?- ?', '..', ends[0])}.")
    if len(ends) == 1 or find(piece, choices):
        return _listed([piece])
    if len(ends) > 2 or not all(end.strip() for end in ends):
        raise InputError(f"{quoted(piece)} is not a span. Give both ends, as in 1..5, and any step, as in 0..800:50.")
    first, last = (find(end.strip(), choices) for end in ends)
    if first and last and choices.index(first) <= choices.index(last):
        return _listed(choices[choices.index(first) : choices.index(last) + 1])
    if first and last:
        raise InputError(f"{quoted(piece)} runs backwards. The order is: {', '.join(choices)}.")
    return _read_span(piece, [ends[0], *ends[1].split(":", 1)], unit)


def _read_span(piece: str, parts: list[str], unit: str | None) -> LazyValues:
    """The last unit given applies to the whole span: `6..36in:6`."""
    named = [Distance.read(part, unit).unit for part in parts if unit and not part.strip()[-1:].isdigit()]
    suffix = named[-1] if named else ""
    low, high, step, *_ = *(Distance.read(one, suffix).to(suffix) if named else read_number(one) for one in parts), 1
    if high < low:
        raise InputError(f"{quoted(piece)} runs backwards. Put the lower end first.")
    if step <= 0:
        raise InputError(f"{quoted(piece)} never ends. Give a step above 0.")
    size = int((high - low) // step) + 1

    def make() -> Iterable[object]:
        values = (Fraction(low + place * step) for place in range(size))
        return (f"{number(value, 9)}{suffix}" if suffix else as_json_number(value) for value in values)

    return LazyValues(size, make)
