"""A game file's battles: each rule with unit lines is an action, and its losses come off the target."""

from collections.abc import Mapping
from functools import partial
from typing import Annotated, Any, ClassVar, Self

from pydantic import create_model

from firelane.gamefiles.parts.fire import Fire, GameUnit, Shot, counted_in, fire_of
from firelane.gamefiles.parts.inputs import REQUIRED, model_with
from firelane.gamefiles.parts.outcomes import amount_of
from firelane.gamefiles.parts.ruleset import GameRuleSet
from firelane.gamefiles.parts.unit_lines import RANGE, column_of, range_input, range_is_a_length
from firelane.kit.inputs import Input, Length, Measured, Whole
from firelane.kit.referee import Action, AsTarget, Offer, Play, Referee, Standing
from firelane.kit.referee_forms import Order, UnitName
from firelane.kit.referee_shots import AtTarget, luck_of, still_up, take_aim
from firelane.kit.referee_state import Game, Piece
from firelane.kit.situation import inputs_of
from firelane.kit.units import CountedRange
from firelane.tables.rules import Rules
from firelane.text.distance import Distance
from firelane.text.errors import TooMuchWork
from firelane.text.words import listed, number, sentence, spoken

FIRE, COVER = "fire", "cover"
# The actions that a battle, a map or a shared battle gives a meaning of its own.
_COMMON_ACTIONS = (
    *(FIRE, "move", "done", "deploy", "initiative", "computer"),
    *("edit", "note", "reinforce", "reveal", "settle", "drop", "swap-scale"),
)
# An input with one of these names would clash with the action's own, or with a flag of `battle do`.
_FORM_NAMES = ("unit", "target", "note", "repeated", "result", "odds", "overrule", "revision")


class GamePiece(Piece):
    """Each game has a subclass, with a field for each column that a battle can change."""

    _fire: ClassVar[Fire]
    listed: GameUnit

    @classmethod
    def muster(cls, unit: GameUnit) -> Self:
        return cls(listed=unit, **{column: getattr(unit, column) for column in changing_columns(cls._fire)})

    @property
    def out(self) -> bool:
        return not all(getattr(self, column) for column in self._fire.losable)

    def losses(self) -> dict[str, int]:
        lost = {column: getattr(self.listed, column) - getattr(self, column) for column in self._fire.losable}
        return {f"{counted_in(column)}s": max(0, amount) for column, amount in lost.items()}


class OneUnit(Order):
    unit: Annotated[str, UnitName("The unit.")]


def changing_columns(fire: Fire) -> list[str]:
    return [*fire.losable, *([COVER] if COVER in fire.columns and COVER not in fire.losable else [])]


def as_it_is(unit: GamePiece) -> GameUnit:
    """The roster's unit, with its losses taken off and in its present cover."""
    return unit.listed.model_copy(update={column: getattr(unit, column) for column in changing_columns(unit._fire)})


def form_name(name: str) -> str:
    """What an action's form calls one of the rule's inputs."""
    return f"input_{name}" if name in _FORM_NAMES else name


def _has_target(shot: Shot) -> bool:
    return bool(shot.lines.target or shot.lines.losses)


def _form_of(shot: Shot) -> type[Order]:
    """The referee can give any input. One that is left out comes from the units, or takes its default."""
    kinds = inputs_of(shot.procedure.situation)
    fields: dict[str, tuple[Input, Any]] = {
        form_name(name): (kind, REQUIRED if name in shot.examples else None) for name, kind in kinds.items()
    }
    # A flag that no unit gives is a plain switch.
    fields |= {form_name(name): (kinds[name], False) for name in shot.asked if shot.inputs[name].default is False}
    if (asked := range_input(shot.rule)) is None:
        if _has_target(shot):
            fields[RANGE] = Measured("The range, for the record. It changes nothing in this game.", "in"), None
    elif range_is_a_length(shot.rule):
        kind = CountedRange(asked.help) if asked.kind == "whole" else Measured(asked.help, shot.unit_of_range)
        fields[RANGE] = kind, REQUIRED if asked.default is None else None
    return model_with("Form", AtTarget if _has_target(shot) else OneUnit, fields, shot.procedure.summary)


def _given(shot: Shot, form: Order) -> dict[str, Any]:
    names = (name for name in shot.inputs if name != RANGE or name in shot.asked)
    return {name: value for name in names if (value := getattr(form, form_name(name))) is not None}


def _roll_alone(shot: Shot, form: Any, play: Play[Any]) -> None:
    unit = still_up(play.game, form.unit)
    situation = shot.situation(as_it_is(unit), None, getattr(form, RANGE, None), _given(shot, form))
    play.roll(f"{unit.name} rolls for {shot.rule.name}", situation)


def _fire_at(shot: Shot, form: Any, play: Play[Any]) -> None:
    firer, target = take_aim(form, play)
    given, at = _given(shot, form), None if RANGE in shot.asked else form.range
    for name in given.keys() & set(shot.lines.target):
        if column_of(name) == COVER:  # the target is still in that cover at the next shot
            setattr(target, COVER, given[name])
    situation = shot.situation(firer.listed if firer.out else as_it_is(firer), as_it_is(target), at, given)
    doing = "fires at" if shot is firer._fire.main else f"rolls for {shot.rule.name} against"
    apart = "" if at is None else f" ({_range_in_words(shot, at)})"
    hopes = {
        f"{sentence(counted_in(column))}s taken": partial(_loss_in, shot, column) for _, column in shot.lines.losses
    }
    title = f"{firer.name} {doing} {target.name}{apart}"
    outcome = play.roll(title, situation, *luck_of(firer, target, hopes)).outcome
    losses = {column: min(amount, getattr(target, column)) for column, amount in shot.losses_in(outcome).items()}
    for column, amount in losses.items():
        setattr(target, column, getattr(target, column) - amount)
    if lost := [column for column, amount in losses.items() if amount]:
        taken = listed((_so_many(losses[column], column) for column in lost), "and")
        left = listed((_so_many(getattr(target, column), column) for column in lost), "and")
        play.tell(f"{target.name} loses {taken}, and {'is out of the fight' if target.out else f'has {left} left'}.")


def _range_in_words(shot: Shot, at: Length) -> str:
    """A range that is a whole number may be in hexes or squares, so it has no unit."""
    asked = range_input(shot.rule)
    is_whole = asked is not None and asked.kind == "whole"
    return f"range {shot.range_value(at)}" if is_whole else str(Distance.read(at, shot.unit_of_range))


def _loss_in(shot: Shot, column: str, outcome: Any) -> int:
    return shot.losses_in(outcome)[column]


def _so_many(amount: int, column: str) -> str:
    return amount_of(amount, f"{counted_in(column)}s")


def _standing(unit: GamePiece, game: Game[Any], rules: Rules) -> Standing:
    fire = unit._fire
    left = [f"{getattr(unit, name)} of {_so_many(getattr(unit.listed, name), name)}" for name in fire.losable]
    about = fire.in_words(as_it_is(unit), [column for column in fire.columns if column not in fire.losable])
    markers, size = ["out of the fight"] if unit.out else left, 0 if unit.out else getattr(unit, fire.losable[0])
    return Standing(unit.name, unit.side, about, markers, unit.activated, unit.out, size)


def _offers(shots: Mapping[str, Shot], unit: GamePiece, game: Game[Any], rules: Rules) -> list[Offer]:
    return [] if unit.out else [_offer(action, shot, unit, rules) for action, shot in shots.items()]


def _offer(action: str, shot: Shot, unit: GamePiece, rules: Rules) -> Offer:
    at_range = [RANGE] if range_is_a_length(shot.rule) else []
    cover = [name for name in shot.lines.target if column_of(name) == COVER]
    ask = [*(["target"] if _has_target(shot) else []), *at_range, *map(form_name, [*cover, *shot.asked])]
    more = [form_name(name) for name in shot.inputs if form_name(name) not in ask]
    choices = {RANGE: _range_choices(unit, rules)} if at_range and action == FIRE else {}
    label = "Fire" if action == FIRE else sentence(spoken(shot.rule.name))
    return Offer(action, label, {"unit": unit.name}, ask, [*more, "note"], choices, shot=_has_target(shot))


def _range_choices(unit: GamePiece, rules: Rules) -> dict[str, str]:
    fire = unit._fire
    main, length = fire.main, fire.main.inputs[RANGE].unit  # a range in hexes has none
    try:
        bands = fire.bands.of(main.situation(unit.listed, fire.plain_unit, None, main.examples), rules)
    except TooMuchWork:
        return {}  # the range can still be typed
    return {f"{number(end)}{length}": f"to {number(end)} {length}".strip() for end, has_shot in bands if has_shot}


def make(game: GameRuleSet) -> Referee[Any]:
    fire = fire_of(game)
    columns = fire.unit.columns()
    fields: dict[str, tuple[Input, Any]] = {column: (columns[column], REQUIRED) for column in changing_columns(fire)}
    for column in fire.losable:
        fields[column] = Whole(f"How many {counted_in(column)}s are left.", 0, fire.columns[column].most), REQUIRED
    piece = model_with("Piece", create_model("Listed", __base__=GamePiece, listed=(fire.unit, ...)), fields)
    type.__setattr__(piece, "_fire", fire)

    shots = {FIRE: fire.main} | {_action_name(shot): shot for shot in fire.others}
    actions = {
        name: Action(_form_of(shot), partial(_fire_at if _has_target(shot) else _roll_alone, shot))
        for name, shot in shots.items()
    }
    covers = [form_name(name) for name in fire.main.lines.target if column_of(name) == COVER]
    return Referee(
        # Not `Game[piece]`, which pydantic would keep in a cache of its own.
        game=create_model("Game", __base__=Game, units=(dict[str, piece], {})),  # type: ignore[valid-type]
        piece=piece,
        actions=with_own_name(actions, fire),
        standing=_standing,
        offers=partial(_offers, shots),
        as_target=lambda unit, rules: AsTarget({name: getattr(unit, COVER) for name in covers}),
    )


def with_own_name(actions: Mapping[str, Action], fire: Fire) -> dict[str, Action]:
    """The main shot is `fire`, as in every game. It can also be taken by the name that its author gave it."""
    name = fire.main.procedure.name
    return {**actions, name: actions[FIRE]} if name == _action_name(fire.main) else dict(actions)


def _action_name(shot: Shot) -> str:
    name = shot.procedure.name
    return f"roll-{name}" if name in _COMMON_ACTIONS or name.startswith("end-") else name
