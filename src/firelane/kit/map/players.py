"""What a game needs in order to bring its own players.

The players in `play` serve every game whose turn is move and then fire. A game with another sequence has a `players`
part, which holds a `Tactic` for each of their names. It is handed the same survey and outlook that they use.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple, Protocol, TypeAlias

from firelane.kit.map.battlefield import Objective
from firelane.kit.map.paths import Path, Paths
from firelane.kit.map.shapes import Point
from firelane.kit.referee_state import Piece


class Decision(NamedTuple):
    """An action with its inputs. `reason` says why in one sentence."""

    action: str
    inputs: Mapping[str, Any]
    reason: str = ""


class Place(NamedTuple):
    """Somewhere that a move can end, with the way there and how much of a full move that takes."""

    at: Point
    path: Path
    pace: float


class Shelters(Protocol):
    """The kinds of ground that could give cover at each end of a line from here to there."""

    @property
    def shelter_here(self) -> tuple[str, ...]: ...

    @property
    def shelter_there(self) -> tuple[str, ...]: ...


class KnownLines(Protocol):
    @property
    def to(self) -> Mapping[Point, Mapping[Point, tuple[Shelters, float] | None]]:
        """`to[there][here]` is the line from here to there, with its bearing. It is None if there is no sight."""


class KnownGround(Protocol):
    """What is known about a battlefield before any unit moves. All the games on one map share it."""

    @property
    def lines(self) -> KnownLines: ...

    @property
    def places(self) -> Callable[[Paths, Point, float, Objective | None], Sequence[Place]]:
        """The ends of a move of some length that are worth weighing for some goal, beginning with staying put."""

    @property
    def ways_to(self) -> Callable[[Paths, Objective], Mapping[Point, float]]:
        """The cost of the cheapest path to an objective, from any point."""

    def way_to(self, paths: Paths, objective: Objective, point: Point) -> float: ...

    def nearest(self, paths: Paths, objectives: Iterable[Objective], point: Point) -> Objective | None:
        """By the cheapest path. It is None if there is no way to any of them."""

    @property
    def route(self) -> Callable[[Paths, Point, Objective], Path]:
        """That path, which must exist."""

    def deployment_spots(self, unit: Piece, goal: Objective | None = None) -> list[Point]: ...


class SideView(Protocol):
    """What one side knows. Nothing in it depends on where an unseen enemy is."""

    game: Any
    side: str
    turns_left: int

    @property
    def survey(self) -> KnownGround: ...

    @property
    def own(self) -> Sequence[Any]: ...

    @property
    def seen(self) -> Sequence[Any]:
        """The enemies that any of its units can see."""

    @property
    def goals(self) -> Mapping[str, Objective]:
        """The objective that each of its units works for."""

    def likely_places(self) -> Sequence[Point]:
        """Where to expect the enemies that it cannot see."""


Tactic: TypeAlias = Callable[[SideView, Random], Decision]
