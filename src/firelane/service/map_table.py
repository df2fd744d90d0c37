"""The page's questions about a battle's map. The engine measures everything, and the page only draws the answers."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from math import dist
from typing import Any

from firelane.battle.battle import Battle, LookAhead
from firelane.battle.map_view import marks_on, rounded
from firelane.battle.seat_view import narrowed
from firelane.battle.seats import Seat, unit_seen
from firelane.battle.view import board_of, offer_json
from firelane.kit.map.areas import in_sight_of, within_reach
from firelane.kit.map.deployment import DEPLOY
from firelane.kit.map.rules import map_of
from firelane.kit.map.shapes import Line, Point, Shape, between, centre_of, compass_point
from firelane.kit.points import Degrees, Spot, point_of
from firelane.kit.referee import Offer
from firelane.kit.referee_forms import UnitName, names_in
from firelane.kit.referee_state import Piece
from firelane.kit.situation import inputs_of
from firelane.render.figures import percent
from firelane.render.map import ground_svg
from firelane.render.map_counters import colours_of
from firelane.service.battle import open_for_side
from firelane.service.battle_results import Preview
from firelane.service.options import read_option
from firelane.text.errors import InputError, quoted
from firelane.text.limits import MOST_EVENTS
from firelane.text.names import pick
from firelane.text.words import sentence, spoken

# Odds are worked out for this many of the nearest enemies, so that a tap is answered quickly in a large battle.
_MOST_TARGETS = 24
_AIMS = {"point": ("to", Spot.kind), "enemy": ("target", UnitName.kind), "direction": ("facing", Degrees.kind)}


def about_the_map(request: Mapping[str, Any]) -> dict[str, Any]:
    return ask_the_map(*open_for_side(request), request)


def ask_the_map(seen: Battle, seat: Seat, request: Mapping[str, Any]) -> dict[str, Any]:
    """`seen` is the battle as the seat knows it, so that planning a move cannot find a hidden enemy."""
    if not seen.state.map:
        raise InputError("This battle has no map.")
    question = pick("question about the map", request.get("about"), _QUESTIONS)
    answer = _QUESTIONS[question](seen, request)
    if question == "unit":
        is_its_own = seat.commands(_unit_in(seen, request)) and seat.has_the_move(seen)
        answer["offers"] = [narrowed(offer, seat, seen) for offer in answer["offers"] if is_its_own]
    return answer


def _ground(battle: Battle, request: Mapping[str, Any]) -> dict[str, Any]:
    """What never changes, and so is asked for once."""
    rules = map_of(battle.state)
    names = [{"name": one.name, "at": rounded([_middle(one.shape)])[0]} for one in rules.field.features if one.name]
    colours = [one._asdict() for one in colours_of(rules.field.plans).values()]
    sizes = {"edge": rules.edge, "spacing": rules.spacing}
    return {"svg": ground_svg(rules.field), "names": names, "colours": colours, **sizes}


def _middle(shape: Shape) -> Point:
    points, half = shape.outline, len(shape.outline) // 2
    return between(points[half - 1], points[half], 0.5) if isinstance(shape, Line) else centre_of(points[1:])


def _unit(battle: Battle, request: Mapping[str, Any]) -> dict[str, Any]:
    """A unit's legal actions, the ground that it can see, and the odds on each enemy there."""
    unit = _unit_in(battle, request)
    offers = [offer for offer in battle.legal_actions() if unit.name in names_in(offer.values.get("unit"))]
    described = [offer_json(offer) | {"aims": _aims(offer, battle)} for offer in offers]
    return {"offers": described} | ({} if request.get("quick") else _outlook(battle, unit.name, battle))


def _aims(offer: Offer, battle: Battle) -> str | None:
    """What a tap on the map gives this action, if anything."""
    inputs = inputs_of(battle.match.actions[offer.do].form)
    kinds = {name: one.kind for name, one in inputs.items() if getattr(one, "among", None) != "friend"}
    asked = {(name, kinds.get(name)) for name in offer.ask}
    return next((aim for aim, wanted in _AIMS.items() if wanted in asked), None)


def _reach(battle: Battle, request: Mapping[str, Any]) -> dict[str, Any]:
    """Where an action that takes a unit `to` a point can take it."""
    unit, rules, action = _unit_in(battle, request), map_of(battle.state), request.get("do")
    if action == DEPLOY:
        return {"area": [rounded(rules.field.plans[unit.side].deploy.corners)], "text": ""}
    allowance = rules.allowance(unit, battle.state, str(action), _inputs_in(request))
    area = within_reach(rules.paths_for(unit), unit.at, allowance)
    return {"area": list(map(rounded, area)), "text": f"It can move {rules.shown(allowance)}."}


def _plan(battle: Battle, request: Mapping[str, Any]) -> dict[str, Any]:
    """What an action aimed at the ground would do. A move that is too long is cut short where the unit must stop."""
    unit, action, inputs = _unit_in(battle, request), request.get("do"), _inputs_in(request)
    tried = wanted = battle.look_ahead(action, inputs)
    if _refusals(wanted) and (shorter := _as_far_as_it_can(battle, unit, str(action), inputs)):
        stopping = battle.look_ahead(action, shorter)
        tried, inputs = (wanted, inputs) if _refusals(stopping) else (stopping, shorter)
    to, after, marks = point_of(inputs.get("to", unit.at)), battle.clone(), marks_on(battle.state)
    after.match = tried.match
    moved = after.state.units[unit.name]
    turned = {"path": [], "text": f"It faces {compass_point(moved.place.facing)}."}
    return {
        "inputs": inputs,
        "breaches": _refusals(wanted),
        "legal": not _refusals(tried),
        "dice": tried.roll is not None,
        "at": list(to),
        "facing": moved.place.facing,
        "marks": [mark for mark in marks_on(after.state) if mark["unit"] == unit.name and mark not in marks],
        **(_way(battle, unit, to, walking=action != DEPLOY) if "to" in inputs else turned),
        **(_outlook(after, unit.name, battle) if moved.at == to and not request.get("quick") else {}),
    }


def _way(battle: Battle, unit: Piece, to: Point, *, walking: bool) -> dict[str, Any]:
    rules = map_of(battle.state)
    path = rules.paths_for(unit).cheapest(unit.at, to) if walking and to != unit.at else None
    feature = rules.terrain.feature_at(to)
    ground = (feature.name or f"the {feature.kind}") if feature else "open ground"
    text = f"This uses {rules.shown(path.cost)} of its move, to {ground}." if path else f"{sentence(ground)}."
    return {"path": rounded(path.points) if path else [], "text": text}


def _refusals(ahead: LookAhead) -> list[str]:
    return [*ahead.breaches, *filter(None, [ahead.no_shot])]


def _as_far_as_it_can(battle: Battle, unit: Piece, action: str, inputs: Mapping[str, Any]) -> dict[str, Any] | None:
    rules = map_of(battle.state)
    if action == DEPLOY or "to" not in inputs:
        return None
    paths, allowance = rules.paths_for(unit), rules.allowance(unit, battle.state, action, inputs)
    path = paths.cheapest(unit.at, point_of(inputs["to"]))
    if not path or path.cost <= allowance or not allowance:
        return None
    # A little is kept in hand, since the referee finds its own path to the rounded point.
    return {**inputs, "to": rounded(paths.first_part(path, allowance - rules.edge / 20).points)[-1]}


def _outlook(battle: Battle, name: str, known: Battle) -> dict[str, Any]:
    """An enemy that is hidden in the `known` battle is left out, so that planning a move cannot find it."""
    game, rules = battle.state, map_of(battle.state)
    unit = game.units[name]
    if unit.in_reserve or not unit.may_act:
        return {"sight": None, "targets": []}
    seen = [enemy for enemy in rules.targets_for(unit, game) if not known.state.units[enemy.name].place.hidden]
    seen.sort(key=lambda enemy: dist(unit.at, enemy.at))
    offers = battle.referee.offers(unit, game, battle.rules)
    shot = next((offer for offer in offers if offer.shot and "target" in offer.ask), None)
    targets = [
        _measured(battle, unit, enemy) | _best_shot(battle, shot if place < _MOST_TARGETS else None, enemy)
        for place, enemy in enumerate(seen)
    ]
    return {"sight": list(map(rounded, in_sight_of(rules.terrain, unit.at))), "targets": targets}


def _measured(battle: Battle, unit: Piece, enemy: Piece) -> dict[str, Any]:
    rules = map_of(battle.state)
    found = rules.measure(unit, enemy)
    text = f"Range {rules.shown(found.taped)}, cover: {spoken(found.cover)}, aspect: {found.aspect}."
    return {"name": enemy.name, "measured": text}


def _best_shot(battle: Battle, offer: Offer | None, enemy: Piece) -> dict[str, Any]:
    """The referee's own preview, with whichever weapon has the best chance. `values` fill in the shot's form."""
    no_odds: dict[str, Any] = {"answer": "", "chances": [], "values": {"target": enemy.name}}
    if offer is None:
        return no_odds
    shots: list[dict[str, Any]] = []
    for weapon in offer.choices.get("weapon") or [None]:
        values: dict[str, Any] = {"target": enemy.name} | ({} if weapon is None else {"weapon": weapon})
        with suppress(InputError):  # the sheet says what is wrong with it
            shots.append(Preview(battle, offer.do, {**offer.values, **values})._in_brief() | {"values": values})
    best = max(shots, key=lambda shot: shot["chances"][::-1], default=no_odds)
    return best | {"chances": [percent(one.numerator, one.denominator, places=0) for one in best["chances"]]}


def _earlier(battle: Battle, request: Mapping[str, Any]) -> dict[str, Any]:
    """The board after so many actions, for stepping through a game."""
    actions = min(read_option("actions", request.get("actions"), 0, MOST_EVENTS) or 0, battle.actions_taken)
    return board_of(battle.as_it_was(actions))


def _unit_in(battle: Battle, request: Mapping[str, Any]) -> Piece:
    return unit_seen(request.get("unit"), battle)


def _inputs_in(request: Mapping[str, Any]) -> Mapping[str, Any]:
    inputs = request.get("inputs", {})
    if not isinstance(inputs, Mapping):
        raise InputError(f"inputs: give a table of inputs, not {quoted(inputs)}.")
    return inputs


_QUESTIONS: dict[str, Callable[[Battle, Mapping[str, Any]], dict[str, Any]]] = {
    "ground": _ground,
    "unit": _unit,
    "reach": _reach,
    "plan": _plan,
    "earlier": _earlier,
}
