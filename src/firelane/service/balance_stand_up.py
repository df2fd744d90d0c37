"""The result of `balance` for a scenario in which nobody moves."""

from typing import Any

from firelane.analysis.balance.fight import Targeting, cannot_hurt, opening_targets
from firelane.analysis.balance.study import Study
from firelane.render.balance import assumptions, balance_document, balance_plot, headline, remedy_in_words
from firelane.render.document import Document
from firelane.service.balance_result import Balance
from firelane.text.errors import InputError


class StandUpBalance(Balance):
    """A fight to the finish. A `brief` one has no remedy and no other ranges."""

    def __init__(self, study: Study, brief: bool) -> None:
        super().__init__(study.names, study.ending, study.seed, headline(study))
        self._study, self._brief = study, brief

    def to_svg(self) -> str:
        """A plot of the odds by range."""
        plot = balance_plot(self._study)
        if plot is None:
            raise InputError("There is nothing to plot: the range makes no difference to these units.")
        return plot

    def typical_game(self) -> str:
        raise InputError("There is no game to save: games are played only if the scenario has turns, orders or a map.")

    def to_json(self) -> dict[str, Any]:
        study = self._study
        response = self._figures(study.ending) | {
            "answer": self._answer,
            "counted": f"{study.fighting.losses_in}s",
            "units": [
                {"side": side, "names": list(kind.names), "of": kind.size * kind.count, "mean_lost": lost}
                for side, kinds, losses in zip(study.names, study.kinds, study.ending.losses, strict=True)
                for kind, lost in zip(kinds, losses, strict=True)
            ],
            "opening_fire": [self._aim(aim) for aim in opening_targets(study.fight)],
            "cannot_hurt": [self._aim(aim) | {"reason": aim.why} for aim in cannot_hurt(study.fight)],
            "assumptions": assumptions(study),
            "rulings": study.rulings,
            "notes": list(study.forces.notes),
        }
        if self._brief:
            return response
        return response | {
            "remedy": remedy_in_words(study),
            "by_range": [{"range": float(edge), **self._figures(ending)} for edge, ending in study.by_range.items()],
            "svg": balance_plot(study),
        }

    def _document(self) -> Document:
        return balance_document(self._study, brief=self._brief)

    def _aim(self, aim: Targeting) -> dict[str, Any]:
        firers, targets = ([name for kind in kinds for name in kind.names] for kinds in (aim.firers, aim.targets))
        return {"side": self._study.names[aim.side], "firers": firers, "targets": targets}
