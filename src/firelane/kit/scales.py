"""Games that are played with figures of several sizes, where the size decides the unit on the tape."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from firelane.kit.inputs import Choice, Measured, fixed
from firelane.kit.situation import Situation, inputs_of
from firelane.tables.rules import Rules
from firelane.text.distance import Distance

SCALE = "scale"


class FigureScale(Choice):
    """The `scale` input. `units` has the unit of a bare distance at each scale, the usual scale first."""

    def __init__(self, help: str, units: Mapping[str, str]) -> None:
        super().__init__(help, fixed(*units))
        self.units = units

    def settle(self, name: str, value: Any, rules: Rules) -> object:
        return super().settle(name, f"{value}mm" if value.isdecimal() else value, rules)

    def describe(self, rules: Rules) -> dict[str, Any]:
        return super().describe(rules) | {"units": dict(self.units)}


class Suggestion(NamedTuple):
    """A scale that the user did not ask for, but may have meant."""

    scale: str
    reason: str

    def __str__(self) -> str:
        return f"{self.reason} If you play with {self.scale} figures, add --scale {self.scale}."

    def to_json(self) -> dict[str, Any]:
        """`text` is for a command line. A form shows `reason`, and a button called `label` that sets `inputs`."""
        label = f"Use the {self.scale} scale"
        return {"text": str(self), "reason": self.reason, "label": label, "inputs": {SCALE: self.scale}}


def suggest_scale(distance: object, units: Mapping[str, str]) -> Suggestion | None:
    """The scale whose unit this distance was typed in, if that is not the usual scale."""
    if not units:
        return None
    usual = next(iter(units.values()))
    typed = Distance.read(distance, usual)
    scale = next((scale for scale, unit in units.items() if unit == typed.unit != usual), None)
    if scale is None:
        return None
    return Suggestion(scale, f"{typed} was converted to {Distance(typed.to(usual), usual)}.")


def scale_meant(kind: type[Situation], given: Mapping[str, object]) -> Suggestion | None:
    """What to suggest when these inputs name no scale, but have a distance in another scale's unit."""
    inputs = inputs_of(kind)
    scale = inputs.get(SCALE)
    if not isinstance(scale, FigureScale) or given.get(SCALE):
        return None
    distances = (value for name, value in given.items() if isinstance(inputs[name], Measured) and value is not None)
    return next(filter(None, (suggest_scale(distance, scale.units) for distance in distances)), None)


def scale_meant_by(situation: Situation) -> Suggestion | None:
    if SCALE not in inputs_of(type(situation)):
        return None
    given = situation.model_fields_set
    return scale_meant(type(situation), {name: value for name, value in vars(situation).items() if name in given})


def bare_unit(kind: type[Situation], name: str, given: Mapping[str, object]) -> str:
    """The unit that a bare number has for this input beside the inputs `given`, or "" if it is no distance."""
    inputs = inputs_of(kind)
    distance, scale = inputs[name], inputs.get(SCALE)
    if not isinstance(distance, Measured):
        return ""
    if isinstance(scale, FigureScale) and given.get(SCALE):
        return scale.units[str(scale.settle(SCALE, str(given[SCALE]), Rules()))]
    return distance.unit
