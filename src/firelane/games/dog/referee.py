"""Keeping score in Death or Glory: hit points and armour, shots and blasts."""

from collections.abc import Sequence
from fractions import Fraction
from math import dist
from typing import Annotated, Any, ClassVar, Self

from firelane.games.dog.blast import Blast
from firelane.games.dog.shot import Shot
from firelane.games.dog.tables import DogTables
from firelane.games.dog.units import Character
from firelane.games.dog.weapons import find_weapon
from firelane.kit.conditions import ADJUSTING
from firelane.kit.inputs import Input, Length, Measured, Whole
from firelane.kit.referee import Action, AsTarget, Offer, Play, Referee, Standing
from firelane.kit.referee_forms import Listed, OneEach, Order, UnitName, borrowed, extended, given_of
from firelane.kit.referee_shots import AtTarget, attack_with, fire_offer, labelled, luck_of, still_up, take_aim
from firelane.kit.referee_state import Game, Piece
from firelane.kit.situation import inputs_of
from firelane.tables.rules import Rules
from firelane.text.distance import Distance
from firelane.text.errors import InputError
from firelane.text.words import count_of, number, spoken

_MANNER = borrowed(Shot, "burst", "shots", "speed", "size", "visibility", "wind", *ADJUSTING, "ammo")
_DAMAGE = {"Damage done": lambda wounds: wounds.damage}


class Fighter(Piece):
    listed: Character
    hp: Annotated[int, Whole("The hit points that are left. At 0 the character is down.", 0, 10_000)]
    armour: Annotated[int, Character.columns()["armour"]]

    @classmethod
    def muster(cls, unit: Character) -> Self:
        return cls(listed=unit, hp=unit.hp, armour=unit.armour)

    @property
    def out(self) -> bool:
        return not self.hp

    @property
    def character(self) -> Character:
        """The roster's character as they are now."""
        return self.listed.model_copy(update={"hp": self.hp, "armour": self.armour})

    def losses(self) -> dict[str, int]:
        return {"characters": int(self.out), "hit points": max(0, self.listed.hp - self.hp)}


class Fire(AtTarget):
    """One character fires at another."""

    repeated: ClassVar = (*AtTarget.repeated, "burst", "shots", "ammo", "wind")

    range: Annotated[Length, inputs_of(Shot)["range"]]
    weapon: Annotated[str | None, Input("The weapon that they fire. The default is their main one.")] = None


class Explode(Order):
    """A grenade, shell or mine bursts among several characters."""

    weapon: Annotated[str, inputs_of(Blast)["weapon"]]
    target: Annotated[Sequence[str], Listed(UnitName("A character near the burst, friend or foe."))]
    distance: Annotated[
        Sequence[Length],
        OneEach(
            Measured("How far each one is from the burst. If you give none, they are all inside its radius.", "m"),
            of="target",
        ),
    ] = ()
    unit: Annotated[str | None, UnitName("Who threw or fired it. The report counts the dice as their side's luck.")] = (
        None
    )


def fire(form: Any, play: Play[Game[Fighter]]) -> None:
    firer, target = take_aim(form, play)
    attacks = firer.character.attacks(target.character, form.range, play.rules)
    named = form.weapon and find_weapon(form.weapon, play.rules)
    if named and not play.rules.tables(DogTables).weapons[named].bands:
        raise InputError(f"weapon: a {spoken(named)} is not fired. Use the blast action when it goes off.")
    attack = attack_with(attacks, named and spoken(named), firer, target)
    manner = given_of(form, _MANNER)
    # Asking for a burst sets aside a habit of single shots, and the other way about.
    shot: Any = attack.changed(
        **({"burst": 1, "shots": 1} if {"burst", "shots"} & set(manner) else {}) | manner
    ).situation
    title = f"{firer.name} fires the {attack.weapon} at {target.name} ({Distance.read(form.range, 'm')})"
    luck = luck_of(firer, target, {"Hits": lambda wounds: wounds.hits} | _DAMAGE)
    wounds = play.roll(title, shot, *luck).outcome
    _wound(play, target, wounds.damage)
    if wounds.hits and (radius := blast_radius(shot.weapon, shot.ammo, play.rules)):
        play.tell(f"Its blast reaches anyone else within {number(radius)} m.")
        for _ in range(wounds.hits if play.game.map else 0):
            _catch_the_others(play, firer, target, shot.weapon, radius)


def blast_radius(weapon: str, ammo: str, rules: Rules) -> Fraction:
    """Solid shot has no blast."""
    tables = rules.tables(DogTables)
    row = tables.weapons[weapon]
    return Fraction(0 if tables.kinds[row.kind].kinetic and ammo == "solid" else row.blast or 0)


def _catch_the_others(
    play: Play[Game[Fighter]], firer: Fighter, target: Fighter, weapon: str, radius: Fraction
) -> None:
    """On a map, everyone near a hit takes its blast, friend or foe. A hidden character is no target, even of this."""
    for unit in play.game.fighting():
        if unit is not target and not unit.place.hidden and (far := dist(unit.at, target.at)) <= radius:
            _blast(play, firer, unit, weapon, f"{min(round(far, 1), float(radius)):g}")


def explode(form: Explode, play: Play[Game[Fighter]]) -> None:
    """Each character takes a damage roll of their own."""
    targets = [still_up(play.game, name) for name in form.target]
    distances = list(form.distance or [0])
    if not targets or len(distances) not in (1, len(targets)):
        raise InputError(f"distance: give one for all the targets, or one each. There are {len(targets)} targets.")
    thrower = play.game.units.get(form.unit or "")
    if thrower:
        thrower.activated = True
    for target, distance in zip(targets, distances * len(targets), strict=False):
        _blast(play, thrower, target, form.weapon, distance if form.distance else None)


def _blast(
    play: Play[Game[Fighter]], thrower: Fighter | None, target: Fighter, weapon: str, distance: Length | None
) -> None:
    blast = Blast(weapon=weapon, distance=distance or 0, armour=target.armour, hp=target.hp)
    away = " near" if distance is None else f" {Distance.read(distance, 'm')} from"
    title = f"The {spoken(weapon)} bursts{away} {target.name}"
    _wound(play, target, play.roll(title, blast, *luck_of(thrower, target, _DAMAGE)).outcome.damage)


def _wound(play: Play[Game[Fighter]], target: Fighter, damage: int) -> None:
    target.hp = Character.after(target.hp, damage)
    if damage and target.hp:
        play.tell(f"{target.name} has {count_of(target.hp, 'hit point')} left.")


def standing(unit: Fighter, game: Game[Fighter], rules: Rules) -> Standing:
    markers = ["down" if unit.out else f"{unit.hp} of {unit.listed.hp} hit points"]
    about = unit.listed.model_copy(update={"armour": unit.armour}).summary(rules)
    return Standing(unit.name, unit.side, about, markers, unit.activated, unit.out, int(not unit.out))


def offers(unit: Fighter, game: Game[Fighter], rules: Rules) -> list[Offer]:
    weapons = list(unit.listed.skills)
    rows = rules.tables(DogTables).weapons
    guns = [weapon for weapon in weapons if rows[weapon].bands]
    found = []
    if guns:
        ranges = {gun: _bands_of(gun, rules) for gun in guns}
        offer = fire_offer(unit, [], list(_MANNER), weapon=labelled(guns), range=ranges[guns[0]])
        found.append(offer._replace(ranges_by_weapon=ranges))
    explosive = next(({"weapon": weapon} for weapon in weapons if rows[weapon].blast), {})
    return [*found, Offer("blast", "Blast", {"unit": unit.name, **explosive}, ["weapon", "target"], ["distance"])]


def _bands_of(gun: str, rules: Rules) -> dict[str, str]:
    row = rules.tables(DogTables).weapons[gun]
    edges = {number(span.high): f"{band}, to {number(span.high)} m" for band, span in row.bands.items()}
    if row.limit:
        edges.setdefault(number(row.limit), f"its limit, {number(row.limit)} m")
    return edges


REFEREE = Referee(
    game=Game[Fighter],
    piece=Fighter,
    actions={"fire": Action(extended(Fire, _MANNER), fire), "blast": Action(Explode, explode)},
    standing=standing,
    offers=offers,
    as_target=lambda unit, rules: AsTarget(unit.listed.model_dump(include={"speed", "size", "visibility"})),
    can_fight=lambda unit, rules: bool(unit.listed.skills),
)
