"""The odds of a whole action, where it is several like rolls."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from firelane.battle.battle import Battle
from firelane.battle.recording import FirstRoll, PreviewPlay, Repeats
from firelane.dice.rolling import Rolled
from firelane.dice.ways import Ways
from firelane.kit.referee import Luck
from firelane.kit.situation import Situation
from firelane.queries.attempts import Attempt
from firelane.queries.distribution import Distribution, distribution
from firelane.queries.measure import Outcome, read_measure
from firelane.queries.query import Query
from firelane.text.errors import InputError, NoShot
from firelane.text.limits import Budget
from firelane.text.words import sentence


class WholeOdds(NamedTuple):
    """An action with more than one roll. It has no `odds` if the rolls differ in kind or hang on each other.

    `titles` has one for each roll, or none where one roll is repeated. For a repeated roll, `totals` has each result
    of the whole action in words, with a result for each roll that adds up to it.
    """

    odds: Distribution | None = None
    titles: Sequence[str] = ()
    totals: Mapping[str, Sequence[str]] = {}


def whole_odds(
    battle: Battle, action: object, inputs: object, first: FirstRoll, odds: Ways[Outcome]
) -> WholeOdds | None:
    """None if the action is one roll. `odds` are those of its `first`."""
    try:
        if first.repeats:
            return _repeated(first.query, first.repeats, next(iter(odds.counts)))
        best, worst = (_Walk(battle, odds, pick).rolls(action, inputs) for pick in (max, min))
        if max(len(best), len(worst)) < 2:
            return None
        if [(title, query.situation) for title, query in best] != [(title, query.situation) for title, query in worst]:
            return WholeOdds()
        if any(query.procedure is not first.query.procedure for _, query in best):
            return WholeOdds()
        lead = first.query.procedure.headline(first.query.situation)[0]
        whole = distribution([Attempt(query) for _, query in best], lead.measure, None, None)
        return WholeOdds(whole, [title for title, _ in best])
    except (InputError, NoShot):  # too much work, or a later roll is refused, which taking the action will explain
        return WholeOdds()


def _repeated(first: Query, repeats: Repeats, any_outcome: Any) -> WholeOdds:
    """The total of one field over rolls that each depend on the total so far."""
    budget, measure = Budget(), read_measure(repeats.field, first.fields)
    counted: dict[Situation, Ways[Any]] = {}
    totals: Ways[Any] = Ways({0: 1}, 1)
    routes: dict[int, list[int]] = {0: []}
    for _ in range(repeats.times):
        shares: dict[int, dict[Any, int]] = {}
        earlier, routes = routes, {}
        for total, ways in sorted(totals.counts.items()):
            situation = repeats.after.get(total)
            if situation and situation not in counted:
                counted[situation] = Query(situation, first.rules, first.procedure).count(budget).read(measure.of)
            once = counted[situation] if situation else Ways({0: 1}, 1)
            budget.spend(len(once.counts), totals.total.bit_length())
            share = shares.setdefault(totals.total * once.total, {})
            for amount, more_ways in once.counts.items():
                share[total + amount] = share.get(total + amount, 0) + ways * more_ways
                if total + amount not in routes:
                    routes[total + amount] = [*earlier[total], amount] if situation else earlier[total]
        totals = Ways.mixed(shares)
    odds = Distribution([Attempt(first)] * repeats.times, totals.read(lambda total: (total,)), (), measure)
    words = {n: sentence(first.in_words(any_outcome._replace(**{repeats.field: n}))) for n in range(max(routes) + 1)}
    return WholeOdds(odds, totals={words[total]: [words[n] for n in route] for total, route in sorted(routes.items())})


class _Walk(PreviewPlay):
    """It goes through an action with the highest outcome of each roll, or the lowest, to find what rolls it has."""

    def __init__(self, battle: Battle, first_odds: Ways[Outcome], pick: Callable[..., Outcome]) -> None:
        super().__init__(battle.rules)
        self._match, self._first_odds, self._pick = battle.match.clone(), first_odds, pick
        self._rolls: list[tuple[str, Query]] = []
        self._budget = Budget()

    def rolls(self, action: object, inputs: object) -> list[tuple[str, Query]]:
        self._match.take(*self._match.read(action, inputs), self)
        return self._rolls

    def resolve(self, title: str, query: Query, luck: Sequence[Luck], kept: Sequence[int]) -> Rolled:
        possible: Iterable[Outcome] = (query.count(self._budget) if self._rolls else self._first_odds).counts
        self._rolls.append((title, query))
        return Rolled(self._pick(possible, key=query.fields.order))
