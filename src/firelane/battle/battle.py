"""A battle is a match with a log, so that it can be saved, undone and reported."""

import marshal
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from functools import cached_property
from typing import Any, NamedTuple, Self, cast

from pydantic import ValidationError

from firelane.battle.changes import changes_between, replayed
from firelane.battle.log import (
    Header,
    Line,
    LoggedAction,
    Sentence,
    Start,
    as_line,
    check_length,
    damaged,
    header_line,
    read_action,
    read_changes,
    read_events,
    read_log,
)
from firelane.battle.recording import Explained, FirstRoll, PreviewPlay, RecordedPlay, Throws
from firelane.battle.stored_rules import rules_of, ruleset_of, rulesets_in
from firelane.kit.map.rules import MapRules, map_rules_of
from firelane.kit.procedure import RuleSet
from firelane.kit.referee import Offer, Standing, referee_of
from firelane.kit.referee_forms import Order, Roster
from firelane.kit.referee_state import Game, Piece
from firelane.kit.registry import find_ruleset
from firelane.kit.scales import SCALE
from firelane.kit.situation import inputs_of
from firelane.play.match import Match
from firelane.tables.rules import Rules
from firelane.text.errors import InputError, NoShot, quoted

REASON = "Computer: "
# The game is kept as it stood after this many of the latest actions, so that an undo need not replay a long log.
_KEPT_GAMES = 32
_REQUESTS_REMEMBERED = 200


class Step(NamedTuple):
    """What one command came to. With no shot there is no line to append."""

    line: bytes
    told: Sequence[Sentence]
    explained: Mapping[int, Explained] = {}
    seed: int | None = None
    no_shot: str | None = None


class Stale(InputError):
    """A command was made for a revision that the battle has moved on from."""


class LookAhead(NamedTuple):
    """An action as far as its first roll, if it has one. `match` is after the action, unless that needs dice."""

    match: Match
    told: Sequence[Sentence]
    breaches: Sequence[str]
    roll: FirstRoll | None = None
    no_shot: str | None = None


def opening(match: Match, name: str, briefings: Mapping[str, str] | None = None) -> bytes:
    """The first line of a new battle. It holds every table and ruling, so that no later change can alter the game."""
    ruleset, rules = match.ruleset, match.rules
    used = [ruleset, *map(find_ruleset, match.referee.borrows)]
    header: Header = {
        "ruleset": ruleset.name,
        "name": name,
        "house_rules": rules.house.name,
        "rulings": {ruling.id: rules.option(ruling) for one in used for ruling in one.rulings},
        "tables": {one.name: rules.tables(one.tables).cells for one in used},
        "game": cast(Start, match.game.model_dump(mode="json")),
    }
    if match.game.map:
        header["battlefield"] = match.game.map.field.to_json()
    elif briefings and any(briefings.values()):
        header["briefings"] = dict(briefings)
    if ruleset.text is not None:
        header["game_file"] = ruleset.text
    return header_line(header)


class Battle:
    """Each command moves the match on, and returns the line to append to the log.

    `what` names the log in messages. When `adding`, a log that is full is refused before it is read.
    """

    def __init__(self, content: bytes, what: str = "The log", *, adding: bool = False) -> None:
        log = read_log(content, what, adding)
        self.what, self.torn, self.name = what, log.torn, log.header["name"]
        self.ruleset = ruleset_of(log.header, what)
        self.rules = rules_of(log.header, self.ruleset, what)
        self._map = _map_of(log.header, self.ruleset, self.rules, what)
        self.referee = self._map.referee() if self._map else referee_of(self.ruleset)
        self.rulings = [ruling for one in rulesets_in(log.header, self.ruleset) for ruling in one.rulings]
        self._briefings = log.header.get("briefings", {})
        self.revision = len(log.lines)
        self._remembered: dict[object, tuple[object, bytes]] = {}
        self._start, self._ended = log.header["game"], log.ended
        # The actions in force and those taken back, the latest last.
        self._done: list[Line] = []
        self._undone: list[Line] = []
        # By how many actions were in force.
        self._games: dict[int, Game[Any]] = {}
        self._follow(log.kinds, log.lines)

    def _follow(self, kinds: Sequence[str], lines: Sequence[Line]) -> None:
        for kind, line in zip(kinds, lines, strict=True):
            if kind == "action":
                self._push(line)
            elif not self._shift(kind):
                raise damaged(self.what, line[0], f"there is nothing to {kind}")

    def catch_up(self, added: bytes) -> None:
        """Take in the whole lines that another program has added to the log."""
        kinds, lines = read_events(added, self.revision, self.what)
        self._follow(kinds, lines)
        self.revision += len(lines)
        self.match = self._replayed()

    @cached_property
    def match(self) -> Match:
        """It is replayed when first wanted, so that an undo replays only once."""
        return self._replayed()

    @property
    def whole(self) -> "Battle":
        """The battle with all its secrets, of which this may be one side's view."""
        return self

    def knows_all_about(self, side: str) -> bool:
        return True

    def briefing_of(self, side: str) -> str:
        briefing = self._map.field.plans[side].briefing if self._map else self._briefings.get(side, "")
        return briefing if self.knows_all_about(side) else ""

    @property
    def state(self) -> Game[Any]:
        return self.match.game

    def clone(self) -> Self:
        """A battle that goes on from here by itself."""
        twin = copy(self)
        twin._done, twin._undone = list(self._done), list(self._undone)
        twin._games = dict(self._games)
        return twin

    def remembered(self, key: object, basis: object, describe: Callable[[], dict[str, Any]]) -> dict[str, Any]:
        """A fresh copy of a piece of JSON, which is worked out again only when its `basis` has changed."""
        known = self._remembered.get(key)
        if known is None or known[0] != basis:
            described = describe()
            self._remembered[key] = basis, marshal.dumps(described)
            return described
        return cast(dict[str, Any], marshal.loads(known[1]))

    def do(
        self,
        name: object,
        inputs: object,
        throws: Throws,
        *,
        overrule: bool = False,
        reason: str | None = None,
        own_units: Collection[str] | None = None,
        request: str = "",
    ) -> Step:
        """Only the computer has a `reason`, which may be empty. A player has `own_units`, and the referee None.

        `request` is logged with the action, so that `has_taken` knows it if it is sent again.
        """
        match, play = self.match.clone(), RecordedPlay(self.rules, throws, overrule=overrule)
        play.own_units = own_units
        if reason:
            play.tell(f"{REASON}{reason}")
        name, form = match.read(name, inputs)
        try:
            match.take(name, form, play)
        except NoShot as no_shot:
            play.refuse_breaches()
            return Step(b"", [], no_shot=str(no_shot))
        self._check_it_can_be_reopened(match.game)
        action: LoggedAction = {
            "do": name,
            "turn": play.turn or self.state.turn,
            "inputs": _kept(form),
            "told": play.told,
        }
        if reason is not None:
            action["computer"] = True
        sent_as = {"request": request} if request else {}
        line = self._line("action", {**action, **sent_as, "changes": changes_between(self.state, match.game)})
        self._push((self.revision + 1, line))
        self.match = match
        self._keep(match.game)
        return Step(line, play.told, play.explained, throws.seed if play.seeded.taken else None)

    def has_taken(self, request: str) -> bool:
        """Whether one of the latest actions came from this request, even if it has been undone."""
        mark = f'"request":"{request}"'.encode()
        return any(mark in line for lines in (self._done, self._undone) for _, line in lines[-_REQUESTS_REMEMBERED:])

    def look_ahead(self, name: object, inputs: object) -> LookAhead:
        match, play = self.match.clone(), PreviewPlay(self.rules)
        try:
            match.take(*match.read(name, inputs), play)
        except FirstRoll as roll:
            return LookAhead(match, play.told, play.breaches, roll=roll)
        except NoShot as reason:
            return LookAhead(match, play.told, play.breaches, no_shot=str(reason))
        return LookAhead(match, play.told, play.breaches)

    def undo(self, actions: int = 1) -> Step:
        return self._travel("undo", self._done[-actions:])

    def redo(self, actions: int = 1) -> Step:
        """Each action comes back as it was recorded, faces and all."""
        return self._travel("redo", self._undone[-actions:][::-1])

    def check_revision(self, revision: int | None) -> None:
        if revision not in (None, self.revision):
            raise Stale(
                f"This command is stale: it was made at revision {revision}, and the battle is now at "
                f"{self.revision}. Nothing was changed. Look at the battle again first."
            )

    def history(self, last: int | None = None) -> Iterator[LoggedAction]:
        """The actions in force, oldest first."""
        return (read_action(line, self.what) for line in (self._done[-last:] if last else self._done))

    def last_action(self) -> LoggedAction | None:
        return next(self.latest_first(), None)

    def replay(self) -> Iterator[tuple[LoggedAction, Mapping[str, Any], Mapping[str, Any]]]:
        """Each action in force, with the game as it is stored before and after it. `game_of` reads those."""
        before: Mapping[str, Any] = self._start
        for line in self._done:
            after = replayed(before, [read_changes(line, self.what)])
            yield read_action(line, self.what), before, after
            before = after

    def game_of(self, stored: Mapping[str, Any]) -> Game[Any]:
        with self._refusing_a_faulty_state():
            game: Game[Any] = self.referee.game.model_validate(stored)
            game.map = self._map
            self._check(game, game.units)
        return game

    @property
    def actions_taken(self) -> int:
        """How many actions are in force."""
        return len(self._done)

    def as_it_was(self, actions: int) -> Self:
        """A copy to look at, with only its first so many actions in force."""
        earlier = self.clone()
        earlier._done, earlier._undone = self._done[:actions], []
        earlier.match = earlier._replayed()
        if actions == len(self._done) - 1:  # each board asks for this one
            self._games[actions] = earlier.state
        return earlier

    def to_redo(self) -> LoggedAction | None:
        return next(self.undone(), None)

    def latest_first(self) -> Iterator[LoggedAction]:
        """The actions in force, in the order that they would be undone."""
        return (read_action(line, self.what) for line in reversed(self._done))

    def undone(self) -> Iterator[LoggedAction]:
        """The actions that were taken back, in the order that they would be redone."""
        return (read_action(line, self.what) for line in reversed(self._undone))

    def legal_actions(self) -> list[Offer]:
        return self.match.legal_actions()

    def table_offers(self) -> list[Offer]:
        return self.referee.table_offers(self.state, self.rules)

    def standing(self, unit: Piece) -> Standing:
        standing = self.referee.standing(unit, self.state, self.rules)
        # A map's own referee adds these markers.
        secrecy = [f"arrives on turn {unit.listed.arrives}"] if unit.awaited else ["hidden"] * bool(unit.concealed)
        return standing._replace(markers=[*standing.markers, *secrecy]) if secrecy else standing

    def rosters(self) -> dict[str, list[Standing]]:
        """Each side's units, with each platoon together."""
        groups: dict[str, dict[str, list[Standing]]] = {}
        for unit in self.state.units.values():
            standing = self.standing(unit)
            groups.setdefault(standing.side, {}).setdefault(standing.group, []).append(standing)
        return {side: [unit for group in groups[side].values() for unit in group] for side in groups}

    def _travel(self, kind: str, actions: Sequence[Line]) -> Step:
        """`actions` are in the order that they were played."""
        if not actions:
            raise InputError(f"There is nothing to {kind}.")
        told = [sentence for action in actions for sentence in read_action(action, self.what)["told"]]
        lines = b"".join(self._line(kind, {}) for _ in actions)
        for _ in actions:
            self._shift(kind)
        self.match = self._replayed()
        return Step(lines, told)

    def _push(self, line: Line) -> None:
        if self._undone:
            self._games = {actions: game for actions, game in self._games.items() if actions <= len(self._done)}
        self._done.append(line)
        self._undone.clear()

    def _shift(self, kind: str) -> bool:
        source, other = (self._done, self._undone) if kind == "undo" else (self._undone, self._done)
        if not source:
            return False
        other.append(source.pop())
        return True

    def _line(self, kind: str, record: Mapping[str, Any]) -> bytes:
        check_length(self.revision + 1, self.what)
        line = (b"" if self._ended else b"\n") + as_line({"n": self.revision + 1, "kind": kind, **record})
        self.revision += 1
        self._ended = True
        return line

    def _replayed(self) -> Match:
        """From the latest game that was kept, or else from the start."""
        since = max((actions for actions in self._games if actions <= len(self._done)), default=0)
        game = self._games.get(since)
        if game is None or since < len(self._done):
            start = self._start if game is None else game.model_dump(mode="json")
            game = self.game_of(replayed(start, (read_changes(line, self.what) for line in self._done[since:])))
            self._keep(game)
        return Match(self.ruleset, self.rules, game)

    def _keep(self, game: Game[Any]) -> None:
        now = len(self._done)
        self._games = {actions: one for actions, one in self._games.items() if abs(actions - now) < _KEPT_GAMES}
        self._games[now] = game

    def _check_it_can_be_reopened(self, game: Game[Any]) -> None:
        changed = game.changed_since(self.state)
        with self._refusing_a_faulty_state():
            for name in changed:
                self.referee.piece.model_validate(game.units[name].model_dump(mode="json"))
            self._check(game, changed)

    def _check(self, game: Game[Any], units: Collection[str]) -> None:
        game.check(units, self.rules)
        if self._map:
            self._map.check(game)
        self.referee.check(game, units, self.rules)

    @contextmanager
    def _refusing_a_faulty_state(self) -> Iterator[None]:
        refusal = f"{self.what} leads to an impossible state"
        try:
            yield
        except ValidationError as error:
            fault = error.errors()[0]
            raise InputError(f"{refusal}, at {quoted('.'.join(map(str, fault['loc'])))}: {fault['msg']}") from None
        except InputError as error:
            raise InputError(f"{refusal}: {error}") from None


def _map_of(header: Header, ruleset: RuleSet, rules: Rules, what: str) -> MapRules[Any] | None:
    if "battlefield" not in header:
        return None
    from firelane.forces.battlefields import stored_battlefield  # few battles need the scenario reader

    scale = cast(dict[str, Any], header["game"]).get(SCALE)
    try:
        return map_rules_of(ruleset)(stored_battlefield(header["battlefield"], ruleset, scale, rules, what), rules)
    except (KeyError, TypeError, AttributeError):
        raise damaged(what, 1, "its map is incomplete") from None


def _kept(form: Order) -> dict[str, Any]:
    """The inputs as they were given. A roster's units are in the changes."""
    inputs = inputs_of(type(form))
    return {
        name: value for name, value in form if name in form.model_fields_set and not isinstance(inputs[name], Roster)
    }
