"""Measures: a field of an outcome (`damage`), or a test of one (`hits>=1`, `success=major`)."""

import operator
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, partial
from typing import Any, TypeAlias, get_args

from firelane.kit.procedure import Words
from firelane.text.errors import InputError, blaming, quoted
from firelane.text.keeping import cached_property, kept_on_owner
from firelane.text.limits import LONGEST_INPUT
from firelane.text.names import find, pick
from firelane.text.numbers import read_flag, read_number

FieldKind: TypeAlias = type | tuple[str, ...]  # `bool`, `int`, `Fraction`, or a field's words in rising order
Outcome: TypeAlias = tuple[Any, ...]

_COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    "!=": operator.ne,
    "==": operator.eq,
    "=": operator.eq,
    ">": operator.gt,
    "<": operator.lt,
}
_AND, _OR = (re.compile(rf"\s{word}\s", re.IGNORECASE) for word in ("and", "or"))
_COMPARISON = re.compile(f"({'|'.join(_COMPARISONS)})")


class Fields(dict[str, FieldKind]):
    """The kind of each field of an outcome. `order` is a key that sorts outcomes, with words in their own order."""

    def __init__(self, kinds: Mapping[str, FieldKind]) -> None:
        super().__init__(kinds)
        has_words = any(isinstance(kind, tuple) for kind in kinds.values())
        self.order: Callable[[Outcome], Outcome] = self._ranks if has_words else tuple
        # A game file can mix numbers with its words.
        self._fractional = [name for name, kind in kinds.items() if kind is Fraction or isinstance(kind, Words)]

    def _ranks(self, outcome: Outcome) -> Outcome:
        return tuple(map(rank_of, self.values(), outcome))

    def json_of(self, outcome: Outcome) -> dict[str, Any]:
        """A fraction, such as a measured length, is a number rounded to six places. Everything else is exact."""
        named = dict(zip(self, outcome))  # noqa: B905
        for name in self._fractional:
            if self[name] is Fraction or isinstance(named[name], Fraction):
                named[name] = round(float(named[name]), 6)
        return named

    @cached_property
    def measure(self) -> Callable[[str], "Measure"]:
        """As `read_measure`, for text that is known to be a measure, such as a procedure's own."""
        return lru_cache(maxsize=64)(partial(_read, self))


@kept_on_owner
def fields_of(outcome: type) -> Fields:
    kinds = outcome.__annotations__.items()
    return Fields({name: kind if isinstance(kind, type) else get_args(kind)[1] for name, kind in kinds})


def rank_of(kind: FieldKind, value: Any) -> Any:
    """What to sort a field's value by."""
    if isinstance(kind, type):
        return value
    return kind.rank(value) if isinstance(kind, Words) else kind.index(value)


@dataclass(frozen=True)
class Measure:
    """A number read off each outcome. A test reads 1 or 0, so its mean is its chance."""

    name: str
    is_chance: bool
    of: Callable[[Outcome], int | Fraction]


def read_measure(given: object, fields: Fields) -> Measure:
    """Read a field, a test, or tests joined by `and` and `or`.

    >>> read_measure("hits >= 1 and down", Fields({"hits": int, "down": bool})).of((2, True))
    True
    """
    if not isinstance(given, str) or len(given) > LONGEST_INPUT:
        raise InputError(f"measure: {quoted(given)} is not a measure. Choose from: {', '.join(fields)}.")
    return fields.measure(given)


def _read(fields: Fields, given: str) -> Measure:
    options = [[_read_one(text, fields) for text in _AND.split(option)] for option in _OR.split(given)]
    return _joined("or", any, [_joined("and", all, tests) for tests in options])


def _joined(word: str, holds: Callable[[Iterable[object]], bool], tests: list[Measure]) -> Measure:
    if len(tests) == 1:
        return tests[0]
    # Most procedures have few outcomes, and a sweep asks about the same ones in every cell.
    of = lru_cache(maxsize=256)(lambda outcome: holds([test.of(outcome) for test in tests]))
    return Measure(f" {word} ".join([test.name for test in tests]), True, of)


def _read_one(text: str, fields: Fields) -> Measure:
    typed, *test = _COMPARISON.split(text, maxsplit=1)
    name = pick("measure", typed.strip(), fields)
    if test:
        return field_test(name, test[0], test[1].strip(), fields)
    kind = fields[name]
    if isinstance(kind, tuple):
        raise InputError(f"measure: {name} is a word, not a number. Give a test, such as {name}={kind[-1]}.")
    return Measure(name, kind is bool, operator.itemgetter(list(fields).index(name)))


def field_test(field: str, comparison: str, given: object, fields: Fields) -> Measure:
    """A test of one field against a value."""
    name = pick("field", field, fields)
    kind, index, compare = fields[name], list(fields).index(name), _COMPARISONS[comparison]
    if isinstance(kind, Words) and not find(str(given), kind) and re.fullmatch(r"[-+\d.,/ ]+", str(given)):
        with blaming(name):
            amount = read_number(given)

        def passes(outcome: Outcome) -> bool:
            return comparison == "!=" if isinstance(outcome[index], str) else compare(outcome[index], amount)

        return Measure(f"{name}{comparison}{given}", True, passes)
    if isinstance(kind, Words):
        word = pick(name, given, kind)
        rank = kind.rank
        return Measure(f"{name}{comparison}{word}", True, lambda outcome: compare(rank(outcome[index]), rank(word)))
    if isinstance(kind, tuple):
        word = pick(name, given, kind)
        passing = {other for other in kind if compare(kind.index(other), kind.index(word))}
        return Measure(f"{name}{comparison}{word}", True, lambda outcome: outcome[index] in passing)
    with blaming(name):
        value = read_flag(given) if kind is bool else read_number(given)
    mark = int(value) if value.denominator == 1 else value
    return Measure(f"{name}{comparison}{str(given).lower()}", True, lambda outcome: compare(outcome[index], mark))
