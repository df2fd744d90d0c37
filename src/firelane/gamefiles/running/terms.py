"""Terms: what is left of an expression once its dice are taken out and all that is known is worked out."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeAlias

from firelane.gamefiles.faults import Mistake
from firelane.gamefiles.running import values

Names: TypeAlias = Mapping[str, Any]

FACE = "each die"  # the name of the face in a per-die test; a rule's own names have no spaces


@dataclass(slots=True, unsafe_hash=True)
class Known:
    known: Any

    def value(self, names: Names) -> Any:
        return self.known


@dataclass(slots=True, unsafe_hash=True)
class Slot:
    """A name whose value depends on the dice."""

    name: str

    def value(self, names: Names) -> Any:
        return names[self.name]


@dataclass(slots=True, unsafe_hash=True)
class Apply:
    function: Callable[..., Any]
    parts: tuple["Term", ...]

    def value(self, names: Names) -> Any:
        return self.function(*[part.value(names) for part in self.parts])


@dataclass(slots=True, unsafe_hash=True)
class ShortCircuit:
    """`or` if it `stops_on` yes, and `and` if on no."""

    stops_on: bool
    parts: tuple["Term", "Term"]

    def value(self, names: Names) -> Any:
        left, right = self.parts
        return self.stops_on if bool(left.value(names)) is self.stops_on else bool(right.value(names))


@dataclass(slots=True, unsafe_hash=True)
class Fallback:
    """The first part, or the second if a look-up in the first finds nothing."""

    parts: tuple["Term", "Term"]

    def value(self, names: Names) -> Any:
        try:
            return self.parts[0].value(names)
        except values.Missed:
            return self.parts[1].value(names)


@dataclass(slots=True, unsafe_hash=True)
class Failing:
    """A mistake that was found before the dice, in a place that only some dice reach."""

    mistake: Mistake

    def value(self, names: Names) -> Any:
        raise self.mistake.with_traceback(None)


Term: TypeAlias = Known | Slot | Apply | ShortCircuit | Fallback | Failing

YES, NO, NOTHING = Known(True), Known(False), Known(None)


def applied(function: Callable[..., Any], *parts: Term) -> Term:
    """A function of some terms, worked out now if they are all known."""
    known = [part.known for part in parts if isinstance(part, Known)]
    return Known(function(*known)) if len(known) == len(parts) else Apply(function, parts)


def can_miss(*terms: Term) -> bool:
    """Whether some terms have a look-up in them that is yet to be made."""
    return any(
        isinstance(term, Failing) or (isinstance(term, Apply) and term.function in (values.row_of, values.cell_of))
        for term in inside(*terms)
    )


def misses(term: Term) -> Term:
    """Whether a look-up in a term finds nothing."""
    return Fallback((Apply(_never, (term,)), YES))


def _never(value: object) -> bool:
    return False


def inside(*terms: Term) -> Iterator[Term]:
    """Some terms and everything in them."""
    waiting = list(terms)
    while waiting:
        yield (term := waiting.pop())
        waiting += getattr(term, "parts", ())


def names_in(*terms: Term) -> set[str]:
    return {term.name for term in inside(*terms) if isinstance(term, Slot)} - {FACE}


_SLOW_FUNCTIONS = {values.divide: 30, values.as_number: 12, values.same: 15, values.differs: 15, values.row_of: 20}


def cost_of(*terms: Term) -> int:
    """The work of finding the terms' values once, in the steps of a `Budget`."""
    cost = 0
    for term in inside(*terms):
        if isinstance(term, Apply):
            cost += 1 + _SLOW_FUNCTIONS.get(term.function, 0)
        elif isinstance(term, Known):
            # A look-up may try each heading of a table in turn.
            cost += 10 + term.known.longest_side if isinstance(term.known, values.Charts) else 0
            cost += 12 * isinstance(term.known, Fraction)
        else:
            cost += 0 if isinstance(term, Slot) else 10
    return cost
