"""Playing one action for a battle: with a record of what was said and rolled, or only as far as its first roll."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import takewhile
from typing import NamedTuple, TypeVar

from firelane.battle.keypad import Keypad
from firelane.battle.log import Sentence, Tally
from firelane.battle.results import read_result
from firelane.dice.counting import Counter
from firelane.dice.faces import ROLL_FOR_ME, DiceNeeded, Entered, Seeded
from firelane.dice.rolling import Rolled, Roller
from firelane.dice.steps import Pool
from firelane.dice.ways import Ways
from firelane.kit.referee import Luck
from firelane.kit.situation import Situation
from firelane.play.quiet import QuietPlay
from firelane.queries.measure import Outcome
from firelane.queries.query import Query
from firelane.tables.rules import Rules
from firelane.text.errors import InputError, TooMuchWork
from firelane.text.limits import MOST_FACES, MOST_WORK, Budget
from firelane.text.words import count_of

T = TypeVar("T")

# The luck tally must never keep the table waiting, so it leaves out a roll that would take longer than this.
_WORK_FOR_LUCK = MOST_WORK // 4
_MOST_TOTAL = 1_000


@dataclass(frozen=True)
class Throws:
    """How an action's dice fall. Each of `results` stands for one roll, and the others take `faces` or the seed.

    On the page, a `keypad` gives all the faces and results instead. With `rolls_the_rest`, the faces never run out.
    """

    seed: int
    faces: Sequence[object] | None = None
    results: Sequence[object] = ()
    keypad: Keypad | None = None
    rolls_the_rest: bool = False


class Explained(NamedTuple):
    """A roll's working, which is shown once and not logged. It is `unasked` if it was rolled for want of a result."""

    query: Query
    rolled: Rolled
    unasked: bool = False


class Repeats(NamedTuple):
    """A roll that is made up to `times` times. `after` has its situation for each total of `field` so far."""

    times: int
    field: str
    after: Mapping[int, Situation | None]


class FirstRoll(Exception):
    """A look ahead has reached the action's first roll."""

    def __init__(self, title: str, query: Query, kept: Sequence[int], repeats: Repeats | None) -> None:
        self.title, self.query, self.kept, self.repeats = title, query, kept, repeats

    def odds(self) -> Ways[Outcome] | None:
        return odds_of(self.query, self.kept, MOST_WORK)


class RecordedPlay(QuietPlay):
    """It keeps each sentence and each roll for the log. With `overrule`, a broken rule is recorded and allowed."""

    # A query notes the rulings that its own roll consults, so an explained roll cannot share one.
    query_for = Query

    def __init__(self, rules: Rules, throws: Throws, *, overrule: bool = False) -> None:
        self.seeded = throws.keypad.spare if throws.keypad else Seeded(throws.seed)
        rest = [ROLL_FOR_ME] * MOST_FACES if throws.rolls_the_rest else []
        super().__init__(rules, self.seeded if throws.faces is None else Entered([*throws.faces, *rest], self.seeded))
        self.told: list[Sentence] = []
        self.explained: dict[int, Explained] = {}
        self._results, self._overrule = list(throws.results), overrule
        self._throws, self._times = throws, 1

    def tell(self, text: str) -> None:
        self.told.append({"text": text})
        if self._throws.keypad:
            self._throws.keypad.tell(text)

    def will_repeat(self, times: int, field: str, after: Callable[[int], Situation | None]) -> None:
        self._times = times

    def breach(self, reason: str) -> None:
        if self._overrule and reason not in self.breaches:
            self.tell(f"Overruled: {reason}")
        super().breach(reason)

    def resolve(self, title: str, query: Query, luck: Sequence[Luck], kept: Sequence[int]) -> Rolled:
        unasked = False
        if keypad := self._throws.keypad:
            all_odds = cache(partial(odds_of, query, kept, MOST_WORK))
            rolled = keypad.roll(title, query, kept, all_odds, self._times)
            odds = all_odds() if not rolled.record else odds_of(query, kept, _WORK_FOR_LUCK) if luck else None
        elif self._results:
            odds = odds_of(query, kept, MOST_WORK)
            rolled = Rolled(read_result(self._results.pop(0), query, odds))
        else:
            try:
                rolled = query.roll(self.faces_after(kept))
            except DiceNeeded as needed:
                needed.add_note(title)
                raise
            odds = odds_of(query, kept, _WORK_FOR_LUCK) if luck else None
            unasked = bool(self._throws.results) and self._throws.faces is None
        assert rolled.outcome is not None

        told: Sentence = {
            "text": f"{title}: {query.in_words(rolled.outcome)}.",
            "dice": [(face.label, face.sides, face.face) for face in rolled.faces],
            "outcome": query.fields.json_of(rolled.outcome),
        }
        if odds and luck:
            told["luck"] = [_tally(hope, odds, rolled.outcome) for hope in luck]
        self.explained[len(self.told)] = Explained(query, rolled, unasked)
        self.told.append(told)
        return rolled

    def refuse_breaches(self) -> None:
        if not self._overrule:
            super().refuse_breaches()

    def finish(self) -> None:
        super().finish()
        if isinstance(self.faces, Entered) and not self._throws.rolls_the_rest:
            self.faces.check_all_used()
        if self._results:
            raise InputError(
                f"Too many results: this action has {count_of(len(self.explained), 'roll')}, and a result is for one."
            )


class PreviewPlay(RecordedPlay):
    """It stops at the action's first roll, and lists the broken rules without refusing them."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules, Throws(seed=0))
        self._repeats: Repeats | None = None

    def will_repeat(self, times: int, field: str, after: Callable[[int], Situation | None]) -> None:
        if times > 1:  # `after` reads the game, so it is asked now, while the action is under way
            situations = takewhile(bool, map(after, range(_MOST_TOTAL)))
            self._repeats = Repeats(times, field, dict(enumerate(situations)))

    def resolve(self, title: str, query: Query, luck: Sequence[Luck], kept: Sequence[int]) -> Rolled:
        raise FirstRoll(title, query, kept, self._repeats)

    def refuse_breaches(self) -> None:
        pass


def odds_of(query: Query, kept: Sequence[int], work: int) -> Ways[Outcome] | None:
    """The exact odds, given the faces that are kept, unless they would take more than so much work."""
    assert query.throw is not None
    try:
        return _Knowing(kept, Budget(work)).count(query.throw) if kept else query.count(Budget(work))
    except TooMuchWork:
        return None


def _tally(hope: Luck, odds: Ways[Outcome], outcome: Outcome) -> Tally:
    amounts = odds.read(hope.of)
    expected = amounts.mean(lambda amount: amount)
    variance = amounts.mean(lambda amount: amount * amount) - expected**2
    return {
        "side": hope.side,
        "what": hope.what,
        "expected": round(float(expected), 6),
        "variance": round(float(variance), 6),
        "actual": int(hope.of(outcome)),
    }


class _Knowing(Counter):
    """Counts a rule whose pool has been rolled already, so that only the opposing die is open."""

    def __init__(self, kept: Sequence[int], budget: Budget) -> None:
        super().__init__(budget)
        self._kept = kept

    def pool(self, pool: Pool, read: Callable[[int, int], T]) -> T:
        def against(mark: int) -> T:
            return Roller(Entered([*self._kept, mark], Seeded(0)), explain=False).pool(pool, read)

        return self.handful([pool.against], against)
