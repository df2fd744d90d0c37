"""The players by name, and playing a match out between two of them."""

from collections.abc import Collection, Iterator, Mapping
from itertools import count
from random import Random
from threading import Lock

from firelane.dice.faces import Seeded
from firelane.kit.map.players import Tactic
from firelane.kit.procedure import RuleSet
from firelane.play.match import Match
from firelane.play.players.computer import computer
from firelane.play.players.decision import Decision, Player
from firelane.play.players.outlook import Outlook
from firelane.play.players.simple import at_random, charge, hold
from firelane.play.players.survey import survey_of
from firelane.play.watchdog import EndlessTurn, Watchdog
from firelane.text.errors import InputError, NoShot, blaming, quoted
from firelane.text.keeping import kept_on_owner
from firelane.text.names import pick

TACTICS: Mapping[str, Player] = {"computer": computer, "charge": charge, "hold": hold, "random": at_random}
USUAL_TACTICS = "computer"
# The server answers in threads, and the players share half-finished searches and counts between games.
_one_at_a_time = Lock()


class PlayerStuck(InputError):
    """The referee refused a computer player's action, so its game cannot be finished."""


def read_tactics(given: object, sides: Collection[str]) -> dict[str, str]:
    """The name of each side's player, from a table of those that are not the computer."""
    if not isinstance(given, Mapping | None):
        raise InputError(f"tactics: give a table of sides and players, not {quoted(given)}.")
    with blaming("tactics"):
        chosen = {pick("side", side, sides): pick("player", name, TACTICS) for side, name in (given or {}).items()}
    return {side: chosen.get(side, USUAL_TACTICS) for side in sides}


def decide(match: Match, tactics: Mapping[str, str], chance: Random) -> Decision:
    """The next action of whichever side is to move."""
    side = match.to_move
    assert side is not None
    with _one_at_a_time:
        if own_players := _players_of(match.ruleset):
            return own_players[tactics[side]](Outlook(match.game, side, survey_of(match)), chance)
        return TACTICS[tactics[side]](match, chance)


@kept_on_owner
def _players_of(ruleset: RuleSet) -> Mapping[str, Tactic] | None:
    return ruleset.part("players", dict)


def generators_for(seed: int) -> tuple[Iterator[int], Random]:
    """A seed for each action's dice, and the players' own luck. So a quiet game can be played again into a log."""
    draw = Random(seed).random
    return (int(draw() * 1_000_000_000) for _ in count()), Random(f"players {seed}")


def play_out(match: Match, tactics: Mapping[str, str], seed: int) -> Iterator[Decision]:
    """Play a match on a map to its end. Each action is yielded once it has been taken."""
    (seeds, chance), watchdog = generators_for(seed), Watchdog()
    while not match.result:
        decision = decide(match, tactics, chance)
        try:
            watchdog.count(match.game, decision.action)
            match.apply(decision.action, decision.inputs, Seeded(next(seeds)))
        except (InputError, NoShot, EndlessTurn) as refusal:
            unit = f" for {decision.inputs['unit']}" if isinstance(decision.inputs.get("unit"), str) else ""
            raise PlayerStuck(
                f"The computer could not finish the game with seed {seed}. In turn {match.game.turn}, its action "
                f"{quoted(decision.action)}{unit} was refused: {' '.join(str(refusal).split()).rstrip('.')}. "
                "That is a fault in Firelane, and not in the scenario."
            ) from refusal
        yield decision
