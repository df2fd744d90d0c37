"""From a game's text to its rule set. The rule set has no name in the registry, so no other request can reach it."""

import re
from collections import deque
from dataclasses import replace
from threading import Lock
from weakref import WeakValueDictionary

from firelane.gamefiles.faults import GameFaults
from firelane.gamefiles.parts.procedures import procedure_of
from firelane.gamefiles.parts.ruleset import GameRuleSet
from firelane.gamefiles.parts.tables import tables_of
from firelane.gamefiles.reading import read_game
from firelane.gamefiles.tree import GameFile
from firelane.kit.registry import adopt_classes, ruleset_names
from firelane.text.errors import InputError, quoted
from firelane.text.names import find

_LONGEST_NAME = 40
# These are the other keys at the top of a house-rule file.
_HOUSE_KEYS = ("name", "version", "rulings")

# One text has one rule set for as long as anything uses it. Only the last few are kept when nothing does.
_in_use: WeakValueDictionary[str, GameRuleSet] = WeakValueDictionary()
_recent: deque[GameRuleSet] = deque(maxlen=8)
_lock = Lock()


class _FaultsInFile(GameFaults):
    def __init__(self, error: GameFaults, file: str) -> None:
        super().__init__(error.faults)
        self._file = file

    def __str__(self) -> str:
        return super().__str__().replace("The game", self._file, 1)


def load_game(text: object, file: str = "") -> GameRuleSet:
    """The rule set that a game file's text describes. `file` is what to call it in messages and examples."""
    if not isinstance(text, str):
        raise InputError(f"game: give the text of a game file, not {quoted(text)}.")
    game = _in_use.get(text)
    if game is None:
        try:
            game = _ruleset_of(read_game(text))
        except GameFaults as faults:
            raise _FaultsInFile(faults, file or "The game") from None
    with _lock:
        game = _in_use.setdefault(text, game)
        if game in _recent:
            _recent.remove(game)
        _recent.append(game)
    return replace(game, file=file) if file else game


def _ruleset_of(source: GameFile) -> GameRuleSet:
    tables = tables_of(source)
    game = GameRuleSet(
        name=_name_for(source.title),
        title=source.title,
        credit="",
        tables=tables,
        procedures=tuple(procedure_of(place, tables) for place in range(len(source.rules))),
        rulings=(),
        package=__package__,
        source=source,
    )
    adopt_classes(game)
    return game


def _name_for(title: str) -> str:
    """The game's name in house rules and in files' names. It is never that of a built-in game.

    >>> _name_for("Hedgerow: 1944"), _name_for("Combat!"), _name_for("???")
    ('hedgerow-1944', 'combat-game', 'game')
    """
    name = "-".join(re.findall(r"[^\W_]+", title.lower()))[:_LONGEST_NAME].rstrip("-") or "game"
    return f"{name}-game" if find(name, [*ruleset_names(), *_HOUSE_KEYS]) else name
