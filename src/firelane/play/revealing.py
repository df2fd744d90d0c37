"""Hidden units and reserves with no map to measure them by, and the referee's action that reveals a unit."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

from firelane.kit.referee import Action, Offer, Play
from firelane.kit.referee_forms import Order, UnitName, names_in
from firelane.kit.referee_state import Piece
from firelane.kit.situation import inputs_of
from firelane.text.errors import InputError


class Reveal(Order):
    """Show a hidden unit to the enemy. With no map, this also brings on a reserve before its turn."""

    unit: Annotated[str, UnitName("The unit.")]


def can_be_revealed(unit: Piece) -> bool:
    return not unit.out and bool(unit.awaited or (unit.is_hidden and not unit.in_reserve))


def reveal_offer(unit: Piece) -> Offer:
    return Offer("reveal", "Bring it on" if unit.awaited else "Reveal", {"unit": unit.name}, referee_only=True)


def reveal(form: Reveal, play: Play[Any]) -> None:
    unit = play.game.units[form.unit]
    if not can_be_revealed(unit):
        raise InputError(f"{unit.name} {'has not arrived yet' if unit.in_reserve else 'is not hidden'}.")
    if unit.awaited:
        play.bring_on([unit])
    else:
        _show(unit, play)


def _show(unit: Piece, play: Play[Any]) -> None:
    unit.concealed = None
    if unit.position:
        unit.place.hidden = False
    play.tell(f"{unit.name} is revealed.")


def with_no_map(action: Action) -> Action:
    """One of a rule set's own actions. A reserve cannot take part yet, and an attack reveals the units in it."""
    return Action(action.form, partial(_minding_secrets, action.play))


def _minding_secrets(resolve: Callable[[Any, Play[Any]], None], form: Order, play: Play[Any]) -> None:
    named: dict[str, Piece] = {}
    for field, kind in inputs_of(type(form)).items():
        if kind.kind == UnitName.kind and (given := getattr(form, field)):
            named |= {name: play.game.units[name] for name in names_in(given)}
    for unit in named.values():
        if unit.awaited:
            play.breach(f"{unit.name} does not arrive until turn {unit.listed.arrives}.")
            play.bring_on([unit])
        if unit.concealed and len({other.side for other in named.values()}) > 1:
            _show(unit, play)
    resolve(form, play)
