"""What the referee remembers about each unit."""

from collections import Counter
from functools import cache, lru_cache
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, FiniteFloat

from firelane.games.dirtside.damage_states import STATES, Damageable
from firelane.games.dirtside.losses import lost_as
from firelane.games.stargrunt.arms import Stand
from firelane.games.stargrunt.consequences import CONFIDENCE, CONFIDENT, ROUTED
from firelane.games.stargrunt.referee.inputs import COVER, MEN, SUPPORT, by_stand, covers
from firelane.games.stargrunt.troops import LEADERSHIP
from firelane.games.stargrunt.units import Troops
from firelane.kit.inputs import Choice, Flag, Input, Whole, fixed
from firelane.kit.referee_state import Stored, stored_if_set
from firelane.tables.rules import Rules
from firelane.text.errors import InputError
from firelane.text.words import spoken


class Team(Stored):
    """A stand that is still on the table. It keeps its `number` when others are lost."""

    number: int
    men: Annotated[int, Whole("", 1, 50)]
    small_arm: str
    support: list[str]
    withdrawn: bool = False

    @classmethod
    def of(cls, number: int, stand: Stand) -> Self:
        return cls(number=number, men=stand.men, small_arm=stand.small_arm, support=list(stand.support))

    def as_stand(self) -> Stand:
        return _stand(self.men, self.small_arm, tuple(self.support))


@lru_cache(maxsize=1_024)  # one view of the board asks for hundreds
def _stand(men: int, small_arm: str, support: tuple[str, ...]) -> Stand:
    return Stand(men=men, small_arm=small_arm, support=support)


_in_words = lru_cache(maxsize=1_024)(Stand.__str__)


class Assault(Stored):
    """A unit's part in a close assault, and the stands that it has lost hand to hand."""

    enemy: str
    attacking: bool
    lost: int = 0
    fought: bool = False
    cover: str | None = stored_if_set()  # on a map, the defender's cover against this attacker
    # The turn in which it took this step just before activating, so that its activation does not bring another.
    rejoined_early_in: int | None = None
    fought_early_in: int | None = None


class Route(Stored):
    """On a map, the rest of a move that has been declared. `cover` is the referee's word for where it ends.

    `watchers` have had their chance to fire at it from overwatch.
    """

    points: Annotated[list[tuple[FiniteFloat, FiniteFloat]], Field(min_length=1)]
    facing: FiniteFloat | None = None
    cover: str | None = None
    watchers: list[str] = Field(default_factory=list)


class UnitState(Damageable):
    """A squad or a vehicle."""

    unlisted: ClassVar = tuple(Stand.columns())

    listed: Troops
    suppression: Annotated[int, Whole("Its suppression markers.", 0, 3)] = 0
    confidence: Annotated[str, Choice("Its confidence.", fixed(*CONFIDENCE))] = CONFIDENT
    leadership: Annotated[int, LEADERSHIP]
    cover: Annotated[str, COVER]
    in_position: Annotated[bool, Flag("It is in position.")]
    overwatch: Annotated[bool, Flag("It is on overwatch.")] = False
    stands: list[Team]
    leader: int = 1
    men_lost: int = 0
    stands_lost: int = 0
    assault: Assault | None = None
    suppressed_before: bool = False
    fired_on_in: int | None = None  # cleared when it acts
    overwatch_shots: int = 0
    last_range: str | None = None

    # This turn's activation. `orders` is the commander whose call activated it.
    orders: str | None = None
    declared: list[str] = Field(default_factory=list)
    actions_left: list[str] = Field(default_factory=list)
    moving: bool = False
    moved: bool = False
    heading_for: str | None = None  # the cover picked for a move that has to wait
    route: Route | None = stored_if_set()
    kept_to_cover: bool = False
    returning_fire: bool = False
    targets: list[str] = Field(default_factory=list)
    last_turns_targets: list[str] = Field(default_factory=list)

    @classmethod
    def muster(cls, unit: Troops) -> Self:
        stands = [Team.of(number, stand) for number, stand in enumerate(unit.stands, 1)]
        return cls(listed=unit, stands=stands, **unit.model_dump(include={"leadership", "cover", "in_position"}))

    @property
    def is_vehicle(self) -> bool:
        return self.listed.vehicle is not None

    @property
    def out(self) -> bool:
        return self.destroyed or not (self.stands or self.is_vehicle)

    @property
    def rejoined(self) -> bool:
        """Whether it is a detachment whose stands have gone back to their parent, and were not lost."""
        return self.out and not self.is_vehicle and not self.stands_lost

    @property
    def troops(self) -> Troops:
        """The roster's unit as it is now."""
        now = {"leadership": self.leadership, "cover": self.cover, "in_position": self.in_position}
        return self.listed.model_copy(update=now | {"stands": tuple(team.as_stand() for team in self.stands)})

    def team(self, number: int) -> Team:
        for team in self.stands:
            if team.number == number:
                return team
        has = f"It has {self.stands_in_words()}." if self.stands else "It has none."
        raise InputError(f"{self.name} has no stand {number}. {has}")

    def team_in_words(self, team: Team) -> str:
        return f"{team.number} ({_in_words(team.as_stand())}{', the leader' if team.number == self.leader else ''})"

    def stands_in_words(self) -> str:
        return ", ".join(map(self.team_in_words, self.stands))

    def in_contact(self) -> list[Team]:
        return [team for team in self.stands if not team.withdrawn]

    def leave_the_assault(self) -> None:
        self.assault = None
        for team in self.stands:
            team.withdrawn = False

    def take_cover(self, cover: str, rules: Rules) -> None:
        self.cover = self.checked_cover(cover, rules)

    def checked_cover(self, cover: str, rules: Rules) -> str:
        allowed = covers(rules, vehicle=self.is_vehicle)
        if cover not in allowed:
            raise InputError(f"cover: {cover} is for vehicles. For {self.name}, choose from: {', '.join(allowed)}.")
        return cover

    def keep_a_leader(self) -> None:
        if self.stands and all(team.number != self.leader for team in self.stands):
            self.leader = self.stands[0].number

    def losses(self) -> dict[str, int]:
        routed = {"routed units": 1} if self.confidence == ROUTED and not self.out else {}
        if self.is_vehicle:
            return lost_as("vehicles", self) | routed
        return {"stands": self.stands_lost, "men": self.men_lost, **routed}

    @classmethod
    @cache
    def editable(cls) -> dict[str, Input]:
        return super().editable() | {"men": MEN, "support": SUPPORT, "small_arm": Stand.columns()["small_arm"]}

    def worth_editing(self) -> list[str]:
        others = ("men", "support", "small_arm", "in_position") if self.is_vehicle else STATES
        return [name for name in self.editable() if name not in others]

    def value_of(self, name: str) -> Any:
        if name == "men":
            return [f"{team.number}:{team.men}" for team in self.stands]
        if name == "support":
            return [f"{team.number}:{'+'.join(team.support) or 'none'}" for team in self.stands]
        if name == "small_arm":
            return self.stands[0].small_arm if self.stands else None
        return super().value_of(name)

    def edit(self, name: str, value: Any, rules: Rules) -> None:
        if name == "destroyed" and value and not self.is_vehicle:
            name, value = "men", [f"{team.number}:0" for team in self.stands]
        if name not in self.worth_editing():
            raise InputError(f"{self.name} is a {self.kind}, so {spoken(name)} does not apply to it.")
        if name == "cover":
            self.take_cover(value, rules)
        elif name == "men":
            men, stands = sum(team.men for team in self.stands), len(self.stands)
            self._restore_stands(value)
            self.men_lost = max(0, self.men_lost + men - sum(team.men for team in self.stands))
            self.stands_lost = max(0, self.stands_lost + stands - len(self.stands))
        elif name == "support":
            self.set_support(value)
        elif name == "small_arm":
            self.stands = [team.model_copy(update={name: value}) for team in self.stands]
        else:
            super().edit(name, value, rules)
        if name == "activated" and not value:
            self.declared, self.actions_left, self.heading_for, self.route = [], [], None, None
            self.moving = self.moved = self.kept_to_cover = False

    @property
    def kind(self) -> str:
        return "vehicle" if self.is_vehicle else "squad"

    def weapons(self) -> Counter[str]:
        """The support weapons that its stands carry."""
        return Counter(weapon for team in self.stands for weapon in team.support)

    def set_men(self, given: list[str]) -> None:
        """A stand with no men is taken off. A new one has the small arm of the men who form it, and nothing else."""
        teams, wanted = {team.number: team for team in self.stands}, by_stand(given)
        givers = [team for team in self.stands if int(wanted.get(team.number, team.men)) < team.men]
        for number, men in wanted.items():
            if number not in teams:
                small_arm = (givers[0] if givers else self._as_listed(number)).small_arm
                teams[number] = Team(number=number, men=1, small_arm=small_arm, support=[])
            teams[number].men = int(men)
        self.stands = [teams[number] for number in sorted(teams) if teams[number].men]
        self.keep_a_leader()

    def _restore_stands(self, given: list[str]) -> None:
        """A stand that the referee puts back gets its weapons from the roster, unless another stand has them now."""
        present = {team.number for team in self.stands}
        self.set_men(given)
        listed = Counter(weapon for stand in self.listed.stands for weapon in stand.support)
        for team in self.stands:
            if team.number not in present and team.number <= len(self.listed.stands):
                stand = self._as_listed(team.number)
                team.small_arm = stand.small_arm
                team.support = list((Counter(stand.support) & (listed - self.weapons())).elements())

    def _as_listed(self, number: int) -> Stand:
        return self.listed.stands[min(number, len(self.listed.stands)) - 1]

    def set_support(self, given: list[str]) -> None:
        on_the_table = {team.number for team in self.stands}
        for number, weapons in by_stand(given).items():
            if number in on_the_table or weapons != "none":
                self.team(number).support = [] if weapons == "none" else weapons.split("+")
