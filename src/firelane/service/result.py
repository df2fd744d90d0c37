"""What every public result can do: print itself, draw itself in a notebook, and become JSON."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

from firelane.queries.measure import Outcome
from firelane.render.document import Document
from firelane.render.figures import fraction_text

_PRINTABLE_BITS = 14_000


class Result(ABC):
    @abstractmethod
    def _document(self) -> Document: ...

    @abstractmethod
    def to_json(self) -> dict[str, Any]:
        """The response that `firelane.handle` gives for the same request."""

    def __str__(self) -> str:
        from firelane.render.text import as_text  # rich is not needed for JSON

        return as_text(self._document())

    def _repr_html_(self) -> str:
        from firelane.render.html import as_html

        return as_html(self._document())


class _LongFraction(Fraction):
    """A fraction that prints although Python's integers would refuse to."""

    __slots__ = ()

    def __str__(self) -> str:
        return fraction_text(self)

    def __repr__(self) -> str:
        return f"Fraction({Decimal(self.numerator)}, {Decimal(self.denominator)})"


def printable_fraction(value: Fraction) -> Fraction:
    longest = max(value.numerator.bit_length(), value.denominator.bit_length())
    return _LongFraction(value) if longest > _PRINTABLE_BITS else value


def outcome_json(fields: Mapping[str, object], outcome: Outcome) -> dict[str, Any]:
    """A measured length is a number rounded to six places. Everything else is exact."""
    return {
        name: round(float(value), 6) if kind is Fraction else value
        for (name, kind), value in zip(fields.items(), outcome, strict=True)
    }
