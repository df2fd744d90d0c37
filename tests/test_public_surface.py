"""The names, arguments, flags, routes and JSON keys that programs rely on.

A line of `data/public-surface.txt` may never go. After a deliberate addition, run this file to record it.
"""

import inspect
from pathlib import Path

import firelane
from firelane.cli.commands import build_app
from firelane.kit.registry import all_rulesets
from firelane.service import requests
from firelane.web.server import make_app

PINNED = Path(__file__).parent / "data" / "public-surface.txt"
SHOT = {"ruleset": "rapid", "procedure": "fire", "situation": {"weapon": "75", "range": 6, "armour": 5}}
SWEEP = {"ruleset": "dirtside", "procedure": "hit", "situation": {"weapon": "mdc", "size": 1}, "vary": "armour=1,2"}
SWEEP |= {"measure": "destroyed"}
AGAINST = {"against": "dirtside.damage=chits"}
ROSTER = (Path(__file__).parent / "data" / "formats" / "roster-1.csv").read_text(encoding="utf-8")


def python_names():
    for name in firelane.__all__:
        public = getattr(firelane, name)
        if inspect.ismodule(public):
            for situation in public.__all__:
                fields = getattr(public, situation).model_fields.items()
                yield f"python {name}.{situation}"
                for field, about in fields:
                    yield f"python {name}.{situation} {field}" + ("" if about.is_required() else f"={about.default}")
        elif inspect.isclass(public):
            inherited = dir(ValueError)
            yield f"python {name}"
            yield from (f"python {name}.{one}" for one in dir(public) if one[0] != "_" and one not in inherited)
        else:
            for place, one in enumerate(inspect.signature(public).parameters.values()):
                yield f"python {name}({'' if one.kind is one.KEYWORD_ONLY else f'{place}: '}{one.name})"


def flags(app, defaults, *path):
    """A procedure's own flags are its situation's fields, which are pinned above."""
    if app.default_command:
        for argument in app.assemble_argument_collection(default_parameter=defaults):
            if not any(group.name == "Inputs" for group in argument.parameter.group):
                command = path[:1] if path[1:2] and path[1] in [one.name for one in all_rulesets()] else path
                yield from (f"flag {' '.join(command)} {name}" for name in argument.names if name != "*")
    for name in app:
        if not name.startswith("-"):
            yield from flags(app[name], defaults, *path, name)


def keys(value, path):
    """Two levels of keys. Below that they are tables' cells."""
    if isinstance(value, dict) and path.endswith((".units", ".wins", ".mean_losses", ".rulings")):  # keyed by name
        value = list(value.values())
    for one in value if isinstance(value, list) else [value]:
        for key in one if isinstance(one, dict) else ():
            yield f"{path}.{key}"
            if "." not in path:
                yield from keys(one[key], f"{path}.{key}")


def json_keys():
    for action in requests._ACTIONS:
        yield from (f"request {action} {key}" for key in requests._action(action).keys)
    log = firelane.handle({"action": "battle", "command": "new", "ruleset": "stargrunt", "roster": ROSTER})["append"]
    for request in [
        {"action": "odds", **SHOT, "simulate": 10, "rules": ""},
        {"action": "roll", **SHOT, "dice": [9, 9]},
        {"action": "rules", "ruleset": "rapid"},
        {"action": "house-rules", "rules": "[rapid.cover]\nlight = 0"},
        {"action": "check", "ruleset": "rapid"},
        {"action": "table", **SWEEP, "plot": True},
        {"action": "compare", **SWEEP, **AGAINST},
        {"action": "tune", **SWEEP, **AGAINST, "cells": "validity.mdc.close"},
        {"action": "roster", "roster": ROSTER},
        {"action": "balance", "scenario": {"example": "rapid-scenario"}},
        {"action": "battle", "command": "show", "log": log},
    ]:
        yield from keys(firelane.handle(request), f"response {request['action']}")


def surface():
    app = build_app(None, None)
    rulings = [ruling for ruleset in all_rulesets() for ruling in ruleset.rulings]
    return {
        *python_names(),
        *flags(app, app.default_parameter),
        *json_keys(),
        *(f"route {route.path or '/'}" for route in make_app().routes),
        *(f"ruling {ruling.id}={option}" for ruling in rulings for option in ruling.options),
    }


def test_the_public_surface_is_as_pinned():
    pinned, now = set(PINNED.read_text(encoding="utf-8").splitlines()), surface()
    assert sorted(pinned - now) == [], "these would break a program"
    assert sorted(now - pinned) == [], "if these are deliberate, run python tests/test_public_surface.py"


if __name__ == "__main__":
    before = PINNED.read_text(encoding="utf-8").splitlines() if PINNED.exists() else []
    PINNED.write_text("\n".join(sorted({*before, *surface()})) + "\n", encoding="utf-8")
