"""The kinds of input. Each checks what was typed and describes itself, for the flags, the help and the forms."""

import re
from collections.abc import Callable, Collection, Sequence
from fractions import Fraction
from typing import Any, TypeAlias

from pydantic import BaseModel, GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

from firelane.dice.ladder import LADDER, read_ladder_die
from firelane.tables.printed import Tables
from firelane.tables.rules import Rules
from firelane.text.distance import Distance, unit_in_words
from firelane.text.errors import InputError, quoted
from firelane.text.keeping import kept_on_owner
from firelane.text.limits import LONGEST_INPUT, MOST_DICE
from firelane.text.names import pick
from firelane.text.numbers import read_flag, read_number, read_whole
from firelane.text.words import listed

Length: TypeAlias = float | Fraction | str
Names: TypeAlias = Callable[[Rules], Collection[str]]

_USUAL_UNIT_CHOICES = {
    "in": ("in", "cm", "m"),
    "cm": ("cm", "in", "m"),
    "yd": ("yd", "m", "in", "cm"),
    "m": ("m", "yd", "ft"),
}


def rows(kind: type[Tables], table: str) -> Names:
    """The names of a table's rows, as the rules in force have them."""
    return lambda rules: getattr(rules.tables(kind), table)


def fixed(*names: str) -> Names:
    return lambda _: names


class Input:
    """One input of a procedure."""

    kind = "text"

    def __init__(self, help: str) -> None:
        self.help = help

    def read(self, given: object) -> object:
        """Check the form of a value, and return it as plain JSON."""
        if isinstance(given, bool) or not isinstance(given, str | int | float):
            raise InputError(f"give one value, not {quoted(given)}.")
        if not isinstance(given, str):
            read_number(given)
        text = str(given).strip()
        if len(text) > LONGEST_INPUT:
            raise InputError(f"{quoted(given)} is past the limit of {LONGEST_INPUT:,} characters.")
        return text

    def settle(self, name: str, value: Any, rules: Rules) -> object:
        """Look a name up in the tables in force. This waits until they are known: house rules can add rows."""
        return value

    def choices(self, rules: Rules) -> list[str]:
        """The values to offer."""
        return []

    def labels(self) -> dict[str, str]:
        """The plain name of each choice that is a code."""
        return {}

    def describe(self, rules: Rules) -> dict[str, Any]:
        """What a form needs to know."""
        described = {"kind": self.kind, "help": self.help, "choices": self.choices(rules)}
        return described | {"labels": labels} if (labels := self.labels()) else described

    def allowed(self, rules: Rules) -> str:
        """What may be typed, for the help."""
        return ", ".join(self.choices(rules))

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_plain_validator_function(self.read)


@kept_on_owner
def marked_inputs(model: type[BaseModel]) -> dict[str, Input]:
    """Those of a model's fields that are annotated with an `Input`."""
    fields = model.model_fields.items()
    return {name: mark for name, field in fields for mark in field.metadata if isinstance(mark, Input)}


class Flag(Input):
    kind = "flag"

    def read(self, given: object) -> bool:
        return read_flag(given)


class Whole(Input):
    """A whole number. `words` is a pattern of what may be written with it, as in `turn 3` or `5 men`."""

    kind = "whole"

    def __init__(self, help: str, least: int, most: int, *, percent: bool = False, words: str = "") -> None:
        super().__init__(help)
        self.least, self.most, self._extra_words = least, most, r"%\Z" if percent else words

    def read(self, given: object) -> int:
        if self._extra_words and isinstance(given, str):
            given = re.sub(self._extra_words, "", given.strip(), flags=re.IGNORECASE)
        return read_whole(given, self.least, self.most)

    def describe(self, rules: Rules) -> dict[str, Any]:
        return super().describe(rules) | {"least": self.least, "most": self.most}

    def allowed(self, rules: Rules) -> str:
        return f"{self.least:,} to {self.most:,}"


class RefereesModifier(Whole):
    """The `modifier` input, which every procedure with a roll to hit has. `effect` says what one point does."""

    # How the working lists it.
    REASON = "referee's modifier"

    def __init__(self, effect: str, most: int, *, percent: bool = False) -> None:
        super().__init__(
            f"An extra modifier from the referee. A plus helps the firer: {effect}.", -most, most, percent=percent
        )


class Measured(Input):
    """A distance. It is kept as it was typed, since a rule set's scale decides what it comes to.

    A bare number is in `unit`. A form has a switch for the units in `unit_choices`, though any unit can be typed.
    """

    kind = "distance"

    def __init__(self, help: str, unit: str, unit_choices: Sequence[str] = ()) -> None:
        super().__init__(help)
        self.unit, self._unit_choices = unit, unit_choices or _USUAL_UNIT_CHOICES.get(unit, [unit])

    def read(self, given: object) -> object:
        Distance.read(given, self.unit)
        return given if isinstance(given, int | float) else str(given).strip()

    def describe(self, rules: Rules) -> dict[str, Any]:
        return super().describe(rules) | {"unit": self.unit, "unit_choices": list(self._unit_choices)}

    def allowed(self, rules: Rules) -> str:
        return f"{unit_in_words(self.unit)}, unless you add a unit"


class Choice(Input):
    """One name from a list."""

    kind = "choice"

    def __init__(self, help: str, names: Names) -> None:
        super().__init__(help)
        self._names = names

    def settle(self, name: str, value: Any, rules: Rules) -> object:
        return pick(name.replace("_", "-"), value, self._names(rules))

    def choices(self, rules: Rules) -> list[str]:
        return list(self._names(rules))


class Spelled(Choice):
    """A name from a list, or another spelling that `settle` knows, such as a real gun's name."""

    kind = "text"

    def __init__(self, help: str, names: Names, settle: Callable[[str, Rules], object]) -> None:
        super().__init__(help, names)
        self._settle = settle

    def settle(self, name: str, value: Any, rules: Rules) -> object:
        return self._settle(value, rules)


class Compound(Spelled):
    """A name, then a joiner, then extras joined by `+`, as in `regular:d12+d8`. A form can build it from taps."""

    def __init__(
        self, help: str, names: Names, settle: Callable[[str, Rules], object], then: str, more: Sequence[str]
    ) -> None:
        super().__init__(help, names, settle)
        self._then, self._more = then, list(more)

    def choices(self, rules: Rules) -> list[str]:
        return super().choices(rules) if self._then == "+" else []

    def describe(self, rules: Rules) -> dict[str, Any]:
        # Extras after a + are tags, each given once. After any other joiner they are dice, which can repeat.
        build = {"first": super().choices(rules), "then": self._then, "more": self._more, "repeats": self._then != "+"}
        return super().describe(rules) | {"build": build}


class LadderDie(Input):
    kind = "choice"

    def read(self, given: object) -> str:
        return f"d{read_ladder_die(given)}"

    def choices(self, rules: Rules) -> list[str]:
        return [f"d{sides}" for sides in LADDER]


class Repeated(Input):
    """An input given once for each squad, stand or receiver."""

    def __init__(self, one: Input) -> None:
        super().__init__(one.help)
        self.one, self.kind = one, one.kind

    def read(self, given: object) -> tuple[object, ...]:
        each: Sequence[object] = given if isinstance(given, list | tuple) else [given]
        if not each:
            raise InputError("give at least one.")
        if len(each) > MOST_DICE:
            raise InputError(f"{len(each):,} is past the limit of {MOST_DICE} dice at once. Use fewer.")
        return tuple(self.one.read(item) for item in each)

    def settle(self, name: str, value: Any, rules: Rules) -> object:
        return tuple(self.one.settle(name, item, rules) for item in value)

    def choices(self, rules: Rules) -> list[str]:
        return self.one.choices(rules)

    def describe(self, rules: Rules) -> dict[str, Any]:
        return self.one.describe(rules) | {"repeated": True}

    def allowed(self, rules: Rules) -> str:
        return self.one.allowed(rules)


def only_for(name: str, given: object, others: Sequence[str], instead: str) -> InputError:
    """The error for an input that this weapon does not take."""
    return InputError(f"{name}: {quoted(given)} is only for {listed(others, 'and')}, not {instead}. Leave it out.")
