"""The base of every procedure's inputs."""

from collections.abc import Mapping
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from firelane.kit.inputs import Input, marked_inputs
from firelane.tables.rules import Rules
from firelane.text.errors import InputError
from firelane.text.keeping import kept_on_owner
from firelane.text.names import find, unknown

S = TypeVar("S", bound="Situation")


class _Inputs(BaseModel):
    # Not deferred, so that pydantic's own start-up is paid on import and not by the first query.
    model_config = ConfigDict(frozen=True, extra="forbid")


class Situation(_Inputs):
    """A shot, test or move, as a player would describe it. Each field is annotated with its `Input`."""

    model_config = ConfigDict(defer_build=True)

    def __init__(self, /, **given: Any) -> None:
        inputs = inputs_of(type(self))
        values, faults = _by_field(given, inputs)
        try:
            super().__init__(**values)
        except ValidationError as error:
            for fault in error.errors():
                name = str(fault["loc"][0])
                if fault["type"] == "missing":
                    faults.append(_missing(name, inputs[name]))
                else:
                    faults.append(f"{flag_name(name)}: {fault['ctx']['error']}")
        if faults:
            raise InputError("\n".join(faults))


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
    return f"{flag_name(name)} is missing. {kind.help}".rstrip() + (f" [{allowed}]" if allowed else "")
