"""The units of a roster or a scenario, once read."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction

from firelane.forces.secrets import as_its_notes_say
from firelane.kit.inputs import Length
from firelane.kit.map.battlefield import Battlefield
from firelane.kit.procedure import RuleSet
from firelane.kit.units import LONGEST_NAME, Unit, units_of
from firelane.text.distance import Distance
from firelane.text.errors import InputError
from firelane.text.limits import MOST_ROWS
from firelane.text.names import plain
from firelane.text.words import number


@dataclass(frozen=True)
class Forces:
    """A plain roster has no `name`, `range` or `first`. `notes` are the warnings about the file."""

    ruleset: RuleSet
    units: tuple[Unit, ...]
    name: str = ""
    range: Length | None = None
    first: str | None = None
    wasted_shots: bool = False
    notes: tuple[str, ...] = ()
    scale: str | None = None
    battlefield: Battlefield | None = None
    # What the scenario says in words: its own `notes`, and each side's `briefing`, even if it has no battlefield.
    description: str = ""
    briefings: Mapping[str, str] = field(default_factory=dict, compare=False)
    # Reads the scenario's battlefield for some forces. Its defaults depend on their range, scale and units.
    battlefield_for: Callable[["Forces"], Battlefield] | None = field(default=None, compare=False, repr=False)

    def laid_out(self) -> "Forces":
        """The same forces with the battlefield that their scenario gives them, as they are now."""
        return replace(self, battlefield=self.battlefield_for(self)) if self.battlefield_for else self

    @property
    def range_in(self) -> str:
        """The unit of a bare range."""
        units = units_of(self.ruleset)
        return units.scales[self.scale] if self.scale else units.range_in

    @property
    def range_label(self) -> str:
        """The unit to show after a range. It is empty in a game that counts hexes or squares."""
        return "" if units_of(self.ruleset).counts_range else self.range_in

    def range_in_words(self, amount: Fraction) -> str:
        return f"{number(amount, 2)} {self.range_label}".rstrip()

    def own_range_in_words(self) -> str:
        """In the unit that it was typed in."""
        apart = Distance.read(self.range, self.range_in)
        return str(apart) if self.range_label else self.range_in_words(apart.to(self.range_in))

    @property
    def sides(self) -> dict[str, list[Unit]]:
        sides: dict[str, list[Unit]] = {}
        for unit in self.units:
            sides.setdefault(unit.side, []).append(unit)
        return sides

    def singles(self) -> list[Unit]:
        """One for each unit on the table, with a name of its own: `Sherman 2`, or `Allies HQ` if both have an HQ."""
        if (total := sum(unit.count for unit in self.units)) > MOST_ROWS:
            raise InputError(f"{total:,} units is past the limit of {MOST_ROWS:,} on one table. Split the game.")
        holders = Counter(name for _, name in {(unit.side, plain(unit.name)) for unit in self.units})

        def stem(side: str, name: str) -> str:
            return f"{side} {name}"[:LONGEST_NAME] if holders[plain(name)] > 1 else name

        stems = Counter(plain(stem(unit.side, unit.name)) for unit in self.units for _ in range(unit.count))
        taken, numbers = {name for name, count in stems.items() if count == 1}, Counter[str]()

        def numbered(name: str) -> str:
            while True:
                numbers[plain(name)] += 1
                candidate = f"{name[: LONGEST_NAME - 6]} {numbers[plain(name)]}"
                if plain(candidate) not in taken:
                    taken.add(plain(candidate))
                    return candidate

        singles = []
        for unit in map(as_its_notes_say, self.units):
            name = stem(unit.side, unit.name)
            links = {column: stem(unit.side, other) for column, other in unit.names_others().items()}
            for place in range(unit.count):
                beside = {"beside": True} if place and unit.at else {}
                own = name if stems[plain(name)] == 1 else numbered(name)
                singles.append(unit.model_copy(update={"name": own, "count": 1, **links, **beside}))
        return singles
