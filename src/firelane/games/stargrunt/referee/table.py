"""What the rules ask of the table in the middle of an action. With no map, the referee is asked instead."""

from math import inf
from typing import Any, Protocol

from firelane.games.stargrunt.heavy_weapons import Landing
from firelane.games.stargrunt.referee.game import Stargrunt
from firelane.games.stargrunt.referee.state import UnitState
from firelane.kit.referee import Play
from firelane.kit.referee_state import Owed


class Measurer(Protocol):
    def see_each_other(self, play: Play[Stargrunt], unit: UnitState, other: UnitState) -> bool: ...

    def range_between(self, play: Play[Stargrunt], unit: UnitState, other: UnitState) -> str:
        """In the rules' own cm."""

    def cover_against(self, play: Play[Stargrunt], firer: UnitState, target: UnitState) -> str: ...

    def under_burst(
        self, play: Play[Stargrunt], firer: UnitState, target: UnitState, stand: int, landing: Landing, size: int
    ) -> list[str]:
        """The stands that a shell touches, each as in `B1:2`."""

    def set_off(self, play: Play[Stargrunt], unit: UnitState) -> None:
        """Nothing now holds up the move that a unit has declared."""

    def cut_short(self, play: Play[Stargrunt], unit: UnitState, rolled: int) -> None:
        """A combat move goes only as far as its roll."""

    def charge(self, play: Play[Stargrunt], attacker: UnitState, defender: UnitState, rolled: float = inf) -> None: ...

    def retire(self, play: Play[Stargrunt], attacker: UnitState) -> None:
        """A charge has been beaten off."""

    def fall_back(self, play: Play[Stargrunt], unit: UnitState, winner: UnitState, *, followed: bool) -> None:
        """If it is `followed`, the winner takes its place."""

    def settle(self, owed: Owed, answer: Any, play: Play[Stargrunt]) -> None:
        """One of the things that are owed only on a map."""


def table_of(game: Stargrunt) -> Measurer | None:
    table: Measurer | None = game.map.table if game.map else None
    return table
