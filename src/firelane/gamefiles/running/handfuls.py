"""Counting what a rule does with a handful: reading it, rerolling it and exploding it."""

from collections.abc import Callable, Sequence
from functools import cache, partial, reduce
from typing import Any, TypeAlias

from firelane.dice.ways import Ways
from firelane.gamefiles.running import dice
from firelane.gamefiles.running.best_dice import LikeDice, best_sums
from firelane.gamefiles.running.dice import Die
from firelane.gamefiles.running.states import State, surely, then
from firelane.gamefiles.running.steps import EACH_DIE, Explode, Read, Reroll
from firelane.gamefiles.running.sums import Powers, Scores, convolved, drawn_sums
from firelane.gamefiles.running.terms import FACE, Names, Term, cost_of
from firelane.gamefiles.running.trays import (
    Group,
    Groups,
    Parted,
    Side,
    Sieve,
    Tray,
    Trays,
    held_by,
    shape_of,
    size_of,
    tidied,
)
from firelane.gamefiles.running.values import add, as_whole

Rank: TypeAlias = tuple[Any, ...]
# Part of the way through a handful: its tray's groups, how many dice are still to be taken, and what was taken.
_Walk: TypeAlias = tuple[Groups, int, Any]

_ALL = 1 << 30  # more dice than any handful has
# Several sums are packed into one integer, as its digits in this base. An odd base spreads them well in a dict.
_BASE = 2_654_435_761
_LARGEST_PACKED = 1 << 12


class Handful:
    """One step on one handful, given the values of the names that it reads. `kept` are the handfuls needed later."""

    def __init__(self, trays: Trays, hand: int, kept: int, names: Names) -> None:
        self.trays, self.budget, self.hand, self.kept, self.names = trays, trays.budget, hand, kept, dict(names)

    def each_die(self, term: Term) -> Callable[[Any], Any]:
        """A term's value for a face, which is worked out only for faces that can come up."""
        cost, names, spend = 3 * cost_of(term), self.names, self.budget.spend

        @cache
        def value(face: Any) -> Any:
            spend(cost)
            names[FACE] = face
            return term.value(names)

        return value

    def sieve(self, test: Term) -> Sieve:
        meets = self.each_die(test)
        return Sieve(lambda _, side: meets(side[0]))

    def own(self, groups: Groups) -> Groups:
        return tuple([group for group in groups if group[0] & self.hand])

    def is_free(self, groups: Groups) -> bool:
        """Whether nothing else is known of the handful's dice, and nothing else that is kept depends on them."""
        others, spreads = self.kept & ~self.hand, self.trays.spreads
        return not any(
            holders & others or total or spreads[spread].die.drawn for holders, spread, total, _ in self.own(groups)
        )

    def in_order(
        self,
        groups: Groups,
        rank: Callable[[Die, Side], Rank | None],
        most: int,
        start: Any,
        take: Callable[..., _Walk],
    ) -> Ways[_Walk]:
        """Go through the dice by rank until `most` are taken. `take(rank, parted, left, taken)` deals with one rank."""
        spreads = [self.trays.spreads[spread] for spread in {group[1] for group in self.own(groups)}]
        self.budget.spend(sum(8 * len(spread.sides) for spread in spreads))
        ranked = {(die, side): rank(die, side) for die, sides, _ in spreads for side in sides}

        def visit(next_rank: Rank, sieve: Sieve, walk: _Walk) -> Ways[_Walk]:
            groups, left, taken = walk
            if not left:
                return surely(walk)
            return self.trays.split(groups, self.hand, sieve).read(lambda parted: take(next_rank, parted, left, taken))

        walks = surely((groups, most, start))
        for next_rank in sorted({found for found in ranked.values() if found is not None}):
            sieve = Sieve(lambda die, side: ranked.get((die, side))).only(next_rank)
            walks = then(walks, partial(visit, next_rank, sieve), self.budget)
        return walks


class Reader(Handful):
    """One reading. Its odds are of the groups that are left, and the value."""

    def __init__(self, step: Read, trays: Trays, hand: int, kept: int, names: Names) -> None:
        super().__init__(trays, hand, kept, names)
        self._step, self._worth, self._sieve = step, self.each_die(step.worth), self.sieve(step.test)
        self._keep = as_whole(step.keep.value(names), "dice to keep")
        self._scores = cache(self._scores_of)

    def __call__(self, tray: Tray) -> Ways[State]:
        function, kept = self._step.function, self.kept
        groups, shapes = tray[0], tuple([shape for shape in tray[1] if shape[0] & kept])
        bonus = shape_of(tray, self.hand)[2] if function == "total" and not self._step.tested else 0
        if function == "count":
            parts = self.trays.split(groups, self.hand, self._sieve)
            return parts.read(lambda parted: ((held_by(parted[0] + parted[1], kept), shapes), size_of(parted[0])))
        if function in ("highest", "lowest") and not self.hand & kept and self.is_free(groups):
            left = held_by(groups, kept), shapes
            sums = best_sums(
                list(map(self._like_dice, self.own(groups))), self._keep, function == "highest", self.budget
            )
            return sums.read(lambda value: (left, add(value, 0)))
        numbered = not any(self.trays.spreads[group[1]].die.table for group in self.own(groups))
        if function == "total" and numbered and self._step.worth == EACH_DIE:
            found = then(self.trays.split(groups, self.hand, self._sieve), self._with_totals, self.budget)
        else:
            most = _ALL if function == "total" else self._keep
            found = self.in_order(groups, self._rank, most, 0, self._take).read(lambda walk: (walk[0], walk[2]))
        self.trays.pay(len(found.counts), groups)
        return found.read(lambda one: ((held_by(one[0], kept), shapes), self._finished(one[1], bonus)))

    def _like_dice(self, group: Group) -> LikeDice:
        return LikeDice(group[3], self._scores(group[1]), self.trays.spreads[group[1]].size)

    def _scores_of(self, spread: int) -> Scores:
        die, sides, _ = self.trays.spreads[spread]
        self.budget.spend(10 * len(sides))
        passing = [(side[0], ways) for side, ways in sides.items() if self._sieve.passes(die, side)]
        return Ways.of((self._worth(face), ways) for face, ways in passing).counts

    def _finished(self, value: Any, bonus: Any) -> Any:
        if self._step.function not in ("best", "worst"):
            return add(value, bonus)
        if not value:
            raise dice.nothing_to_choose(self._step.function)
        return value

    def _rank(self, die: Die, side: Side) -> Rank | None:
        if not self._sieve.passes(die, side):
            return None
        function = self._step.function
        return dice.keep_rank("highest" if function == "total" else function, self._worth(side[0]), side[0])

    def _take(self, rank: Rank, parted: Parted, left: int, so_far: Any) -> _Walk:
        met, others = parted
        if taken := min(left, size_of(met)):
            so_far = rank[-1] if self._step.function in ("best", "worst") else so_far + taken * rank[-1]
            left -= taken * (left < _ALL)
        groups = held_by(met, self.kept) + others
        return tidied(groups) if left else held_by(groups, self.kept), left, so_far

    def _with_totals(self, parted: Parted) -> Ways[tuple[Groups, Any]]:
        """Decide the total of each group that met the test."""
        odds: Ways[tuple[Groups, Any]] = surely((parted[1], 0))
        for holders, spread, total, count in parted[0]:
            totals = {total: 1} if total else self.trays.totals(spread).of(count)
            self.trays.pay(len(odds.counts) * len(totals) // 2, parted[1])
            remembered = (holders & self.kept and len(totals) > 1) or total
            odds = Ways.of(
                (((*groups, (holders, spread, more if remembered else 0, count)), so_far + more), ways * by)
                for (groups, so_far), ways in odds.counts.items()
                for more, by in totals.items()
            )
        return odds


class Summer(Handful):
    """The last readings of a handful, which all add up its dice, counted in one go and with no splitting."""

    def __init__(
        self, reads: Sequence[Read], explode: Explode | None, trays: Trays, hand: int, kept: int, names: Names
    ) -> None:
        super().__init__(trays, hand, kept, names)
        self._reads = reads
        self._scoring = [(self.each_die(read.test), self.each_die(read.worth), read.function) for read in reads]
        self._explodes = explode and self.each_die(explode.test)
        self._by_spread: dict[int, Powers | None] = {}

    def sums(self, tray: Tray) -> Ways[State] | None:
        """The odds of the readings' values, or None if they have to be counted one by one."""
        parts = self._rolled(tray[0]) if self.is_free(tray[0]) else self._drawn(tray[0])
        if parts is None:
            return None
        sums = reduce(lambda first, second: convolved(first, second, self.budget), parts) if parts else {0: 1}
        self.budget.spend(30 + len(sums) * len(self._reads) * (3 + len(self._reads) // 4))
        bonus, columns = shape_of(tray, self.hand)[2], []
        for place, read in enumerate(self._reads):
            unit = _BASE**place
            column: Any = sums if len(self._reads) == 1 else [packed // unit % _BASE for packed in sums]
            if read.function == "total":
                column = [add(score, 0 if read.tested else bonus) for score in column]
            columns.append(column)
        return Ways(dict(zip(zip(*columns, strict=True), sums.values(), strict=True)), sum(sums.values()))

    def _rolled(self, groups: Groups) -> list[Scores] | None:
        parts = []
        for _, spread, _, count in self.own(groups):
            if spread not in self._by_spread:
                self._by_spread[spread] = self._one_die(spread)
            if (powers := self._by_spread[spread]) is None:
                return None
            parts.append(powers.of(count))
        return parts

    def _drawn(self, groups: Groups) -> list[Scores] | None:
        """Chits can be added up like dice if nothing in their tray, not even the bag, is needed again."""
        spreads, own = self.trays.spreads, self.own(groups)
        if self._explodes or held_by(groups, self.kept) or not all(spreads[group[1]].die.drawn for group in own):
            return None
        # A chit that was joined to itself is a copy with its face decided, and so can outnumber those in the bag.
        counts = Ways.of((spread, count) for _, spread, _, count in own).counts
        bags = {spread: self._scores(spreads[spread].sides)[0] for spread in counts}
        if any(None in bag or counts[spread] > spreads[spread].size for spread, bag in bags.items()):
            return None
        return [drawn_sums(bag, counts[spread], self.budget) for spread, bag in bags.items()]

    def _score(self, face: Any) -> Any:
        scores = [(worth(face) if kind == "total" else 1) if meets(face) else 0 for meets, worth, kind in self._scoring]
        if len(scores) == 1:
            return scores[0] + 0
        if all(isinstance(score, int) and 0 <= score < _LARGEST_PACKED for score in scores):
            return sum(score * _BASE**place for place, score in enumerate(scores))
        return None

    def _one_die(self, spread: int) -> Powers | None:
        """The scores of one die, with all the dice that it explodes into."""
        die, sides, _ = self.trays.spreads[spread]
        stops, goes_on = self._scores(sides)
        if goes_on:
            fresh = self._scores(self.trays.spreads[self.trays.fresh(die)].sides)
            if None in fresh[0] or None in fresh[1] or None in stops or None in goes_on:
                return None
            chain = Ways.of([*fresh[0].items(), *fresh[1].items()]).counts  # the last die cannot explode
            for _ in range(dice.DEEPEST_EXPLOSION - 1):
                chain = self._followed(*fresh, chain)
            stops = self._followed(stops, goes_on, chain)
        if None in stops:
            return None
        return self.trays.powers(Ways(stops, sum(stops.values())).reduced().counts)

    def _scores(self, sides: dict[Side, int]) -> tuple[Scores, Scores]:
        """The scores of the sides that do not explode, and of those that do."""
        self.budget.spend(len(sides) * (5 + 3 * len(self._reads) + len(self._reads) ** 2 // 8))
        halves: tuple[Scores, Scores] = {}, {}
        for (face, _), ways in sides.items():
            half, score = halves[bool(self._explodes and self._explodes(face))], self._score(face)
            half[score] = half.get(score, 0) + ways
        return halves

    def _followed(self, stops: Scores, goes_on: Scores, chain: Scores) -> Scores:
        scale = sum(chain.values())
        scores = convolved(goes_on, chain, self.budget) if goes_on else {}
        for score, ways in stops.items():
            scores[score] = scores.get(score, 0) + ways * scale
        return scores


class Reroller(Handful):
    def __init__(self, step: Reroll, trays: Trays, hand: int, kept: int, names: Names) -> None:
        super().__init__(trays, hand, kept, names)
        meets, most = self.each_die(step.test), step.most.value(names)
        self._sieve = Sieve(lambda _, side: not side[1] and meets(side[0]))
        self._most = _ALL if most is None else as_whole(most, "dice to reroll")
        self._after = cache(self._after_rerolling)

    def __call__(self, tray: Tray) -> Ways[State]:
        groups, shapes = tray
        self.trays.pay(1, groups)
        unlimited = self._most >= size_of(self.own(groups))
        if unlimited and self.is_free(groups):
            # No die depends on another, so each just has new odds.
            changed = [(one[0], self._after(one[1]), *one[2:]) if one[0] & self.hand else one for one in groups]
            return surely(((tidied(changed), shapes),))
        kinds = shape_of(tray, self.hand)[1]

        def rank(die: Die, side: Side) -> Rank | None:
            if not self._sieve.passes(die, side):
                return None
            return () if unlimited else dice.reroll_rank(die, side[0], kinds)

        walks = self.in_order(groups, rank, _ALL if unlimited else self._most, None, self._take)
        return walks.read(lambda walk: ((walk[0], shapes),))

    def _after_rerolling(self, spread: int) -> int:
        die, sides, _ = self.trays.spreads[spread]
        fresh = self.trays.spreads[self.trays.fresh(die, rerolled=True)]
        staying = {side: ways for side, ways in sides.items() if not self._sieve.passes(die, side)}
        again = sum(sides.values()) - sum(staying.values())
        after = [(side, ways * fresh.size) for side, ways in staying.items()]
        after += [(side, ways * again) for side, ways in fresh.sides.items()]
        return self.trays.number_of(die, Ways.of(after).counts).spread

    def _take(self, rank: Rank, parted: Parted, left: int, nothing: None) -> _Walk:
        groups = list(parted[1])
        for holders, spread, total, count in parted[0]:
            die, taken = self.trays.spreads[spread].die, min(left, count)
            dice.check_rolled(die)
            left -= taken * (left < _ALL)
            groups.append((holders, spread, 0, count - taken))
            groups.append((holders & ~self.hand & self.kept, spread, total if taken == count else 0, taken))
            groups.append((self.hand, self.trays.fresh(die, rerolled=True), 0, taken))
        return tidied(groups), left, None


class Exploder(Handful):
    def __init__(self, step: Explode, trays: Trays, hand: int, kept: int, names: Names) -> None:
        super().__init__(trays, hand, kept, names)
        self._sieve = self.sieve(step.test)
        self._added = cache(self._added_by)

    def __call__(self, tray: Tray) -> Ways[State]:
        grown = then(self.trays.split(tray[0], self.hand, self._sieve), self._grown, self.budget)
        return grown.read(lambda groups: ((groups, tray[1]),))

    def _grown(self, parted: Parted) -> Ways[Groups]:
        odds = surely(tidied(parted[0] + parted[1]))
        for _, spread, _, count in parted[0]:
            added = self._added(self.trays.spreads[spread].die, count)
            self.trays.pay(len(odds.counts) * len(added), parted[0] + parted[1])
            pairs = odds.counts.items()
            odds = Ways.of((tidied(groups + more), ways * by) for groups, ways in pairs for more, by in added)
        return odds

    def _added_by(self, die: Die, count: int) -> list[tuple[Groups, int]]:
        """The dice that some exploding dice add: each adds some that explode, and then one that does not."""
        dice.check_rolled(die)
        fresh, deepest = self.trays.fresh(die), dice.DEEPEST_EXPLOSION
        halves = self.trays.halves(fresh, self._sieve)
        if isinstance(halves, bool):
            return [(((self.hand, fresh, 0, count * (deepest if halves else 1)),), 1)]
        again, stop = (half.weight * self.trays.spreads[half.spread].size for half in halves)
        # A score packs how many exploded again, and how many stopped.
        chain = {more + _BASE: again**more * stop * (again + stop) ** (deepest - 1 - more) for more in range(deepest)}
        chain[deepest] = again**deepest
        good, bad = halves
        return [
            (((self.hand, good.spread, 0, score % _BASE), (self.hand, bad.spread, 0, score // _BASE)), ways)
            for score, ways in self.trays.powers(chain).of(count).items()
        ]
