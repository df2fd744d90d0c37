"""`balance` for a scenario with turns, orders or a map: the computer plays it many times."""

from typing import Any

from firelane.analysis.balance.fight import Ending
from firelane.analysis.balance.played.remedy import Finding, RemedySearch, is_even
from firelane.analysis.balance.played.study import PlayedStudy
from firelane.analysis.balance.played.workers import Workers
from firelane.play.players.tactics import PlayerStuck
from firelane.render.balance_played import assumptions, headline, played_document
from firelane.render.balance_played_plots import played_plots
from firelane.render.balance_remedies import change_in_words, findings_of, remedy_section, remedy_sentences
from firelane.render.document import Document, Picture
from firelane.render.svg import one_above_another
from firelane.service.balance_result import Balance, Stopped


class PlayedBalance(Balance):
    """The figures from the games played so far. With no `search` it is brief, and has no remedy and no plots."""

    def __init__(self, study: PlayedStudy, search: RemedySearch | None) -> None:
        super().__init__(study.names, study.ending, study.seed, headline(study))
        self._study, self._search = study, search

    def typical_game(self) -> str:
        return self._study.typical_game().decode()

    def to_svg(self) -> str:
        return one_above_another(played_plots(self._study), self._answer, self._study.forces.name)

    def to_json(self) -> dict[str, Any]:
        study, tally = self._study, self._study.tally
        typical = tally.typical()
        response = self._figures(self._ending) | {
            "answer": self._answer,
            "games": tally.games,
            "actions": tally.actions,
            "tactics": study.tactics,
            "counted": f"{study.fighting.losses_in}s",
            "units": [
                {"side": side, "names": [name], "of": size, "mean_lost": lost}
                for side, losses in zip(study.names, self._ending.losses, strict=True)
                for (name, size), lost in zip(study.sizes(side).items(), losses, strict=True)
            ],
            "by_turn": [self._turn(turn) for turn in range(1, study.battlefield.turns + 1)],
            "typical": {"seed": study.typical_seed, "winner": typical.winner, "turns": typical.turns},
            "opening_fire": [
                {"side": side, "firers": firers, "targets": [target]}
                for side in study.names
                for target, firers in study.first_targets(side).items()
            ],
            "cannot_hurt": [],
            "assumptions": assumptions(study),
            "rulings": study.rulings,
            "notes": list(study.warnings),
            "stopped": not study.is_finished or bool(self._search and not self._search.is_finished),
        }
        if self._search is None:
            return response
        return response | {
            "remedy": " ".join(remedy_sentences(study, self._search)),
            "remedies": [self._remedy(kind, finding) for kind, finding in findings_of(self._search).items()],
            "remedy_games": self._search.games,
            "by_range": [],
            "svg": self.to_svg(),
        }

    def _remedy(self, kind: str, finding: Finding) -> dict[str, Any]:
        (change, tally), units = finding, self._study.forces.units
        edits = (("count", change.counts), ("arrives", change.arrives))
        return {
            "kind": kind,
            "change": change_in_words(change, self._study),
            "turns": tally.battlefield.turns,
            "units": [
                {"side": units[row].side, "name": units[row].name, key: value}
                for key, values in edits
                for row, value in values.items()
            ],
            "wins": {side: tally.wins(side) / tally.games for side in self._sides},
            "stalemate": tally.wins(None) / tally.games,
            "games": tally.games,
            "even": is_even(tally),
        }

    def _turn(self, turn: int) -> dict[str, Any]:
        tally = self._study.tally
        return {
            "turn": turn,
            "reached": tally.still_playing(turn),
            "mean_losses": {side: tally.mean_lost_by(turn, side) for side in self._sides},
            "held": {
                objective.name: {side: tally.held[turn, objective.name, side] / tally.games for side in self._sides}
                for objective in tally.battlefield.objectives
            },
        }

    def _document(self) -> Document:
        study, search = self._study, self._search
        if search is None:
            return played_document(study, [], [])
        return played_document(study, remedy_section(study, search), list(map(Picture, played_plots(study))))

    def _method(self, ending: Ending) -> str:
        return "played"


def play_and_search(study: PlayedStudy, search: RemedySearch | None) -> PlayedBalance:
    try:
        with Workers() as workers:
            study.play(workers, search.budget if search else 0)
            if search:
                search.run(workers)
    except PlayerStuck as fault:
        if not study.tally.games:
            raise
        study.warnings.append(str(fault))
    except KeyboardInterrupt:
        if not study.tally.games:
            raise
        raise Stopped(PlayedBalance(study, search)) from None
    return PlayedBalance(study, search)
