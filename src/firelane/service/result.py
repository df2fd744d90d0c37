"""What every public result can do: print itself, draw itself in a notebook, and become JSON."""

from abc import ABC, abstractmethod
from fractions import Fraction
from typing import Any

from firelane.kit.scales import scale_meant_by
from firelane.kit.situation import Situation
from firelane.render.document import Document, Line
from firelane.render.figures import digits, fraction_text
from firelane.tables.rules import Rules

_PRINTABLE_BITS = 14_000


class Result(ABC):
    @abstractmethod
    def _document(self) -> Document: ...

    @abstractmethod
    def to_json(self) -> dict[str, Any]:
        """The response that `firelane.handle` gives for the same request."""

    def _board_document(self) -> Document:
        """The document that goes with `_for_the_page`."""
        return self._document()

    def _for_the_page(self) -> dict[str, Any]:
        """The same response, unless the page needs much less of it."""
        return self.to_json()

    def __str__(self) -> str:
        from firelane.render.text import as_text  # rich is not needed for JSON

        return as_text(self._document())

    def _repr_html_(self) -> str:
        from firelane.render.html import as_html

        return as_html(self._document())


class _LongFraction(Fraction):
    """A fraction that can be printed even when it is past Python's limit on an integer's digits."""

    __slots__ = ()

    def __str__(self) -> str:
        return fraction_text(self.numerator, self.denominator)

    def __repr__(self) -> str:
        return f"Fraction({digits(self.numerator)}, {digits(self.denominator)})"


def printable_fraction(value: Fraction) -> Fraction:
    longest = max(value.numerator.bit_length(), value.denominator.bit_length())
    return _LongFraction(value) if longest > _PRINTABLE_BITS else value


def house_rules_json(rules: Rules) -> dict[str, Any]:
    """A response names its house rules, if it has any."""
    return {"house_rules": rules.house.name} if rules.house.name else {}


def suggestion_json(situation: Situation) -> dict[str, Any]:
    suggestion = scale_meant_by(situation)
    return {"suggestion": suggestion.to_json()} if suggestion else {}


def with_suggestion(document: Document, situation: Situation) -> Document:
    """The document with any suggestion straight under its answer."""
    suggestion = scale_meant_by(situation)
    answer, *rest = document
    return [[*answer, Line(str(suggestion), "warning")], *rest] if suggestion else document
