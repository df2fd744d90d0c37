"""A trace is data: the figures worked out before the dice, then the dice and what they meant."""

from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from firelane.text.origin import Origin, origin_of


class Part(NamedTuple):
    """One contribution to a figure: a starting value as text, or a signed modifier."""

    amount: int | str
    reason: str
    origin: Origin = "printed"


class Figure(NamedTuple):
    """Something worked out before the dice. Code reads its `value` and `unit`, and its `text` is only for people."""

    label: str
    value: Any
    unit: str
    text: str
    parts: tuple[Part, ...] = ()
    origin: Origin = "printed"

    def with_origins(self, traced: "Figure") -> "Figure":
        """This figure with the origins of its values, which `traced` has from being worked out on traced tables."""
        parts = (part._replace(origin=origin_of(twin)) for part, twin in zip(self.parts, traced.parts, strict=True))
        return self._replace(parts=tuple(parts), origin=origin_of(traced))


@dataclass(frozen=True, slots=True)
class Note:
    """A remark or a warning made before the dice."""

    text: str


class Face(NamedTuple):
    """A die as it fell, or a chit, which has no sides."""

    label: str
    sides: int | None
    face: int | str


@dataclass(frozen=True, slots=True)
class Thrown:
    """A handful of dice or chits."""

    faces: tuple[Face, ...]


@dataclass(frozen=True, slots=True)
class Said:
    """What the last dice meant."""

    text: str


Step: TypeAlias = Figure | Note | Thrown | Said
Modifier: TypeAlias = tuple[int, str]


def net(*modifiers: Modifier) -> int:
    """The sum of some `(amount, reason)` modifiers."""
    return sum(amount for amount, _ in modifiers)


class Working:
    """Where a rule shows its working before any dice are thrown."""

    def __init__(self) -> None:
        self.steps: list[Figure | Note] = []
        self.needs: dict[str, str] = {}
        self.work = 0  # what a game file's rule spent to get this far, for callers that run it many times

    def show(self, label: str, value: object, *parts: tuple[int | str, str], unit: str = "", text: str = "") -> None:
        """Show a figure and its parts, leaving out any modifier of 0. Its text defaults to the value and the unit."""
        kept = tuple([Part(*part) for part in parts if part[0] != 0]) if parts else ()
        self.steps.append(Figure(label, value, unit, text or (f"{value} {unit}" if unit else f"{value}"), kept))

    def need(self, words: str, *dice: str) -> None:
        """Say what the dice with these labels must roll, for someone who is about to pick them up."""
        for label in dice:
            self.needs[label] = words

    def note(self, text: str) -> None:
        self.steps.append(Note(text))
