"""The turn of a game that has no sequence of its own: each side moves, and then each side fires."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from dataclasses import replace
from functools import partial
from math import dist
from typing import Annotated, Any, cast

from firelane.kit.map import turns
from firelane.kit.map.deployment import DEPLOY, Deploy, deploy, deploy_offer
from firelane.kit.map.forms import DESTINATION, FACING, NO_DESTINATION, RANGE_HELP, VIA
from firelane.kit.map.initiative import INITIATIVE, RollForInitiative, who_goes_first
from firelane.kit.map.movement import follow, note_sightings, plan_move, reveal
from firelane.kit.map.rules import MapRules, P, map_of
from firelane.kit.map.tables import MapFigures
from firelane.kit.map.victory import end_if_a_side_is_beaten
from firelane.kit.points import point_of
from firelane.kit.referee import Action, AsTarget, Offer, Play, Referee, Standing
from firelane.kit.referee_forms import Order, UnitName, extended
from firelane.kit.referee_state import Game, Phase, Piece
from firelane.kit.situation import inputs_of
from firelane.tables.rules import Rules
from firelane.text.errors import InputError
from firelane.text.keeping import kept_on_owner

MOVE, FIRE = "move", "fire"


class Move(Order):
    """Move a unit by the quickest route, or just turn it."""

    unit: Annotated[str, UnitName("The unit.")]
    to: Annotated[str | None, DESTINATION] = None
    via: Annotated[Sequence[str] | None, VIA] = None
    facing: Annotated[float | None, FACING] = None


class PhasedMap(MapRules[P]):
    """The map of a game that takes its turn from here. Its `tables` have a `map` row and a `ground` table."""

    tables: type[Any]
    own_referee: Referee[Any]
    unit = "in"
    # The field, if any, that counts what is left of a unit and changes no roll by it or at it, as hit points do.
    health: str | None = None

    @classmethod
    @kept_on_owner
    def referee(cls) -> Referee[Any]:
        return in_phases(cls.own_referee)

    @classmethod
    def figures(cls, rules: Rules) -> MapFigures:
        return cast(MapFigures, rules.tables(cls.tables).map)

    @classmethod
    def table_unit(cls, scale: str | None) -> str:
        return cls.unit

    @property
    def ground(self) -> Mapping[str, Any]:
        return cast(Mapping[str, Any], self.rules.tables(self.tables).ground)

    def blast_radius(self, firer: P, weapon: str | None) -> float:
        """How far from the target a hit with this weapon harms others. With no `weapon`, it is the farthest of any."""
        return 0


def in_phases(referee: Referee[Any]) -> Referee[Any]:
    """A game's referee on a map. Its own `fire` action still resolves every shot."""
    own_fire = referee.actions[FIRE]
    typed_range = copy(inputs_of(own_fire.form)["range"])
    typed_range.help = RANGE_HELP
    fire_form = extended(own_fire.form, {"range": typed_range})
    actions = {
        MOVE: Action(Move, move),
        **referee.actions,
        FIRE: Action(fire_form, partial(fire, own_fire.play)),
        "done": Action(turns.Done, done),
        DEPLOY: Action(Deploy, deploy),
        INITIATIVE.name: Action(RollForInitiative, roll_for_initiative),
    }
    return replace(
        referee,
        actions=actions,
        standing=partial(standing, referee),
        offers=partial(offers, referee),
        as_target=lambda unit, rules: AsTarget({}, referee.as_target(unit, rules).choices),
        table_offers=partial(table_offers, referee),
        advice=advice,
        begin=begin,
        surroundings=None,
        end_turn=end_turn,
        to_move=lambda game: game.phase.side or next(iter(map_of(game).field.plans)) if game.phase else None,
        tidy=tidy,
    )


def begin(play: Play[Any]) -> None:
    turns.begin_game(play)
    _plan_the_turn(play.game)


def end_turn(play: Play[Any]) -> None:
    if turns.end_turn(play):
        _plan_the_turn(play.game)


def _plan_the_turn(game: Game[Any], moves_first: str | None = None) -> None:
    field, phases = map_of(game).field, game.state_of_play.phases
    moves_first = moves_first or (field.defender and field.enemy_of(field.defender))
    if not moves_first:
        phases.append(Phase("", INITIATIVE.name))
        return
    for kind, first in ((MOVE, moves_first), (FIRE, field.first or moves_first)):
        phases += [Phase(first, kind), Phase(field.enemy_of(first), kind)]


def roll_for_initiative(form: RollForInitiative, play: Play[Any]) -> None:
    game = play.game
    if game.phase != ("", INITIATIVE.name):
        raise InputError("Initiative is rolled only at the start of a turn in which both sides attack.")
    first = who_goes_first(play, list(map_of(game).field.plans))
    turns.finish_phase(game)
    _plan_the_turn(game, first)


def done(form: turns.Done, play: Play[Any]) -> None:
    _before_a_phase_ends(play.game)
    turns.done(form, play)


def _before_a_phase_ends(game: Game[Any]) -> None:
    if game.phase and game.phase.kind in (MOVE, FIRE):
        note_sightings(game)


def move(form: Move, play: Play[Any]) -> None:
    unit, rules = play.game.units[form.unit], map_of(play.game)
    if form.to is None and form.facing is None:
        raise InputError(NO_DESTINATION)
    if reason := _why_not(MOVE, unit, play.game):
        play.breach(reason)
    to, via = point_of(form.to) if form.to else unit.at, [point_of(point) for point in form.via or ()]
    if to != unit.at:
        unit.place.came_from = unit.at
    follow(play, unit, plan_move(play, unit, to, via, rules.move_of(unit) - unit.place.moved_by), form.facing)


def fire(resolve: Callable[[Any, Play[Any]], None], form: Any, play: Play[Any]) -> None:
    """Whatever the referee has typed stands. The map fills in the rest."""
    game, rules = play.game, cast(PhasedMap[Any], map_of(play.game))
    firer, target = game.units[form.unit], game.units[form.target]
    measured = rules.measure(firer, target)
    if reason := _why_not(FIRE, firer, game):
        play.breach(reason)
    if target.place.hidden:
        play.breach(f"{target.name} is hidden, so it cannot be fired at.")
    elif not measured.sight:
        play.breach(f"{firer.name} cannot see {target.name}.")
    reveal(play, firer, "by firing")

    radius = rules.blast_radius(firer, getattr(form, "weapon", None))
    caught = [unit for unit in game.fighting() if dist(unit.at, target.at) <= radius] if radius else []
    at_risk = [(unit, _condition(unit)) for unit in (target, *caught)]
    own_cover = {name: getattr(target, name) for name in rules.cover_fields}
    with _as_before_the_fire(firer, rules.health):
        known = {"range": f"{measured.taped:g}{rules.field.unit}", **rules.shot_inputs(firer, target, measured)}
        resolve(form.model_copy(update={name: known[name] for name in known.keys() - form.model_fields_set}), play)
    # A hedge shelters a unit from one firer and not from the next, so a shot's cover is not remembered.
    _restore(target, own_cover)
    for unit, before in at_risk:
        if rules.field.first is None and unit.place.before_fire is None and _condition(unit) != before:
            unit.place.before_fire = before


def _condition(unit: Piece) -> dict[str, Any]:
    """All that fire can change about a unit."""
    return {name: getattr(unit, name) for name in unit.editable() if name != "activated"}


def _restore(unit: Piece, fields: dict[str, Any]) -> None:
    for name, value in fields.items():
        setattr(unit, name, value)


@contextmanager
def _as_before_the_fire(unit: Piece, health: str | None) -> Iterator[None]:
    """When losses come off together, a unit fires as it was before this turn's hits. What it does to itself stays."""
    now, before = _condition(unit), unit.place.before_fire or {}
    _restore(unit, before)
    yield
    kept = {name: now[name] for name, value in before.items() if getattr(unit, name) == value}
    if health and health in before:  # its own blast adds to this turn's wounds
        kept[health] = max(0, now[health] - (before[health] - getattr(unit, health)))
    _restore(unit, kept)


def as_it_fires(unit: Piece) -> Piece:
    """The unit in the state that it fires in this turn."""
    before = unit.place.before_fire
    return unit.model_copy(update=before) if before else unit


def _why_not(action: str, unit: Piece, game: Game[Any]) -> str | None:
    """Why a unit may not move, or may not fire, now."""
    rules, firing = map_of(game), action == FIRE
    if unit.in_reserve:
        return f"{unit.name} has not arrived yet."
    if game.phase == (unit.side, DEPLOY):
        return f"{unit.side} must finish deploying before it can {action}. The done action ends its deployment."
    if firing and (reason := rules.why_not_fire(unit)):  # it may be why its side's fire was passed over
        return reason
    if game.phase != (unit.side, action):
        return f"{unit.side} may not {action} now. {advice(game)}"
    if (as_it_fires(unit) if firing else unit).out:
        return f"{unit.name} is out of the fight."
    if _has_acted(action, unit):
        return f"{unit.name} has already {'fired' if firing else 'moved'} this turn."
    if firing and not rules.can_fight(as_it_fires(unit)):
        return f"{unit.name} has no weapon that it can use."
    return None


def _has_acted(action: str, unit: Piece) -> bool:
    return unit.activated if action == FIRE else action == MOVE and bool(unit.place.path)


def _can(action: str, unit: Piece, game: Game[Any]) -> bool:
    return not _why_not(action, unit, game) and (action == MOVE or map_of(game).sees_an_enemy(unit, game))


def to_act(game: Game[Any]) -> Iterator[Piece]:
    """The units that can still do something in this phase."""
    side, kind = game.phase or ("", "")
    own = (unit for unit in game.units.values() if unit.listed.side == side and not _has_acted(kind, unit))
    return (unit for unit in own if (unit.place.deploying if kind == DEPLOY else _can(kind, unit, game)))


def tidy(play: Play[Any]) -> None:
    """Pass over each phase in which there is nothing left to do."""
    game = play.game
    while not game.result:
        turns.keep_the_map(play)
        if not (game.phase and game.phase.kind == FIRE and map_of(game).field.first is None):
            end_if_a_side_is_beaten(play)
        if game.result or (game.phase and (not game.phase.side or next(to_act(game), None))):
            return
        if game.phase:
            _before_a_phase_ends(game)
            turns.finish_phase(game)
        else:
            play.end_turn()


def advice(game: Game[Any]) -> str:
    if not game.phase:
        return ""
    return f"{game.phase.side} is to {game.phase.kind}." if game.phase.side else "Roll to see which side moves first."


def standing(referee: Referee[Any], unit: Piece, game: Game[Any], rules: Rules) -> Standing:
    own = referee.standing(unit, game, rules)
    moved = [f"moved {map_of(game).shown(unit.place.moved_by)}"] * bool(unit.place.moved_by and not unit.out)
    last_shot = ["still to fire"] * (unit.out and _can(FIRE, unit, game))
    return own._replace(markers=[*own.markers, *turns.map_markers(unit), *moved, *last_shot])


def offers(referee: Referee[Any], unit: Piece, game: Game[Any], rules: Rules) -> list[Offer]:
    """What the phase allows comes first. The rest stay on offer, for the referee to overrule."""
    found = [
        Offer(MOVE, "Move", {"unit": unit.name}, ["to"], ["via", "facing"], referee_only=not _can(MOVE, unit, game))
    ]
    for offer in referee.offers(as_it_fires(unit), game, rules):
        if offer.do == FIRE:
            found.append(_fire_offer(offer, unit, game))
        else:
            found.append(offer._replace(referee_only=True))
    return sorted([*found, deploy_offer(unit, game)], key=lambda offer: offer.referee_only)


def _fire_offer(offer: Offer, unit: Piece, game: Game[Any]) -> Offer:
    legal = _can(FIRE, unit, game)
    targets = {enemy.name: enemy.name for enemy in map_of(game).targets_for(unit, game)} if legal else {}
    ask = [name for name in offer.ask if name in ("weapon", "target")]
    more = [*(name for name in offer.ask if name not in ask), *offer.more]
    choices = {name: one for name, one in offer.choices.items() if name != "range"} | (
        {"target": targets} if legal else {}
    )
    return offer._replace(ask=ask, more=more, choices=choices, referee_only=not legal)


def table_offers(referee: Referee[Any], game: Game[Any], rules: Rules) -> list[Offer]:
    initiative = [Offer(INITIATIVE.name, "Roll for initiative")] * (game.phase == ("", INITIATIVE.name))
    own = [offer._replace(referee_only=True) for offer in referee.table_offers(game, rules)]
    return [*initiative, *turns.done_offers(game), *own]
