"""The odds of a query: exact or sampled, for one try or totalled over several attempts."""

from collections.abc import Sequence
from fractions import Fraction

from firelane.dice.faces import new_seed
from firelane.dice.kernels import added_up
from firelane.dice.ways import Ways
from firelane.queries.attempts import Attempt
from firelane.queries.measure import Fields, Measure, Outcome, read_measure
from firelane.queries.query import NOTHING, Query
from firelane.queries.sampling import sample
from firelane.tables.rules import Ruling
from firelane.text.errors import InputError
from firelane.text.limits import Budget


class Distribution:
    """With a `measure`, each outcome is that measure's total over all the `attempts`.

    `each` has the exact odds of one try of each attempt. Sampled odds have a `seed` instead.
    """

    def __init__(
        self,
        attempts: Sequence[Attempt],
        ways: Ways[Outcome],
        each: Sequence[Ways[Outcome]] = (),
        measure: Measure | None = None,
        seed: int | None = None,
    ) -> None:
        self.attempts, self.ways, self.each, self.measure, self.seed = attempts, ways, each, measure, seed
        self.sampled = seed is not None
        self.query = attempts[0].query  # all the attempts share its procedure and its rules
        self.fields = self.query.fields
        if measure:
            self.fields = Fields({measure.name: int if measure.is_chance else self.fields[measure.name]})
        self.times = sum([times for query, times, _ in attempts if query.throw])  # the tries that have a shot
        self.no_shot = None if self.times else "; ".join(dict.fromkeys(str(one.query.no_shot) for one in attempts))

    @classmethod
    def of_one(cls, query: Query, ways: Ways[Outcome]) -> "Distribution":
        """The odds of one try that has been counted already."""
        return cls([Attempt(query)], ways, [ways])

    def rulings(self) -> list[Ruling]:
        """The rulings that affected these odds. For sampled odds, it is every ruling that was consulted."""
        found: list[Ruling] = []
        for place, (query, _, _) in enumerate(self.attempts):
            if self.sampled:
                found += query.rules.consulted
            elif self.measure and query.throw:
                found += query.rulings_on_measure(self.each[place], self.measure)
            else:
                found += query.rulings_on_odds(self.each[place])
        return list(dict.fromkeys(found))


def distribution(
    attempts: Sequence[Attempt], measure: str | None, samples: int | None, seed: int | None
) -> Distribution:
    """Several tries need a `measure`. An attempt with no shot adds nothing to its total."""
    if seed is not None and samples is None:
        raise InputError("A seed is only for simulate. Exact odds need none.")
    adding = None if measure is None else read_measure(measure, attempts[0].query.fields)
    throws = [(query.throw, times) for query, times, _ in attempts if query.throw]
    if not throws:
        return Distribution(attempts, NOTHING, [NOTHING] * len(attempts), adding)
    if samples is not None:
        seed = new_seed() if seed is None else seed
        return Distribution(attempts, sample(throws, samples, seed, adding), (), adding, seed)

    budget = Budget()
    each = [attempt.query.count(budget) for attempt in attempts]
    if adding is None:
        return Distribution(attempts, each[0], each)
    amounts: list[tuple[Ways[int | Fraction], int]] = [
        (one_try.read(lambda outcome: adding.of(outcome) + 0), attempt.times)  # True counts as 1
        for one_try, attempt in zip(each, attempts, strict=True)
        if attempt.query.throw
    ]
    return Distribution(attempts, added_up(amounts, budget).read(lambda total: (total,)), each, adding)
