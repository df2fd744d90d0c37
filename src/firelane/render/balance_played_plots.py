"""The plots of a played scenario: where units fall, and how losses and objectives go by turn."""

from functools import partial

from firelane.analysis.balance.played.study import PlayedStudy
from firelane.render.axes import Axis
from firelane.render.map_heat import losses_svg
from firelane.render.plots import USUAL_WIDTH, Series, line_plot
from firelane.text.words import count_of, sentence


def played_plots(study: PlayedStudy, width: int = USUAL_WIDTH) -> list[str]:
    tally, field = study.tally, study.battlefield
    turns, counted = range(field.turns + 1), f"{sentence(study.fighting.losses_in)}s"
    axis = Axis("At the end of turn", list(turns))
    subtitle = f"{count_of(tally.games, 'game')}, with the computer playing both sides"
    losses = [
        Series(f"{side} (of {study.sizes(side).total()})", [tally.mean_lost_by(turn, side) for turn in turns])
        for side in study.names
    ]
    points = [Series(side, [tally.mean_points(turn, side) for turn in turns]) for side in study.names]
    at_stake = sum(objective.points for objective in field.objectives)
    falls = {side: [(*at, lost) for (own, at), lost in tally.lost_at.items() if own == side] for side in study.names}
    plot = partial(line_plot, subtitle=subtitle, width=width)
    return [
        plot("Objectives, by turn", axis, f"Points held, on average (of {at_stake})", points),
        plot("Losses, by turn", axis, f"{counted} lost so far, on average", losses),
        losses_svg(field, falls, tally.games, study.fighting.losses_in),
    ]
