"""The actions that every rule set has: ending the turn or the game, edits, reinforcements and notes."""

from collections.abc import Mapping
from functools import partial
from typing import Annotated, Any

from firelane.kit.inputs import Input
from firelane.kit.map.rules import map_rules_of
from firelane.kit.procedure import RuleSet
from firelane.kit.referee import Action, Offer, Play, Referee, keep_secret, referee_of
from firelane.kit.referee_forms import Order, Roster, UnitName, extended, given_of
from firelane.kit.referee_state import Game, Piece
from firelane.kit.units import MAP_COLUMNS, CellError, units_of
from firelane.play.revealing import Reveal, reveal, with_no_map
from firelane.play.size import check_forces_fit
from firelane.tables.rules import Rules
from firelane.tables.words import plain_names
from firelane.text.errors import InputError
from firelane.text.keeping import kept_on_owner
from firelane.text.names import find, pick, plain
from firelane.text.words import listed, spoken

DRAW = "draw"
# An edit changes what a unit is like, and not who it is.
_FIXED = {"side", "name", "count", "notes", *MAP_COLUMNS} - {"move"}


class EndTurn(Order):
    """End the turn, even if some units have not acted."""


class EndGame(Order):
    """End the game, naming the winner or a draw."""

    winner: Annotated[str, Input(f"The side that has won, or {DRAW}.")]


class Note(Order):
    """Put a remark on the record."""

    note: Annotated[str, Input("The remark.")]


class Edit(Order):
    """Change anything about a unit, with a note to say why."""

    unit: Annotated[str, UnitName("The unit to change.")]
    note: Annotated[str, Input("The reason, which is saved in the battle's record.")]


class Reinforce(Order):
    """Bring more units on to the table."""

    roster: Annotated[Any, Roster("The new units, as a roster.")]


def actions_of(ruleset: RuleSet, *, on_a_map: bool = False) -> Mapping[str, Action]:
    return _actions_on_a_map(ruleset) if on_a_map else _actions_with_no_map(ruleset)


@kept_on_owner
def _actions_on_a_map(ruleset: RuleSet) -> Mapping[str, Action]:
    return _with_common_actions(map_rules_of(ruleset).referee(), ruleset)


@kept_on_owner
def _actions_with_no_map(ruleset: RuleSet) -> Mapping[str, Action]:
    return _with_common_actions(referee_of(ruleset), ruleset)


def _with_common_actions(referee: Referee[Any], ruleset: RuleSet) -> Mapping[str, Action]:
    own = referee.actions
    if referee is referee_of(ruleset):  # it is not a map's
        own = {name: with_no_map(action) for name, action in own.items()}
    return {
        **own,
        "end-turn": Action(EndTurn, _end_turn),
        "end-game": Action(EndGame, end_game),
        "edit": Action(extended(Edit, _editable(ruleset)), partial(_edit, ruleset)),
        "reveal": Action(Reveal, reveal),
        "reinforce": Action(Reinforce, partial(_reinforce, ruleset)),
        "note": Action(Note, _note),
    }


END_TURN = Offer("end-turn", "End the turn", danger=True)
NOTE = Offer("note", "Note", ask=["note"])
COMMON_OFFERS = (
    END_TURN,
    NOTE,
    Offer("reinforce", "Reinforcements", ask=["roster"], more=["note"]),
)


def edit_offer(unit: Piece, ruleset: RuleSet, rules: Rules) -> Offer:
    own = unit.worth_editing()
    values = {"unit": unit.name} | {name: unit.value_of(name) for name in own}
    more = [name for name in _editable(ruleset) if name not in unit.editable()]
    suited = referee_of(ruleset).as_target(unit, rules).choices
    choices = {name: suited[name] for name in own if name in suited}
    return Offer("edit", "Edit", values, [*own, "note"], more, choices, danger=True)


@kept_on_owner
def _editable(ruleset: RuleSet) -> dict[str, Input]:
    """The fields of a unit's state, and then those of the roster's columns that have no such field."""
    piece = referee_of(ruleset).piece
    own, columns = piece.editable(), units_of(ruleset).columns()
    return own | {name: kind for name, kind in columns.items() if name not in {*own, *_FIXED, *piece.unlisted}}


def _end_turn(form: EndTurn, play: Play[Any]) -> None:
    if due := play.game.due():
        play.breach(f"The turn cannot end until this is resolved: {due[0].text}")
    play.end_turn()


def likely_winner(game: Game[Any], beaten: dict[str, str]) -> str | None:
    """The last side standing, or a draw if all are beaten. It is None while two sides can fight."""
    standing = [side for side in game.sides() if side not in beaten]
    return next(iter(standing), DRAW) if beaten and len(standing) < 2 else None


def end_game_offer(game: Game[Any], winner: str | None) -> Offer:
    choices = {"winner": {side: f"{side} wins" for side in game.sides()} | {DRAW: "A draw"}}
    values = {"winner": winner} if winner else {}
    return Offer("end-game", "End the game", values, ["winner"], ["note"], choices, danger=True, referee_only=True)


def end_game(form: EndGame, play: Play[Any]) -> None:
    sides = play.game.sides()
    winner = pick("winner", form.winner, [*sides, DRAW])
    beaten = play.referee.beaten_sides(play.game, play.rules)
    reason = listed(beaten.values(), "and") if winner == likely_winner(play.game, beaten) else ""
    play.end_game(winner if winner in sides else None, reason)


def _note(form: Note, play: Play[Any]) -> None:
    if not form.note:
        raise InputError("The note is empty.")


def _edit(ruleset: RuleSet, form: Edit, play: Play[Any]) -> None:
    unit: Piece = play.game.units[form.unit]
    given = given_of(form, _editable(ruleset))
    if not form.note:
        raise InputError("The note is empty. Say why the unit is changed, for the record.")
    before = {name: unit.value_of(name) for name in unit.editable()}
    columns = {name: value for name, value in given.items() if name not in before}
    old = unit.listed.rows()[0]
    if columns:
        _relist(unit, columns, play)
    for name, value in given.items():
        if name not in before:
            continue
        if isinstance(value, tuple):  # a form sends every stand back, and only those that differ are changes
            if differing := [one for one in value if one not in before[name]]:
                unit.edit(name, differing, play.rules)
        elif value != before[name]:
            unit.edit(name, value, play.rules)

    changes = [change for name, was in before.items() for change in _changes(name, was, unit.value_of(name))]
    new = unit.listed.rows()[0]
    shown = {name: _shown(value) for name, value in columns.items() if old.get(name) != new.get(name)}
    changes += [f"{spoken(name)} to {plain_names(ruleset.tables).get(text, text)}" for name, text in shown.items()]
    if not changes:
        names = ", ".join(map(spoken, _editable(ruleset)))
        raise InputError(f"That changes nothing about {unit.name}. Give a new value for any of: {names}.")
    play.tell(f"The referee changes {unit.name}: {listed(changes, 'and')}.")


def _relist(unit: Piece, columns: Mapping[str, Any], play: Play[Any]) -> None:
    """Read the unit's rows again with these cells changed, so that the roster's own checks apply."""

    def warn(column: str, message: str, row: int = 0) -> None:
        if column in columns:
            play.tell(f"{unit.name}, {spoken(column)}: {message}")

    try:
        unit.listed = unit.listed.edited(columns, play.rules, warn)
    except CellError as error:
        raise InputError(f"{spoken(error.column)}: {error}") from None
    friends = {name: other.listed for name, other in play.game.units.items() if other.side == unit.side}
    for column, name in unit.listed.names_others().items():
        if name not in friends:
            raise InputError(f"{spoken(column)}: {unit.side} has no unit named {name}.")
    above = [unit.name]
    for name in above:
        if unit.name in (named := list(friends[name].names_others().values())):
            raise InputError(f"That would put {unit.name} above itself in the chain of command.")
        above += [other for other in named if other in friends and other not in above]


def _changes(name: str, was: Any, now: Any) -> list[str]:
    """How one field has changed, in words. A list has an entry for each stand, as in `2:4`."""
    if not isinstance(was, list):
        return [] if was == now or None in (was, now) else [f"{spoken(name)} from {_shown(was)} to {_shown(now)}"]
    old, new = (dict(entry.split(":", 1) for entry in entries) for entries in (was, now))
    return [
        f"stand {stand}'s {spoken(name)} from {before} to {after}"
        for stand in old | new
        if (before := old.get(stand, "none")) != (after := new.get(stand, "none"))
    ]


def _shown(value: object) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(map(str, value)) or "none"
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def _reinforce(ruleset: RuleSet, form: Reinforce, play: Play[Any]) -> None:
    from firelane.forces.loading import read_forces  # few commands need the roster reader

    present = [piece.listed for piece in play.game.units.values()]
    forces = read_forces(form.roster, play.rules, ruleset, on_the_table=present)
    check_forces_fit(ruleset, [*present, *forces.units], play.rules)
    units = forces.singles()
    sides, names = play.game.sides(), set(map(plain, play.game.units))
    units = [unit.model_copy(update={"side": find(unit.side, sides) or unit.side}) for unit in units]
    if taken := [unit.name for unit in units if plain(unit.name) in names]:
        raise InputError(f"The battle already has {listed(taken[:10], 'and')}. Give the new units names of their own.")
    piece = referee_of(ruleset).piece
    play.game.units |= {unit.name: piece.muster(unit) for unit in units}
    if not play.game.map:
        keep_secret((play.game.units[unit.name] for unit in units), play.game.turn)
    for side in dict.fromkeys(unit.side for unit in units):
        play.tell(f"{side} is reinforced by {listed((unit.name for unit in units if unit.side == side), 'and')}.")
        if side not in sides:
            play.tell(f"Warning: {side} is a new side. If you meant {listed(sides)}, undo this and correct its name.")
    for warning in forces.notes:
        play.tell(f"Warning: {warning}")
