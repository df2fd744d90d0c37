"""The fire action: who may fire, with what, and at whom. `volleys` and `guns` resolve the shot."""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar

from firelane.games.dirtside.tables import DirtsideTables
from firelane.games.stargrunt.arms import APSW, SupportWeapon
from firelane.games.stargrunt.ranges import CONDITIONS, MODIFIER
from firelane.games.stargrunt.referee import guns, volleys
from firelane.games.stargrunt.referee.activation import check_free_to, fighting, spend, sustained_targets
from firelane.games.stargrunt.referee.inputs import MayAlsoMove, best_cover, cover_input
from firelane.games.stargrunt.referee.morale import StargruntPlay
from firelane.games.stargrunt.referee.state import UnitState
from firelane.games.stargrunt.rosters import MOST_STANDS
from firelane.kit.inputs import Choice, Flag, Input, Length, Measured, Repeated, Whole, fixed, rows
from firelane.kit.referee import NotAllowed
from firelane.kit.referee_forms import Listed, Order, UnitName
from firelane.kit.referee_shots import Shooting
from firelane.tables.rules import Rules
from firelane.text.errors import InputError
from firelane.text.words import listed


class Worst(Repeated):
    """One value, or one for each firer, of which the worst counts. A form asks for just that one."""

    def describe(self, rules: Rules) -> dict[str, Any]:
        return self.one.describe(rules)


Target = Annotated[str, UnitName("The target.", "enemy")]


class OpenFire(MayAlsoMove, Shooting):
    """Fire at a squad or a vehicle, with one unit or several combined."""

    repeated: ClassVar = ("unit", "weapon", "target", "range", "aspect", "standard", "without", "condition")

    unit: Annotated[
        Sequence[str],
        Listed(UnitName("A unit that fires. Squads that one call activated can fire together.", "friend")),
    ]
    target: Target
    range: Annotated[Sequence[Length], Worst(Measured("The range. For several firers, give the longest.", "cm"))]
    cover: Annotated[Sequence[str], Worst(cover_input("The target's cover. Give it only if it has changed."))] = ()
    weapon: Annotated[
        str | None,
        Input("A vehicle's weapon, or a squad's anti-tank weapon. The default is the first that can harm the target."),
    ] = None
    aspect: Annotated[str | None, Choice("The face of a vehicle that is struck.", rows(DirtsideTables, "aspect"))] = (
        None
    )
    stand: Annotated[int | None, Whole("The stand that a vehicle's gun aims at.", 1, MOST_STANDS)] = None
    sustained: Annotated[
        bool | None, Flag("Whether to use sustained fire. By default, it is used whenever it applies.")
    ] = None
    standard: Annotated[bool | None, Flag("Resolve this volley by standard fire, which counts wounds and kills.")] = (
        None
    )
    without: Annotated[Sequence[str], Listed(SupportWeapon("A support weapon that holds its fire."))] = ()
    modifier: Annotated[int, MODIFIER] = 0
    condition: Annotated[Sequence[str], CONDITIONS] = ()


class DangerousSpace(Order):
    """Attack another squad on the line of the last volley, keeping the firers' dice as they were rolled."""

    target: Annotated[str, UnitName("The squad on the line of fire, friend or foe.")]
    range: Annotated[Length, Measured("Its own range from the firers.", "cm")]
    cover: Annotated[str | None, cover_input("Its cover. Give it only if it has changed.")] = None
    modifier: Annotated[int, MODIFIER] = 0
    condition: Annotated[Sequence[str], CONDITIONS] = ()


class SwapScale(Order):
    """Resolve volleys by standard fire from now on, or by large-scale fire again."""

    to: Annotated[str, Choice("The procedure for volleys.", fixed("standard-fire", "fire"))]


def range_holds(firer: UnitState, target: UnitState) -> bool:
    """Moves are followed only for a firer's latest target, of this turn or the last."""
    return bool(firer.last_range) and target.name in (firer.targets or firer.last_turns_targets)[-1:]


def fire(form: OpenFire, play: StargruntPlay) -> None:
    game = play.game
    firers, target = [fighting(play, name) for name in form.unit], fighting(play, form.target)
    if not firers or target.name in form.unit:
        raise InputError("Name the units that fire. The target cannot be one of them.")
    if len(firers) > 1 and (target.is_vehicle or any(unit.is_vehicle for unit in firers)):
        raise InputError("Only squads combine their fire, and only at a squad. Fire them one at a time.")
    if any(unit.side == target.side for unit in firers):
        play.breach(f"{target.name} is on the firer's own side.")
    watch = from_overwatch(firers, form.also)
    follow_up = _take_action(form, firers, target, play, watch=watch)

    typed = max(form.range, key=lambda given: game.table_tape.read(given, play.rules)[0])
    target.take_cover(best_cover(form.cover or [target.cover], play.rules), play.rules)
    fires = "fires from overwatch" if watch else "fires"
    aim = volleys.Aim(firers, target, game.measured(typed), fires, form.modifier, form.condition)
    mount = guns.mount_for(aim, form.weapon, play) if firers[0].is_vehicle or target.is_vehicle else None
    _check_inputs(form, aim, mount and mount.weapon)
    if mount and mount.weapon != APSW:
        guns.fire_gun(play, aim, mount, form.aspect, form.stand)
    else:
        standard = game.standard and len(firers) == 1 if form.standard is None else form.standard
        shifts = {"sustained": _sustained(form, aim, play), "follow_up": follow_up}
        volleys.fire_volley(play, aim, volleys.firing_line(play, aim, form.without) | shifts, standard=standard)

    for unit in firers:
        unit.targets = list(dict.fromkeys([*unit.targets, target.name]))
        unit.last_range = str(typed)
    if watch and target.suppression and not target.out:
        play.tell(f"{target.name}'s move stops where it was fired on.")


def from_overwatch(firers: Sequence[UnitState], also: str | None) -> bool:
    return all(unit.overwatch and "fire" not in unit.actions_left for unit in firers) and not also


def _take_action(
    form: OpenFire, firers: Sequence[UnitState], target: UnitState, play: StargruntPlay, *, watch: bool
) -> bool:
    """Spend each firer's action, or use its overwatch. An overwatch target after the first is a follow-up."""
    if watch and (form.moved or form.distance or form.ends_in):
        raise InputError("A unit on overwatch does not move. To move and fire, declare the move as its other action.")
    follow_up = watch and any(unit.overwatch_shots for unit in firers)
    for unit in firers:
        if watch:
            check_free_to(play, unit, "fire", at_once=bool(play.game.map))
            play.game.begin_to_act(unit)
            unit.overwatch_shots += 1
            if target.name in unit.targets:
                play.breach(f"{unit.name} has already fired at {target.name} this turn.")
        else:
            spend(play, unit, "fire", form)
    if watch and not play.game.map:  # a map checks the lane itself
        _check_it_has_moved(play, target)
    commanders = {unit.orders for unit in firers if not any(unit.name == other.orders for other in firers)}
    if len(firers) > 1 and (len(commanders) > 1 or None in commanders):
        play.breach(f"{listed(form.unit, 'and')} can combine their fire only if one commander's call activated them.")
    return follow_up


def _check_it_has_moved(play: StargruntPlay, target: UnitState) -> None:
    if not target.moving:
        play.breach(f"Overwatch fires at an enemy that enters its lane, and {target.name} has not moved this turn.")
    elif "combat-move" in target.actions_left:
        play.breach(f"{target.name} has yet to roll its combat move.")


def _sustained(form: OpenFire, aim: volleys.Aim, play: StargruntPlay) -> bool:
    fresh = [unit.name for unit in aim.firers if aim.target.name not in sustained_targets(play.game, unit)]
    if form.sustained and fresh:
        play.breach(f"Sustained fire needs {listed(fresh, 'and')} to stand still, and fire at last turn's target.")
    return not fresh if form.sustained is None else form.sustained


def _check_inputs(form: OpenFire, aim: volleys.Aim, weapon: str | None) -> None:
    """An input that this kind of shot cannot use is a mistake, and is not passed over."""
    volley = weapon in (None, APSW)
    misfits = {
        "weapon": form.weapon and not weapon,
        "aspect": form.aspect not in (None, "front") and not aim.target.is_vehicle,
        "stand": form.stand and (volley or aim.target.is_vehicle),
        "sustained": form.sustained and not volley,
        "standard": form.standard and not volley,
        "without": form.without and weapon,
    }
    for name in filter(misfits.get, misfits):
        shot = f"{weapon or 'squad'} fire at a {aim.target.kind}"
        raise InputError(f"{name}: that does not apply to {shot}. Leave it out.")


def dangerous_space(form: DangerousSpace, play: StargruntPlay) -> None:
    volley, target = play.game.volley, fighting(play, form.target)
    if volley is None:
        raise InputError("Dangerous space applies only after a volley, and none has been fired in this activation.")
    if not all(map(play.commands, volley.firers)):
        raise NotAllowed("The last volley was another player's.")
    if target.is_vehicle or target.name in volley.firers:
        raise InputError(f"target: dangerous space is for the other squads on the line of fire, not {target.name}.")
    if target.name in volley.targets:
        play.breach(f"That volley has already attacked {target.name}.")
    target.take_cover(form.cover or target.cover, play.rules)
    firers = [play.game.units[name] for name in volley.firers]
    aim = volleys.Aim(firers, target, play.game.measured(form.range), modifier=form.modifier, condition=form.condition)
    volleys.carry_on(play, aim, volley)


def swap_scale(form: SwapScale, play: StargruntPlay) -> None:
    play.game.standard = form.to == "standard-fire"
    how = "standard fire, for wounds and kills" if play.game.standard else "large-scale fire, for stands"
    play.tell(f"Volleys are now resolved by {how}.")
