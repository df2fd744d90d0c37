"""The difference that an action makes to a game, as plain JSON. Replay applies these and runs no rule."""

from collections.abc import Iterable, Mapping
from typing import Any

from firelane.battle.log import Changes


def changes_between(before: Mapping[str, Any], after: Mapping[str, Any]) -> Changes:
    changes: Changes = {}
    if game := {name: value for name, value in _new_in(after, before).items() if name not in ("units", "owed")}:
        changes["game"] = game
    units = {name: _new_in(unit, before["units"].get(name, {})) for name, unit in after["units"].items()}
    if any(units.values()):
        changes["units"] = {name: fields for name, fields in units.items() if fields}
    old, new = before["owed"], after["owed"]
    if old != new:
        # Only the stretch that differs is kept, so that a long queue does not make every event long.
        start = _alike(old, new)
        tail = _alike(reversed(old[start:]), reversed(new[start:]))
        changes["owed"] = start, len(old) - tail, new[start : len(new) - tail]
    return changes


def replayed(start: Mapping[str, Any], history: Iterable[Changes]) -> dict[str, Any]:
    """The game after these changes. Neither they nor `start` are altered."""
    game = dict(start)
    units = {name: dict(unit) for name, unit in start["units"].items()}
    owed = list(start["owed"])
    for changes in history:
        game.update(changes.get("game", ()))
        for name, fields in changes.get("units", {}).items():
            units.setdefault(name, {}).update(fields)
        if "owed" in changes:
            first, last, entries = changes["owed"]
            owed[first:last] = entries
    return game | {"units": units, "owed": owed}


def _new_in(after: Mapping[str, Any], before: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in after.items() if name not in before or before[name] != value}


def _alike(old: Iterable[object], new: Iterable[object]) -> int:
    count = 0
    for one, other in zip(old, new, strict=False):
        if one != other:
            break
        count += 1
    return count
