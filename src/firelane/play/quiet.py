"""Playing one action with no record: the dice are rolled, and nothing is explained."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from firelane.dice.faces import Entered, Faces, Seeded
from firelane.dice.rolling import Rolled, Roller
from firelane.dice.steps import Alike, Die
from firelane.kit.procedure import Procedure
from firelane.kit.referee import Breach, Luck, Play, Resolved
from firelane.kit.situation import Situation
from firelane.queries.query import Query
from firelane.tables.rules import Rules
from firelane.text.errors import NoShot


class QuietPlay(Play[Any]):
    """It uses the same faces as a play that keeps a record, so a seed gives the same game in both."""

    # Whole games repeat the same few tests and shots, whose modifiers need be worked out only once.
    query_for: Callable[..., Query] = staticmethod(lru_cache(maxsize=4_096)(Query))

    def __init__(self, rules: Rules, faces: Faces) -> None:
        self.rules, self.faces = rules, faces
        self.breaches: list[str] = []

    def tell(self, text: str) -> None:
        pass

    def breach(self, reason: str) -> None:
        if reason not in self.breaches:
            self.breaches.append(reason)

    def roll(
        self,
        title: str,
        situation: Situation,
        *luck: Luck,
        procedure: Procedure[Any, Any] | None = None,
        kept: Sequence[int] = (),
    ) -> Resolved:
        self.refuse_breaches()
        query = self.query_for(situation, self.rules, procedure)
        if query.no_shot:
            raise NoShot(query.no_shot)
        rolled = self.resolve(title, query, luck, kept)
        handfuls = (entry[1] for entry in rolled.record if not isinstance(entry, str))
        return Resolved(rolled.outcome, [face for faces in handfuls for face in faces])

    def resolve(self, title: str, query: Query, luck: Sequence[Luck], kept: Sequence[int]) -> Rolled:
        assert query.throw is not None
        roller = _SilentRoller(self.faces_after(kept))
        return Rolled(query.throw(roller), roller.record)

    def faces_after(self, kept: Sequence[int]) -> Faces:
        return FirstHandfulKept(kept, self.faces) if kept else self.faces

    def refuse_breaches(self) -> None:
        if self.breaches:
            raise Breach(self.breaches)

    def finish(self) -> None:
        """The last chance to refuse the action."""
        self.refuse_breaches()


class _SilentRoller(Roller):
    def say(self, words: Callable[[], str]) -> None:
        pass


class FirstHandfulKept:
    """Faces whose first handful has been rolled already."""

    def __init__(self, kept: Sequence[int], rest: Faces) -> None:
        self._kept, self._rest = list(kept), rest

    def dice(self, dice: Sequence[Die]) -> list[int]:
        kept, self._kept = self._kept, []
        return (Entered(kept, Seeded(0)) if kept else self._rest).dice(dice)

    def alike(self, asked: Alike) -> Sequence[int | str] | int:
        return self._rest.alike(asked)

    def chits(self, pot: Mapping[str, int], count: int, label: str) -> list[str]:
        return self._rest.chits(pot, count, label)
