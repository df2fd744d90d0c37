"""What the games that only keep score have in common: one unit fires at another, with no sequence of play."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, ClassVar, TypeVar

from firelane.kit.referee import AsTarget, Luck, Offer, Play
from firelane.kit.referee_forms import Order, UnitName
from firelane.kit.referee_state import Game, Piece
from firelane.kit.units import Attack
from firelane.text.errors import InputError, NoShot
from firelane.text.names import find
from firelane.text.words import spoken

P = TypeVar("P", bound=Piece)


class Shooting(Order):
    """The form of a shot. Repeating a shot keeps the inputs in `repeated`; the others held for that shot alone."""

    repeated: ClassVar[tuple[str, ...]] = ("unit", "weapon", "target", "range", "condition")


class AtTarget(Shooting):
    unit: Annotated[str, UnitName("The unit that fires.")]
    target: Annotated[str, UnitName("The unit to fire at.", "enemy")]


def still_up(game: Game[P], name: str) -> P:
    unit = game.units[name]
    if unit.out:
        raise InputError(f"{name} is out of the fight already. If that is wrong, undo it or edit the unit.")
    return unit


def take_aim(form: AtTarget, play: Play[Game[P]]) -> tuple[P, P]:
    """Find the firer and the target, and mark the firer as having acted.

    A firer that is out of the fight is a breach and not an error, since in some games both sides fire at once.
    """
    firer, target = play.game.units[form.unit], still_up(play.game, form.target)
    if firer is target:
        raise InputError(f"{firer.name} cannot fire at itself.")
    if firer.out:
        play.breach(f"{firer.name} is out of the fight.")
    if firer.side == target.side:
        play.breach(f"{target.name} is on the firer's own side.")
    firer.activated = True
    return firer, target


def attack_with(attacks: Sequence[Attack], weapon: str | None, firer: Piece, target: Piece) -> Attack:
    """The weapon that is named, or else the first."""
    if not attacks:
        raise NoShot(f"{firer.name} has no weapon that can reach and harm {target.name}")
    by_name = {attack.weapon: attack for attack in attacks}
    if weapon is None:
        return attacks[0]
    if name := find(weapon, by_name):
        return by_name[name]
    raise InputError(f"{firer.name} has no {weapon} to fire at {target.name}. Choose from: {', '.join(by_name)}.")


def luck_of(firer: Piece | None, target: Piece, hopes: Mapping[str, Any]) -> list[Luck]:
    """What the luck tally counts for a shot. It leaves out harm done to a friend."""
    return [Luck(firer.side, *hope) for hope in hopes.items()] if firer and firer.side != target.side else []


def fire_offer(unit: Piece, ask: Sequence[str], more: Sequence[str], **choices: Mapping[Any, str]) -> Offer:
    """A choice of weapon comes first, since the range bands are the first weapon's."""
    weapon = ["weapon"] * (len(choices.get("weapon", ())) > 1)
    asked = [*weapon, "target", "range", *ask]
    return Offer("fire", "Fire", {"unit": unit.name}, asked, [*more, "note"], choices, shot=True)


def remembered(unit: Piece, *names: str) -> AsTarget:
    return AsTarget({name: getattr(unit, name) for name in names})


def labelled(names: Sequence[str]) -> dict[str, str]:
    return {name: spoken(name) for name in names}
