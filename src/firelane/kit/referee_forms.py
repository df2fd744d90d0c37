"""The forms of the referee's actions, and the kinds of input that only they have."""

from collections.abc import Collection, Mapping
from typing import Annotated, Any, TypeVar

from pydantic import create_model

from firelane.kit.inputs import Input, Repeated
from firelane.kit.situation import Situation, inputs_of
from firelane.tables.rules import Rules
from firelane.text.errors import InputError
from firelane.text.keeping import kept_on_owner
from firelane.text.names import find, pick

NOBODY = "none"


class Order(Situation):
    """What every action's form has."""

    note: Annotated[str | None, Input("A remark for the record, such as why a rule is overruled.")] = None


F = TypeVar("F", bound=Order)


class UnitName(Input):
    """A unit on the table. `among` tells a form which to offer: `friend`, `enemy` or `any`."""

    kind = "unit"

    def __init__(self, help: str, among: str = "any") -> None:
        super().__init__(help)
        self.among = among

    def describe(self, rules: Rules) -> dict[str, Any]:
        return super().describe(rules) | {"among": self.among}


class Listed(Repeated):
    """Several values, given one at a time or with commas between them. The list may be empty."""

    def read(self, given: object) -> tuple[object, ...]:
        each = given if isinstance(given, list | tuple) else [given]
        parts = [part for one in each for part in (self._parts(one) if isinstance(one, str) else [one])]
        return super().read(parts) if parts else ()

    def _parts(self, text: str) -> list[str]:
        # A unit's name can hold a comma, so those are split once the names are known.
        return [text] if self.kind == UnitName.kind else [part for part in text.split(",") if part.strip()]


class OneEach(Repeated):
    """A value for each entry of the list input `of`, in that list's order. A form gives each entry a labelled row."""

    def __init__(self, one: Input, of: str) -> None:
        super().__init__(one)
        self._of = of

    def describe(self, rules: Rules) -> dict[str, Any]:
        return super().describe(rules) | {"each_of": self._of}


class Roster(Input):
    """A whole roster, in any shape that the roster reader takes."""

    kind = "roster"

    def read(self, given: object) -> object:
        return given


def names_in(given: object) -> list[Any]:
    """The value of an input that holds one name, a list of them, or None."""
    return list(given) if isinstance(given, list | tuple) else [] if given is None else [given]


def with_units_named(form: F, names: Collection[str]) -> F:
    """The same form with each unit as the roster spells it."""
    changes: dict[str, object] = {}
    for field in _unit_fields(type(form)):
        if (value := getattr(form, field)) is None:
            continue
        if isinstance(value, str):
            changes[field] = pick("unit", value, names)
            continue
        changes[field] = units = tuple(name for text in value for name in _units_in(text, names))
        if twice := next((name for name in units if units.count(name) > 1), None):
            raise InputError(f"{field.replace('_', '-')}: {twice} is named twice.")
    changes = {field: proper for field, proper in changes.items() if proper != getattr(form, field)}
    return form.model_copy(update=changes) if changes else form


@kept_on_owner
def _unit_fields(form: type[Order]) -> list[str]:
    return [field for field, kind in inputs_of(form).items() if kind.kind == UnitName.kind]


def _units_in(text: str, names: Collection[str]) -> list[str]:
    if name := find(text, names):
        return [name]
    parts = [] if find(text, [NOBODY, "nobody"]) else text.split(",")
    return [pick("unit", part.strip(), names) for part in parts if part.strip()]


def extended(form: type[F], inputs: Mapping[str, Input]) -> type[F]:
    """A form with more inputs, each of which may be left out."""
    fields: dict[str, Any] = {name: (Annotated[Any, kind], None) for name, kind in inputs.items()}
    return create_model(form.__name__, __base__=form, __doc__=form.__doc__, **fields)


def borrowed(situation: type[Situation], *names: str) -> dict[str, Input]:
    """Some of a procedure's own inputs."""
    return {name: inputs_of(situation)[name] for name in names}


def given_of(form: Order, names: Collection[str]) -> dict[str, Any]:
    """The values of those inputs in `names` that the referee filled in."""
    return {name: value for name in names if (value := getattr(form, name)) is not None}
