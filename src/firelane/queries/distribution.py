"""The odds of a query: exact or sampled, for one try or totalled over several."""

from dataclasses import dataclass
from fractions import Fraction

from firelane.core.errors import InputError
from firelane.core.faces import new_seed
from firelane.core.kernels import added_up
from firelane.core.limits import Budget
from firelane.core.ways import Ways
from firelane.queries.measure import Fields, Measure, Outcome, read_measure
from firelane.queries.query import NOTHING, Query
from firelane.queries.sampling import sample
from firelane.tables.rules import Ruling


@dataclass(frozen=True)
class Distribution:
    """With a `measure`, each outcome is that measure's total over `times` tries. A `seed` means it was sampled."""

    query: Query
    ways: Ways[Outcome]
    one_try: Ways[Outcome] | None = None
    measure: Measure | None = None
    times: int = 1
    seed: int | None = None

    @property
    def fields(self) -> Fields:
        if self.measure is None:
            return self.query.fields
        return {self.measure.name: int if self.measure.is_chance else self.query.fields[self.measure.name]}

    @property
    def sampled(self) -> bool:
        return self.seed is not None

    def rulings(self) -> list[Ruling]:
        """The rulings that bore on this. Samples cannot tell, so they name each one that was consulted."""
        if self.one_try is None:
            return list(self.query.rules.consulted)
        if self.measure and self.query.throw:
            return self.query.rulings_on_measure(self.one_try, self.measure)
        return self.query.rulings_on_odds(self.one_try)


def distribution(
    query: Query, times: int | None, measure: str | None, samples: int | None, seed: int | None
) -> Distribution:
    if times is not None and measure is None:
        raise InputError(f"times needs a measure to add up. Choose from: {', '.join(query.fields)}.")
    if seed is not None and samples is None:
        raise InputError("A seed is only for simulate. Exact odds need none.")
    adding = None if measure is None else read_measure(measure, query.fields)
    times = times or 1
    if query.throw is None:
        return Distribution(query, NOTHING, NOTHING, adding, times)
    if samples is not None:
        seed = new_seed() if seed is None else seed
        return Distribution(query, sample(query.throw, samples, seed, times, adding), None, adding, times, seed)

    budget = Budget()
    one_try = query.count(budget)
    if adding is None:
        return Distribution(query, one_try, one_try)
    amounts: Ways[int | Fraction] = one_try.read(lambda outcome: adding.of(outcome) + 0)  # True counts as 1
    totals = added_up(amounts, times, budget)
    return Distribution(query, totals.read(lambda total: (total,)), one_try, adding, times)
