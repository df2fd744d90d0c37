"""Keeping score in Dirtside: damage states, which bear on later shots."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Annotated, Any, ClassVar, Self

from firelane.games.dirtside.artillery import Artillery
from firelane.games.dirtside.attack import is_soft_skin
from firelane.games.dirtside.consequences import as_damaged
from firelane.games.dirtside.damage_states import Damageable
from firelane.games.dirtside.losses import lost_as
from firelane.games.dirtside.mounts import Mount, read_mount
from firelane.games.dirtside.ranges import band_edges
from firelane.games.dirtside.rulings import DAMAGE
from firelane.games.dirtside.shot import Shot
from firelane.games.dirtside.soft_targets import Firefight
from firelane.games.dirtside.tables import BANDS, DirtsideTables
from firelane.games.dirtside.units import VEHICLE, Element
from firelane.games.dirtside.vehicles import is_gun
from firelane.kit.conditions import ADJUSTING
from firelane.kit.inputs import Input, Length
from firelane.kit.referee import Action, AsTarget, Offer, Play, Referee, Standing
from firelane.kit.referee_forms import Listed, Order, UnitName, borrowed, extended, given_of
from firelane.kit.referee_shots import AtTarget, fire_offer, labelled, luck_of, still_up, take_aim
from firelane.kit.referee_state import Game
from firelane.kit.situation import inputs_of
from firelane.kit.units import Attack
from firelane.tables.rules import Rules
from firelane.text.distance import Distance
from firelane.text.errors import InputError, NoShot
from firelane.text.names import find, unknown
from firelane.text.words import listed, number, spoken

DUG_IN = "dug-in"

_OVERRIDES = borrowed(Shot, "aspect", "moved", *ADJUSTING) | borrowed(Firefight, "close_assault")
_HOPES = {"Elements destroyed": lambda harm: harm.destroyed}


class Fielded(Damageable):
    listed: Element
    cover: Annotated[str, Element.columns()["cover"]]

    @classmethod
    def muster(cls, unit: Element) -> Self:
        return cls(listed=unit, cover=unit.cover)

    @property
    def out(self) -> bool:
        return self.destroyed

    @property
    def element(self) -> Element:
        return self.listed.model_copy(update={"cover": self.cover})

    def losses(self) -> dict[str, int]:
        return lost_as("elements", self)

    def covers(self, rules: Rules) -> list[str]:
        tables = rules.tables(DirtsideTables)
        return ["open", *tables.cover] if self.listed.kind == VEHICLE else list(tables.firefight)

    def edit(self, name: str, value: Any, rules: Rules) -> None:
        if name == "cover" and value not in self.covers(rules):
            raise InputError(f"cover: {value} is not for {self.name}. Choose from: {', '.join(self.covers(rules))}.")
        super().edit(name, value, rules)


class Fire(AtTarget):
    """One element fires at another."""

    repeated: ClassVar = (*AtTarget.repeated, "aspect")

    range: Annotated[Length, inputs_of(Shot)["range"]]
    weapon: Annotated[
        str | None, Input("The weapon that it fires. The default is the first that can harm the target.")
    ] = None
    cover: Annotated[str | None, Element.columns()["cover"]] = None


class Bombard(Order):
    """Artillery falls on several elements, and each takes its own roll."""

    ammo: Annotated[str, inputs_of(Artillery)["ammo"]]
    gun: Annotated[str, inputs_of(Artillery)["gun"]]
    target: Annotated[Sequence[str], Listed(UnitName("An element under the artillery fire, friend or foe."))]
    aspect: Annotated[str, inputs_of(Shot)["aspect"]] = "top"
    dug_in: Annotated[bool | None, inputs_of(Artillery)["dug_in"]] = None
    unit: Annotated[
        str | None, UnitName("The unit that called the fire. The report counts the dice as its side's luck.")
    ] = None


def fire(form: Any, play: Play[Game[Fielded]]) -> None:
    """A damaged firer counts one band farther, and one with its systems down cannot fire."""
    firer, target = take_aim(form, play)
    firer.check_systems(play)
    if form.moved and firer.immobilised:
        play.breach(f"{firer.name} is immobilised, so it cannot have moved.")
    target.edit("cover", form.cover or target.cover, play.rules)
    attack = _first_that_suits(firer, form.weapon, target, form.range, play.rules)

    given = {name: value for name, value in given_of(form, _OVERRIDES).items() if value not in (False, "front", ())}
    for name in given.keys() - inputs_of(type(attack.situation)).keys() - {"moved"}:
        raise InputError(f"{spoken(name)}: that does not apply to this shot. Leave it out.")
    if not isinstance(attack.situation, Shot):
        given.pop("moved", None)
    if firer.damaged:
        attack = as_damaged(attack, form.range, play.rules)
    title = f"{firer.name} fires its {attack.weapon} at {target.name} ({Distance.read(form.range, 'in')})"
    target.suffer(play.roll(title, attack.changed(**given).situation, *luck_of(firer, target, _HOPES)).outcome, firer)


def _first_that_suits(firer: Fielded, weapon: str | None, target: Fielded, at: Length, rules: Rules) -> Attack:
    """The first weapon, of those that the name fits, that can be used on the target. Otherwise the reasons why not."""
    if not firer.listed.mounts:
        raise NoShot(f"{firer.name} is unarmed")
    reasons = []
    for mount in firer.listed.mounts if weapon is None else _mounts_named(firer, weapon):
        try:
            return firer.listed.attack(mount, target.element, at, rules)
        except NoShot as reason:
            reasons.append(str(reason))
    raise NoShot(listed(dict.fromkeys(reasons), "and"))


def _mounts_named(firer: Fielded, weapon: str) -> list[Mount]:
    """Those of its weapons that a name fits. The size and the barrels may be left out."""
    by_name = {firer.listed.called(mount): mount for mount in firer.listed.mounts}
    if name := find(weapon, by_name):
        return [by_name[name]]
    with suppress(InputError):
        named = read_mount(weapon, [mount.weapon for mount in by_name.values()])
        alike = [mount for mount in by_name.values() if mount.weapon == named.weapon]
        if fitting := [one for one in alike if named.size in (None, one.size) and named.barrels in (1, one.barrels)]:
            return sorted(fitting, key=lambda mount: named.size is not None and mount.barrels != named.barrels)
    raise unknown(f"{firer.name} weapon", weapon, by_name)


def bombard(form: Bombard, play: Play[Game[Fielded]]) -> None:
    rules, caller = play.rules, play.game.units.get(form.unit or "")
    if not form.target:
        raise InputError("target: name at least one element.")
    for target in [still_up(play.game, name) for name in form.target]:
        kind = target.listed.kind
        kind = VEHICLE if is_soft_skin(kind, rules) and rules.option(DAMAGE) == "chits" else kind
        struck = max(0, target.listed.armour + rules.tables(DirtsideTables).aspect[form.aspect])
        shelling = Artillery(
            ammo=form.ammo,
            gun=form.gun,
            target=kind,
            armour=struck if kind == VEHICLE else None,
            dug_in=target.cover == DUG_IN if form.dug_in is None else form.dug_in,
            mobility=target.listed.mobility,
        )
        title = f"{form.gun.capitalize()} {form.ammo.upper()} falls on {target.name}"
        try:
            target.suffer(play.roll(title, shelling, *luck_of(caller, target, _HOPES)).outcome, None)
        except NoShot as reason:
            play.tell(f"{title}: {reason}.")


def standing(unit: Fielded, game: Game[Fielded], rules: Rules) -> Standing:
    about = unit.element.summary(rules)
    return Standing(unit.name, unit.side, about, unit.damage(), unit.activated, unit.out, int(not unit.out))


def offers(unit: Fielded, game: Game[Fielded], rules: Rules) -> list[Offer]:
    mounts = unit.listed.mounts
    if not mounts:
        return []
    ranges = {unit.listed.called(mount): _bands_of(mount, unit, rules) for mount in mounts}
    main = ranges[unit.listed.called(mounts[0])]
    offer = fire_offer(unit, ["cover"], list(_OVERRIDES), weapon={name: name for name in ranges}, range=main)
    return [offer._replace(referee_only=unit.systems_down, ranges_by_weapon=ranges)]


def _bands_of(mount: Mount, unit: Fielded, rules: Rules) -> dict[str, str]:
    """Only a gun has bands, and damage takes away its long one."""
    edges: list[Fraction] = []
    if is_gun(mount.weapon, rules):
        with suppress(InputError):  # a size that the range table lacks, which firing it explains
            edges = band_edges(mount.weapon, mount.size or 0, rules)
    if unit.damaged and len(edges) == len(BANDS):
        edges = edges[:-1]
    return {number(edge): f"{band}, to {number(edge)} in" for band, edge in zip(BANDS, edges, strict=False)}


REFEREE = Referee(
    game=Game[Fielded],
    piece=Fielded,
    actions={"fire": Action(extended(Fire, _OVERRIDES), fire), "artillery": Action(Bombard, bombard)},
    standing=standing,
    offers=offers,
    as_target=lambda unit, rules: AsTarget({"cover": unit.cover}, {"cover": labelled(unit.covers(rules))}),
    can_fight=lambda unit, rules: bool(unit.listed.mounts) and not unit.systems_down,
    table_offers=lambda game, rules: [
        Offer("artillery", "Artillery", {}, ["ammo", "gun", "target"], ["aspect", "dug_in", "unit"])
    ],
)
