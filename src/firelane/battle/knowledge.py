"""A battle as one side knows it, or as a spectator does.

`seen_by` gives a battle that holds only the known units and the known part of the record. Every board, form, preview
and report for that side is then made from it by the usual code, which has no secret to let slip.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import islice
from typing import Any, Self

from firelane.battle.battle import REASON, Battle, Step, opening
from firelane.battle.keypad import KeyedRoll
from firelane.battle.log import LoggedAction, Sentence, as_line, header_line, read_action, read_header
from firelane.forces.secrets import as_the_enemy_knows_it
from firelane.kit.referee import Offer
from firelane.kit.referee_state import Game, Piece
from firelane.text.errors import InputError

_NOTE = "Note: "
# These are about their action as a whole, so they may give a secret away without naming it.
_REMARKS = (REASON, _NOTE, "Overruled: ", "Warning: ")
# The latest known actions are looked for among this many times as many.
_LOOK_FURTHER = 20


def is_secret(unit: Piece) -> bool:
    """Whether its enemies may not know of it."""
    return (unit.is_hidden or unit.in_reserve) and not unit.out


def seen_by(battle: Battle, side: str | None) -> "SeenBattle":
    """With no side, it has only what every side can see."""
    return SeenBattle(battle, side)


class SeenBattle(Battle):
    """It can be looked at and previewed. Actions are taken on the `whole` battle.

    A unit's earlier actions become known once the unit does.
    """

    def __init__(self, whole: Battle, side: str | None, also_secret: frozenset[str] = frozenset()) -> None:
        self._whole, self.side, self._names = whole.clone(), side, tuple(whole.state.units)
        vars(self).update(vars(self._whole))
        secret = (name for name, unit in whole.state.units.items() if unit.side != side and is_secret(unit))
        self._secret = also_secret.union(secret)
        self.torn = b""
        # Every seat of the side asks for these.
        self._histories: dict[int | None, list[LoggedAction]] = {}
        self.match = whole.match.clone()
        self.match.game = self._known(whole.state)
        # What follows an action, such as the end of the turn, depends on units that are not here.
        self.match.referee = replace(self.referee, tidy=lambda play: None)

    @property
    def whole(self) -> Battle:
        return self._whole

    def knows_all_about(self, side: str) -> bool:
        return side == self.side

    def _known(self, whole: Game[Any]) -> Game[Any]:
        if not (self._secret or any(unit.listed.notes for unit in whole.units.values() if unit.side != self.side)):
            return whole
        game = whole.copied()
        game.units = {name: unit for name, unit in game.units.items() if name not in self._secret}
        for unit in game.units.values():
            if unit.side != self.side:
                unit.listed = as_the_enemy_knows_it(unit.listed, self._secret)
        game.owed = [owed for owed in game.owed if self._secret.isdisjoint([owed.unit, *owed.waits_for])]
        for owed in game.owed:
            if self.names_a_secret(owed.text):
                owed.text = f"{owed.unit} has a test or choice to resolve."
        if self._secret:
            self.referee.forget(game, whole)
        return game

    def names_a_secret(self, value: object) -> bool:
        """Whether a text, or any text inside a list or a table, names a secret unit."""
        if not self._secret:
            return False
        if isinstance(value, str):
            if value.startswith(_NOTE):  # people type these, in any case
                secret = {name.lower() for name in self._secret}
                return any(name.lower() in secret for name in _finder(self._names, re.IGNORECASE).findall(value))
            return not self._secret.isdisjoint(_finder(self._names).findall(value))
        if isinstance(value, Mapping):
            return self.names_a_secret([*value, *value.values()])
        return isinstance(value, list | tuple) and any(map(self.names_a_secret, value))

    def _known_places(self, told: Sequence[Sentence]) -> list[int]:
        """Which of these sentences are known. Each of the computer's reasons starts another action."""
        actions: list[list[int]] = [[]]
        for place, sentence in enumerate(told):
            if sentence["text"].startswith(REASON):
                actions.append([])
            actions[-1].append(place)
        known = []
        for places in actions:
            unnamed = [place for place in places if not self.names_a_secret(told[place]["text"])]
            whole = len(unnamed) == len(places)
            known += [place for place in unnamed if whole or not told[place]["text"].startswith(_REMARKS)]
        return known

    def _known_action(self, action: LoggedAction) -> LoggedAction:
        """A secret unit's action has no name and no inputs. It keeps only such sentences as the end of the turn."""
        told = [action["told"][place] for place in self._known_places(action["told"])]
        if self.names_a_secret(action["inputs"].get("unit")) or not told:
            told = [sentence for sentence in told if not sentence["text"].startswith(_REMARKS)]
            return {"do": "", "turn": action["turn"], "inputs": {}, "told": told}
        inputs = {
            name: one for name, one in action["inputs"].items() if name != "note" and not self.names_a_secret(one)
        }
        return {"do": action["do"], "turn": action["turn"], "inputs": inputs, "told": told}

    def history(self, last: int | None = None) -> Iterator[LoggedAction]:
        if last not in self._histories:
            lines = reversed(self._done[-last * _LOOK_FURTHER :] if last else self._done)
            actions = (self._known_action(read_action(line, self.what)) for line in lines)
            self._histories[last] = list(islice((action for action in actions if action["told"]), last))
        return iter(self._histories[last][::-1])

    def latest_first(self) -> Iterator[LoggedAction]:
        return map(self._known_action, self._whole.latest_first())

    def undone(self) -> Iterator[LoggedAction]:
        return map(self._known_action, self._whole.undone())

    def replay(self) -> Iterator[tuple[LoggedAction, Mapping[str, Any], Mapping[str, Any]]]:
        """The stored games are whole. `game_of` makes them known."""
        return ((self._known_action(action), before, after) for action, before, after in self._whole.replay())

    def game_of(self, stored: Mapping[str, Any]) -> Game[Any]:
        return self._known(self._whole.game_of(stored))

    def as_it_was(self, actions: int) -> Self:
        return type(self)(self._whole.as_it_was(actions), self.side, self._secret)

    def remembered(self, key: object, basis: object, describe: Callable[[], dict[str, Any]]) -> dict[str, Any]:
        return super().remembered((self.side, key), basis, describe)

    def legal_actions(self) -> list[Offer]:
        """Whose go it is, and whether a side may pass, depend on the secret units too."""
        in_turn = self.match.to_move == self._whole.match.to_move
        own = [offer for offer in super().legal_actions() if offer.values.keys() & {"unit", "id"}] if in_turn else []
        return [*own, *(offer for offer in self.table_offers() if not (offer.referee_only or self.state.due()))]

    def table_offers(self) -> list[Offer]:
        return self._table_offers

    @cached_property
    def _table_offers(self) -> list[Offer]:
        offers = [] if self.state.result else self._whole.table_offers()
        return [offer for offer in offers if not self.names_a_secret(offer)]

    def known_step(self, step: Step) -> Step:
        """What is known of a command that has been carried out. Its line for the log stays whole."""
        places = self._known_places(step.told)
        explained = {new: step.explained[old] for new, old in enumerate(places) if old in step.explained}
        no_shot = "it cannot be made now" if self.names_a_secret(step.no_shot) else step.no_shot
        return Step(step.line, [step.told[place] for place in places], explained, step.seed, no_shot)

    def known_story(self, story: Sequence[KeyedRoll | str]) -> list[KeyedRoll | str]:
        """The keypad's account of an action that is under way. Dice may be needed for a unit that is still secret."""
        return [
            replace(part, heading="A hidden unit")
            if isinstance(part, KeyedRoll) and self.names_a_secret(part.heading)
            else part
            for part in story
            if not self.names_a_secret(part)
        ]

    @contextmanager
    def keeping_secrets(self) -> Iterator[None]:
        """For work on the whole battle, whose refusal may name a secret unit."""
        try:
            yield
        except InputError as error:
            if self.names_a_secret(str(error)):
                raise InputError("That cannot be done now. Wait for the other side, or ask the referee.") from None
            raise

    def content(self) -> bytes:
        """A battle's file that starts from the position as it is known, and has the known record."""
        briefings = {side: self.briefing_of(side) for side in self.state.sides()}
        header = read_header(opening(self.match, self.name, briefings), self.what)
        for plan in header["battlefield"]["side"] if "battlefield" in header else ():
            plan["briefing"] = self.briefing_of(plan["name"])
        events = ({"n": n, "kind": "action", **action} for n, action in enumerate(self.history(), 1))
        return header_line(header) + b"".join(map(as_line, events))

    def _line(self, kind: str, record: Mapping[str, Any]) -> bytes:
        raise AssertionError("a side's view of a battle cannot add to its log")


@lru_cache(maxsize=16)
def _finder(names: tuple[str, ...], flags: int = 0) -> re.Pattern[str]:
    """The longest name wins, so that `Panther 2` is not taken for `Panther`."""
    longest_first = sorted(names, key=len, reverse=True)
    return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)", flags)
