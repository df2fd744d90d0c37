"""A scenario's balance by play, in words and as plots."""

from dataclasses import replace
from fractions import Fraction
from math import ceil

from firelane.analysis.balance.kinds import names_in_brief
from firelane.analysis.balance.played.study import PlayedStudy
from firelane.analysis.balance.played.tally import Tally
from firelane.play.players.tactics import USUAL_TACTICS
from firelane.queries.sampling import interval
from firelane.render.document import Bar, Document, Grid, GridCell, Line, Section
from firelane.render.figures import percent
from firelane.render.forces import setting_of
from firelane.text.words import count_of, listed, number, sentence

_MOST_TURNS_SHOWN, _MOST_OBJECTIVES_SHOWN, _MOST_AIMS = 12, 6, 4


def share(games: int, tally: Tally) -> str:
    """Halves are rounded to even, so that 95 and 105 games of 200 add up to 100%."""
    exact = Fraction(100 * games, tally.games)
    return f"{round(exact)}%" if 1 <= exact <= 99 else percent(games, tally.games, 0)


def headline(study: PlayedStudy) -> str:
    return shares_in_words(study.tally, " to win")


def shares_in_words(tally: Tally, after_the_first: str = "") -> str:
    """`Allies 48%, Axis 47%, 5% drawn`."""
    wins = [f"{side} {share(tally.wins(side), tally)}" for side in tally.sides]
    wins[0] += after_the_first
    return ", ".join([*wins, *[f"{share(tally.wins(None), tally)} drawn"] * bool(tally.wins(None))])


def assumptions(study: PlayedStudy) -> list[str]:
    field = study.battlefield
    said = [
        "A computer plays both sides. People will find plans that it misses, and make mistakes that it does not, "
        "so take the figures as a guide."
    ]
    said += [f"{side} uses the {name} tactics." for side, name in study.tactics.items() if name != USUAL_TACTICS]
    said.append("Every move and shot is checked against the rules, and each side knows only what it can see.")
    if field.bare:
        said.append(
            "The table has no terrain, and the sides start in two lines. A unit keeps its cover until it moves."
        )
    said.append("The rules for ground, movement and victory are Firelane's own.")
    return said


def played_document(study: PlayedStudy, remedy: Section, plots: Section, *, is_live: bool = False) -> Document:
    """A report that `is_live` is from play that may still be going on."""
    warnings = list(study.warnings)
    if not (study.is_finished or is_live):
        warnings.insert(0, f"Stopped early. These figures are from the first {count_of(study.tally.games, 'game')}.")
    rulings = ", ".join(f"{name}={option}" for name, option in study.rulings.items())
    named = (("Rulings", rulings), ("House rules", study.rules.house.name))
    played = (
        f"The computer played both sides in {count_of(study.tally.games, 'game')}. Each chance is accurate to within "
        f"{number(study.tally.margin * 100, 0)} percentage points."
    )
    return [
        [
            Line(headline(study), "answer"),
            Line(_setting(study), "quiet"),
            Line(played),
            *(Line(warning, "warning") for warning in warnings),
        ],
        remedy,
        _results(study),
        _losses_by_turn(study),
        _objectives_by_turn(study),
        _losses_by_unit(study),
        _first_targets(study),
        plots,
        _typical_game(study),
        [Line("What this assumes", "heading"), *(Line(f"- {said}") for said in assumptions(study))],
        [Line(text, "quiet", label) for label, text in named if text],
    ]


def _setting(study: PlayedStudy) -> str:
    field = study.battlefield
    attacker = field.defender and field.enemy_of(field.defender)
    orders = f"An attack by {attacker}" if attacker else "A meeting engagement"
    forces = study.forces if field.bare else replace(study.forces, range=None)
    return f"{setting_of(forces)}. {orders}, over {count_of(field.turns, 'turn')}."


def _results(study: PlayedStudy) -> Section:
    tally, rows = study.tally, list[list[GridCell]]()
    for side in (*study.names, None):
        if (games := tally.wins(side)) or side:
            low, high = interval(games, tally.games)
            on_points = tally.wins_on_points(side)
            ways = [share(on_points, tally), share(games - on_points, tally)]
            label = f"Win for {side}" if side else "Draw"
            rows.append([label, share(games, tally), f"{low * 100:.0f} to {high:.0%}", *ways, Bar(games / tally.games)])
    return [
        Grid(rows, "lrrrrl", ["", "chance", "95% interval", "on points", "by wipe-out", ""]),
        Line(f"A game lasts {study.ending.mean_rounds:.1f} turns on average."),
        Line(
            f"The games took {count_of(tally.actions, 'action')} in all. The dice came from seed {study.seed}.", "quiet"
        ),
    ]


def _turns_shown(study: PlayedStudy) -> list[int]:
    """Every turn that a game reached or, in a long game, evenly spaced ones up to the last."""
    last = max(outcome.turns for outcome in study.tally.outcomes)
    return list(range(last, 0, -ceil(last / _MOST_TURNS_SHOWN)))[::-1]


def _losses_by_turn(study: PlayedStudy) -> Section:
    tally = study.tally
    header = [
        "turn",
        *(f"{side} (of {study.sizes(side).total()})" for side in study.names),
        "games that last this long",
    ]
    rows = [
        [
            str(turn),
            *(f"{tally.mean_lost_by(turn, side):.1f}" for side in study.names),
            f"{tally.still_playing(turn):.0%}",
        ]
        for turn in _turns_shown(study)
    ]
    title = f"{sentence(study.fighting.losses_in)}s lost by the end of each turn, on average"
    return [Line(title, "heading"), Grid(rows, "rrrr", header, indent=True)]


def _objectives_by_turn(study: PlayedStudy) -> Section:
    tally, field = study.tally, study.battlefield
    sides = [side for side in study.names if side != field.defender]
    names = [objective.name for objective in field.objectives[:_MOST_OBJECTIVES_SHOWN]]
    rows = [
        [str(turn), *(" / ".join(share(tally.held[turn, name, side], tally) for side in sides) for name in names)]
        for turn in _turns_shown(study)
    ]
    notes = []
    if any(not outcome.on_points for outcome in tally.outcomes):
        notes.append("A side that wipes out its enemy counts as holding every objective from then on.")
    if len(names) < len(field.objectives):
        notes.append(f"These are the first {len(names)} of {len(field.objectives)} objectives.")
    return [
        Line(f"The chance that each objective is held by {' / '.join(sides)} at the end of a turn", "heading"),
        Grid(rows, "r" * (1 + len(names)), ["turn", *names], indent=True, keys=1),
        *(Line(note, "quiet") for note in notes),
    ]


def _losses_by_unit(study: PlayedStudy) -> Section:
    rows = []
    for side, losses in zip(study.names, study.ending.losses, strict=True):
        for place, ((name, size), lost) in enumerate(zip(study.sizes(side).items(), losses, strict=True)):
            rows.append(["" if place else side, name, f"{lost:.1f}", f"of {size}"])
    title = f"{sentence(study.fighting.losses_in)}s lost by each unit, on average"
    return [Line(title, "heading"), Grid(rows, "llrl", indent=True)] if len(rows) > 2 else []


def _first_targets(study: PlayedStudy) -> Section:
    """A line for each side that has a choice of targets."""
    lines = []
    for side in study.names:
        said = [f"{names_in_brief(firers, 3)} at {target}" for target, firers in study.first_targets(side).items()]
        if len(said) > _MOST_AIMS:
            said[_MOST_AIMS:] = [f"and {len(said) - _MOST_AIMS} more"]
        if said and len(study.sizes(study.battlefield.enemy_of(side))) > 1:
            lines.append(Line(f"- {side}: {'; '.join(said)}."))
    return [Line("Who most often opens fire on whom", "heading"), *lines] if lines else []


def typical_game_in_words(study: PlayedStudy) -> str:
    game = study.tally.typical()
    result = f"A win for {game.winner}" if game.winner else "A draw"
    how = f"on points after {count_of(game.turns, 'turn')}" if game.on_points else f"by wipe-out on turn {game.turns}"
    losses = (
        f"{count_of(lost, study.fighting.losses_in)} for {side}"
        for side, lost in zip(study.names, game.lost, strict=True)
    )
    return f"{result} {how}. The losses were {listed(losses, 'and')}."


def _typical_game(study: PlayedStudy) -> Section:
    return [
        Line("A typical game", "heading"),
        Line(typical_game_in_words(study)),
        Line(f"Its seed is {study.typical_seed}.", "quiet"),
    ]
