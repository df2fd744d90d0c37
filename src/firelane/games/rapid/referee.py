"""Keeping score in Rapid Decision: stands that are pinned or knocked out."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from typing import Annotated, Any, ClassVar, Self

from firelane.dice.trace import Working
from firelane.games.rapid.fire import FIRE, Fire, open_fire
from firelane.games.rapid.tables import ASPECTS, RapidTables
from firelane.games.rapid.units import Stand
from firelane.kit.conditions import ADJUSTING
from firelane.kit.inputs import Flag, Length
from firelane.kit.referee import Action, Offer, Play, Referee, Standing
from firelane.kit.referee_forms import Order, UnitName, borrowed, extended, given_of
from firelane.kit.referee_shots import AtTarget, attack_with, fire_offer, luck_of, remembered, still_up, take_aim
from firelane.kit.referee_state import Game, Piece
from firelane.kit.situation import inputs_of
from firelane.kit.units import UNARMED
from firelane.tables.rules import Rules
from firelane.text.distance import Distance
from firelane.text.errors import InputError, NoShot
from firelane.text.words import number

_OVERRIDES = borrowed(Fire, "cover", "aspect", "no_order", "hvap", "firepower", "armour", "visibility", *ADJUSTING)
_FIRE = replace(FIRE, rule=partial(open_fire, from_roster=True))


class Marked(Piece):
    listed: Stand
    pinned: Annotated[bool, Flag("It is pinned.")] = False
    knocked_out: Annotated[bool, Flag("It is knocked out.")] = False
    cover: Annotated[str, inputs_of(Fire)["cover"]]

    @classmethod
    def muster(cls, unit: Stand) -> Self:
        return cls(listed=unit, cover=unit.cover)

    @property
    def out(self) -> bool:
        return self.knocked_out

    def losses(self) -> dict[str, int]:
        return {"stands": int(self.out)}


class OpenFire(AtTarget):
    """One stand fires at another."""

    repeated: ClassVar = (*AtTarget.repeated, "aspect", "hvap", "visibility")

    range: Annotated[Length, inputs_of(Fire)["range"]]


class Pin(Order):
    """Pin a stand."""

    unit: Annotated[str, UnitName("The stand.")]


class Unpin(Pin):
    """Unpin a stand."""


def fire(form: Any, play: Play[Game[Marked]]) -> None:
    """A given `armour` takes the place of the target's own, whatever the aspect."""
    firer, target = take_aim(form, play)
    target.cover = form.cover or target.cover
    armour = {} if form.armour is None else {"armour": form.armour, "side_armour": None, "rear_armour": None}
    struck = target.listed.model_copy(update={"cover": target.cover} | armour)
    attack = attack_with(firer.listed.attacks(struck, form.range, play.rules), None, firer, target)
    flank = "" if form.aspect in (None, ASPECTS[0]) else f" from the {form.aspect}"
    title = f"{firer.name} fires at {target.name}{flank} ({_range_in_words(form.range, play.rules)})"
    hopes = {
        "Hits": lambda fired: fired.hits,
        "Stands knocked out": lambda fired: struck.after(fired, target.pinned, play.rules)[0],
    }
    situation = attack.changed(pinned=firer.pinned, **given_of(form, _OVERRIDES)).situation
    fired = play.roll(title, situation, *luck_of(firer, target, hopes), procedure=_FIRE).outcome
    target.knocked_out, pinned = struck.after(fired, target.pinned, play.rules)
    if target.out or pinned != target.pinned:
        play.tell(f"{target.name} is {'knocked out' if target.out else 'pinned'}.")
    target.pinned = pinned


def _range_in_words(given: Length, rules: Rules) -> str:
    """The range that stands for the last band was not measured, so the record names that band."""
    shown, (inches, label) = str(Distance.read(given, "in")), _last_band(rules)
    return label if shown == f"{inches} in" else shown


def _last_band(rules: Rules) -> tuple[str, str]:
    """It has no far edge, so a range just inside it stands for it."""
    edge = list(rules.tables(RapidTables).bands.values())[-1]
    return number(edge + 1), f"beyond {number(edge)} in"


def pin(form: Pin, play: Play[Game[Marked]]) -> None:
    unit, pinned = still_up(play.game, form.unit), not isinstance(form, Unpin)
    if unit.pinned == pinned:
        raise InputError(f"{unit.name} is {'pinned already' if pinned else 'not pinned'}.")
    unit.pinned = pinned
    play.tell(f"{unit.name} is {'pinned' if pinned else 'no longer pinned'}.")


def standing(unit: Marked, game: Game[Marked], rules: Rules) -> Standing:
    markers = ["knocked out"] if unit.out else ["pinned"] * unit.pinned
    about = unit.listed.model_copy(update={"cover": unit.cover}).summary(rules)
    return Standing(unit.name, unit.side, about, markers, unit.activated, unit.out, int(not unit.out))


def offers(unit: Marked, game: Game[Marked], rules: Rules) -> list[Offer]:
    shots = []
    if is_armed(unit, rules):
        ask, more = list(_OVERRIDES)[:2], list(_OVERRIDES)[2:]
        shots.append(fire_offer(unit, ask, more, range=_bands_in_reach(unit.listed.weapon, rules)))
    return [*shots, Offer(*(("unpin", "Unpin") if unit.pinned else ("pin", "Pin")), {"unit": unit.name})]


def is_armed(unit: Marked, rules: Rules) -> bool:
    return unit.listed.weapon != UNARMED


@lru_cache(maxsize=256)
def _bands_in_reach(weapon: str, rules: Rules) -> dict[str, str]:
    """A range in each band that the weapon can fire into, with its label."""
    bands = [(number(edge), f"to {number(edge)} in") for edge in rules.tables(RapidTables).bands.values()]
    in_reach = {}
    for inches, label in (*bands, _last_band(rules)):
        with suppress(NoShot):
            open_fire(Fire(weapon=weapon, range=inches), rules, Working())
            in_reach[inches] = label
    return in_reach


REFEREE = Referee(
    game=Game[Marked],
    piece=Marked,
    actions={
        "fire": Action(extended(OpenFire, _OVERRIDES), fire),
        "pin": Action(Pin, pin),
        "unpin": Action(Unpin, pin),
    },
    standing=standing,
    offers=offers,
    as_target=lambda unit, rules: remembered(unit, "cover"),
    can_fight=is_armed,
)
