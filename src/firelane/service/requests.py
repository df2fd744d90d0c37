"""`firelane.handle`: everything by name, for the CLI, the page and scripts."""

from collections.abc import Callable, Collection, Mapping
from functools import cache
from importlib import import_module
from inspect import Parameter, signature
from typing import Any, NamedTuple

from firelane.kit.plain_dice import plain_dice
from firelane.kit.registry import find_ruleset, ruleset_names
from firelane.kit.situation import Situation
from firelane.service.options import with_game_loaded
from firelane.service.result import Result
from firelane.text.errors import InputError, quoted
from firelane.text.names import pick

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
    "play": "play:play",
    "measure": "measure:measure",
    "game": "games:game",
}
_TABLE = (dict, Mapping)  # a dict is much quicker to recognise


def handle(request: Mapping[str, Any]) -> dict[str, Any]:
    """Answer a request. Both it and the response are plain JSON. Bad input raises `InputError`.

    >>> handle({"action": "odds", "ruleset": "rapid", "procedure": "fire",
    ...         "situation": {"weapon": "75", "range": 6}})["outcomes"][1]
    {'outcome': {'hits': 1, 'penetrations': 0}, 'p': '4/5'}
    """
    return answer(request).to_json()


def answer(request: Mapping[str, Any]) -> Result:
    """The result of a request, which can be shown as well as turned into JSON."""
    if not isinstance(request, _TABLE):
        raise InputError(f"A request is a table of keys and values, not {quoted(request)}.")
    if request.get("action") is None:
        raise InputError(f"action is missing. Choose from: {', '.join(_ACTIONS)}.")
    name = pick("action", request["action"], _ACTIONS)
    action = _action(name)
    given = {
        key if key in action.keys else pick(f"{name} key", key, action.keys): value
        for key, value in request.items()
        if value is not None
    }
    del given["action"]
    if "game" in given and "ruleset" in action.keys:
        given = with_game_loaded(given)
    if "situation" in action.required:
        named = given.pop("ruleset", None), given.pop("procedure", None)
        given["situation"] = situation_of(*named, given.get("situation", {}))
    for key in action.required:
        if key not in given:
            raise InputError(f"{key} is missing from this {name} request.")
    return action.function(**given)


class _Action(NamedTuple):
    function: Callable[..., Result]
    keys: Collection[str]
    required: list[str]


@cache
def _action(name: str) -> _Action:
    module, _, attribute = _ACTIONS[name].partition(":")
    function = getattr(import_module(f"{__package__}.{module}"), attribute)
    parameters = signature(function).parameters
    required = [key for key, one in parameters.items() if one.default is Parameter.empty]
    # An action that requires a situation is handed one ready made, and the request names its procedure.
    naming = ("ruleset", "procedure") if "situation" in required else ()
    keys = ["action", *naming, *parameters]
    return _Action(function, dict.fromkeys([*keys, "game"] if "ruleset" in keys else keys), required)


def situation_of(ruleset: object, procedure: object, inputs: object) -> Situation:
    if ruleset is None:
        raise InputError(f"ruleset is missing. Choose from: {', '.join(ruleset_names())}.")
    found = plain_dice(ruleset) or find_ruleset(ruleset)
    if procedure is None and len(found.procedures) == 1 and found.name not in ruleset_names():
        procedure = found.procedures[0].name
    if procedure is None:
        raise InputError(f"procedure is missing. Choose from: {', '.join(one.name for one in found.procedures)}.")
    if not isinstance(inputs, _TABLE):
        raise InputError(f"situation: give a table of inputs, not {quoted(inputs)}.")
    kind: type[Situation] = found.procedure(procedure).situation
    return kind(**{key if isinstance(key, str) else quoted(key): value for key, value in inputs.items()})
