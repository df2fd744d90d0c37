"""Whom a battle is waiting for."""

from firelane.battle.battle import Battle
from firelane.battle.map_view import ready_in
from firelane.kit.referee_state import Piece


def awaited_units(battle: Battle) -> list[Piece]:
    """The units with which play goes on: those that owe something, or else those that may act next."""
    game, referee = battle.state, battle.referee
    if game.result:
        return []
    if due := game.due():
        return [game.units[owed.unit] for owed in due[: 1 if game.map else None]]
    if game.map:
        own = [unit for unit in game.units.values() if unit.side == battle.match.to_move]
        return [game.units[name] for name in ready_in(battle.legal_actions(), game)] or own
    fighting = game.fighting()
    allowed = [unit for unit in fighting if referee.is_next(unit, game)]
    # A unit that has activated is waited for only where the sequence of play singles it out.
    return [unit for unit in allowed if not unit.activated] or (allowed if len(allowed) < len(fighting) else [])
