"""Each counting kernel against brute force, and against icepool."""

from collections import Counter
from fractions import Fraction
from functools import reduce
from itertools import combinations, product
from math import prod
from operator import add
from unittest.mock import patch

import icepool
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from firelane.dice import kernels, polynomials
from firelane.dice.contest import Contest, Hand, Scoring, TieBreak
from firelane.dice.faces import Entered, Seeded
from firelane.dice.rolling import Roller
from firelane.dice.steps import Die
from firelane.dice.ways import Ways
from firelane.text.errors import TooMuchWork
from firelane.text.limits import Budget

few_dice = st.lists(st.integers(1, 8), max_size=4)
small_ways = st.dictionaries(st.integers(-4, 9), st.integers(1, 9), min_size=1, max_size=4).map(
    lambda counts: Ways.of(counts.items())
)


def every_throw(sides):
    return product(*(range(1, each + 1) for each in sides))


def brute(results):
    return Ways.of(Counter(results).items()).reduced()


def each_way(ways):
    return list(Counter(ways.counts).elements())


def from_icepool(die):
    return Ways.of(die.items()).reduced()


@given(few_dice)
def test_handful(sides):
    counted = kernels.handful(sides, lambda *faces: faces[:2], Budget())
    assert counted.reduced() == brute(faces[:2] for faces in every_throw(sides))


@given(few_dice, st.integers(-5, 5))
def test_total(sides, bonus):
    assert kernels.total(sides, bonus, Budget()).reduced() == brute(sum(faces) + bonus for faces in every_throw(sides))


@given(st.integers(0, 4), st.integers(1, 6), st.integers(0, 7))
def test_successes(count, sides, needed):
    counted = kernels.successes(count, sides, lambda face: face >= needed, Budget())
    assert counted.reduced() == brute(sum(face >= needed for face in faces) for faces in every_throw([sides] * count))


TIE_BREAK = TieBreak(Die(3, "tie"), ("won", "drawn", "drawn"), str)
any_hand = st.builds(Hand, st.integers(1, 3), st.builds(Die, st.integers(1, 5), st.just("die")), st.booleans())


@given(any_hand, any_hand)
def test_contest(first, second):
    def judge(ours, theirs):
        our_score, their_score = sorted(ours)[-first.highest], sorted(theirs)[-second.highest]
        if our_score < their_score:
            return Scoring.SHARING if set(ours) & set(theirs) else Scoring.LOWER
        return Scoring.EQUAL if our_score == their_score else Scoring.HIGHER

    throws = product(*(every_throw([hand.die.sides] * hand.size) for hand in (first, second)))
    contest = Contest(first, second, Scoring, str, TIE_BREAK)
    assert contest.count(Budget()) == brute(judge(*pair) for pair in throws)


@pytest.mark.parametrize("highest", list(product((False, True), repeat=2)))
def test_a_contest_with_a_tie_break_counts_what_it_rolls(highest):
    results = {Scoring.LOWER: "lost", Scoring.HIGHER: "won"}
    first, second = Hand(2, Die(3, "first"), highest[0]), Hand(2, Die(4, "second"), highest[1])
    contest = Contest(first, second, results.get, str, TIE_BREAK)
    rolled = (contest(Roller(Entered(list(faces), Seeded(0)))) for faces in every_throw([3, 3, 4, 4, 3]))
    assert contest.count(Budget()) == brute(rolled)


def pool_ways(sides, mark, enough, add_all):
    layers = kernels.pool(sides, [mark], enough, add_all, Budget())
    return Ways.of(((n, score), ways) for n, scores in enumerate(layers) for score, ways in enumerate(scores)).reduced()


@given(few_dice, st.integers(1, 9), st.integers(1, 3), st.booleans())
def test_pool(sides, mark, enough, add_all):
    def read(faces):
        winners = [face for face in faces if face > mark]
        return min(len(winners), enough), sum(faces if add_all else winners)

    assert pool_ways(sides, mark, enough, add_all) == brute(map(read, every_throw(sides)))


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), max_size=4), st.integers(0, 4))
def test_draw(kinds, count):
    pot = [(9, 4), *kinds]
    bag = [value for value, copies in pot for _ in range(copies)]
    assert kernels.draw(pot, count, add, 0, Budget()).reduced() == brute(map(sum, combinations(bag, count)))


@given(small_ways, small_ways)
def test_paired(first, second):
    assert kernels.paired(first, second, max, Budget()).reduced() == brute(
        map(max, product(each_way(first), each_way(second)))
    )


@given(small_ways, st.permutations(range(4)))
def test_repeats_in_any_order(once, order):
    repeats = kernels.Repeats(once, max, 0)
    for times in order:
        expected = brute(max((0, *throws)) for throws in product(each_way(once), repeat=times))
        assert repeats.after(times, Budget()).reduced() == expected


@given(small_ways, small_ways)
def test_clash(first, second):
    first, second = (side.read(lambda value: (value, value % 3)) for side in (first, second))
    pairs = product(each_way(first), each_way(second))
    expected = brute((ours[0] * theirs[1], theirs[0] * ours[1]) for ours, theirs in pairs)
    assert kernels.clash(first, second, lambda own, threat: own * threat, Budget()).reduced() == expected


@given(small_ways, st.integers(1, 3), st.sampled_from([1, 5, Fraction(2, 3)]))
def test_added_up(once, times, step):
    once = once.read(lambda value: value * step)
    assert kernels.added_up([(once, times)], Budget()).reduced() == brute(
        map(sum, product(each_way(once), repeat=times))
    )


@pytest.mark.parametrize("most_packed", [-1, 10**9], ids=["by recurrence", "packed"])
@given(st.lists(st.tuples(st.lists(st.integers(0, 300), min_size=1, max_size=5), st.integers(0, 4)), max_size=3))
@example([([255], 1), ([0, 128, 128], 2)])
def test_powers_are_repeated_products(most_packed, factors):
    expected = reduce(polynomials.multiply, [scores for scores, count in factors for _ in range(count)], [1])
    with patch.object(polynomials, "_MOST_PACKED_BITS", most_packed):
        found = polynomials.product_of_powers(factors, Budget())
    assert Ways.of(enumerate(found)) == Ways.of(enumerate(expected))


@given(st.lists(st.tuples(st.integers(0, 10**30), st.integers(0, 40)), min_size=1, max_size=4))
def test_packed_factors_are_raised_together(powers):
    factors, counts = zip(*powers, strict=True)
    found = polynomials.Packing(10**40).product_of_powers(factors, counts, Budget())
    assert found == prod(factor**count for factor, count in powers)


def test_a_long_sum_agrees_with_icepool():
    assert kernels.total([6] * 30 + [20] * 5, 3, Budget()) == from_icepool(30 @ icepool.d6 + 5 @ icepool.d20 + 3)


def test_a_power_agrees_with_icepool():
    once = {0: 108, 9: 7, 10: 14, 14: 42, 19: 7}
    assert kernels.added_up([(Ways.of(once.items()), 25)], Budget()) == from_icepool(25 @ icepool.Die(once))


def test_a_large_pool_agrees_with_icepool():
    def scored(sides):
        return icepool.d(sides).map(lambda face: icepool.Vector((1, face) if face > 5 else (0, 0)))

    whole = 4 @ scored(12) + 5 @ scored(8) + 4 @ scored(4)
    expected = from_icepool(whole.map(lambda count, score: (min(count, 2), score), star=True))
    assert pool_ways([12] * 4 + [8] * 5 + [4] * 4, 5, 2, False) == expected


def test_a_draw_agrees_with_icepool():
    pot = {0: 11, 1: 40, 2: 29, 3: 20, 100: 19}
    assert kernels.draw(pot.items(), 6, add, 0, Budget()).reduced() == from_icepool(icepool.Deck(pot).deal(6).sum())


def test_a_kernel_refuses_before_it_starts():
    with pytest.raises(TooMuchWork, match="--simulate"):
        kernels.total([1000] * 200, 0, Budget())
