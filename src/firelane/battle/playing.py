"""The computer's actions in a battle, each recorded with its reason."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice, takewhile
from random import Random
from typing import Annotated

from firelane.battle.battle import Battle, Step, opening
from firelane.battle.log import Sentence
from firelane.battle.map_view import is_by_the_computer, units_named
from firelane.battle.recording import Throws
from firelane.kit.inputs import Choice, Input, Repeated, fixed
from firelane.kit.situation import Situation
from firelane.play.match import Match
from firelane.play.players.decision import Decision
from firelane.play.players.tactics import TACTICS, USUAL_TACTICS, decide, generators_for, read_tactics
from firelane.play.watchdog import Watchdog
from firelane.text.errors import InputError, blaming, quoted
from firelane.text.names import find, pick

# It is taken like an action, but the log has the action that the computer chose.
COMPUTER = "computer"
_LOOK_BACK = 200


class ComputersTurn(Situation):
    """Have the computer take the next action, or play a side until it is a person's turn."""

    side: Annotated[
        Sequence[str] | None,
        Repeated(Input("The side for the computer to play. It plays until another side is to move.")),
    ] = None
    tactics: Annotated[str, Choice("The tactics that the computer uses.", fixed(*TACTICS))] = USUAL_TACTICS


def is_for_the_computer(action: object) -> bool:
    return isinstance(action, str) and action.strip().lower() == COMPUTER


def next_decision(battle: Battle, inputs: object, seed: int | None) -> Decision:
    """The computer's next action. It is the same whenever the same request is sent again with more faces."""
    form, side = _read(battle, inputs), battle.match.to_move
    if side is None:
        raise InputError("The game is over. To play on, undo the action that ended it.")
    if form.side:
        raise InputError("Real dice, results and odds are for one action at a time. Leave out side.")
    tactics = read_tactics({side: form.tactics}, [side])
    return decide(battle.match, tactics, Random(f"players {seed} {battle.revision}"))


def computer_plays(battle: Battle, inputs: object, throws: Throws, seed: int | None) -> Step:
    """One action or, with `side`, all those up to a person's turn. `seed` is the request's own, if it has one."""
    form = _read(battle, inputs)
    if not form.side or battle.match.result or throws.faces is not None or throws.results:
        decision = next_decision(battle, inputs, seed)
        return battle.do(decision.action, decision.inputs, throws, reason=decision.reason)
    with blaming("side"):
        sides = {pick("side", side, battle.state.sides()) for side in form.side}
    if battle.match.to_move not in sides:
        raise InputError(f"{battle.match.to_move} is to move, so the computer has nothing to do yet.")
    seeds, lines, told = generators_for(throws.seed)[0], [], list[Sentence]()
    watchdog = Watchdog()
    while battle.match.to_move in sides:
        watchdog.count(battle.state, COMPUTER)
        step = computer_plays(battle, {"tactics": form.tactics}, replace(throws, seed=next(seeds)), seed)
        assert step.line, f"a player took a shot that it does not have: {step.no_shot}"
        lines.append(step.line)
        told += step.told
    return Step(b"".join(lines), told, seed=throws.seed)


def opponent_of_the_computer(battle: Battle, inputs: object) -> str | None:
    """The side that a person plays, if these inputs have the computer play just the other one."""
    sides = battle.state.sides()
    played = {find(side, sides) for side in _read(battle, inputs).side or ()}
    others = [side for side in sides if side not in played]
    return others[0] if len(others) == 1 and played else None


def side_against_the_computer(battle: Battle) -> str | None:
    """The person's side, while the record shows that the computer is playing just the other one."""
    game, by_computer = battle.state, dict[str, bool]()
    # An undo does not change who is playing, and a redo must not show the computer's secrets.
    record = chain(battle.history(_LOOK_BACK), islice(battle.undone(), _LOOK_BACK))
    for action in record if game.map and not game.result else ():
        if action["do"] not in ("edit", "reveal"):
            sides = (unit.side for unit in units_named(action["inputs"], "unit", game))
            by_computer |= dict.fromkeys(sides, is_by_the_computer(action))
    people = [side for side in game.sides() if not by_computer.get(side)]
    return people[0] if len(people) == 1 and any(by_computer.values()) else None


def actions_to_undo(battle: Battle) -> int:
    """A person's last action, and all that the computer has done since. If no person has acted, it is one action."""
    counted = enumerate(battle.latest_first(), 1)
    return next((count for count, action in counted if not is_by_the_computer(action)), 1)


def actions_to_redo(battle: Battle) -> int:
    """The next action, and the computer's that follow it. If no person has acted, it is one action."""
    if all(map(is_by_the_computer, chain(islice(battle.undone(), 1), battle.latest_first()))):
        return 1
    return 1 + len(list(takewhile(is_by_the_computer, islice(battle.undone(), 1, None))))


def _read(battle: Battle, inputs: object) -> ComputersTurn:
    if not battle.state.map:
        raise InputError("The computer plays only on a map. This battle began with no map, turns or orders.")
    if not isinstance(inputs, Mapping):
        raise InputError(f"inputs: give a table of inputs, not {quoted(inputs)}.")
    return ComputersTurn(**{str(key): value for key, value in inputs.items()})


def play_into_a_log(match: Match, name: str, tactics: Mapping[str, str], seed: int) -> tuple[Battle, bytes]:
    """The very game that `play_out` plays from this seed, as a battle and its log."""
    lines = [opening(match, name)]
    battle, (seeds, chance) = Battle(lines[0]), generators_for(seed)
    watchdog = Watchdog()
    while not battle.match.result:
        decision = decide(battle.match, tactics, chance)
        watchdog.count(battle.state, decision.action)
        step = battle.do(decision.action, decision.inputs, Throws(next(seeds)), reason=decision.reason)
        assert step.line, f"a player took a shot that it does not have: {step.no_shot}"
        lines.append(step.line)
    return battle, b"".join(lines)
