"""The table during one action: it throws the dice, and keeps the record of what was said and rolled."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from firelane.battle.log import Tally, Told
from firelane.battle.results import read_result
from firelane.core.counting import Counter
from firelane.core.dice import Die, Pool
from firelane.core.errors import InputError, NoShot, TooMuchWork
from firelane.core.faces import Entered, Faces, Seeded
from firelane.core.limits import MOST_WORK, Budget
from firelane.core.rolling import Rolled, Roller
from firelane.core.ways import Ways
from firelane.core.words import count_of
from firelane.queries.measure import Outcome
from firelane.queries.query import Query
from firelane.rulesets.procedure import Procedure
from firelane.rulesets.referee import Breach, Luck, Play, Resolved
from firelane.rulesets.referee_state import Game
from firelane.rulesets.situation import Situation
from firelane.tables.rules import Rules

T = TypeVar("T")

# The luck tally must never keep the table waiting, so it leaves out a roll that would take longer than this.
_WORK_FOR_LUCK = MOST_WORK // 4


@dataclass(frozen=True)
class Throws:
    """How an action's dice fall. Each of `results` stands for one roll, and the others take `faces` or the seed."""

    seed: int
    faces: Sequence[object] | None = None
    results: Sequence[object] = ()


class Explained(NamedTuple):
    """A roll's working, which is shown once and not logged."""

    query: Query
    rolled: Rolled


class Foreseen(Exception):
    """A look ahead has reached the action's first roll."""

    def __init__(self, title: str, query: Query, kept: Sequence[int]) -> None:
        self.title, self.query, self.kept = title, query, kept

    def odds(self) -> Ways[Outcome] | None:
        return odds_of(self.query, self.kept, MOST_WORK)


class Table(Play[Any]):
    """With no `throws` it only looks ahead, and stops at the first roll."""

    def __init__(self, game: Game[Any], rules: Rules, throws: Throws | None, *, overrule: bool = False) -> None:
        self.game, self.rules = game, rules
        self.told: list[Told] = []
        self.explained: dict[int, Explained] = {}
        self.breaches: list[str] = []
        self._throws, self._overrule = throws, overrule
        self._results = list(throws.results) if throws else []
        self.seeded = Seeded(throws.seed if throws else 0)
        self._entered = None if throws is None or throws.faces is None else Entered(throws.faces, self.seeded)

    def tell(self, text: str) -> None:
        self.told.append({"text": text})

    def breach(self, reason: str) -> None:
        if reason not in self.breaches:
            self.breaches.append(reason)
            if self._overrule:
                self.tell(f"Overruled: {reason}")

    def roll(
        self,
        title: str,
        situation: Situation,
        *luck: Luck,
        procedure: Procedure[Any, Any] | None = None,
        kept: Sequence[int] = (),
    ) -> Resolved:
        self.refuse_breaches()
        query = Query(situation, self.rules, procedure)
        if query.no_shot:
            raise NoShot(self.game.worded(query.no_shot))
        if self._throws is None:
            raise Foreseen(title, query, kept)
        if self._results:
            odds = odds_of(query, kept, MOST_WORK)
            rolled = Rolled(read_result(self._results.pop(0), query, odds))
        else:
            rolled = query.roll(_After(kept, self._entered or self.seeded))
            odds = odds_of(query, kept, _WORK_FOR_LUCK) if luck else None
        assert rolled.outcome is not None

        told: Told = {
            "text": f"{title}: {self.game.worded(query.in_words(rolled.outcome))}.",
            "dice": [(self.game.worded(face.label), face.sides, face.face) for face in rolled.faces],
            "outcome": dict(zip(query.fields, rolled.outcome, strict=True)),
        }
        if odds and luck:
            told["luck"] = [_tally(hope, odds, rolled.outcome) for hope in luck]
        self.explained[len(self.told)] = Explained(query, rolled)
        self.told.append(told)
        return Resolved(rolled.outcome, [face.face for face in rolled.faces])

    def refuse_breaches(self) -> None:
        if self.breaches and self._throws and not self._overrule:
            raise Breach(self.breaches)

    def check_all_used(self) -> None:
        if self._entered:
            self._entered.check_all_used()
        if self._results:
            raise InputError(
                f"Too many results: this action has {count_of(len(self.explained), 'roll')}, and a result is for one."
            )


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


class _After:
    """Faces whose first handful has been rolled already."""

    def __init__(self, kept: Sequence[int], rest: Faces) -> None:
        self._kept, self._rest = list(kept), rest

    def dice(self, dice: Sequence[Die]) -> list[int]:
        kept, self._kept = self._kept, []
        return (Entered(kept, Seeded(0)) if kept else self._rest).dice(dice)

    def chits(self, pot: Mapping[str, int], count: int, label: str) -> list[str]:
        return self._rest.chits(pot, count, label)


class _Knowing(Counter):
    """Counts a rule whose pool has been rolled already, so that only the opposing die is open."""

    def __init__(self, kept: Sequence[int], budget: Budget) -> None:
        super().__init__(budget)
        self._kept = kept

    def pool(self, pool: Pool, read: Callable[[int, int], T]) -> T:
        def against(mark: int) -> T:
            return Roller(Entered([*self._kept, mark], Seeded(0)), explain=False).pool(pool, read)

        return self.handful([pool.against], against)
