"""Balance by play, as it goes."""

from firelane.analysis.balance.played.changes import Change
from firelane.analysis.balance.played.remedy import RemedySearch, is_even
from firelane.analysis.balance.played.study import PlayedStudy
from firelane.forces.editing.remedies import Edit
from firelane.render.balance_played import played_document, share, shares_in_words, typical_game_in_words
from firelane.render.balance_played_plots import played_plots
from firelane.render.balance_remedies import change_in_words, findings_of, remedy_section, remedy_sentences
from firelane.render.document import Picture
from firelane.service.balance_played import play_and_search
from firelane.service.live_balance.figures import STILL_UNEVEN, Figures, Remedy
from firelane.text.progress import report
from firelane.text.words import count_of, sentence


class LivePlay:
    def __init__(self, study: PlayedStudy, plot_width: int) -> None:
        self._study, self._search, self._plot_width = study, RemedySearch(study), plot_width

    @property
    def stage(self) -> str:
        return "Trying changes that could balance it" if self._study.is_finished else "The computer is playing it"

    def run(self) -> None:
        report(0, 1)  # the first game can be a long time coming
        play_and_search(self._study, self._search)

    def figures(self) -> Figures | None:
        study, search, tally = self._study, self._search, self._study.tally
        if not tally.games:
            return None
        plots = list(map(Picture, played_plots(study, self._plot_width)))
        remedies = [
            Remedy(
                sentence(change_in_words(change, study)),
                f"{shares_in_words(after)}, in {count_of(after.games, 'game')} with this change."
                + f" {STILL_UNEVEN}" * (not is_even(after)),
                _edit_for(change),
            )
            for change, after in findings_of(search).values()
        ]
        ours, theirs, draws = (share(tally.wins(side), tally) for side in (*study.names, None))
        return Figures(
            played_document(study, remedy_section(study, search), plots, is_live=True),
            study.ending,
            [ours, theirs, "", draws],
            remedies,
            remedy_sentences(study, search)[len(remedies) :],  # there is one for each change, and they come first
            {"seed": study.typical_seed, "text": typical_game_in_words(study)},
        )


def _edit_for(change: Change) -> Edit:
    counts = {row: {"count": count} for row, count in change.counts.items()}
    arrivals = {row: {"arrives": turn} for row, turn in change.arrives.items()}
    return Edit({"turns": change.turns} if change.turns else {}, counts | arrivals)
