"""`firelane.handle`: everything by name, for the CLI, the page and scripts."""

from collections.abc import Callable, Mapping
from functools import cache
from importlib import import_module
from inspect import Parameter, signature
from typing import Any

from firelane.core.errors import InputError, quoted
from firelane.core.names import pick
from firelane.rulesets import find_ruleset, ruleset_names
from firelane.rulesets.situation import Situation
from firelane.service.result import Result

# A request's other keys are the arguments of its action, which is imported when first used.
_ACTIONS = {
    "odds": "odds:odds",
    "roll": "rolls:roll",
    "rules": "rulebook:Rulebook",
    "house-rules": "house_rules:house_rules",
    "table": "sweeps:table",
    "compare": "sweeps:compare",
    "tune": "tuning:tune",
    "check": "checks:check",
    "roster": "forces:roster",
    "balance": "balance:balance",
    "battle": "battle:battle",
}
_NAMING_A_SITUATION = ("ruleset", "procedure")


def handle(request: Mapping[str, Any]) -> dict[str, Any]:
    """Answer a request. Both it and the response are plain JSON. Bad input raises `InputError`.

    >>> handle({"action": "odds", "ruleset": "rapid", "procedure": "fire",
    ...         "situation": {"weapon": "75", "range": 6}})["outcomes"][1]
    {'outcome': {'hits': 1, 'penetrations': 0}, 'p': '4/5'}
    """
    return answer(request).to_json()


def answer(request: Mapping[str, Any]) -> Result:
    """The result of a request, which can be shown as well as turned into JSON."""
    if not isinstance(request, Mapping):
        raise InputError(f"A request is a table of keys and values, not {quoted(request)}.")
    if request.get("action") is None:
        raise InputError(f"action is missing. Choose from: {', '.join(_ACTIONS)}.")
    name = pick("action", request["action"], _ACTIONS)
    action, parameters = _action(name)
    takes_situation = "situation" in parameters
    keys = ["action", *(_NAMING_A_SITUATION if takes_situation else ()), *parameters]
    given = {pick(f"{name} key", key, keys): value for key, value in request.items() if value is not None}
    del given["action"]
    if takes_situation:
        given["situation"] = _situation(
            given.pop("ruleset", None), given.pop("procedure", None), given.get("situation", {})
        )
    for key, parameter in parameters.items():
        if parameter.default is Parameter.empty and key not in given:
            raise InputError(f"{key} is missing from this {name} request.")
    return action(**given)


@cache
def _action(name: str) -> tuple[Callable[..., Result], Mapping[str, Parameter]]:
    module, _, function = _ACTIONS[name].partition(":")
    action = getattr(import_module(f"{__package__}.{module}"), function)
    return action, signature(action).parameters


def _situation(ruleset: object, procedure: object, inputs: object) -> Situation:
    if ruleset is None:
        raise InputError(f"ruleset is missing. Choose from: {', '.join(ruleset_names())}.")
    found = find_ruleset(ruleset)
    if procedure is None:
        raise InputError(f"procedure is missing. Choose from: {', '.join(one.name for one in found.procedures)}.")
    if not isinstance(inputs, Mapping):
        raise InputError(f"situation: give a table of inputs, not {quoted(inputs)}.")
    kind: type[Situation] = found.procedure(procedure).situation
    return kind(**{key if isinstance(key, str) else quoted(key): value for key, value in inputs.items()})
