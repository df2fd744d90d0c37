"""Handfuls while they are counted: groups of like dice whose faces are decided only as far as the rule has looked.

A test splits a group by a binomial, or a hypergeometric for chits, so two readings of a handful agree and no rule
lists every throw. A group may also know its total. Every group has the bits of the handfuls that hold it.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import product
from math import comb, gcd, perm, prod
from typing import Any, NamedTuple, TypeAlias

from firelane.dice.ways import Ways
from firelane.gamefiles.running import dice
from firelane.gamefiles.running.dice import Die, Pick
from firelane.gamefiles.running.states import surely, then
from firelane.gamefiles.running.sums import Powers, Scores
from firelane.gamefiles.tables import Number
from firelane.text.limits import Budget

Side: TypeAlias = tuple[Any, bool]  # a face, and whether the die was rerolled
# Its holders' bits, the number of its `Spread`, its total or 0 if that is not known, and how many dice it has.
Group: TypeAlias = tuple[int, int, int, int]
Groups: TypeAlias = tuple[Group, ...]
# A handful's bit, its kinds of dice in the order joined, and its bonus.
Shape: TypeAlias = tuple[int, tuple[Die, ...], Number]
Tray: TypeAlias = tuple[Groups, tuple[Shape, ...]]
# The groups that met a test, and the others.
Parted: TypeAlias = tuple[Groups, Groups]

EMPTY: Tray = ((), ())
STEPS_A_TRAY = 28


class Spread(NamedTuple):
    """What each die of a group may yet show, with the ways for each side. For chits, those are the bag's copies."""

    die: Die
    sides: dict[Side, int]
    size: int


class _Half(NamedTuple):
    spread: int
    weight: int  # what its own ways must be multiplied by, to compare with the other half's


class Sieve:
    """A test of a die's side. It remembers how it has divided each spread."""

    def __init__(self, passes: Callable[[Die, Side], object]) -> None:
        self.passes = passes
        self.halves: dict[int, bool | tuple[_Half, _Half]] = {}

    def only(self, wanted: object) -> "Sieve":
        """The test of whether this one gives a certain answer."""
        return Sieve(lambda die, side: self.passes(die, side) == wanted)


def tidied(groups: Iterable[Group]) -> Groups:
    """Groups in one standard form, so that equal trays compare equal."""
    tidy: list[Group] = []
    for group in sorted(groups):
        holders, spread, total, count = group
        if holders and count:
            if tidy and not total and tidy[-1][:3] == group[:3]:
                tidy[-1] = holders, spread, 0, tidy[-1][3] + count
            else:
                tidy.append(group)
    return tuple(tidy)


def held_by(groups: Iterable[Group], hands: int) -> Groups:
    """What is left of some groups when only these handfuls are kept."""
    return tidied([(holders & hands, spread, total, count) for holders, spread, total, count in groups])


def keeping(tray: Tray, hands: int) -> Tray:
    return held_by(tray[0], hands), tuple([shape for shape in tray[1] if shape[0] & hands])


def shape_of(tray: Tray, hand: int) -> Shape:
    return next((shape for shape in tray[1] if shape[0] == hand), (hand, (), 0))


def size_of(groups: Iterable[Group]) -> int:
    return sum([group[3] for group in groups])


class Trays:
    """The changes that can be made to a tray during one count."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.spreads: list[Spread] = []
        self._numbers: dict[tuple[Die, frozenset[tuple[Side, int]]], int] = {}
        self._fresh: dict[tuple[Die, bool], int] = {}
        self._powers: dict[tuple[tuple[Any, int], ...], Powers] = {}
        self._totals: dict[int, Powers] = {}

    def number_of(self, die: Die, sides: dict[Side, int]) -> _Half:
        """The number of the spread with these ways, in their lowest terms."""
        self.budget.spend(15 + 2 * len(sides))
        common = 1 if die.drawn else gcd(*sides.values())
        if common > 1:
            sides = {side: ways // common for side, ways in sides.items()}
        number = self._numbers.setdefault((die, frozenset(sides.items())), len(self.spreads))
        if number == len(self.spreads):
            self.spreads.append(Spread(die, sides, sum(sides.values())))
        return _Half(number, common)

    def fresh(self, die: Die, rerolled: bool = False) -> int:
        if (die, rerolled) not in self._fresh:
            sides = {(face, rerolled): copies for face, copies in zip(die.faces, die.copies, strict=True)}
            self._fresh[die, rerolled] = self.number_of(die, sides).spread
        return self._fresh[die, rerolled]

    def powers(self, scores: Scores) -> Powers:
        self.budget.spend(5 + len(scores))
        if (key := tuple(scores.items())) not in self._powers:
            self._powers[key] = Powers(scores, self.budget)
        return self._powers[key]

    def totals(self, spread: int) -> Powers:
        """The ways for the total of a spread's numbered dice."""
        if spread not in self._totals:
            faces = Ways.of((face, ways) for (face, _), ways in self.spreads[spread].sides.items())
            self._totals[spread] = self.powers(faces.counts)
        return self._totals[spread]

    def rolled(self, tray: Tray, hand: int, pick: Pick) -> Tray:
        groups, shapes = keeping(tray, ~hand) if tray[1] else tray
        new = [(hand, self.fresh(die), 0, count) for die, count in pick.dice.items()]
        return tidied([*groups, *new]), tuple(sorted([*shapes, (hand, tuple(pick.dice), pick.bonus)]))

    def drawn(self, tray: Tray, hand: int, bag: int, pick: Pick) -> Ways[Tray]:
        """Every chit that is out has the bag's bit. The spreads of those groups are equal or have no chit in common."""
        groups, shapes = keeping(tray, ~hand)
        shapes = tuple(sorted([*shapes, (hand, tuple(pick.dice), 0)]))
        if not pick.dice:
            return surely((groups, shapes))
        ((die, count),) = pick.dice.items()
        left = {spread: self.spreads[spread].size for _, spread, _, _ in groups if self.spreads[spread].die == die}
        self.budget.spend(STEPS_A_TRAY + 2 * len(die.faces))
        seen = {side for spread in left for side in self.spreads[spread].sides}
        if unseen := {side: copies for side, copies in self.spreads[self.fresh(die)].sides.items() if side not in seen}:
            left[self.number_of(die, unseen).spread] = sum(unseen.values())
        for holders, spread, _, out in groups:
            if holders & bag:
                left[spread] -= out
        rest = sum(left.values())
        dice.check_bag(die, rest, count)
        draws: list[tuple[Groups, int, int]] = [((), count, 1)]
        for spread, size in left.items():
            rest -= size
            self.budget.spend(STEPS_A_TRAY * sum([1 + min(size, wanted) for _, wanted, _ in draws]) // 4)
            draws = [
                ((*new, (hand | bag, spread, 0, taken)) if taken else new, wanted - taken, ways * comb(size, taken))
                for new, wanted, ways in draws
                for taken in range(max(0, wanted - rest), min(size, wanted) + 1)
            ]
        self.pay(len(draws), groups)
        return Ways.of(((tidied(groups + new), shapes), ways) for new, _, ways in draws)

    def gathered(self, tray: Tray, hand: int, sources: Sequence[int]) -> Ways[Tray]:
        shapes = [shape_of(tray, source) for source in sources]
        shape = hand, tuple(dict.fromkeys(kind for one in shapes for kind in one[1])), sum(one[2] for one in shapes)
        after = tuple(sorted([*(one for one in tray[1] if one[0] != hand), shape]))
        if len(sources) > 1:
            dice.check_size(sum(size_of(one for one in tray[0] if one[0] & source) for source in sources))

        def gather(groups: Groups) -> Tray:
            self.pay(1, groups)
            moved = []
            for holders, spread, total, count in groups:
                times = sum(bool(holders & source) for source in sources)
                moved.append((holders | hand if times else holders & ~hand, spread, total, count))
                moved += [(hand, spread, total, count)] * (times - 1)
            return tidied(moved), after

        # Dice that are joined to themselves count twice. Their copies agree if every face is decided first.
        twice = len(sources) > 1 and any(all(group[0] & source for source in sources) for group in tray[0])
        return (self._decided(tray[0], sources[0]) if twice else surely(tray[0])).read(gather)

    def _decided(self, groups: Groups, hand: int) -> Ways[Groups]:
        """Decide the face of each of a handful's dice."""

        def without(sieve: Sieve, groups: Groups) -> Ways[Groups]:
            return self.split(groups, hand, sieve).read(lambda parted: tidied(parted[0] + parted[1]))

        odds = surely(groups)
        for side in dict.fromkeys(side for group in groups for side in self.spreads[group[1]].sides):
            odds = then(odds, partial(without, Sieve(lambda _, side: side).only(side)), self.budget)
        return odds

    def pay(self, trays: int, groups: Groups) -> None:
        """Pay for making some trays about as large as this one."""
        self.budget.spend(trays * (STEPS_A_TRAY + 5 * len(groups)))

    def halves(self, spread: int, sieve: Sieve) -> bool | tuple[_Half, _Half]:
        """Whether every side of a spread meets a test, or else the half that does and the half that does not."""
        if (found := sieve.halves.get(spread)) is None:
            die, sides, _ = self.spreads[spread]
            self.budget.spend(4 * len(sides))
            passing = {side: ways for side, ways in sides.items() if sieve.passes(die, side)}
            if 0 < len(passing) < len(sides):
                failing = {side: ways for side, ways in sides.items() if side not in passing}
                found = self.number_of(die, passing), self.number_of(die, failing)
            else:
                found = bool(passing)
            sieve.halves[spread] = found
        return found

    def split(self, groups: Groups, hand: int, sieve: Sieve) -> Ways[Parted]:
        """Decide which of a handful's dice meet a test."""
        passing: list[Group] = []
        others: list[Group] = []
        choices: list[list[tuple[Groups, Groups, int]]] = []
        chits: dict[int, list[Group]] = {}
        for group in groups:
            halves = group[0] & hand and self.halves(group[1], sieve)
            if not isinstance(halves, tuple):
                (passing if halves else others).append(group)
            elif self.spreads[group[1]].die.drawn:
                chits.setdefault(group[1], []).append(group)
            else:
                choices.append(self._split_dice(group, *halves))
        for spread, alike in chits.items():
            # Chits of one kind compete for the same copies, so other handfuls' chits are decided too.
            alike += [group for group in others if group[1] == spread]
            others = [group for group in others if group[1] != spread]
            choices.append(self._split_chits(alike, hand, *sieve.halves[spread]))  # type: ignore[misc]
        self.pay(prod(map(len, choices)), groups)
        found = [(tuple(passing), tuple(others), 1)]
        for choice in choices:
            found = [(yes + more, no + less, ways * by) for yes, no, ways in found for more, less, by in choice]
        return Ways.of([((yes, no), ways) for yes, no, ways in found])

    def _split_dice(self, group: Group, good: _Half, bad: _Half) -> list[tuple[Groups, Groups, int]]:
        holders, _, total, count = group
        self.budget.spend(5 * count, count * self.spreads[group[1]].size.bit_length())
        found: list[tuple[Groups, Groups, int]] = []
        for taken in range(count + 1):
            rest = count - taken
            ways = comb(count, taken) * good.weight**taken * bad.weight**rest
            if total:
                ours, theirs = self.totals(good.spread).of(taken), self.totals(bad.spread).of(rest)
                self.budget.spend(len(ours))
                shares = [(part, by * theirs[total - part]) for part, by in ours.items() if total - part in theirs]
                self.budget.spend(4 * len(shares))
            else:
                shares = [(0, self.spreads[good.spread].size ** taken * self.spreads[bad.spread].size ** rest)]
            for part, by in shares:
                yes, no = self._group(holders, good, part, taken), self._group(holders, bad, total - part, rest)
                found.append((yes, no, ways * by))
        return found

    def _group(self, holders: int, half: _Half, total: int, count: int) -> Groups:
        """The total of dice with one possible side says nothing more, so it is left out."""
        return ((holders, half.spread, total if len(self.spreads[half.spread].sides) > 1 else 0, count),) * (count > 0)

    def _split_chits(self, alike: list[Group], hand: int, good: _Half, bad: _Half) -> list[tuple[Groups, Groups, int]]:
        self.pay(prod([group[3] + 1 for group in alike]), tuple(alike))
        out, found = size_of(alike), []
        for takes in product(*[range(group[3] + 1) for group in alike]):
            ways = perm(self.spreads[good.spread].size, sum(takes)) * perm(
                self.spreads[bad.spread].size, out - sum(takes)
            )
            if not ways:
                continue
            yes: Groups = ()
            no: Groups = ()
            for (holders, _, _, count), taken in zip(alike, takes, strict=True):
                ways *= comb(count, taken)
                met, missed = self._group(holders, good, 0, taken), self._group(holders, bad, 0, count - taken)
                yes, no = (yes + met, no + missed) if holders & hand else (yes, no + met + missed)
            found.append((yes, no, ways))
        return found
