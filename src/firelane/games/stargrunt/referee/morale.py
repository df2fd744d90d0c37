"""Confidence and reaction: the tests that fall due, and taking them."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, TypeAlias

from firelane.games.stargrunt.consequences import (
    BROKEN,
    ROUTED,
    SHAKEN,
    confidence_after,
    confidence_tests,
    extra_threat,
)
from firelane.games.stargrunt.nerve import Confidence, Reaction
from firelane.games.stargrunt.referee.game import Stargrunt
from firelane.games.stargrunt.referee.state import UnitState
from firelane.games.stargrunt.referee.table import table_of
from firelane.games.stargrunt.tables import StargruntTables
from firelane.kit.referee import Luck, Play
from firelane.kit.referee_state import Owed
from firelane.text.errors import InputError
from firelane.text.words import listed

StargruntPlay: TypeAlias = Play[Stargrunt]

TESTS_PASSED = "Tests passed"

_CAUSES = {
    "first-suppression": "its first suppression",
    "check": "a hit that beat its armour",
    "heavy-losses": "losing more stands than it has left",
    "leader-lost": "losing its leader",
}
_BEHAVIOUR = {
    SHAKEN: ", and must pass a test to leave cover",
    BROKEN: ": it seeks cover, and fires only if fired on",
    ROUTED: ": it withdraws, and never fires",
}


def tables(play: StargruntPlay) -> StargruntTables:
    return play.rules.tables(StargruntTables)


def at_threat(play: StargruntPlay, unit: UnitState, threat: int) -> str:
    extra = _for_a_detachment(play, unit)
    return f"at threat {threat + extra:+}" + (f" (with {extra:+} as a detachment)" if extra else "")


def react(play: StargruntPlay, unit: UnitState, threat: int, to: str) -> bool:
    """A reaction test, `to` do something."""
    title = f"{unit.name} tests {at_threat(play, unit, threat)} to {to}"
    luck = Luck(unit.side, TESTS_PASSED, lambda test: test.passed)
    return bool(play.roll(title, _test(Reaction, *_nerve(play, unit, threat)), luck).outcome.passed)


def hold_confidence(play: StargruntPlay, unit: UnitState, threat: int, why: str) -> bool:
    """A confidence test."""
    title = f"{unit.name} tests confidence {at_threat(play, unit, threat)}, for {why}"
    luck = Luck(unit.side, TESTS_PASSED, lambda test: not test.levels_lost)
    lost: int = play.roll(title, _test(Confidence, *_nerve(play, unit, threat)), luck).outcome.levels_lost
    if lost:
        shift_confidence(play, unit, -lost)
    return not lost


def share_with_detachments(play: StargruntPlay, unit: UnitState, threat: int) -> None:
    """A detachment in sight takes its parent's tests too."""
    for detachment in play.game.detachments_of(unit):
        if table := table_of(play.game):
            unseen = not table.see_each_other(play, unit, detachment)
            why = "its parent's test" + ", unless the map shows that it is out of sight" * unseen
            owe_test(play, detachment, threat, why, kind="shared-test", answer={"skip": unseen})
        else:
            owe_test(play, detachment, threat, "its parent's test, if in sight", kind="shared-test")


def shift_confidence(play: StargruntPlay, unit: UnitState, levels: int) -> None:
    unit.confidence = confidence_after(unit.confidence, -levels)
    play.tell(f"{unit.name} is now {unit.confidence}{_BEHAVIOUR.get(unit.confidence, '')}.")


def owe_test(
    play: StargruntPlay,
    unit: UnitState,
    threat: int,
    why: str,
    waits_for: Sequence[str] = (),
    kind: str = "test",
    **details: Any,
) -> None:
    owed = play.owe(kind, unit.name, "", waits_for, **details)
    _set_threat(play, owed, threat, why)


def shock(play: StargruntPlay, unit: UnitState, blow: int, **causes: Any) -> None:
    """Queue the tests for these causes. The same blow may have queued some already, and they share one threat."""
    tests, threat, cause = confidence_tests(unit.listed.motivation, play.rules, **causes)
    if not tests:
        return
    why = _CAUSES[cause]
    queued = [
        owed
        for owed in play.game.owed
        if owed.unit == unit.name and owed.details.get("blow") == blow and "threat" in owed.details
    ]
    if queued and queued[0].details["threat"] > threat:
        threat, why = queued[0].details["threat"], queued[0].details["why"]
    for owed in queued:
        owed.details["shocked"] = True
        _set_threat(play, owed, threat, why)
    for _ in range(tests - len(queued)):
        owe_test(play, unit, threat, why, blow=blow)


def take_test(owed: Owed, answer: Any, play: StargruntPlay) -> None:
    unit, threat, why = play.game.units[owed.unit], owed.details["threat"], owed.details["why"]
    if answer.skip:
        play.tell(f"{unit.name} is out of sight of its parent, and does not test.")
        return
    hold_confidence(play, unit, threat, why)
    if not owed.details.get("own"):
        share_with_detachments(play, unit, threat)


def ask_who_saw(play: StargruntPlay, unit: UnitState) -> None:
    play.tell(f"{unit.name} is destroyed.")
    friends = [friend for friend in play.game.fighting() if friend.side == unit.side]
    if friends and (table := table_of(play.game)):
        seen_by = [friend.name for friend in friends if table.see_each_other(play, unit, friend)]
        text = f"By the map, {listed(seen_by, 'and') or 'nobody'} saw {unit.name} destroyed."
        play.owe("sight", unit.name, text, answer={"seen_by": seen_by})
    elif friends:
        play.owe("sight", unit.name, f"Which of {unit.side} saw {unit.name} destroyed?")


def tell_who_saw(owed: Owed, answer: Any, play: StargruntPlay) -> None:
    """Those who saw it test now. Its own platoon and its subordinates hear of it, and test when they next activate."""
    game, threats = play.game, tables(play).lost_friends
    lost, seen_by = game.units[owed.unit], answer.seen_by
    friends = [unit for unit in game.fighting() if unit.side == lost.side]
    if strangers := set(seen_by) - {friend.name for friend in friends}:
        raise InputError(
            f"Only units of {lost.side} that are still fighting can have seen it, not {listed(sorted(strangers))}."
        )
    play.tell(f"{listed(seen_by, 'and') or 'Nobody'} saw {lost.name} destroyed.")
    for friend in friends:
        platoon = game.platoon_of(friend)
        same_platoon = platoon and platoon == game.platoon_of(lost)
        if friend.name in seen_by:
            tie = "platoon-commander" if platoon == lost.name else "own-platoon" if same_platoon else "other-friend"
            owe_test(play, friend, threats[tie], f"seeing {lost.name} destroyed", own=True)
        elif same_platoon or game.commander_of(friend) is lost:
            owe_test(play, friend, threats["out-of-sight"], f"the loss of {lost.name}", [friend.name], own=True)


def _set_threat(play: StargruntPlay, owed: Owed, threat: int, why: str) -> None:
    owed.details |= {"threat": threat, "why": why}
    owed.text = f"{owed.unit} tests confidence {at_threat(play, play.game.units[owed.unit], threat)}, for {why}."


def _for_a_detachment(play: StargruntPlay, unit: UnitState) -> int:
    return extra_threat(play.game.parent_of(unit) is not None, play.rules)


def _nerve(play: StargruntPlay, unit: UnitState, threat: int) -> tuple[str, int, int]:
    return unit.listed.quality, unit.leadership, threat + _for_a_detachment(play, unit)


@lru_cache(maxsize=512)  # a game takes the same few tests hundreds of times
def _test(kind: type[Reaction | Confidence], quality: str, leadership: int, threat: int) -> Reaction | Confidence:
    return kind(quality=quality, leadership=leadership, threat=threat)
