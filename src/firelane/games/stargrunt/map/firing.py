"""Fire on a map. Whatever the referee has typed stands, and the map fills in the rest."""

from collections.abc import Sequence
from typing import Any

from firelane.games.stargrunt.arms import APSW
from firelane.games.stargrunt.map.ground import ground_of
from firelane.games.stargrunt.map.lanes import may_watch
from firelane.games.stargrunt.map.moves import course_of, move_first
from firelane.games.stargrunt.map.shots import Shifts, has_a_shot, in_dangerous_space, measure_all, taped, weapon_for
from firelane.games.stargrunt.referee import firing
from firelane.games.stargrunt.referee.activation import fighting
from firelane.games.stargrunt.referee.game import ShotOnTheMap, Stargrunt
from firelane.games.stargrunt.referee.guns import mounts_of
from firelane.games.stargrunt.referee.morale import StargruntPlay
from firelane.games.stargrunt.referee.state import UnitState
from firelane.kit.map.movement import TURNS_REMEMBERED, reveal
from firelane.kit.referee_state import Owed
from firelane.text.errors import InputError, NoShot
from firelane.text.words import listed


def fire(form: Any, play: StargruntPlay) -> None:
    game = play.game
    firers, target = [fighting(play, name) for name in form.unit], fighting(play, form.target)
    if not firers:
        raise InputError("Name the units that fire.")
    if course_of(form):
        if len(firers) > 1:
            raise InputError("Several units cannot move to one point. Move each of them, and then fire them together.")
        dashes = "combat-move" in (form.also, *firers[0].actions_left)
        if (form := move_first(play, firers[0], "fire", form)) is None:
            return
        if dashes and not can_fire_at(game, firers[0], target):
            play.tell(f"{firers[0].name} has no shot at {target.name} from there.")
            return
    elif firing.from_overwatch(firers, form.also):
        _take_the_chance(play, firers, target)
    check_sight(play, firers, target)
    _shoot(form, play, firers, target)
    play.place = None


def can_fire_at(game: Stargrunt, firer: UnitState, target: UnitState, *, watch: bool = False) -> bool:
    measured = ground_of(game).measure(firer, target)
    return measured.sight and weapon_for(game, firer, target, measured, watch=watch) is not None


def check_sight(play: StargruntPlay, units: Sequence[UnitState], target: UnitState) -> None:
    terrain = ground_of(play.game).terrain
    if target.place.hidden and any(unit.side != target.side for unit in units):
        play.breach(f"{target.name} is hidden, so it cannot be fired at.")
    elif blind := [unit.name for unit in units if not terrain.in_sight(unit.at, target.at)]:
        play.breach(f"{listed(blind, 'and')} cannot see {target.name}.")


def _take_the_chance(play: StargruntPlay, firers: Sequence[UnitState], target: UnitState) -> None:
    """Fire from overwatch settles the chance that the map gave it."""
    owed = play.game.owed
    for firer in firers:
        wanted = "overwatch", firer.name, target.name
        if chance := next((one for one in owed if (one.kind, one.unit, one.details.get("target")) == wanted), None):
            play.place = owed.index(chance)
            owed.remove(chance)
        else:
            play.breach(f"{firer.name} is on overwatch, and {target.name} has not just entered its lane.")


def _shoot(form: Any, play: StargruntPlay, firers: Sequence[UnitState], target: UnitState) -> None:
    game, ground = play.game, ground_of(play.game)
    measured, watch = measure_all(game, firers, target), firing.from_overwatch(firers, form.also)
    known = {"range": [f"{taped(measured):g}{ground.field.unit}"], **ground.shot_inputs(firers[0], target, measured)}
    if not (form.weapon or form.range) and (firers[0].is_vehicle or target.is_vehicle):
        known["weapon"] = weapon_for(game, firers[0], target, measured, watch=watch)
    for unit in firers:
        reveal(play, unit, "by firing")
    sighted = {unit.name: (*unit.at, game.turn) for unit in (*firers, target) if not unit.place.hidden}
    seen = (game.state_of_play.last_seen or {}).items()
    game.state_of_play.last_seen = {name: one for name, one in seen if game.turn - one[2] <= TURNS_REMEMBERED} | sighted
    game.last_shot = ShotOnTheMap(firers={unit.name: unit.at for unit in firers}, at=target.at)
    # A hedge shelters a unit from one firer and not from the next, so a shot's cover is not remembered.
    own_cover = target.cover
    firing.fire(form.model_copy(update={name: one for name, one in known.items() if not getattr(form, name)}), play)
    target.cover = own_cover
    if watch and target.suppression:  # it stops even if it sheds that marker at once
        target.route = None
    if game.volley:
        _owe_dangerous_space(play, firers, target)


def _owe_dangerous_space(play: StargruntPlay, firers: Sequence[UnitState], target: UnitState) -> None:
    game = play.game
    apsw = next((mount for mount in mounts_of(firers[0]) if mount.weapon == APSW), None)
    for unit in in_dangerous_space(game, firers, target):
        measured = measure_all(game, firers, unit)
        if has_a_shot(game, firers, unit, measured, apsw, Shifts(dangerous_space=True)):
            text = f"{unit.name} is in the dangerous space of that volley."
            play.owe("dangerous-space", unit.name, text, range=f"{taped(measured):g}", cover=measured.cover)


def fire_from_overwatch(owed: Owed, answer: Any, play: StargruntPlay) -> None:
    game = play.game
    watcher, mover = game.units[owed.unit], game.units[owed.details["target"]]
    if answer.skip:
        play.tell(f"{watcher.name} holds its fire.")
    elif not still_has_its_chance(game, owed):
        play.tell(f"{watcher.name} no longer has a shot at {mover.name}.")
    else:
        given: dict[str, Any] = {name: [one] if (one := getattr(answer, name)) else [] for name in ("range", "cover")}
        given["modifier"], given["condition"] = answer.modifier or 0, answer.condition or ()
        _shoot(firing.OpenFire.model_construct(unit=[watcher.name], target=mover.name, **given), play, [watcher], mover)


def still_has_its_chance(game: Stargrunt, owed: Owed) -> bool:
    watcher, mover = game.units[owed.unit], game.units[owed.details["target"]]
    return not mover.out and may_watch(game, watcher, mover) and can_fire_at(game, watcher, mover, watch=True)


def attack_dangerous_space(owed: Owed, answer: Any, play: StargruntPlay) -> None:
    game = play.game
    if answer.skip or not game.volley or owed.unit in game.volley.targets:
        play.tell(f"{owed.unit} is not attacked.")
        return
    far, cover = (
        answer.range or owed.details["range"] + ground_of(game).field.unit,
        answer.cover or owed.details["cover"],
    )
    shifts = {"modifier": answer.modifier, "condition": answer.condition}
    try:
        _catch(firing.DangerousSpace(target=owed.unit, range=far, cover=cover, **shifts), play)
    except NoShot as reason:
        play.tell(f"The volley cannot harm {owed.unit}: {reason}.")


def dangerous_space(form: Any, play: StargruntPlay) -> None:
    """The referee names a squad, whether or not the map has it on the line."""
    game = play.game
    game.owed = [owed for owed in game.owed if (owed.kind, owed.unit) != ("dangerous-space", form.target)]
    if game.volley:
        measured = measure_all(game, [game.units[name] for name in game.volley.firers], fighting(play, form.target))
        far = form.range or f"{taped(measured):g}{ground_of(game).field.unit}"
        form = form.model_copy(update={"range": far, "cover": form.cover or measured.cover})
    _catch(form, play)


def _catch(form: firing.DangerousSpace, play: StargruntPlay) -> None:
    unit = play.game.units[form.target]
    own_cover = unit.cover
    try:
        firing.dangerous_space(form, play)
    finally:
        unit.cover = own_cover
