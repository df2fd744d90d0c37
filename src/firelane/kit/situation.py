"""The base of every procedure's inputs."""

from collections.abc import Mapping
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict
from pydantic_core import PydanticUndefined

from firelane.kit.inputs import Input, marked_inputs
from firelane.tables.rules import Rules
from firelane.text.errors import InputError
from firelane.text.keeping import kept_on_owner
from firelane.text.names import find, unknown

S = TypeVar("S", bound="Situation")

_NOTHING_BUT_FIELDS = {"__pydantic_extra__": None, "__pydantic_private__": None}


class Situation(BaseModel):
    """A shot, test or move, as a player would describe it. Each field is annotated with its `Input`."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def __init__(self, /, **given: Any) -> None:
        """Each input checks its own value. Having pydantic build a validator takes longer than most queries do."""
        inputs, defaults = inputs_of(type(self)), _defaults_of(type(self))
        typed, faults = _by_field(given, inputs)
        values = dict(defaults)
        for name, default in defaults.items():
            if name in typed:
                try:
                    values[name] = inputs[name].read(typed[name])
                except ValueError as error:
                    faults.append(f"{flag_name(name)}: {error}")
            elif default is PydanticUndefined:
                faults.append(_missing(name, inputs[name]))
        if faults:
            raise InputError("\n".join(faults))
        self.__setstate__({"__dict__": values, "__pydantic_fields_set__": set(typed)} | _NOTHING_BUT_FIELDS)


@kept_on_owner
def _defaults_of(kind: type[Situation]) -> dict[str, Any]:
    """An input that must be given has `PydanticUndefined`."""
    return {name: field.default for name, field in kind.model_fields.items()}


@kept_on_owner
def inputs_of(kind: type[Situation]) -> dict[str, Input]:
    """A situation's inputs, with the ones that must be given first."""
    return dict(sorted(marked_inputs(kind).items(), key=lambda item: not kind.model_fields[item[0]].is_required()))


@kept_on_owner
def _inputs_to_settle(kind: type[Situation]) -> list[tuple[str, Input]]:
    """Those that have anything to look up in the tables."""
    return [(name, one) for name, one in inputs_of(kind).items() if type(one).settle is not Input.settle]


def flag_name(name: str) -> str:
    """`fire_control` as `fire-control`."""
    return name.replace("_", "-")


def settled(situation: S, rules: Rules) -> S:
    """The same situation with each name as the tables in force spell it."""
    changes, faults = {}, []
    for name, kind in _inputs_to_settle(type(situation)):
        value = getattr(situation, name)
        try:
            if value is not None and (proper := kind.settle(name, value, rules)) != value:
                changes[name] = proper
        except InputError as error:
            faults.append(str(error))
    if faults:
        raise InputError("\n".join(faults))
    return situation.model_copy(update=changes) if changes else situation


def _by_field(given: Mapping[str, Any], inputs: Mapping[str, Input]) -> tuple[dict[str, Any], list[str]]:
    values, faults = {}, []
    for key, value in given.items():
        name = key if key in inputs else find(key, inputs)
        if name is None:
            faults.append(str(unknown("input", key, [flag_name(name) for name in inputs])))
        elif name in values:
            faults.append(f"{flag_name(name)} is given twice, in two spellings. Keep one.")
        elif value is not None:
            values[name] = value
    return values, faults


def _missing(name: str, kind: Input) -> str:
    allowed = kind.allowed(Rules())
    advice = f" Choose from: {allowed}." if kind.choices(Rules()) else f" [{allowed}]" if allowed else ""
    return f"{flag_name(name)} is missing. {kind.help}".rstrip() + advice
