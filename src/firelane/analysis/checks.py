"""Finding faults in the tables in force. Each rule set describes its tables, and no test here knows a rule set."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from firelane.kit.checks import Amount, Bands, Checks, Derived, FigureGrid, Found, Goal, Ladder, Listing, Progression
from firelane.kit.procedure import RuleSet
from firelane.kit.situation import Situation
from firelane.queries.measure import read_measure
from firelane.queries.query import Query
from firelane.tables.cells import Span
from firelane.tables.changes import Key, dotted
from firelane.tables.rules import Rules
from firelane.tables.words import with_plain_names
from firelane.text.errors import InputError, TooMuchWork
from firelane.text.limits import Budget
from firelane.text.names import plain
from firelane.text.progress import report
from firelane.text.words import listed, number, sentence

MOST_SHOTS = 10_000
# A pattern is what at least this many rows, and more than half of them, agree on.
_FEWEST_ROWS = 4


class Fault(NamedTuple):
    kind: str
    where: Key
    message: str


class Finding(NamedTuple):
    """`kind` is gap, overlap, duplicate, pattern, derivation, reversal, unreachable or unused.

    `where` is a house-rule key, or for a game file the name of a rule.
    """

    ruleset: str
    kind: str
    where: str
    message: str


def findings_in(ruleset: RuleSet, rules: Rules) -> list[Finding] | None:
    """What looks wrong in a rule set's tables, or None if it offers nothing to check."""
    checks = ruleset.part("checks", Checks)
    if checks is None:
        return None
    faults: list[Fault] = []
    ladders, shots = [], 0
    for subject in (subject for listing in checks.subjects for subject in listing(rules)):
        match subject:
            case Bands():
                faults += gaps_and_overlaps(subject)
            case Listing():
                faults += duplicates(subject)
            case FigureGrid():
                faults += off_pattern(subject)
            case Progression():
                faults += out_of_order(subject)
            case Derived():
                faults += wrongly_derived(subject)
            case Found():
                faults.append(Fault(*subject))
            case Ladder():
                shots += len(subject.steps)
                if shots > MOST_SHOTS:
                    raise _too_much_work()
                ladders.append(subject)
    faults += reversals(ladders, rules)
    return [
        Finding(ruleset.name, kind, dotted((ruleset.name, *where)), with_plain_names(message, ruleset.tables))
        for kind, where, message in faults
    ]


def gaps_and_overlaps(bands: Bands) -> Iterator[Fault]:
    """Two range bands are adjacent if they share an edge (5-10, 10-20) or differ by one (5-10, 11-20)."""
    if bands.faces:
        yield from _faces_not_read_once(bands, bands.faces)
        return
    unit = f" {bands.unit}".rstrip()
    for (nearer, first), (farther, second) in pairwise(bands.spans.items()):
        both = f"{nearer} ({first}) and {farther} ({second})"
        if second.low < first.high:
            shared = Span(max(first.low, second.low), first.high)
            yield Fault("overlap", bands.where, f"Both {both} cover {shared}{unit}.")
        elif second.low > first.high + 1:
            between = f"{number(first.high)} to {number(second.low)}{unit}"
            yield Fault("gap", bands.where, f"No band covers {between}, between {both}.")


def _faces_not_read_once(bands: Bands, faces: Span) -> Iterator[Fault]:
    readings: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for face in range(int(faces.low), int(faces.high) + 1):
        readings[tuple(name for name, span in bands.spans.items() if span.low <= face <= span.high)].append(face)
    for names, alike in readings.items():
        if not names:
            yield Fault("gap", bands.where, f"A roll of {listed(alike)} has no result.")
        elif len(names) > 1:
            yield Fault("overlap", bands.where, f"A roll of {listed(alike)} is both {listed(names, 'and')}.")


def duplicates(listing: Listing) -> Iterator[Fault]:
    places: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for name, row in listing.entries:
        places[plain(name)].append((name, row))
    for entries in places.values():
        if len(entries) > 1:
            times = "twice" if len(entries) == 2 else f"{len(entries)} times"
            rows = listed(dict.fromkeys(row for _, row in entries), "and")
            yield Fault("duplicate", listing.where, f"{entries[0][0]} is listed {times}, under {rows}.")


def off_pattern(chart: FigureGrid) -> list[Fault]:
    """Find the cells that break the pattern which most of a chart's rows follow.

    Either all rows change by the same amounts between columns, or each has its own constant step. The pattern with
    fewer exceptions is used.
    """
    rows = {
        (*chart.where, *key): {name: cell for name, cell in zip(chart.columns, row, strict=False) if cell is not None}
        for key, row in chart.rows.items()
    }
    exceptions = []
    if runs := _columns_in_step(chart.columns, rows.values()):
        exceptions.append([one for run in runs for key, row in rows.items() for one in _out_of_step(key, row, run)])
    sizes = {key: len({b - a for a, b in pairwise(row.values())}) for key, row in rows.items() if len(row) > 2}
    if _usual(list(sizes.values())) == 1:
        exceptions.append([_uneven(key, rows[key]) for key, count in sizes.items() if count > 1])
    return min(exceptions, key=len, default=[])


def _usual(values: Sequence[Amount]) -> Amount | None:
    for value, count in Counter(values).most_common(1):
        if count >= _FEWEST_ROWS and 2 * count > len(values):
            return value
    return None


def _columns_in_step(columns: Sequence[str], rows: Iterable[dict[str, Amount]]) -> list[dict[str, Amount]]:
    """Group neighbouring columns that usually differ by a fixed amount. A group maps each column to its offset."""
    runs: list[dict[str, Amount]] = [{columns[0]: 0}]
    for before, after in pairwise(columns):
        step = _usual([row[after] - row[before] for row in rows if before in row and after in row])
        if step is None:
            runs.append({after: 0})
        else:
            runs[-1][after] = runs[-1][before] + step
    return [run for run in runs if len(run) > 1]


def _out_of_step(where: Key, row: dict[str, Amount], offsets: dict[str, Amount]) -> Iterator[Fault]:
    """The cells that disagree with most of their own row, so that one wrong cell is one finding."""
    bases = {name: row[name] - offset for name, offset in offsets.items() if name in row}
    for base, _ in Counter(bases.values()).most_common(1):
        sound = [name for name in bases if bases[name] == base]
        for name in (name for name in bases if name not in sound):
            beside = min(sound, key=lambda other: abs(list(bases).index(other) - list(bases).index(name)))
            step = offsets[name] - offsets[beside]
            usually = f"{number(max(step, -step))} {'under' if step < 0 else 'over'}" if step else "the same as"
            yield Fault(
                "pattern",
                (*where, name),
                f"The {where[-1]} row has {number(row[name])} for {name}. In most rows {name} is {usually} {beside}, "
                f"which would make it {number(base + offsets[name])}.",
            )


def _uneven(where: Key, row: dict[str, Amount]) -> Fault:
    return Fault("pattern", where, f"It runs {', '.join(map(number, row.values()))}, but most rows go in even steps.")


def out_of_order(run: Progression) -> Iterator[Fault]:
    for (first, before), (second, after) in pairwise(run.figures.items()):
        if after > before if run.falling else after < before:
            turn, usual = ("over", "fall") if run.falling else ("under", "rise")
            yield Fault(
                "pattern",
                run.where,
                f"The figures should {usual} in order, but {second} ({run.prefix}{number(after)}) is {turn} "
                f"{first} ({run.prefix}{number(before)}).",
            )


def wrongly_derived(cell: Derived) -> Iterator[Fault]:
    def shown(figure: Amount | None) -> str:
        return "no figure" if figure is None else number(figure)

    if cell.found != cell.expected:
        yield Fault(
            "derivation",
            cell.where,
            f"{cell.where[-1]} has {shown(cell.found)} {cell.place}, but its rule gives {shown(cell.expected)}: "
            f"{cell.rule}.",
        )


class _AimValue(NamedTuple):
    value: Fraction
    is_chance: bool

    def shown(self, places: int) -> str:
        return f"{number(100 * self.value, places)}%" if self.is_chance else number(self.value, places + 1)


class _Rise(NamedTuple):
    case: str
    easier: _AimValue
    harder: _AimValue


def reversals(ladders: Sequence[Ladder], rules: Rules) -> Iterator[Fault]:
    """Find odds that improve as a shot gets harder. Each such step is reported once, with its worst case."""
    budget = Budget()
    rises: dict[tuple[Key, str, str], dict[Goal, list[_Rise]]] = defaultdict(dict)
    tried: Counter[tuple[Key, str, str]] = Counter()
    for done, ladder in enumerate(ladders):
        report(done, len(ladders))
        steps = {name: _aim_values(situation, ladder.aims, rules, budget) for name, situation in ladder.steps.items()}
        for (easier, before), (harder, after) in pairwise((name, step) for name, step in steps.items() if step):
            place = (ladder.where, easier, harder)
            tried[place] += 1
            for aim in ladder.aims:
                found = rises[place].setdefault(aim, [])
                if aim in before and aim in after and after[aim].value > before[aim].value:
                    found.append(_Rise(ladder.case, before[aim], after[aim]))
    for place, by_aim in rises.items():
        if aim_shown := next((aim for aim, found in by_aim.items() if found), None):
            yield Fault("reversal", place[0], _in_words(aim_shown, *place[1:], by_aim[aim_shown], tried[place]))


def _aim_values(situation: Situation, aims: Sequence[Goal], rules: Rules, budget: Budget) -> dict[Goal, _AimValue]:
    """The exact value of each aim for one shot, or nothing if the rules do not allow the shot."""
    try:
        query = Query(situation, rules)
        odds = query.count(budget)
    except TooMuchWork:
        raise _too_much_work() from None
    except InputError:
        return {}
    figures = {}
    for aim in aims:
        measure, test = read_measure(aim.measure, query.fields), read_measure(aim.given or aim.measure, query.fields)
        among = {outcome: ways for outcome, ways in odds.counts.items() if not aim.given or test.of(outcome)}
        if among:
            total = sum(measure.of(outcome) * ways for outcome, ways in among.items())
            figures[aim] = _AimValue(Fraction(total, sum(among.values())), measure.is_chance)
    return figures


def _in_words(aim: Goal, easier: str, harder: str, rises: list[_Rise], tried: int) -> str:
    worst = max(rises, key=lambda rise: rise.harder.value - rise.easier.value)
    places = next((places for places in range(1, 6) if worst.harder.shown(places) != worst.easier.shown(places)), 6)
    figures = f"{worst.harder.shown(places)} against {worst.easier.shown(places)}"
    case = f" ({worst.case})" if worst.case else ""
    claim = f"{sentence(aim.words)} is higher {harder} than {easier}"
    if tried == 1:
        return f"{claim}: {figures}{case}."
    return f"{claim} in {len(rises)} of {tried} cases tried. At worst it is {figures}{case}."


def _too_much_work() -> TooMuchWork:
    return TooMuchWork(
        f"Checking these tables is past the limit of {MOST_SHOTS:,} shots a rule set, or the limit on exact work. "
        "Check a file with fewer new weapons, or with smaller dice."
    )
