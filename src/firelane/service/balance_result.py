"""What both kinds of balance give: each side's chance, and the figures that go with it."""

from abc import abstractmethod
from typing import Any

from firelane.analysis.balance.fight import Ending
from firelane.service.result import Result


class Balance(Result):
    """How a scenario is likely to end."""

    def __init__(self, sides: list[str], ending: Ending, seed: int, answer: str) -> None:
        self._sides, self._ending, self._seed, self._answer = sides, ending, seed, answer

    @property
    def wins(self) -> dict[str, float]:
        """Each side's chance to win."""
        return dict(zip(self._sides, self._ending.wins, strict=True))

    @property
    def both_destroyed(self) -> float:
        return self._ending.both_destroyed

    @property
    def stalemate(self) -> float:
        """The chance of a fight that nobody can finish or, when whole games are played, of a draw."""
        return self._ending.stalemate

    @property
    def mean_rounds(self) -> float:
        return self._ending.mean_rounds

    @property
    def method(self) -> str:
        """`solved`, `simulated` or `played`."""
        return self._method(self._ending)

    @abstractmethod
    def to_svg(self) -> str:
        """Its plots, as one picture."""

    @abstractmethod
    def typical_game(self) -> str:
        """One game with the commonest result and ordinary losses, as the text of a battle's file."""

    def __repr__(self) -> str:
        return f"<Balance: {self._answer}>"

    def _method(self, ending: Ending) -> str:
        return "simulated" if ending.fights else "solved"

    def _figures(self, ending: Ending) -> dict[str, Any]:
        def named(ours: object, theirs: object, both: object, neither: object) -> dict[str, Any]:
            wins = dict(zip(self._sides, (ours, theirs), strict=True))
            return {"wins": wins, "both_destroyed": both, "stalemate": neither}

        figures = named(*ending.chances) | {
            "mean_rounds": ending.mean_rounds,
            "mean_losses": dict(zip(self._sides, map(sum, ending.losses), strict=True)),
            "method": self._method(ending),
        }
        if not ending.fights:
            return figures
        intervals = named(*map(list, ending.intervals))
        intervals["mean_rounds"] = [ending.mean_rounds + sign * ending.rounds_margin for sign in (-1, 1)]
        sampled = {"simulated": ending.fights, "seed": self._seed, "unfinished": ending.unfinished}
        return figures | sampled | {"intervals": intervals}


class Stopped(KeyboardInterrupt):
    """Ctrl-C came after some games were played. `result` has the figures so far."""

    def __init__(self, result: Balance) -> None:
        super().__init__()
        self.result = result
