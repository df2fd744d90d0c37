"""Command: calls that activate subordinates, and rallying."""

from collections.abc import Sequence
from typing import Annotated

from firelane.games.stargrunt.consequences import CONFIDENT
from firelane.games.stargrunt.nerve import Comms
from firelane.games.stargrunt.referee.activation import fighting, spend
from firelane.games.stargrunt.referee.game import Stargrunt
from firelane.games.stargrunt.referee.inputs import OneAction
from firelane.games.stargrunt.referee.morale import StargruntPlay, react, shift_confidence
from firelane.games.stargrunt.referee.state import UnitState
from firelane.kit.inputs import Flag, LadderDie
from firelane.kit.referee import Luck
from firelane.kit.referee_forms import Listed, UnitName
from firelane.text.errors import InputError
from firelane.text.words import listed

Jammer = Annotated[str | None, LadderDie("The enemy's jamming die, if it jams the call.")]
_NEAR = "within 6 cm (6 inches with 25 mm figures)"


class Call(OneAction):
    """Call one or more units with one roll. This activates the commander's direct subordinates."""

    to: Annotated[
        Sequence[str],
        Listed(UnitName("A unit to call. By default, it calls all its subordinates that have not acted.", "friend")),
    ] = ()
    near: Annotated[Sequence[str], Listed(UnitName(f"A unit {_NEAR}, which needs no roll.", "friend"))] = ()
    jammer: Jammer = None


class Rally(OneAction):
    """A commander calls a unit, which then tests to regain a level of confidence."""

    target: Annotated[str, UnitName("The unit to rally.", "friend")]
    near: Annotated[bool, Flag(f"It is {_NEAR}, so the call needs no roll.")] = False
    jammer: Jammer = None


def awaiting_orders(game: Stargrunt, unit: UnitState) -> list[str]:
    return [other.name for other in game.subordinates_of(unit) if not (other.activated or other.orders)]


def call(form: Call, play: StargruntPlay) -> None:
    game, sender = play.game, fighting(play, form.unit)
    names = dict.fromkeys([*(form.to or awaiting_orders(game, sender)), *form.near])
    if not names:
        raise InputError(f"{sender.name} has no subordinate waiting to act, so name the units that it calls.")
    receivers = [_friend(play, sender, name) for name in names]
    spend(play, sender, "comms", form)
    heard = [unit for unit in receivers if unit.name in form.near]
    if heard:
        play.tell(f"{sender.name} is near enough to speak to {listed(form.near, 'and')}.")
    far = [unit for unit in receivers if unit.name not in form.near]
    if far and _gets_through(play, sender, far, form.jammer):
        heard = receivers

    waiting = awaiting_orders(game, sender)
    ordered = [unit for unit in heard if unit.name in waiting]
    for unit in ordered:
        unit.orders = sender.name
    if ordered:
        together = ", and they may combine their fire" if len(ordered) > 1 else ""
        play.tell(f"{sender.name} activates {listed((unit.name for unit in ordered), 'and')}{together}.")
    if others := [unit.name for unit in heard if unit.name not in waiting]:
        play.tell(
            f"The call does not activate {listed(others)}. It activates only direct subordinates that have not acted."
        )


def rally(form: Rally, play: StargruntPlay) -> None:
    """The unit's own quality die must beat the two leaderships added."""
    leader = fighting(play, form.unit)
    unit = _friend(play, leader, form.target)
    if unit.confidence == CONFIDENT:
        raise InputError(f"{unit.name} is confident, and needs no rallying.")
    spend(play, leader, "rally", form)
    if leader.name not in play.game.can_be_rallied_by(unit):
        play.breach(f"{leader.name} is not above {unit.name} in the chain of command.")
    heard = form.near or _gets_through(play, leader, [unit], form.jammer)
    if heard and react(play, unit, leader.leadership, "rally"):
        shift_confidence(play, unit, +1)


def _friend(play: StargruntPlay, sender: UnitState, name: str) -> UnitState:
    unit = fighting(play, name)
    if unit is sender or unit.side != sender.side:
        raise InputError(f"{sender.name} can call only other units of {sender.side}, and not {name}.")
    return unit


def _gets_through(play: StargruntPlay, sender: UnitState, receivers: Sequence[UnitState], jammer: str | None) -> bool:
    def skipped(low: UnitState, high: UnitState) -> int:
        chain = play.game.chain_above(low)
        return chain.index(high.name) if high.name in chain else 0

    comms = Comms(
        quality=sender.listed.quality,
        leadership=sender.leadership,
        receiver=[unit.leadership for unit in receivers],
        skipped=min(10, max(skipped(unit, sender) + skipped(sender, unit) for unit in receivers)),
        jammer=jammer,
        moved=sender.moved,
    )
    title = f"{sender.name} calls {listed((unit.name for unit in receivers), 'and')}"
    luck = Luck(sender.side, "Calls that got through", lambda outcome: outcome.passed)
    return bool(play.roll(title + (f" against {jammer} jamming" if jammer else ""), comms, luck).outcome.passed)
