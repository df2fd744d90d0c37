"""What would even a played scenario, in words."""

from firelane.analysis.balance.played.changes import ARRIVALS, TURNS, UNITS, Change
from firelane.analysis.balance.played.remedy import Finding, RemedySearch, is_even
from firelane.analysis.balance.played.study import PlayedStudy
from firelane.render.balance_played import shares_in_words
from firelane.render.document import Line, Section
from firelane.text.words import count_of, listed, sentence

_KINDS = {UNITS: "the number of units", TURNS: "the number of turns", ARRIVALS: "when units arrive"}


def change_in_words(change: Change, study: PlayedStudy) -> str:
    """`give Axis 5 x Panther in place of 4`."""
    if change.turns:
        return f"play {count_of(change.turns, 'turn')} in place of {study.battlefield.turns}"
    units = study.forces.units
    side = units[next(iter({**change.counts, **change.arrives}))].side
    if change.arrives:
        moves: dict[tuple[int, int], list[str]] = {}
        for row, turn in change.arrives.items():
            moves.setdefault((turn, units[row].arrives or 1), []).append(units[row].name)
        times = (
            f"{listed(names, 'and')} {_when(turn)}, not {_when(before)}" for (turn, before), names in moves.items()
        )
        return f"for {side}, bring on {'; '.join(times)}"
    gone = [units[row].name for row, count in change.counts.items() if not count]
    kept = [
        f"{count} x {units[row].name} in place of {units[row].count}" for row, count in change.counts.items() if count
    ]
    if not gone:
        return f"give {side} {listed(kept, 'and')}"
    return f"take {listed(gone, 'and')} away from {side}" + f", and give it {listed(kept, 'and')}" * bool(kept)


def _when(turn: int) -> str:
    return "at the start" if turn == 1 else f"on turn {turn}"


def findings_of(search: RemedySearch) -> dict[str, Finding]:
    """The changes that were played out, with those that even the scenario first."""
    found = {kind: finding for kind in _KINDS if (finding := search.findings.get(kind))}
    return dict(sorted(found.items(), key=lambda item: not is_even(item[1].tally)))


def remedy_sentences(study: PlayedStudy, search: RemedySearch) -> list[str]:
    if not study.is_finished:
        return ["Play was stopped before any change was tried."]
    if not search.is_needed:
        if is_even(study.tally):
            return ["No change is needed: neither side wins more than 60% of the time, counting a draw as half a win."]
        return ["The sides are even, but most games are drawn. Try more turns, or an odd number of objectives."]
    if not search.knows_the_weaker_side:
        return ["Too few games were played to be sure which side is weaker. Play more games."]
    said = []
    for change, tally in findings_of(search).values():
        chances = shares_in_words(tally) + ", which is still uneven" * (not is_even(tally))
        said.append(f"{sentence(change_in_words(change, study))}. That makes the chances {chances}.")
    if failed := [words for kind, words in _KINDS.items() if search.findings.get(kind, True) is None]:
        said.append(f"The search found no way to balance it by changing {listed(failed)}.")
    if not search.is_finished:
        said.append("The search was stopped before it had tried everything.")
    return said or ["No change to the units, the turns or the arrival times can be tried in this scenario."]


def remedy_section(study: PlayedStudy, search: RemedySearch) -> Section:
    said, found = remedy_sentences(study, search), findings_of(search)
    if not search.games:
        return [Line(" ".join(said), label="To balance it")]
    method = f"The search played {search.games:,} of the {search.budget:,} games that it is allowed."
    if found:
        margin = max(finding.tally.margin for finding in found.values())
        checked = f"{search.confirming_games} new games, accurate to within {margin * 100:.0f} percentage points"
        method = f"Each change was tested by itself in {checked}. {method}"
    title = "How to balance it" + " (make only one of these changes)" * (len(found) > 1)
    return [Line(title, "heading"), *(Line(f"- {one}") for one in said), Line(method, "quiet")]
