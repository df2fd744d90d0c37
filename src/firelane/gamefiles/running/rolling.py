"""Rolling a plan once: from a seed or from real dice, with an explanation."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from firelane.dice import steps as asking
from firelane.dice.rolling import Roller
from firelane.gamefiles.faults import Mistake
from firelane.gamefiles.running import dice, wording
from firelane.gamefiles.running.dice import Die
from firelane.gamefiles.running.expressions import name_of
from firelane.gamefiles.running.schedule import Schedule
from firelane.gamefiles.running.steps import (
    Branch,
    Explode,
    Gather,
    Loop,
    Read,
    Reroll,
    Roll,
    Say,
    Set,
    Step,
    Stopped,
    terms_of,
)
from firelane.gamefiles.running.terms import FACE, Term, cost_of
from firelane.gamefiles.running.values import add, as_whole, shown
from firelane.gamefiles.tables import Number
from firelane.text.errors import TooMuchWork
from firelane.text.limits import Budget
from firelane.text.words import count_of

_STEPS_A_STEP = 15
_STEPS_A_DIE = 8
_STEPS_A_SENTENCE = 150


class _Fallen(NamedTuple):
    die: Die
    face: Any
    rerolled: bool = False


class _Hand(NamedTuple):
    """`hits` stands in for the dice when a player has said only how many of them meet the test."""

    dice: Sequence[_Fallen] = ()
    kinds: tuple[Die, ...] = ()
    bonus: Number = 0
    hits: tuple[int, int] | None = None  # and of how many


_EMPTY = _Hand()


class Rolling:
    """One roll. `costs` is kept from one roll to the next: the work of each step's terms, by the step's identity."""

    def __init__(self, schedule: Schedule, costs: dict[int, int], roller: Roller, budget: Budget) -> None:
        self._schedule, self._costs, self._roller, self._budget = schedule, costs, roller, budget
        self.names: dict[str, Any] = {}
        self._hands: dict[str, _Hand] = {}
        self._bags: dict[str, dict[str, int]] = {}
        self._pass = ""

    def run(self, steps: Sequence[Step]) -> None:
        for step in steps:
            try:
                if not isinstance(step, Say):
                    self._budget.spend(_STEPS_A_STEP + self._cost(step))
                _ACTIONS[type(step)](self, step)
            except Mistake as mistake:
                raise Stopped(step.line, mistake) from None
            except TooMuchWork:
                raise Stopped(step.line, wording.too_much_work()) from None

    def _cost(self, step: Step) -> int:
        if (cost := self._costs.get(id(step))) is None:
            cost = self._costs[id(step)] = 3 * cost_of(*terms_of(step))
        return cost

    def _tell(self, words: Callable[[], str]) -> None:
        if self._roller.explains:
            self._budget.spend(_STEPS_A_SENTENCE)
            self._roller.say(words)

    def _say(self, step: Say) -> None:
        self._tell(lambda: step.words(self.names))

    def _set(self, step: Set) -> None:
        self.names[step.target] = step.term.value(self.names)

    def _branch(self, step: Branch) -> None:
        self.run(step.then if step.condition.value(self.names) else step.otherwise)

    def _loop(self, step: Loop) -> None:
        outer, passes = self._pass, dice.passes_of(step.times.value(self.names))
        for number in range(1, passes + 1):
            self._pass = f"{outer}pass {number} " if passes > 1 else outer
            self.run(step.body)
            if not self.names[step.going]:
                break
        self._pass = outer

    def _roll(self, step: Roll) -> None:
        pick = dice.pick_up(step.count.value(self.names), step.dice.value(self.names))
        kinds = tuple(pick.dice)
        if len(kinds) == 1 and (read := self._schedule.only_count(step)) and self._roller.explains:
            (die, count), *_ = pick.dice.items()
            if not (die.drawn or die.plain):
                self._hands[step.hand] = self._faces_or_hits(die, count, step.label, read.test)
                return
        wanted = [die for die, count in pick.dice.items() for _ in range(count)]
        fallen = self._draw(step.bag, wanted, step.label) if step.bag else self._throw(wanted, step.label)
        self._hands[step.hand] = _Hand(fallen, kinds, pick.bonus)

    def _faces_or_hits(self, die: Die, count: int, label: str, test: Term) -> _Hand:
        self._budget.spend(_STEPS_A_SENTENCE + 3 * _STEPS_A_DIE * count + len(die.faces))
        passing = wording.passing_faces(die, test, self.names)
        can_go_either_way = passing and len(passing) < len(die.faces)
        need = (wording.faces_in_words(die, passing) or "a face that hits") if can_go_either_way else ""
        given = self._ask(die, count, label, need)
        return _Hand((), (die,), 0, (given, count)) if isinstance(given, int) else _Hand(given, (die,))

    def _ask(self, die: Die, count: int, label: str, need: str = "", rerolled: bool = False) -> list[_Fallen] | int:
        rows = {row.name: row for row in die.faces} if die.table else {}
        names = {row.name: copies for row, copies in zip(die.faces, die.copies, strict=True)} if die.table else {}
        self._budget.spend(3 * len(rows))
        asked = asking.Alike(count, asking.Die(sum(die.copies), self._pass + label), names, need)
        given = self._roller.alike(asked)
        return given if isinstance(given, int) else [_Fallen(die, rows.get(face, face), rerolled) for face in given]

    def _throw(self, wanted: Sequence[Die], label: str, rerolled: bool = False) -> list[_Fallen]:
        """Numbered dice are thrown together, and each kind with named faces by itself."""
        self._budget.spend(len(wanted) * _STEPS_A_DIE * (3 if self._roller.explains else 1))
        fallen: list[_Fallen] = []
        for kind, alike in groupby(wanted, lambda die: die if die.table or die.plain else None):
            run = list(alike)
            if kind is None:
                faces = self._roller.faces([asking.Die(len(die.faces), self._pass + label) for die in run])
                fallen += [_Fallen(die, face, rerolled) for die, face in zip(run, faces, strict=True)]
            elif kind.plain:
                fallen += [_Fallen(kind, kind.faces[0], rerolled)] * len(run)
            else:
                given = self._ask(kind, len(run), label, rerolled=rerolled)
                assert not isinstance(given, int)
                fallen += given
        return fallen

    def _draw(self, bag: str, wanted: Sequence[Die], label: str) -> list[_Fallen]:
        if not wanted:
            return []
        die = wanted[0]
        rows = {row.name: row for row in die.faces}
        left = self._bags.setdefault(bag, dict(zip(rows, die.copies, strict=True)))
        self._budget.spend(10 * len(rows) + len(wanted) * (3 * _STEPS_A_DIE + len(rows)))
        dice.check_bag(die, sum(left.values()), len(wanted))
        chits = self._roller.chits({chit: n for chit, n in left.items() if n}, len(wanted), self._pass + label)
        for chit in chits:
            left[chit] -= 1
        return [_Fallen(die, rows[chit]) for chit in chits]

    def _gather(self, step: Gather) -> None:
        hands = [self._hands.get(source, _EMPTY) for source in step.sources]
        fallen = [one for hand in hands for one in hand.dice]
        self._budget.spend(len(fallen))
        if len(hands) > 1:
            dice.check_size(len(fallen))
        kinds = tuple(dict.fromkeys(kind for hand in hands for kind in hand.kinds))
        self._hands[step.hand] = _Hand(fallen, kinds, sum(hand.bonus for hand in hands))

    def _each(self, term: Term, fallen: Iterable[_Fallen]) -> list[Any]:
        """A term's value for each die."""
        names, found = self.names, []
        for one in fallen:
            names[FACE] = one.face
            found.append(term.value(names))
        return found

    def _meeting(self, step: Read | Reroll | Explode, fallen: Sequence[_Fallen]) -> list[int]:
        """The places of the dice that meet a step's test."""
        self._budget.spend(len(fallen) * (2 + self._cost(step)))
        return [place for place, meets in enumerate(self._each(step.test, fallen)) if meets]

    def _read(self, step: Read) -> None:
        hand, function = self._hands.get(step.hand, _EMPTY), step.function
        keep = as_whole(step.keep.value(self.names), "dice to keep")
        chosen = [hand.dice[place] for place in self._meeting(step, hand.dice)]
        value: Any
        if function == "count":
            value = hand.hits[0] if hand.hits else len(chosen)
        elif function == "total":
            value = add(sum(self._each(step.worth, chosen)), 0 if step.tested else hand.bonus)
        else:
            worths = zip(self._each(step.worth, chosen), chosen, strict=True)
            ranks = sorted(dice.keep_rank(function, worth, one.face) for worth, one in worths)
            if function in ("highest", "lowest"):
                value = add(sum(rank[-1] for rank in ranks[:keep]), 0)
            elif ranks:
                value = ranks[0][-1]
            else:
                raise dice.nothing_to_choose(function)
        self.names[step.target] = value
        size = hand.hits[1] if hand.hits else len(hand.dice)
        plain_to_see = function in ("total", "best") and size == 1 and value == hand.dice[0].face and not step.label
        if not (step.silent or plain_to_see) and (size or step.label):
            self._tell(lambda: wording.reading(step, value, size, self._need(step, hand), keep, name_of(step.hand)))

    def _need(self, step: Read, hand: _Hand) -> str:
        if not step.tested:
            return ""
        self._budget.spend(sum(len(die.faces) for die in hand.kinds))
        return wording.test_in_words(hand.kinds, step.test, self.names)

    def _reroll(self, step: Reroll) -> None:
        hand, most = self._hands.get(step.hand, _EMPTY), step.most.value(self.names)
        fallen = list(hand.dice)
        open_places = [place for place, one in enumerate(fallen) if not one.rerolled]
        places = [open_places[place] for place in self._meeting(step, [fallen[place] for place in open_places])]
        if most is not None:
            places.sort(key=lambda place: dice.reroll_rank(fallen[place].die, fallen[place].face, hand.kinds))
            places = sorted(places[: as_whole(most, "dice to reroll")])
        if not places:
            return
        wanted = [fallen[place].die for place in places]
        for die in wanted:
            dice.check_rolled(die)
        old = [hand.dice[place].face for place in places]
        for place, one in zip(places, self._throw(wanted, step.label, rerolled=True), strict=True):
            fallen[place] = one
        self._tell(lambda: f"in place of {' '.join(map(shown, old))}")
        self._hands[step.hand] = hand._replace(dice=fallen)

    def _explode(self, step: Explode) -> None:
        hand = self._hands.get(step.hand, _EMPTY)
        fallen, latest = list(hand.dice), hand.dice
        for _ in range(dice.DEEPEST_EXPLOSION):
            wanted = [latest[place].die for place in self._meeting(step, latest)]
            if not wanted:
                break
            for die in wanted:
                dice.check_rolled(die)
            fallen += (latest := self._throw(wanted, step.label))
            self._tell(lambda: f"{count_of(len(latest), 'die', 'dice')} exploded")
        self._hands[step.hand] = hand._replace(dice=fallen)


_ACTIONS: dict[type, Callable[[Rolling, Any], None]] = {
    Say: Rolling._say,
    Set: Rolling._set,
    Branch: Rolling._branch,
    Loop: Rolling._loop,
    Roll: Rolling._roll,
    Gather: Rolling._gather,
    Read: Rolling._read,
    Reroll: Rolling._reroll,
    Explode: Rolling._explode,
}
