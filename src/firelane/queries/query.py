"""One situation under one set of rules, ready to be counted or rolled, and what each ruling does to it."""

from collections.abc import Callable
from fractions import Fraction
from itertools import groupby
from typing import Any, NamedTuple, cast

from firelane.dice.counting import Counter
from firelane.dice.faces import DiceNeeded, Entered, Faces, Seeded
from firelane.dice.rolling import Rolled, Roller
from firelane.dice.steps import Throw
from firelane.dice.trace import Figure, Note, Working
from firelane.dice.ways import Ways
from firelane.kit.procedure import Procedure, RuleSet
from firelane.kit.registry import procedure_for
from firelane.kit.situation import Situation, inputs_of, settled
from firelane.queries.measure import Measure, Outcome, fields_of
from firelane.tables.changes import cell_text, changed, dotted
from firelane.tables.printed import about, cell_at, printed_tables
from firelane.tables.rules import Rules, Ruling, Typical
from firelane.text.errors import InputError, NoShot
from firelane.text.keeping import cached_property
from firelane.text.limits import Budget
from firelane.text.origin import from_house

NOTHING: Ways[Outcome] = Ways({}, 1)


class Query:
    """Runs a rule as far as its dice, once. `throw` is the rest of the rule, or None if there is no shot."""

    def __init__(
        self,
        situation: Situation,
        rules: Rules,
        procedure: Procedure[Any, Any] | None = None,
        working: Working | None = None,
    ) -> None:
        self.procedure = procedure or procedure_for(situation)
        self.fields = fields_of(self.procedure.outcome)
        self.rules = rules.afresh()
        self.situation = settled(situation, self.rules)
        self.throw: Throw[Outcome] | None = None
        self.no_shot: str | None = None
        working = working or Working()
        try:
            self.throw = self.procedure.rule(self.situation, self.rules, working)
        except NoShot as reason:
            self.no_shot = str(reason)
        self.unmarked = tuple(working.steps) if self.throw else ()
        self.needs, self.work = working.needs, working.work
        self._before_the_dice = set(self.rules.consulted)

    @cached_property
    def working(self) -> tuple[Figure | Note, ...]:
        """The figures worked out before the dice, with those that house rules changed marked."""
        if not self.rules.house.tables:
            return self.unmarked
        pairs = zip(self.unmarked, self.traced, strict=True)
        steps = (step.with_origins(cast(Figure, twin)) if isinstance(step, Figure) else step for step, twin in pairs)
        return (*steps, *self.house_rows())

    @cached_property
    def traced(self) -> tuple[Figure | Note, ...]:
        """The working from traced tables, in which each value that comes from house rules says so."""
        if not (self.throw and self.rules.house.tables):
            return self.unmarked
        new_rows = {
            name: from_house(given)
            for name, kind in inputs_of(type(self.situation)).items()
            if (given := getattr(self.situation, name)) in kind.choices(self.rules)
            and given not in kind.choices(Rules())
        }
        working = Working()
        self.procedure.rule(self.situation.model_copy(update=new_rows), self.rules.traced(), working)
        return tuple(working.steps)

    def house_rows(self, field: str | None = None) -> list[Figure]:
        """A figure for each house row, such as the chit pot's, that changes only the odds, or those of one field."""
        figures = []
        for kind, key in (row for row, spared in self.rules.rolled_on.items() if self.throw and spared != field):
            printed, house = (cell_at(tables.cells, key) for tables in (printed_tables(kind), self.rules.tables(kind)))
            for _, row in groupby(changed(printed, house, key[1:]), lambda change: change.key[:1]):
                cells = {change.key: change.house for change in row}
                text = "; ".join(f"{dotted(at)} = {cell_text(cell) or 'blank'}" for at, cell in cells.items())
                figures.append(Figure(about(kind)[key[0]].title, cells, "", text, origin="house"))
        return figures

    def count(self, budget: Budget | None = None) -> Ways[Outcome]:
        """The exact odds. With no shot there are no outcomes."""
        return Counter(budget or Budget()).count_once(self.throw) if self.throw else NOTHING

    def roll(self, faces: Faces) -> Rolled:
        if self.throw is None:
            return Rolled(None)
        roller = Roller(faces)
        try:
            return Rolled(self.throw(roller), roller.record)
        except DiceNeeded as needed:
            if need := self.need_of(needed.wanted[0].label):
                needed.add_note(need)
            raise

    def need_of(self, label: str) -> str:
        """What the rule says that a die needs. A repeated step puts its count first, as in `hit 2 impact`."""
        repeated = (need for die, need in self.needs.items() if label.endswith(f" {die}"))
        return self.needs.get(label) or next(repeated, "")

    def in_words(self, outcome: Outcome) -> str:
        return self.procedure.in_words(self.situation, outcome)

    def rulings_on_odds(self, odds: Ways[Outcome]) -> list[Ruling]:
        """The rulings whose other option would change these exact odds.

        While dice fall, a rule consults a ruling only where its options differ, so such a one needs no second count.
        """
        return [
            ruling
            for ruling in self.rules.consulted
            if ruling not in self._before_the_dice or self._differs(ruling, lambda other: other.count() != odds)
        ]

    def rulings_on_measure(self, odds: Ways[Outcome], measure: Measure) -> list[Ruling]:
        """The rulings whose other option would change the odds of one measure."""

        def measures_otherwise(other: Query) -> bool:
            return other.count().read(measure.of).reduced() != odds.read(measure.of).reduced()

        return [ruling for ruling in self.rules.consulted if self._differs(ruling, measures_otherwise)]

    def rulings_on_roll(self, rolled: Rolled) -> list[Ruling]:
        """The rulings whose other option would read these faces differently."""
        faces = [face.face for face in rolled.faces]

        def reads_otherwise(other: Query) -> bool:
            return other.roll(Entered(faces, Seeded(0))) != rolled

        # Sorted, because earlier rolls of this query may have consulted them in any order.
        consulted = sorted(self.rules.consulted, key=lambda ruling: ruling.id)
        return [ruling for ruling in consulted if self._differs(ruling, reads_otherwise)]

    def _differs(self, ruling: Ruling, test: Callable[["Query"], bool]) -> bool:
        try:
            return any(test(Query(self.situation, rules, self.procedure)) for rules in self.rules.otherwise(ruling))
        except InputError:  # under the other option it needs other dice, or is not allowed at all
            return True


class OptionOdds(NamedTuple):
    """The typical shot's measure under one option. With no `value`, `why_not` gives the reason."""

    value: Fraction | None
    is_chance: bool = False
    why_not: str = ""


def effects_of(ruleset: RuleSet, ruling: Ruling, typical: Typical, rules: Rules) -> dict[str, OptionOdds]:
    """Each option, with the house rules and the other rulings as they stand."""
    situation = ruleset.procedure(typical.procedure).situation(**typical.situation)
    effects = {}
    for option in ruling.options:
        try:
            query = Query(situation, Rules({**rules.picked, ruling.id: option}, rules.house))
            measure = query.fields.measure(typical.measure)
            if query.no_shot:
                effects[option] = OptionOdds(None, why_not=f"No shot: {query.no_shot}")
            else:
                effects[option] = OptionOdds(query.count().mean(measure.of), measure.is_chance)
        except InputError:
            effects[option] = OptionOdds(None, why_not="These house rules give no odds for this shot")
    return effects
