"""What is on one card: like units' base numbers and modifiers, their charts, and a row of boxes for each."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

from firelane.dice.counting import Counter
from firelane.kit.cards import Cards, Firing, facts
from firelane.kit.map.battlefield import Battlefield
from firelane.kit.map.rules import MapRules
from firelane.kit.paper import Block, Panel, Text, Ticks, by_label, named
from firelane.kit.situation import Situation
from firelane.kit.units import Attack, Unit, units_of
from firelane.printing.house import Daggers, conditions_in_words, map_text
from firelane.printing.pages import Job
from firelane.printing.platoons import names_of, pattern_of
from firelane.printing.weapon_charts import CHANCE, MEAN, RESULTS, Needs, Target, weapon_blocks
from firelane.queries.query import Query
from firelane.render.figures import percent
from firelane.text.errors import TooMuchWork
from firelane.text.limits import Budget
from firelane.text.origin import derived, from_house
from firelane.text.words import count_of, number, sentence

_LONGEST_LIST, _LONGEST_TITLE = 40, 120


class CardFaces:
    """The cards for one set of forces. Each attack is worked out once, however many units make it."""

    def __init__(self, job: Job, cards: Cards[Any], scale: str | None = None) -> None:
        self.cards, self.scale, self._job = cards, scale, job
        self._counter, self._traced = Counter(Budget()), job.rules.traced()
        self._charts: dict[tuple[Unit, tuple[tuple[str, Unit], ...]], list[Block]] = {}
        self._known: dict[Situation, Needs] = {}
        self.lack_odds = False

    def card(self, units: Sequence[Unit], enemies: Mapping[str, Unit] | None, daggers: Daggers) -> Panel:
        """`enemies` has one of each kind, keyed by its row's label. With None, the card has no charts or modifiers."""
        unit, cards, traced = pattern_of(units[0], self.cards), self.cards, self._traced
        move, ticks = "; ".join(filter(None, [self._move(unit), cards.moving(unit, traced)])), cards.ticks(unit, traced)
        blocks = [
            Text(unit.summary(traced)),
            *([Text(move, "Move")] if move else []),
            *cards.own(unit, traced),
            *([] if enemies is None else [*self._weapons(unit, enemies), *self._modifiers(unit)]),
            *_said_of_each(units, self.start, "At the start"),
            *_said_of_each(units, lambda one: one.notes or "", "Notes"),
            *([Ticks([one.name for one in units], ticks)] if ticks else []),
        ]
        title = names_of(units)
        if len(title) > _LONGEST_TITLE and ticks:
            title = f"{units[0].name} and {len(units) - 1} more"
        return Panel(title, map_text(Panel("", blocks), daggers).blocks)

    def fire_of_all(self, units: Sequence[Unit], daggers: Daggers) -> list[Panel]:
        """For cards that have none of their own: each chart and line of modifiers once, with the units that use it."""
        users: dict[str, tuple[Block, list[Unit]]] = {}
        patterns = [pattern_of(unit, self.cards) for unit in units]
        for blocks_of in (lambda unit: self._weapons(unit, {}), self._modifiers):
            for unit, pattern in zip(units, patterns, strict=True):
                for block in blocks_of(pattern):
                    users.setdefault(repr(block), (block, []))[1].append(unit)
        return [map_text(Panel("", [Text("", f"{names_of(some)}:"), block]), daggers) for block, some in users.values()]

    def _modifiers(self, unit: Unit) -> list[Text]:
        line, conditions = (
            self.cards.modifiers(unit, self._traced),
            conditions_in_words(self._job.ruleset, self._traced),
        )
        return [Text(f"{line} Conditions: {conditions}." if conditions else line, "Modifiers:")] if line else []

    def start(self, unit: Unit) -> str:
        """How a unit begins the game, leaving out what its notes already say."""
        noted, late = (unit.notes or "").lower(), (unit.arrives or 1) > 1
        return facts(
            self.cards.start(unit),
            unit.hidden and "hidden" not in noted and "hidden",
            late and f"turn {unit.arrives}" not in noted and f"in reserve until turn {unit.arrives}",
        )

    def kinds(self, enemies: Iterable[Unit]) -> dict[str, Unit]:
        """One enemy of each kind, out of any cover, keyed by the label of its row on a card."""
        kinds: dict[str, list[Unit]] = {}
        for unit in map(self.cards.base, enemies):
            kinds.setdefault(self.cards.kind(unit), []).append(unit)

        def called(kind: str, units: Sequence[Unit]) -> str:
            if len(names := names_of(units)) <= _LONGEST_LIST or len(units) == 1:
                return f"{names}\n{kind}"
            return f"{sentence(kind)}\n{count_of(len(units), 'unit')}"

        return {called(kind, units): units[0] for kind, units in kinds.items()}

    @cached_property
    def _open_ground(self) -> MapRules[Any] | None:
        """A game's rules for a map know how far its units move."""
        if (on_a_map := self._job.ruleset.part("map", type)) is None:
            return None
        table = Battlefield(on_a_map.table_unit(self.scale), (1, 1), [], [], {}, 1)  # type: ignore[attr-defined]
        ground: MapRules[Any] = on_a_map(table, self._traced)
        return ground

    def _move(self, unit: Unit) -> str:
        if isinstance(unit.move, str):
            return unit.move
        if not (ground := self._open_ground):
            return "" if unit.move is None else number(unit.move)
        move = ground.usual_move(ground.referee().piece.muster(unit)) if unit.move is None else Fraction(unit.move)
        if units_of(self._job.ruleset).counts_range:  # hexes or squares
            return number(move, 2)
        return f"{number(move, 2)}" + ('"' if ground.field.unit == "in" else f" {ground.field.unit}")

    def _weapons(self, unit: Unit, enemies: Mapping[str, Unit]) -> list[Block]:
        if (key := (unit, tuple(enemies.items()))) not in self._charts:
            self._charts[key] = list(self._chart_each_weapon(unit, enemies))
        return self._charts[key]

    def _chart_each_weapon(self, unit: Unit, enemies: Mapping[str, Unit]) -> Iterator[Block]:
        charts = self._targets(unit, enemies)
        examples = {f"For example\n{self.cards.kind(one)}": one for one in self.cards.examples(unit)}
        charts |= {key: targets for key, targets in self._targets(unit, examples).items() if key not in charts}
        for (weapon, bands), targets in charts.items():
            title = named(weapon) if weapon.islower() and weapon[0].isalpha() else weapon
            yield from weapon_blocks(title, bands, targets, self.cards.own_rolls)

    def _targets(self, unit: Unit, enemies: Mapping[str, Unit]) -> dict[tuple[str, tuple[str, ...]], list[Target]]:
        """Those that each weapon can fire at, under the weapon's name and the headings of its bands."""
        charts: dict[tuple[str, tuple[str, ...]], list[Target]] = {}
        for label, enemy in enemies.items():
            for firing in self.cards.firing(unit, enemy, self._job.rules):
                bands = [_marked(self._needs(one), firing, place) for place, one in enumerate(firing.bands.values())]
                if any(bands):
                    aim = next(iter(firing.bands.values())).telling.words
                    charts.setdefault((firing.weapon, tuple(firing.bands)), []).append(Target(label, aim, bands))
        return charts

    def _needs(self, attack: Attack) -> Needs:
        if attack.situation not in self._known:
            query = Query(attack.situation, self._job.rules)
            needs = {} if query.no_shot else dict(self.cards.rolls(by_label(query.traced)))
            if not query.no_shot and self.cards.by_enemy:
                needs |= self._odds(query, attack)
            self._known[attack.situation] = needs
        return self._known[attack.situation]

    def _odds(self, query: Query, attack: Attack) -> Needs:
        """All the cards share one budget of work. Once it is spent, they give no more odds."""
        if self.lack_odds or query.throw is None:
            return {}
        try:
            odds = self._counter.count(query.throw)
        except TooMuchWork:
            self.lack_odds = True
            return {}
        found = {CHANCE: percent(odds.ways(query.fields.measure(attack.telling.measure).of), odds.total, 0)}
        if self.cards.mean:
            found[MEAN] = f"{float(odds.mean(query.fields.measure(self.cards.mean).of)):.1f}"
        from_house_rows = query.house_rows(attack.telling.measure)
        return {name: from_house(text) for name, text in found.items()} if from_house_rows else found


def _marked(needs: Needs, firing: Firing, band: int) -> Needs:
    """With the weapon's own figures. A chance or a mean is a house figure if any of the rolls that lead to it is."""
    if not needs:
        return {}
    rolls = {name: format(roll) for name, roll in {**needs, **{n: row[band] for n, row in firing.own.items()}}.items()}
    for name in firing.sources.keys() & rolls.keys():
        first, *rest = rolls[name].split(" ")
        rolls[name] = " ".join([derived(first, firing.sources[name]), *rest])
    return rolls | {name: derived(rolls[name], *rolls.values()) for name in RESULTS if name in rolls}


def _said_of_each(units: Sequence[Unit], say: Callable[[Unit], str], label: str) -> list[Text]:
    """A line for each thing that is said, which names its units unless it holds for them all."""
    alike: dict[str, list[Unit]] = {}
    for unit in units:
        alike.setdefault(say(unit), []).append(unit)
    return [
        Text(said, f"{label}:" if len(alike) == 1 else f"{label}, {names_of(some)}:")
        for said, some in alike.items()
        if said
    ]
