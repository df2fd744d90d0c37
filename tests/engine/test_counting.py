"""The counter's own guards: its memory, its check on a rule's purity, and the limit on work."""

from fractions import Fraction
from itertools import count
from operator import add

import pytest

from firelane.dice import kernels
from firelane.dice.contest import Hand, scorings
from firelane.dice.counting import Counter
from firelane.dice.notation import DiceSum
from firelane.dice.steps import Die, Pool
from firelane.dice.ways import Ways
from firelane.text.errors import ImpureRule, TooMuchWork
from firelane.text.limits import Budget

COIN = Die(2, "coin")


def toss(dice):
    return dice.roll(COIN)


def counted(throw, steps=100_000):
    return Counter(Budget(steps)).count(throw)


def spread(results):
    return Ways(dict.fromkeys(results, 1), len(results))


def test_odds_are_in_their_lowest_terms():
    assert counted(lambda dice: dice.roll(Die(6, "die")) > 4) == Ways({False: 2, True: 1}, 3)


def test_two_repeats_in_one_rule_are_kept_apart():
    def throw(dice):
        return dice.repeat(2, "toss", toss, max, 0), dice.repeat(2, "toss", toss, min, 2)

    assert counted(throw) == Ways({(1, 1): 3, (1, 2): 1, (2, 1): 9, (2, 2): 3}, 16)


@pytest.mark.parametrize(
    "step",
    [
        lambda dice, n: dice.handful([COIN] * n, lambda *faces: faces),
        lambda dice, n: dice.total(DiceSum((2,) * n), "coins"),
        lambda dice, n: dice.successes(n, COIN, lambda face: face == 2),
        lambda dice, n: dice.pool(Pool((COIN,) * n, COIN, 1), add),
        lambda dice, n: dice.draw({"a": 3, "bb": 3}, n, len, add, 0, int),
        lambda dice, n: dice.repeat(n, "toss", toss, add, 0),
        lambda dice, n: dice.each([toss] * n, add, 0),
    ],
    ids=["handful", "total", "successes", "pool", "draw", "repeat", "each"],
)
def test_a_rule_that_asks_for_other_dice_the_second_time_is_caught(step):
    calls = count(1)
    with pytest.raises(ImpureRule, match="other dice"):
        counted(lambda dice: step(dice, next(calls)))


def test_a_rule_that_stops_sooner_the_second_time_is_caught():
    calls = count()
    with pytest.raises(ImpureRule, match="sooner"):
        counted(lambda dice: next(calls) or toss(dice))


def test_a_budget_can_be_spent_to_its_last_step():
    budget = Budget(10)
    budget.foresee(10)
    budget.spend(4)
    budget.spend(2, bits=4_000)  # three times the price
    assert budget.left == 0
    with pytest.raises(TooMuchWork, match="--simulate"):
        budget.spend(1)
    with pytest.raises(TooMuchWork):
        Budget(10).foresee(11)


WIDE, THREATS = spread(range(100)), spread([(own, own) for own in range(100)])


# Each of these takes 10,000 operations or more, whatever its price for one.
@pytest.mark.parametrize(
    "work",
    [
        lambda budget: kernels.handful([100, 100], max, budget),
        lambda budget: kernels.total([100] * 15, 0, budget),
        lambda budget: kernels.successes(2_000, 6, bool, budget),
        lambda budget: scorings(*[Hand(4, Die(1_000, "die"), True)] * 2, budget),
        lambda budget: kernels.pool([12] * 200, [6], 2, True, budget),
        lambda budget: kernels.draw([(kind, 5) for kind in range(30)], 5, add, 0, budget),
        lambda budget: kernels.paired(WIDE, WIDE, max, budget),
        lambda budget: kernels.clash(THREATS, THREATS, max, budget),
        lambda budget: kernels.added_up([(WIDE, 10)], budget),
        lambda budget: Counter(budget).count(lambda dice: sum(toss(dice) for _ in range(10))),
    ],
    ids=["handful", "total", "successes", "contest", "pool", "draw", "paired", "clash", "added up", "paths"],
)
def test_every_kind_of_work_is_paid_for(work):
    with pytest.raises(TooMuchWork):
        work(Budget(5_000))


def test_long_numbers_cost_more():
    long = Ways({0: 1, 1: 2**1_000_000}, 2**1_000_000 + 1)
    assert kernels.paired(spread([0, 1]), spread([0, 1]), max, Budget(100)) == Ways({0: 1, 1: 3}, 4)
    with pytest.raises(TooMuchWork):
        kernels.paired(long, long, max, Budget(100))


def test_scores_that_come_in_steps_cost_no_more_than_their_steps():
    totals = kernels.added_up([(spread([1_000, 2_000]), 2)], Budget(100))
    assert totals == Ways({2_000: 1, 3_000: 2, 4_000: 1}, 4)
    assert {type(total) for total in totals.counts} == {int}


def test_work_that_is_sure_to_come_is_refused_before_it_is_done():
    folds = count()

    def throw(dice):
        return dice.each([toss] * 200, lambda total, face: (next(folds), total + face)[1], 0)

    with pytest.raises(TooMuchWork):
        counted(throw, steps=1_000)
    assert next(folds) == 0


def test_scores_may_come_in_fractional_steps():
    totals = kernels.added_up([(spread([Fraction(1, 3), Fraction(5, 6), Fraction(11, 6)]), 2)], Budget())
    assert totals.read(lambda total: total * 6) == Ways({4: 1, 7: 2, 10: 1, 13: 2, 16: 2, 22: 1}, 9)


def test_a_pool_can_count_up_to_four_winners():
    layers = kernels.pool([2, 2, 3, 3], [1], 4, False, Budget())
    assert [sum(scores) for scores in layers] == [1, 6, 13, 12, 4]  # (1 + x)^2 (1 + 2x)^2


@pytest.mark.parametrize(("add_all", "most"), [(False, 0), (True, 401)])
def test_a_large_pool_adds_its_losers_only_if_asked(add_all, most):
    pool = Pool((Die(1, "one"),) * 401, Die(1, "mark"), 2, add_all)
    assert counted(lambda dice: dice.pool(pool, lambda *read: read)) == Ways({(0, most): 1}, 1)
