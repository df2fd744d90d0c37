"""What a map adds to the view of a battle: where each unit is, the objectives, the phase and who is to move."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import takewhile
from typing import Any

from firelane.battle.battle import REASON, Battle
from firelane.battle.log import LoggedAction
from firelane.kit.map.rules import map_of
from firelane.kit.map.shapes import Circle, Point, Shape
from firelane.kit.map.victory import points_of
from firelane.kit.referee import Offer
from firelane.kit.referee_forms import names_in
from firelane.kit.referee_state import Game, Piece


def map_view(battle: Battle, history: Sequence[LoggedAction]) -> dict[str, Any]:
    """`map` never changes during a battle, so the page is sent it only once. `history` is the latest actions."""
    game, field, legal = battle.state, map_of(battle.state).field, battle.legal_actions()
    last = battle.last_action()
    return {
        "map": {
            "size": list(field.size),
            "unit": field.unit,
            "turns": field.turns,
            "visibility": field.visibility,
            "objectives": [one._asdict() | {"at": list(one.at)} for one in field.objectives],
            "sides": [
                {
                    "name": side,
                    "orders": plan.orders,
                    "briefing": battle.briefing_of(side),
                    "deploy": rounded(plan.deploy.corners),
                }
                for side, plan in field.plans.items()
            ],
        },
        "to_move": battle.whole.match.to_move,
        "phase": game.phase.kind if game.phase and not game.result else None,
        "held": dict(game.state_of_play.held),
        "points": points_of(game),
        "ready": ready_in(legal, game),
        "legal": [offer.label for offer in legal if "unit" not in offer.values],
        "shots": _shots(history, game),
        "harmed": _harmed(last, battle),
        "unseen": bool(last and not last["do"]),
        "marks": marks_on(game),
        "actions": battle.actions_taken,
    }


def place_of(unit: Piece, game: Game[Any]) -> dict[str, Any]:
    """A unit that has yet to arrive is not `at` any point. `path` is its move this turn."""
    place, rules = unit.place, map_of(game)
    return {
        "at": place.at and list(place.at),
        "facing": place.facing,
        "hidden": place.hidden and not unit.out,
        "arrives": unit.listed.arrives if unit.in_reserve else None,
        "path": rounded(place.path),
        "hurt": any(unit.losses().values()),
        "on_foot": rules.goes_as(unit) == "foot",
        "footprint": [] if unit.in_reserve else [rounded(stand.corners) for stand in rules.footprint(unit)],
    }


def marks_on(game: Game[Any]) -> list[dict[str, Any]]:
    """Lanes, lines of fire and bursts."""
    return [
        {"kind": mark.kind, "side": mark.side, "unit": mark.unit, "label": mark.label, **_shape(mark.shape)}
        for mark in map_of(game).marks(game)
    ]


def _shape(shape: Shape) -> dict[str, Any]:
    if isinstance(shape, Circle):
        return {"points": rounded([shape.centre]), "radius": round(shape.radius, 2)}
    return {"points": rounded(shape.outline)}


def rounded(points: Iterable[Point]) -> list[list[float]]:
    return [[round(x, 2), round(y, 2)] for x, y in points]


def units_named(inputs: Mapping[str, Any], key: str, game: Game[Any]) -> list[Piece]:
    """The units that an input names. It may hold one name or a list of them."""
    return [game.units[name] for name in names_in(inputs.get(key)) if isinstance(name, str) and name in game.units]


def reason_in(action: LoggedAction) -> str:
    """Why the computer took an action. One that a person took has no reason."""
    first = action["told"][0]["text"] if action["told"] else ""
    return first.removeprefix(REASON) if first.startswith(REASON) else ""


def is_by_the_computer(action: LoggedAction) -> bool:
    """An older log shows it only by the reason, which routine actions such as `done` lack."""
    return action.get("computer", False) or bool(reason_in(action))


def ready_in(legal: Iterable[Offer], game: Game[Any]) -> list[str]:
    """The units that have one of these actions."""
    return list(dict.fromkeys(unit.name for offer in legal for unit in units_named(offer.values, "unit", game)))


def _harmed(last: LoggedAction | None, battle: Battle) -> list[str]:
    """The targets of the last action that it put out, suppressed or took something from."""
    targets = units_named(last["inputs"], "target", battle.state) if last else []
    if not targets:
        return []

    def harm(name: str, game: Game[Any]) -> tuple[object, ...]:
        unit = game.units[name]
        return unit.out, unit.losses(), battle.referee.standing(unit, game, battle.rules).suppression

    before = battle.whole.as_it_was(battle.actions_taken - 1).state
    return [unit.name for unit in targets if harm(unit.name, before) != harm(unit.name, battle.whole.state)]


def _shots(history: Sequence[LoggedAction], game: Game[Any]) -> list[dict[str, str]]:
    """Who has fired at whom since a unit last moved, oldest first."""
    since = reversed(list(takewhile(lambda action: "to" not in action["inputs"], reversed(history))))
    return [
        {"unit": firer.name, "target": target.name}
        for action in since
        if action["turn"] == history[-1]["turn"]
        for firer in units_named(action["inputs"], "unit", game)
        for target in units_named(action["inputs"], "target", game)
        if target.side != firer.side
    ]
