"""Exact odds, explained rolls and real dice for fire combat in tabletop games.

The names in `__all__` are public, and so are those in each rule set's own `__all__`. All else is private.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from firelane import games as games  # this registers the built-in games
from firelane.service.odds import Odds, odds
from firelane.service.requests import handle
from firelane.service.rolls import Roll, roll
from firelane.text.errors import InputError

__all__ = [
    "Balance",
    "Comparison",
    "Game",
    "InputError",
    "Odds",
    "Roll",
    "Table",
    "Tuning",
    "balance",
    "combat",
    "compare",
    "dirtside",
    "dog",
    "handle",
    "odds",
    "rapid",
    "roll",
    "stargrunt",
    "table",
    "tune",
]

if TYPE_CHECKING:
    from firelane import combat, dirtside, dog, rapid, stargrunt
    from firelane.service.balance import Balance, balance
    from firelane.service.games import Game
    from firelane.service.sweeps import Comparison, Table, compare, table
    from firelane.service.tuning import Tuning, tune
else:
    _SERVICES = {
        "balance": ("Balance", "balance"),
        "games": ("Game",),
        "sweeps": ("Comparison", "Table", "compare", "table"),
        "tuning": ("Tuning", "tune"),
    }

    def __getattr__(name: str) -> object:
        """Import the rest when it is first used, so that a command loads only what it needs."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        for service, names in _SERVICES.items():
            if name in names:
                return getattr(_import_module(f"{__name__}.service.{service}"), name)
        return _import_module(f"{__name__}.{name}")

    def __dir__() -> list[str]:
        return __all__
