"""Stargrunt's units. A roster has one row for each stand or vehicle."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Any, Self

from firelane.games.dirtside.designs import HEADINGS, Hull
from firelane.games.dirtside.harm import TO_DESTROY
from firelane.games.dirtside.mounts import Mount
from firelane.games.dirtside.tables import DirtsideTables
from firelane.games.stargrunt import rosters
from firelane.games.stargrunt.arms import APSW, Firepower, Stand, Vehicle, firepower_of, ranged_as
from firelane.games.stargrunt.fire import Fire
from firelane.games.stargrunt.heavy_weapons import Autocannon, Shell
from firelane.games.stargrunt.spellings import COVER_WORDS, MOTIVATION_WORDS, ReadChoice, WordedChoice, read_counter
from firelane.games.stargrunt.tables import StargruntTables
from firelane.games.stargrunt.tape import SCALE, TAPES, USUAL_SCALE
from firelane.games.stargrunt.troops import LEADERSHIP, QUALITY, SquadDice, figures_for
from firelane.games.stargrunt.vehicle_fire import PORTABLE_MISSILE, ROCKET, VehicleFire
from firelane.kit.inputs import Flag, Length, Spelled, fixed, rows
from firelane.kit.procedure import Chance
from firelane.kit.situation import Situation, inputs_of
from firelane.kit.units import Attack, CellError, Cells, Name, Unit, Units, Warn, needed
from firelane.tables.rules import Rules
from firelane.text.errors import InputError
from firelane.text.names import find
from firelane.text.words import count_of, spoken

MOTIVATIONS = ("low", "medium", "high")
TO_REMOVE = Chance("stands_lost>=1", "to remove a stand")

_WORN = inputs_of(Fire)["armour"]
_COVER = WordedChoice("The cover that it starts in.", rows(StargruntTables, "cover"), COVER_WORDS)
# A vehicle's cover at Dirtside's scale.
VEHICLE_COVER = {"soft": "soft", "hard": "hull-down"}


def _find_armour(given: str, rules: Rules) -> object:
    """A vehicle's rating waits until the row is known to be a vehicle or a stand."""
    return given if rosters.is_rating(given) else _WORN.settle("armour", given, rules)


def _find_quality(given: str, rules: Rules) -> str:
    """A leadership that is written with it is kept beside it, for `_with_leadership`."""
    quality, leadership = read_counter(given, rules)
    return f"{quality} {leadership}" if leadership else quality


def _with_leadership(cells: Cells, row: int, rules: Rules) -> Cells:
    if "quality" not in cells:
        return cells
    quality, leadership = read_counter(cells["quality"], rules)
    if leadership and cells.get("leadership", leadership) != leadership:
        raise CellError("leadership", f"it is {cells['leadership']}, but the quality says {leadership}. Keep one.", row)
    return {**cells, "quality": quality} | ({"leadership": leadership} if leadership else {})


class Troops(Unit):
    """A squad, whose first stand is its leader's, or one vehicle."""

    reports_to: Annotated[str | None, Name("The unit that commands it.")] = None
    quality: Annotated[str, ReadChoice(QUALITY.help, QUALITY.choices, _find_quality)]
    leadership: Annotated[int, LEADERSHIP] = 2
    motivation: Annotated[str, WordedChoice("Its motivation.", fixed(*MOTIVATIONS), MOTIVATION_WORDS)] = "medium"
    armour: Annotated[
        str, Spelled("Infantry armour, by name or die. For a vehicle, its rating.", _WORN.choices, _find_armour)
    ] = "d6"
    detached_from: Annotated[str | None, Name("For a detachment, its parent unit.")] = None
    close_combat: Annotated[bool, Flag("More than a third of its men have close-combat weapons.")] = False
    cover: Annotated[str, _COVER] = "open"
    in_position: Annotated[bool, Flag("It starts in position.")] = False
    stands: tuple[Stand, ...] = ()
    vehicle: Vehicle | None = None
    # Its GMS/P's guidance, where that is not basic. A roster has it in the column that vehicles use.
    missile_guidance: str | None = None

    @classmethod
    def from_rows(cls, rows: Sequence[Cells], rules: Rules, warn: Warn) -> Self:
        unit = cls._as_listed(rows, rules, warn)
        return unit.model_copy(update={"stands": tuple(rosters.split_large(unit.stands, warn))})

    def edited(self, cells: Cells, rules: Rules, warn: Warn) -> Self:
        """Its stands stay as they are on the table, however large."""
        first, *others = self.rows()
        return self._as_listed([{**first, **cells}, *others], rules, warn)

    @classmethod
    def _as_listed(cls, rows: Sequence[Cells], rules: Rules, warn: Warn) -> Self:
        """With one stand for each row."""
        rows = [rosters.with_small_arm(cells, rules) for cells in rows]
        own = _own_cells([_with_leadership(cells, row, rules) for row, cells in enumerate(rows)])
        needed(own, "quality", "Give it in the unit's first row.")
        if rosters.is_vehicle(rows[0]):
            if len(rows) > 1:
                raise CellError("name", "a vehicle has one row. For several, use count or give each its own name.", 1)
            vehicle = rosters.read_vehicle(rows[0], rules, warn)
            own["armour"] = str(vehicle.armour)
            return cls(**own, vehicle=vehicle)
        stands = tuple(rosters.read_stands(rows, warn))
        if "armour" in own:
            try:
                own["armour"] = _WORN.settle("armour", own["armour"], rules)
            except InputError as error:
                raise CellError("armour", str(error)) from None
        return cls(**own, stands=stands, missile_guidance=rosters.read_guidance(rows, warn))

    def rows(self) -> list[dict[str, Any]]:
        first, *others = [self.vehicle.cells()] if self.vehicle else [stand.cells() for stand in self.stands]
        first |= {"guidance": self.missile_guidance} if self.missile_guidance else {}
        return [self.cells() | first, *({"side": self.side, "name": self.name} | cells for cells in others)]

    def names_others(self) -> dict[str, str]:
        named = {"reports_to": self.reports_to, "detached_from": self.detached_from}
        return {column: name for column, name in named.items() if name}

    @property
    def power_armour(self) -> bool:
        """Whether its armour is named as powered. A bare die is not."""
        return "power" in self.armour

    @property
    def is_detachment(self) -> bool:
        return self.detached_from is not None

    @property
    def as_stands(self) -> tuple[int, int]:
        """What a shot needs to know of its stands: how many, and the men on the last, which a shell aims at."""
        return len(self.stands), self.stands[-1].men if self.stands else 0

    def summary(self, rules: Rules) -> str:
        facts = [f"{self.quality} {self.leadership}"]
        if self.vehicle:
            arms = " + ".join(mount.label for mount in self.vehicle.mounts) or "unarmed"
            facts += [arms, f"armour {self.vehicle.armour}", *self.vehicle.fittings()]
        else:
            men, firepower = sum(stand.men for stand in self.stands), firepower_of(self.stands, rules)
            facts.append(f"{count_of(men, 'man', 'men')} on {count_of(len(self.stands), 'stand')}")
            facts += [f"fires {firepower}", f"impact d{firepower.impact}"] if firepower else []
            facts += self._anti_tank()
            facts += [f"{self.missile_guidance} guidance"] if self.missile_guidance else []
            facts.append(f"{spoken(self.armour)} armour")
        facts += [f"{self.cover} cover"] if self.cover != "open" else []
        return ", ".join([*facts, *(["in position"] if self.in_position else [])])

    def firepower(self, at: Length, rules: Rules, scale: str = USUAL_SCALE) -> Firepower | None:
        """Its stands' dice at this range. Some small arms reach only the first band."""
        return _firepower_at(tuple(self.stands), self.quality, at, scale, rules)

    def attacks(self, target: Self, at: Length, rules: Rules, scale: str = USUAL_SCALE) -> list[Attack]:
        telling = TO_DESTROY if target.vehicle else TO_REMOVE
        if self.vehicle or target.vehicle:
            mounts = self.vehicle.mounts if self.vehicle else map(Mount, self._anti_tank())
            fires = ((mount, self.fire(mount, target, at, rules, scale)) for mount in mounts)
            return [Attack(mount.label, fire, telling) for mount, fire in fires if fire]
        firepower = self.firepower(at, rules, scale)
        where = {"range": at, "scale": scale}
        return [Attack(str(firepower), self._volley(firepower, target, where), telling)] if firepower else []

    def fire(self, mount: Mount, target: Self, at: Length, rules: Rules, scale: str = USUAL_SCALE) -> Situation | None:
        """The fire of a vehicle's weapon, a gms-p or an iavr, unless it cannot be used on such a target."""
        where = {"range": at, "scale": scale}
        if target.vehicle:
            return None if mount.weapon == APSW else self._at_vehicle(mount, target, target.vehicle, where, rules)
        tables = rules.tables(StargruntTables)
        if mount.weapon == APSW:
            saw = tables.support_weapons["saw"]
            return self._volley(Firepower((saw.die,), saw.impact), target, where, tables.volley.apsw_band)
        if not (self.vehicle and mount.size):
            return None
        aim: dict[str, Any] = {
            "quality": self.quality,
            "fire_control": self.vehicle.fire_control,
            **where,
            "weapon": mount.weapon,
            "size": mount.size,
        }
        if mount.size <= 2:
            return Autocannon(**aim, **target._protection()) if mount.weapon in tables.autocannon else None
        frontage = figures_for(target.stands[-1].men, rules) * tables.stands.frontage_a_figure
        return Shell(**aim, **target._protection(), frontage=frontage)

    def _anti_tank(self) -> list[str]:
        return [weapon for weapon in (PORTABLE_MISSILE, ROCKET) if any(weapon in one.support for one in self.stands)]

    def _protection(self) -> dict[str, Any]:
        return {"armour": self.armour, "cover": self.cover, "in_position": self.in_position}

    def _volley(self, firepower: Firepower, target: Self, where: Cells, band_size: Length | None = None) -> Fire:
        return Fire(
            squad=[str(SquadDice(self.quality, firepower.dice))],
            impact=f"d{firepower.impact}",
            band_size=band_size,
            stands=len(target.stands),
            **where,
            **target._protection(),
        )

    def _at_vehicle(
        self, mount: Mount, target: Self, vehicle: Vehicle, where: Cells, rules: Rules
    ) -> VehicleFire | None:
        own = self.vehicle.model_dump(include={"fire_control", "guidance"}) if self.vehicle else {}
        own |= {"guidance": self.missile_guidance} if self.missile_guidance else {}
        if not find(own.get("fire_control", "basic"), rules.tables(DirtsideTables).fire_control):
            own["fire_control"] = "basic"  # Dirtside has nothing as poor as manual
        return VehicleFire(
            weapon=ranged_as(mount.weapon, rules) or mount.weapon,
            size=mount.size,
            barrels=mount.barrels,
            quality=self.quality if mount.weapon == ROCKET else None,
            armour=vehicle.armour,
            cover=VEHICLE_COVER.get(target.cover, "open"),
            **where,
            **own,
            **vehicle.as_target(),
        )


@lru_cache(maxsize=128)  # it is the same at every target
def _firepower_at(stands: tuple[Stand, ...], quality: str, at: Length, scale: str, rules: Rules) -> Firepower | None:
    first_band = TAPES[scale].read(at, rules)[0] <= rules.tables(StargruntTables).quality[quality]
    return firepower_of(stands, rules, first_band=first_band)


def _own_cells(rows: Sequence[Cells]) -> dict[str, Any]:
    """The unit's own columns, which its later rows may repeat but not contradict."""
    own: dict[str, Any] = {}
    for row, cells in enumerate(rows):
        for column in Troops.columns().keys() & cells.keys():
            if own.setdefault(column, cells[column]) != cells[column] and column not in ("side", "name", "notes"):
                raise CellError(
                    column,
                    f"it is {cells[column]} here, but {own[column]} in an earlier row of this unit. "
                    "Leave it blank, or give this unit a name of its own.",
                    row,
                )
    return own


UNITS = Units(
    Troops,
    "cm",
    parts=(rosters.WrittenStand, Vehicle, Hull),
    several_rows=True,
    scales=SCALE.units,
    also={"support weapon": "support", "commander": "reports_to"},
    perhaps={
        **HEADINGS,
        **dict.fromkeys(("ld", "lv", "leadership value"), "leadership"),
        **dict.fromkeys(("squad size", "troopers"), "men"),
        **dict.fromkeys(("unit quality", "troop quality"), "quality"),
        **dict.fromkeys(("armour class", "armour type"), "armour"),
        "mission motivation": "motivation",
        "small arms type": "small_arm",
    },
)
