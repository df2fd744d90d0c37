"""What a sweep shows, in words and figures that its table, plot and exports share."""

from collections.abc import Sequence
from fractions import Fraction

from firelane.analysis.sweeps.evaluation import Blank, CellValue, Gaps, SweepResult
from firelane.analysis.sweeps.sweep import Sweep
from firelane.kit.registry import find_ruling
from firelane.kit.scales import SCALE, scale_meant
from firelane.kit.situation import settled
from firelane.queries.measure import fields_of
from firelane.render.figures import percent
from firelane.render.measure_words import event_words
from firelane.tables.rules import Rules
from firelane.text.words import count_of, listed, sentence, spoken

NO_SHOT, NOT_ALLOWED = "-", "n/a"

_WORST_CELLS = 5
_REASONS = 3


def measured(sweep: Sweep) -> str:
    """`chance to destroy`, `chance of 2 or more hits` or `average damage`."""
    name = sweep.measure.name
    if not sweep.measure.is_chance:
        is_plural = any(word.endswith("s") and not word.endswith("ss") for word in spoken(name).split())
        return f"average {'number of ' * is_plural}{spoken(name)}"
    words = _lead_words(sweep)
    if words.startswith("to "):
        return f"chance {words}"
    return f"chance of {event_words(name, fields_of(sweep.procedure.outcome))}"


def column_title(sweep: Sweep) -> str:
    """`to destroy`, `2 or more hits` or `average damage`."""
    words = measured(sweep).removeprefix("chance ").removeprefix("of ")
    return words if sweep.measure.is_chance else with_unit(words, unit_of(sweep))


def unit_of(sweep: Sweep) -> str:
    """`%`, the unit of a measured length, or nothing for a count."""
    if sweep.measure.is_chance:
        return "%"
    # A game file's fractions are not lengths.
    is_length = sweep.ruleset.text is None and fields_of(sweep.procedure.outcome)[sweep.measure.name] is Fraction
    return _lead_words(sweep).partition(" ")[0] if is_length else ""


def _lead_words(sweep: Sweep) -> str:
    """The words that follow this measure in the headline of `odds`, or "" if it is not in the headline."""
    scale = {name: value for name, value in sweep.fixed.items() if name == SCALE}
    leads = sweep.procedure.headline(
        settled(sweep.procedure.situation(**{**sweep.procedure.example, **scale}), Rules())
    )
    return next((lead.words for lead in leads if lead.measure == sweep.measure.name), "")


def with_unit(text: str, unit: str) -> str:
    return f"{text} ({unit})" if unit else text


def input_title(sweep: Sweep, name: str) -> str:
    """`range (m)`."""
    bare = any(isinstance(point.get(name), int | float) for one in sweep.dimensions for point in one.points)
    return with_unit(spoken(name), sweep.bare_unit(name) if bare else "")


def title(result: SweepResult) -> str:
    """A comparison over one input shows both variants, and one over more shows only their difference."""
    what, by = sentence(measured(result.sweep)), varied_by(result.sweep)
    if not result.compared:
        return f"{what}, {by}"
    first, second = variant_names(result)
    if len(result.sweep.names) == 1:
        return f"{what}: {second} against {first}, {by}"
    return f"{what}: {second} minus {first}, {by}"


def joint_title(results: Sequence[SweepResult]) -> str:
    """The title of several measures over the same cells."""
    kinds = dict.fromkeys("chances" if result.sweep.measure.is_chance else "averages" for result in results)
    return f"{sentence(listed(kinds, 'and'))}, {varied_by(results[0].sweep)}"


def varied_by(sweep: Sweep) -> str:
    return f"by {listed(map(spoken, sweep.names), 'and')}"


def subtitle(result: SweepResult) -> str:
    """What every cell has in common, and what each option of a ruling that is being compared means."""
    sweep, first, last = result.sweep, result.variants[0], result.variants[-1]
    fixed = f", with {sweep.in_words(sweep.fixed)}" if sweep.fixed else ""
    parts = [f"{sweep.ruleset.title}: {spoken(sweep.procedure.name)}{fixed}"]
    if first.house.name and first.house is last.house:
        parts.append(f"House rules: {first.house.name}")
    relevant = {ruling.id for ruling in (*sweep.ruleset.rulings, *first.consulted, *last.consulted)}
    rulings = [
        find_ruling(name).options[option]
        for name, option in first.picked.items()
        if name in relevant and last.picked.get(name) == option
    ]
    if rulings:
        parts.append(f"Rulings: {'; '.join(rulings)}")
    for rules in result.variants:
        parts += [f"{sentence(name)}: {meaning}" for name, meaning in _options_apart(result, rules).items()]
    return ". ".join(parts) + "."


def variant_names(result: SweepResult) -> list[str]:
    """Name each of two variants by the game, the house rules and the rulings in which it differs from the other."""
    (first, second), rival = result.variants, result.sweep.rival
    names = []
    for rules in result.variants:
        house = [] if first.house is second.house else [rules.house.name or "the printed rules"]
        game = [_game_name(result.sweep if rules is first else rival, result.sweep)] if rival else []
        names.append(" and ".join([*game, *house, *_options_apart(result, rules)]) or "the same rules")
    return names if names[0] != names[1] else [f"{names[0]} (first)", f"{names[1]} (second)"]


def _options_apart(result: SweepResult, rules: Rules) -> dict[str, str]:
    """A short name and the meaning of each option that one variant has and the other does not."""
    first, last = result.variants[0], result.variants[-1]
    apart = [one for one in map(find_ruling, first.picked | last.picked) if first.option(one) != last.option(one)]
    options = {}
    for ruling in apart:
        option, subject = rules.option(ruling), spoken(ruling.id.partition(".")[2])
        # The name of a house-rule file already covers the rulings that it sets.
        if first.house is last.house or option != rules.house.rulings.get(ruling.id, ruling.default):
            name = spoken(option) if len(apart) == 1 else f"{subject} ({spoken(option)})"
            options[{"yes": subject, "no": f"no {subject}"}.get(option, name)] = ruling.options[option]
    return options


def _game_name(sweep: Sweep, first: Sweep) -> str:
    """A game goes by its file's name. One that came as bare text has none, so it goes by its title."""
    game = sweep.ruleset
    name = game.title if game.text is not None and game.typed_as == game.name else game.typed_as
    return name + f" {sweep.procedure.name}" * (sweep.procedure.name != first.procedure.name)


def value_figure(value: CellValue, sweep: Sweep) -> str:
    if isinstance(value, Blank):
        return NO_SHOT if value.no_shot else NOT_ALLOWED
    if sweep.measure.is_chance:
        return percent(value.numerator, value.denominator, places=1)
    return "<0.01" if 0 < float(value) < 0.005 else f"{float(value):.2f}"


def gap_figure(gap: float, sweep: Sweep, sign: str = "") -> str:
    """A gap between chances is in percentage points. It is "0" only when exactly zero."""
    if not gap:
        return "0"
    size, places = (100 * gap, 1) if sweep.measure.is_chance else (gap, 2)
    if not sign and abs(size) < 0.5 * 10**-places:
        return f"<{10**-places}"
    return f"{size:{sign}.{places}f}"


def mean_gap(gaps: Gaps, sweep: Sweep) -> str:
    """`8.6 points`."""
    return f"{gap_figure(gaps.mean, sweep)} {'points' if sweep.measure.is_chance else unit_of(sweep)}".rstrip()


def difference_title(result: SweepResult) -> str:
    unit = "percentage points" if result.sweep.measure.is_chance else unit_of(result.sweep) or measured(result.sweep)
    return f"The difference, in {unit}"


def gap_in_words(gaps: Gaps, sweep: Sweep) -> str:
    """`8.6 points on average, and 27.8 at worst`."""
    return f"{mean_gap(gaps, sweep)} on average, and {gap_figure(gaps.worst, sweep)} at most"


def answer(result: SweepResult) -> str:
    """A one-sentence summary of the result."""
    sweep = result.sweep
    if result.compared:
        cells = count_of(len(result.gaps.sizes), "cell")
        if not result.gaps.sizes:
            return "No cell can be compared: none has a shot."
        if not any(result.gaps.differences):
            return f"Over {cells}, the {measured(sweep)} does not differ at all."
        return f"Over {cells}, the {measured(sweep)} differs by {gap_in_words(result.gaps, sweep)}."
    values = [value for value in result.cells[0] if not isinstance(value, Blank)]
    if not values:
        return "No cell has a shot."
    low, high = (value_figure(end(values, key=float), sweep) for end in (min, max))
    spread = f"is {low}" if low == high else f"runs from {low} to {high}"
    return f"Over {count_of(len(values), 'cell')}, the {measured(sweep)} {spread}."


def worst_in_words(result: SweepResult, names: Sequence[str] = ()) -> list[str]:
    sweep, names = result.sweep, names or variant_names(result)
    lines = []
    for cell in result.gaps.worst_cells(_WORST_CELLS):
        values = (cells[cell] for cells in result.cells)
        both = (
            f"{'no shot' if isinstance(value, Blank) else value_figure(value, sweep)} with {name}"
            for value, name in zip(values, names, strict=True)
        )
        change = gap_figure(float(result.gaps.differences[cell] or 0), sweep, "+")
        lines.append(f"{sentence(sweep.in_words(sweep.varied(cell)))}: {', but '.join(both)} ({change}).")
    return lines


def notes(result: SweepResult) -> list[str]:
    """Notes on why cells are blank, and on any rows of the cases that were skipped."""
    sweep = result.sweep
    lines = list(sweep.dimensions[0].notes)
    if sweep.rival and (lacking := sweep.rival.ignored):
        names = listed(map(spoken, lacking))
        lines.append(f"{sweep.rival.ruleset.typed_as} has no input named {names}, so its odds take no account of that.")
    if suggestion := scale_meant(sweep.procedure.situation, {**sweep.fixed, **sweep.varied(sweep.size - 1)}):
        lines.append(str(suggestion))
    rows = [[value for value in values if isinstance(value, Blank)] for values in zip(*result.cells, strict=True)]
    blanks = [row for row in rows if row]
    if barred := [next(one for one in row if not one.no_shot) for row in blanks if not all(one.no_shot for one in row)]:
        reasons = list(dict.fromkeys(blank.reason for blank in barred))
        lines.append(f"{NOT_ALLOWED} marks inputs that cannot go together, in {count_of(len(barred), 'cell')}:")
        lines += [f"  {' '.join(reason.splitlines())}" for reason in reasons[:_REASONS]]
        if len(reasons) > _REASONS:
            lines.append(
                f"  And {count_of(len(reasons) - _REASONS, 'other reason')}, which a .csv or .xlsx file would list."
            )
    no_shots = [row for row in blanks if all(one.no_shot for one in row)]
    if neither := [row[0] for row in no_shots if len(row) == len(result.cells)]:
        lines.append(f"{NO_SHOT} marks no shot, in {count_of(len(neither), 'cell')}. The first: {neither[0].reason}.")
    if one_sided := len(no_shots) - len(neither):
        lines.append(
            f"In {count_of(one_sided, 'cell')} only one version of the rules has a shot. The other is counted as 0."
        )
    return lines
