"""Real dice on the page: from the referee's taps to faces and results, and to what is needed next.

The page keeps only the list of taps, and Back removes the last one. A tap is one of these:

    {"key": "4"}          a key: a face, a chit, or one digit of a large die such as a d100
    {"face": 45}          a whole face, or "?" to have that one rolled
    {"hits": 7}           how many of a handful hit, where that is all that the rule reads
    {"result": "Minor"}   just the result of a roll, in its own words
    {"rest": true}        roll whatever is still needed
    {"change": 3}         ask again for the face or result in this place, counting from 0

Each face stays with the die that it was given for. So changing a miss to a hit asks for the dice of that hit, and
the later rolls keep their own faces. No die is rolled unless a tap asks for that.
"""

from collections import Counter, deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple, NoReturn, TypeAlias, TypeVar

from firelane.battle.log import Sentence
from firelane.battle.results import outcome_in_words, read_result
from firelane.dice.faces import LARGE_HANDFUL, ROLL_FOR_ME, Entered, Seeded, Wanted, hits_in, hits_in_words
from firelane.dice.rolling import Rolled, Roller
from firelane.dice.steps import Alike, Die
from firelane.dice.ways import Ways
from firelane.play.quiet import FirstHandfulKept
from firelane.queries.measure import Outcome
from firelane.queries.query import Query
from firelane.text.errors import InputError, quoted
from firelane.text.limits import MOST_FACES

T = TypeVar("T")
Tap: TypeAlias = Mapping[str, Any]
Odds: TypeAlias = Callable[[], Ways[Outcome] | None]

_MOST_TALLIED = 12  # kinds of face
_MOST_KEYS = 20
_MOST_CHANGES = 100  # each one plays the action again


class _Slot(NamedTuple):
    """What a face was given for: a roll's title and a die, each with how many like it came before.

    With no die, it stands for the result of the whole roll.
    """

    roll: tuple[str, int]
    die: Wanted | None = None
    earlier: int = 0


@dataclass
class KeyedRoll:
    """One roll, as far as it has gone. `place` is that of its first face, and the first `kept` cannot be changed."""

    heading: str
    query: Query
    odds: Odds | None
    place: int
    kept: int = 0
    rolled: Rolled = field(default_factory=lambda: Rolled(None))
    given: bool = False


class Prompt(NamedTuple):
    """The handful that is waited for. A face is None until it is given, and `typed` is the next one's first digits.

    `chits` has the names of the chits or of the dice's faces. `hit` is the faces that hit, if their number will do.
    """

    dice: Sequence[Wanted]
    faces: Sequence[object]
    chits: Sequence[str]
    typed: str
    takes_result: bool
    hit: str = ""


class _Waiting(Exception):
    """The taps have run out."""


class _Refused(Exception):
    """The tap at the head of the queue does not fit."""


def digits_of(sides: int | None, names: Sequence[str] = ()) -> int:
    """How many keys give one face. A d100 is read as its tens and then its units, with 00 for 100."""
    return 1 if names or (sides or 0) <= _MOST_KEYS else 2 if sides == 100 else len(str(sides))


def can_tally(dice: Sequence[Wanted], names: Sequence[str]) -> bool:
    """Whether a handful is worth giving as how many dice show each face."""
    return len(dice) >= LARGE_HANDFUL and len(set(dice)) == 1 and (len(names) or dice[0].sides or 0) <= _MOST_TALLIED


def _fits(face: object, names: Sequence[str]) -> bool:
    return face == ROLL_FOR_ME or face in names if names else isinstance(face, int)


class Keypad:
    """The source of one action's faces and results. `earlier` is the record of an action that is being corrected.

    After `play`, `story` has the rolls and sentences so far, and `prompt` is what is needed next, if anything is.
    Only the first `accepted` taps counted, and `refusal` says why if the next one did not fit.
    """

    def __init__(self, taps: object, seed: int, earlier: Sequence[Sentence] = ()) -> None:
        if not isinstance(taps, list) or not all(isinstance(tap, Mapping) for tap in taps):
            raise InputError(f"taps: {quoted(taps)} is not a list of taps.")
        if len(taps) > 3 * MOST_FACES or sum("change" in tap for tap in taps) > _MOST_CHANGES:
            raise InputError("That is too many taps for one roll. Close it, and start it again.")
        self.seed, self.spare, self.accepted, self.refusal = seed, Seeded(seed), len(taps), ""
        self.story: list[KeyedRoll | str] = []
        self.prompt: Prompt | None = None
        self._taps: list[Tap] = taps
        self._earlier = earlier
        self._known: dict[_Slot, Any] = {}
        self._sizes: dict[_Slot, int] = {}  # of each handful when it was last reached, by its first slot
        self._recalled: set[tuple[str, int]] = set()

    def play(self, attempt: Callable[[], T]) -> T | None:
        """Run an action that takes its dice from this keypad. It gives None if more taps are needed."""
        changes = [place for place, tap in enumerate(self._taps) if "change" in tap]
        for start, end in zip([0, *(place + 1 for place in changes)], [*changes, len(self._taps)], strict=True):
            result = self._attempt(attempt, start, end)
            if self.refusal or end == len(self._taps):
                break
            wanted = self._taps[end]["change"]
            slot = self._places[wanted] if type(wanted) is int and 0 <= wanted < len(self._places) else None
            if slot is None:
                self.accepted, self.refusal = end, "That die belongs to an earlier roll, so it cannot be changed here."
                break
            self._known.pop(slot, None)
        return result

    def _attempt(self, attempt: Callable[[], T], start: int, end: int) -> T | None:
        self._queue = deque(self._taps[start:end])
        self._places: list[_Slot | None] = []
        self._titles: Counter[str] = Counter()
        self.story, self.prompt = [], None
        result = None
        with suppress(_Waiting):
            result = attempt()
        if self.refusal or end == len(self._taps):
            self.accepted = end - len(self._queue) + ("rest" in self._next())
        return result

    def tell(self, text: str) -> None:
        self.story.append(text)

    def roll(
        self, title: str, query: Query, kept: Sequence[int] = (), odds: Odds | None = None, times: int = 1
    ) -> Rolled:
        """One roll, out of `times` with this title. With `odds` to check it against, just its result may be given."""
        self._roll = title, self._titles[title]
        self._titles[title] += 1
        self._dice: Counter[Wanted] = Counter()
        self._recall(query, odds)
        heading = f"{title} ({self._titles[title]} of {times})" if times > 1 else title
        shown = self._shown = KeyedRoll(heading, query, odds, len(self._places))
        self.story.append(shown)
        whole = _Slot(self._roll)
        open_to_result = odds and whole not in self._known and "result" in self._next() and not self._has_faces()
        if odds and open_to_result and (outcome := outcome_in_words(self._next()["result"], query, odds())):
            self._known[whole] = outcome
            self._queue.popleft()
        if whole in self._known and self._still_possible(self._known[whole], odds):
            self._places.append(whole)
            shown.rolled, shown.given = Rolled(self._known[whole]), True
            return shown.rolled
        self._known.pop(whole, None)

        assert query.throw is not None
        roller = Roller(FirstHandfulKept(kept, self) if kept else self)
        self._places += [None] * len(kept)
        shown.rolled, shown.kept = Rolled(None, roller.record), len(kept)
        shown.rolled = Rolled(query.throw(roller), roller.record)
        return shown.rolled

    def dice(self, dice: Sequence[Die]) -> list[int]:
        wanted = [Wanted(die.label, die.sides) for die in dice]
        return [self._known[slot] for slot in self._handful(wanted, partial(self._face, {}))]

    def alike(self, asked: Alike) -> Sequence[int | str] | int:
        die = Wanted(asked.die.label, asked.die.sides)
        if asked.hit and (hits := self._hits(die, asked.size, list(asked.names))) is not None:
            return hits
        slots = self._handful([die] * asked.size, partial(self._face, asked.names), list(asked.names), asked.hit)
        return [self._known[slot] for slot in slots]

    def _face(self, names: Mapping[str, int], die: Wanted, face: object, others: Sequence[object]) -> object:
        try:
            faces = Entered([face], self.spare).alike(Alike(1, Die(die.sides or 0, die.label), names))
        except InputError:
            raise _Refused(f"A {die.kind} has no {face}. Give the face of the {die.kind} again.") from None
        assert not isinstance(faces, int)
        return faces[0]

    def _hits(self, die: Wanted, size: int, names: Sequence[str]) -> int | None:
        """How many of a handful hit, if that was given in place of its faces. It is kept in the first die's slot."""
        slot = _Slot(self._roll, die, self._dice[die])
        self._forget_if_resized(slot, size, names)
        hits = hits_in(self._known.get(slot))
        given = self._next().get("hits")
        if slot not in self._known and type(given) is int and 0 <= given <= size:
            hits, self._known[slot] = given, hits_in_words(given)
            self._queue.popleft()
        if hits is not None:
            self._dice[die] += 1
            self._places.append(slot)
        return hits

    def chits(self, pot: Mapping[str, int], count: int, label: str) -> list[str]:
        def read(chit: Wanted, name: object, others: Sequence[object]) -> object:
            try:
                named = Entered([*others, name], Seeded(0)).chits(pot, len(others) + 1, label)[-1]
            except InputError as error:
                raise _Refused(str(error)) from None
            return name if name == ROLL_FOR_ME else named

        # A chit that is drawn for you comes from what the named ones leave in the pot, so it is drawn last.
        slots = self._handful([Wanted(label, None)] * count, read, list(pot))
        drawn = Entered([self._known[slot] for slot in slots], self.spare).chits(pot, count, label)
        self._known.update(zip(slots, drawn, strict=True))
        return drawn

    def _handful(
        self,
        dice: Sequence[Wanted],
        read: Callable[[Wanted, object, Sequence[object]], object],
        chits: Sequence[str] = (),
        hit: str = "",
    ) -> list[_Slot]:
        """The slots of a handful, once each has its face."""
        first, slots = not self._dice, []
        for die in dice:
            slots.append(_Slot(self._roll, die, self._dice[die]))
            self._dice[die] += 1
        self._places += slots
        if slots:
            self._forget_if_resized(slots[0], len(slots), chits)
        for slot in slots:
            # After a change, a game file may roll other dice under the same label.
            if slot in self._known and not _fits(self._known[slot], chits):
                del self._known[slot]

        def wait(typed: str = "") -> NoReturn:
            takes_result = first and self._shown.odds is not None and not self._has_faces()
            faces = [self._known.get(slot) for slot in slots]
            self.prompt = Prompt(dice, faces, chits, typed, takes_result, "" if any(faces) else hit)
            raise _Waiting

        for die, slot in zip(dice, slots, strict=True):
            if slot in self._known:
                continue
            try:
                face, taps = self._face_for(digits_of(die.sides, chits))
                if taps is None:
                    self._queue.clear()
                    wait(str(face))
                others = [self._known[other] for other in slots if other in self._known] if chits else []
                self._known[slot] = read(die, face, others)
            except _Refused as refusal:
                self.refusal = str(refusal)
                wait()
            for _ in range(taps):
                self._queue.popleft()
        return slots

    def _forget_if_resized(self, first: _Slot, size: int, names: Sequence[str]) -> None:
        """A change to an earlier face may give a handful more dice or fewer."""
        assert first.die is not None
        before, self._sizes[first] = self._sizes.get(first, size), size
        hits = None if self._known.get(first) in names else hits_in(self._known.get(first))
        if hits is not None and (size != before or hits > size):
            del self._known[first]
        elif size < before and can_tally([first.die] * before, names):
            # Counted dice are in the order of their faces, so keeping the first few would keep the lowest.
            for place in range(first.earlier, first.earlier + before):
                self._known.pop(first._replace(earlier=place), None)

    def _face_for(self, digits: int) -> tuple[object, int | None]:
        """The next face and how many taps it takes, or the digits so far and None."""
        typed = ""
        for taps, tap in enumerate(self._queue, 1):
            if "key" in tap:
                typed += str(tap["key"])
                if taps == digits:
                    return typed, taps
            elif "face" in tap:
                return tap["face"], taps
            elif "rest" in tap:
                return ROLL_FOR_ME, taps - 1  # it stays, for the dice that follow
            elif "hits" in tap:
                raise _Refused(f"These dice cannot give {quoted(tap['hits'])} as a number of hits. Give their faces.")
            else:
                raise _Refused(f"This roll cannot give {quoted(tap.get('result'))}.")
        return typed, None

    def _next(self) -> Tap:
        return self._queue[0] if self._queue else {}

    def _has_faces(self) -> bool:
        return any(slot.roll == self._roll and slot.die for slot in self._known)

    def _still_possible(self, outcome: Outcome, odds: Odds | None) -> bool:
        """A change to an earlier roll can alter this one, as when it leaves fewer stands to lose."""
        ways = odds() if odds else None
        return ways is None or outcome in ways.counts

    def _recall(self, query: Query, odds: Odds | None) -> None:
        """Start this roll with the faces or the result that the record has for it."""
        if self._roll in self._recalled:
            return
        self._recalled.add(self._roll)
        title, earlier = self._roll
        alike = [told for told in self._earlier if "outcome" in told and told["text"].startswith(f"{title}: ")]
        for told in alike[earlier : earlier + 1]:
            counts: Counter[Wanted] = Counter()
            for label, sides, face in told["dice"]:
                die = Wanted(label, sides)
                self._known[_Slot(self._roll, die, counts[die])] = face
                counts[die] += 1
            if not told["dice"]:
                self._known[_Slot(self._roll)] = read_result(told["outcome"], query, odds() if odds else None)
