"""Odds at a glance: the answer, then the modifiers, then the distribution."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from itertools import accumulate
from math import ceil
from operator import itemgetter

from firelane.dice.ways import Ways
from firelane.kit.procedure import Chance, Lead, Likeliest, SeparateChance
from firelane.kit.situation import inputs_of
from firelane.queries.attempts import Attempt
from firelane.queries.distribution import Distribution, distribution
from firelane.queries.measure import Measure, rank_of
from firelane.queries.query import NOTHING, Query
from firelane.queries.sampling import interval, margin_of_mean
from firelane.render.document import Bar, Document, Grid, Line, Section
from firelane.render.figures import percent
from firelane.render.steps import rulings_section, working_section
from firelane.tables.rules import Ruling
from firelane.text.words import count_of, number, sentence, spoken

_MOST_ROWS = 26
_MOST_LED_WITH = 3
_TAIL = 1_000  # a tail under one in this many shares a row

Amounts = Ways[int | Fraction]


def odds_document(odds: Distribution, rulings: Sequence[Ruling]) -> Document:
    answer = [Line(headline(odds), "answer")]
    if odds.sampled:
        how = f"Sampled, not exact: {count_of(odds.ways.total, 'sample')} from seed {odds.seed}."
        answer.append(Line(f"{how} Brackets give 95% intervals.", "warning"))
    workings = [working_section(odds.query.working)]
    if len(odds.attempts) > 1:
        workings = [_attempt_section(odds, place) for place in range(len(odds.attempts))]
    return [answer, *workings, *_charts(odds), rulings_section(rulings, odds.query.rules)]


def _attempt_section(odds: Distribution, place: int) -> Section:
    query, times, changes = odds.attempts[place]
    title = f"Attempt {place + 1}" + (f", {times} times" if times > 1 else "")
    if place:
        inputs = inputs_of(type(query.situation))
        changed = (_change_in_words(name, inputs[name].labels().get(value, value)) for name, value in changes.items())
        title += f": {', '.join(changed) or 'the same again'}"
    alone = attempt_headline(odds, place)
    answer = [Line(alone, "warning" if query.no_shot else "plain")] if alone else []
    return [Line(title, "heading"), *answer, *working_section(query.working)]


def _change_in_words(name: str, value: object) -> str:
    if value is None:
        return f"{spoken(name)} left out"
    if isinstance(value, bool):
        return spoken(name) if value else f"without {spoken(name)}"
    return f"{spoken(name)} {' and '.join(map(str, value)) if isinstance(value, tuple) else value}"


def attempt_headline(odds: Distribution, place: int) -> str | None:
    """The answer for one try of one attempt by itself. Sampling gives only the total."""
    query = odds.attempts[place].query
    if odds.sampled and query.throw:
        return None
    return headline(Distribution.of_one(query, odds.each[place] if query.throw else NOTHING))


def headline(odds: Distribution) -> str:
    """The answer that a player wants, in one line."""
    query = odds.query
    if odds.no_shot:
        return f"No shot: {odds.no_shot}"
    if odds.measure and len(odds.attempts) > 1:
        return _attempts_headline(odds, odds.measure)
    if odds.measure:
        return _total_headline(odds, odds.measure)
    return ", ".join(filter(None, [_lead(lead, odds) for lead in query.procedure.headline(query.situation)]))


def _lead(lead: Lead, odds: Distribution) -> str:
    if isinstance(lead, Chance):
        return f"{_chance(odds.ways.ways(odds.fields.measure(lead.measure).of), odds, places=0)} {lead.words}"
    if isinstance(lead, SeparateChance):
        attempt = Attempt(Query(odds.query.situation, odds.query.rules, lead.procedure))
        own = distribution([attempt], None, odds.ways.total if odds.sampled else None, odds.seed)
        is_shown = own.ways.ways(itemgetter(1))
        return f"{_chance(own.ways.ways(itemgetter(0)), own, places=0)} {lead.words}" if is_shown else ""
    if isinstance(lead, Likeliest):
        ways = odds.ways.read(itemgetter(list(odds.fields).index(lead.measure))).counts
        kind = odds.fields[lead.measure]
        likeliest = sorted(ways, key=lambda value: (-ways[value], rank_of(kind, value)))[:_MOST_LED_WITH]
        return ", ".join(f"{_chance(ways[value], odds, places=0)} {_label(value, lead.measure)}" for value in likeliest)
    return _mean(odds.ways.read(odds.fields.measure(lead.measure).of), odds, lead.words)


def _label(value: str | int | Fraction, field: str = "") -> str:
    return value if isinstance(value, str) else f"{spoken(field)} {number(value)}".lstrip()


def _attempts_headline(odds: Distribution, measure: Measure) -> str:
    """For attempts with different weapons, lead with the chance that at least one succeeds."""
    totals: Amounts = odds.ways.read(itemgetter(0))
    name, attempts = spoken(measure.name), count_of(odds.times, "attempt")
    chance = _chance(totals.ways(lambda total: total >= 1), odds, places=0)
    if measure.is_chance:
        leads = odds.query.procedure.headline(odds.query.situation)
        words = next((lead.words for lead in leads if lead.measure == measure.name), f"for {name}")
        answer = f"{chance} {words} in {'at least one of ' * (odds.times > 1)}{attempts}"
    elif min(totals.counts) >= 1 or odds.fields[measure.name] is Fraction:
        answer = _mean(totals, odds, f"{name} over {attempts}")
    else:
        answer = f"{chance} for 1 or more {name} in {attempts}, {_mean(totals, odds, name)}"
    if lost := sum(attempt.times for attempt in odds.attempts) - odds.times:
        answer += f" ({count_of(lost, 'other attempt has', 'other attempts have')} no shot)"
    return answer


def _total_headline(odds: Distribution, measure: Measure) -> str:
    totals: Amounts = odds.ways.read(itemgetter(0))
    low, high = (number(_quantile(totals, share)) for share in (Fraction(1, 20), Fraction(19, 20)))
    spread = f" (from {low} to {high} at least nine times in ten)" if low != high else ""
    tries = count_of(odds.times, "try", "tries")
    if measure.is_chance and odds.times == 1:
        return f"{_chance(totals.ways(bool), odds, places=0)} for {spoken(measure.name)}"
    if measure.is_chance:
        return f"{sentence(spoken(measure.name))} in {_mean(totals, odds, f'of {tries}')}{spread}"
    return f"{_mean(totals, odds, f'{spoken(measure.name)} over {tries}')}{spread}"


def _chance(ways: int, odds: Distribution, places: int = 2) -> str:
    if not odds.sampled:
        return percent(ways, odds.ways.total, places)
    low, high = interval(ways, odds.ways.total)
    return f"{_estimate(ways / odds.ways.total)} ({_estimate(low)} to {_estimate(high)})"


def _estimate(chance: float) -> str:
    """Samples never prove that a chance is 0 or 1."""
    return percent(max(1, min(round(chance * 10**6), 10**6 - 1)), 10**6, places=1)


def _mean(amounts: Amounts, odds: Distribution, words: str) -> str:
    mean = float(amounts.mean(lambda amount: amount))
    places = 1 if abs(mean) >= 10 else 2
    shown = "<0.01" if 0 < mean < 0.005 else number(mean, places)
    if odds.sampled:
        margin = margin_of_mean(amounts.read(float))
        return f"{shown} ({number(mean - margin, places)} to {number(mean + margin, places)}) {words} on average"
    return f"{shown} {words}" + (" on average" if len(amounts.counts) > 1 else "")


def _quantile(amounts: Amounts, share: Fraction) -> int | Fraction:
    rising = sorted(amounts.counts)
    running = accumulate(amounts.counts[amount] for amount in rising)
    needed = ceil(share * amounts.total)
    return next(amount for amount, ways in zip(rising, running, strict=True) if ways >= needed)


def _charts(odds: Distribution) -> list[Section]:
    if len(odds.ways.counts) < 2:
        return []
    procedure, fields = odds.query.procedure, odds.fields
    if not odds.measure and not procedure.charts:
        outcomes = sorted(odds.ways.counts, key=fields.order)
        return [_chart("Result", [(odds.query.in_words(one), odds.ways.counts[one]) for one in outcomes], odds)]
    charts = []
    for name in fields if odds.measure else procedure.charts:
        values, kind = odds.ways.read(itemgetter(list(fields).index(name))), fields[name]
        if isinstance(kind, tuple):
            rows = [(_label(one), values.counts[one]) for one in sorted(values.counts, key=partial(rank_of, kind))]
        else:
            rows = _number_rows(values)
        title = sentence(spoken(name)) + (", in all" if odds.times > 1 else "")
        charts.append(_chart(title, rows, odds, or_more=not isinstance(kind, tuple) and len(rows) > 2))
    return charts


def _number_rows(amounts: Amounts) -> list[tuple[str, int]]:
    """A row for each value or, where they are many, for each run of values and each thin tail."""
    rising = sorted(amounts.counts)
    runs = [[amount] for amount in rising]
    if len(rising) > _MOST_ROWS:
        low, high = _quantile(amounts, Fraction(1, _TAIL)), _quantile(amounts, 1 - Fraction(1, _TAIL))
        width = next(
            step * 10**power
            for power in range(12)
            for step in (1, 2, 5)
            if (high - low) / (step * 10**power) <= _MOST_ROWS - 3
        )
        grouped: dict[int, list[int | Fraction]] = {}
        for amount in rising:
            # No effect at all is a result of its own, not the start of a run.
            run = max(low // width - 1, min(amount // width, high // width + 1))
            grouped.setdefault(-(10**12) if amount == 0 == low else run, []).append(amount)
        runs = list(grouped.values())
    return [
        (
            number(run[0]) + (f"-{number(run[-1])}" if len(run) > 1 else ""),
            sum(amounts.counts[amount] for amount in run),
        )
        for run in runs
    ]


def _chart(title: str, rows: list[tuple[str, int]], odds: Distribution, *, or_more: bool = False) -> Section:
    or_more = or_more and not odds.sampled
    tallest, left = max(ways for _, ways in rows), odds.ways.total
    lines: list[list[str | Bar]] = []
    for label, ways in rows:
        lines.append([label, _chance(ways, odds), *([_chance(left, odds)] if or_more else []), Bar(ways / tallest)])
        left -= ways
    header = [title, "Chance", *(["Or more"] if or_more else []), ""]
    return [Grid(lines, "lrrl" if or_more else "lrl", header)]
