"""A card for each unit: its own dice and boxes, and what it needs against each kind of enemy."""

from collections.abc import Sequence
from typing import Any

from firelane.core.errors import InputError, TooMuchWork
from firelane.core.limits import Budget
from firelane.core.trace import Figure
from firelane.core.words import count_of, sentence
from firelane.forces.forces import Forces
from firelane.printing.card_charts import CHANCE, Needs, weapon_chart
from firelane.printing.columns import fitted, likely_pages
from firelane.printing.pages import Form, Job, Page, check_pages
from firelane.queries.measure import read_measure
from firelane.queries.query import Query
from firelane.render.figures import percent
from firelane.rulesets.cards import Cards
from firelane.rulesets.paper import Block, Panel, Spread, Text, named, once_each
from firelane.rulesets.situation import Situation
from firelane.rulesets.units import Attack, Unit

MOST_CARDS = 1_000
MOST_PAIRINGS = 3_000
_LONGEST_LIST = 40


def card_pages(job: Job, cards: Cards[Any], forces: Forces) -> list[Page]:
    """Each side starts a page, so that its player can be handed their own."""
    singles = forces.singles()
    kinds = {side: _kinds_of_enemy(side, forces, cards) for side in forces.sides}
    _check_size(len(singles), sum(len(kinds[unit.side]) for unit in singles))
    rolls, sides, likely = _Rolls(job, cards), [], 0
    for side, enemies in kinds.items():
        panels = [rolls.card(unit, enemies) for unit in singles if unit.side == side]
        pairs = [Spread(2, panels[at : at + 2]) for at in range(0, len(panels), 2)]
        key = f"{cards.key} A band reaches to its heading, and the chance is for one attack."
        form = Form(job, f"{side}: {forces.name or job.ruleset.title}", "Unit cards", note=key)
        sides.append((form, pairs))
        likely += likely_pages(form, pairs)
        check_pages(likely, "Print the units a few at a time.")
    return [page for form, pairs in sides for page in fitted(form, pairs, framed=True)]


def _check_size(cards: int, pairings: int) -> None:
    if cards > MOST_CARDS:
        raise InputError(f"{cards:,} cards is past the limit of {MOST_CARDS:,} in one PDF. Split the roster.")
    if pairings > MOST_PAIRINGS:
        raise InputError(
            f"These cards would pair a unit with a kind of enemy {pairings:,} times, "
            f"which is past the limit of {MOST_PAIRINGS:,}. Split the roster."
        )


def _kinds_of_enemy(side: str, forces: Forces, cards: Cards[Any]) -> dict[str, Unit]:
    """One enemy of each kind, under the words for its row."""
    kinds: dict[str, list[Unit]] = {}
    for unit in forces.units:
        if unit.side != side:
            kinds.setdefault(cards.kind(unit), []).append(unit)

    def called(kind: str, units: Sequence[Unit]) -> str:
        names = once_each(unit.name for unit in units)
        if len(together := ", ".join(names)) <= _LONGEST_LIST or len(names) == 1:
            return f"{together}\n{kind}"
        return f"{sentence(kind)}\n{count_of(sum(unit.count for unit in units), 'unit')}"

    return {called(kind, units): units[0] for kind, units in kinds.items()}


class _Rolls:
    """Works out each attack once, however many units make it."""

    def __init__(self, job: Job, cards: Cards[Any]) -> None:
        self._job, self._cards, self._budget = job, cards, Budget()
        self._known: dict[Situation, Needs] = {}
        self._blocks: dict[Unit, list[Block]] = {}

    def card(self, unit: Unit, enemies: dict[str, Unit]) -> Panel:
        rules, alike = self._job.rules, unit.model_copy(update={"name": ""})
        if alike not in self._blocks:
            charts: dict[tuple[str, tuple[str, ...]], dict[str, list[Needs]]] = {}
            for called, enemy in enemies.items():
                for weapon, bands in self._cards.firing(unit, enemy, rules):
                    if any(needs := [self._needs(attack) for attack in bands.values()]):
                        aim = next(iter(bands.values())).telling.words
                        title = f"{named(weapon) if weapon.islower() else weapon}, {aim}"
                        charts.setdefault((title, tuple(bands)), {})[called] = needs
            self._blocks[alike] = [
                Text(unit.summary(rules)),
                *([Text(unit.notes)] if unit.notes else []),
                *self._cards.own(unit, rules),
                *(weapon_chart(title, bands, rows) for (title, bands), rows in charts.items()),
            ]
        return Panel(unit.name, self._blocks[alike])

    def _needs(self, attack: Attack) -> Needs:
        if attack.situation not in self._known:
            query = Query(attack.situation, self._job.rules)
            figures = {step.label: step for step in query.working if isinstance(step, Figure)}
            self._known[attack.situation] = (
                {**self._cards.rolls(figures), **self._chance(query, attack)} if figures else {}
            )
        return self._known[attack.situation]

    def _chance(self, query: Query, attack: Attack) -> Needs:
        if self._budget.left < 0:
            return {}
        try:
            odds = query.count(self._budget)
        except TooMuchWork:
            self._job.warnings.append("These forces are past the limit on exact work, so later cards give no chances.")
            return {}
        return {CHANCE: percent(odds.ways(read_measure(attack.telling.measure, query.fields).of), odds.total, 0)}
