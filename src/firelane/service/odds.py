"""`firelane.odds` and its result."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from operator import attrgetter
from typing import Any

from firelane.kit.situation import Situation
from firelane.queries.attempts import read_attempts
from firelane.queries.distribution import Distribution, distribution
from firelane.queries.measure import Measure, Outcome, field_test, read_measure
from firelane.queries.sampling import interval
from firelane.render.document import Document
from firelane.render.figures import chances_text
from firelane.render.odds import attempt_headline, headline, odds_document
from firelane.render.steps import step_json
from firelane.service.options import HouseRulesGiven, read_option, read_seed, rules_in_force
from firelane.service.result import (
    Result,
    house_rules_json,
    printable_fraction,
    suggestion_json,
    with_suggestion,
)
from firelane.tables.rules import Ruling
from firelane.text.errors import InputError, TooMuchWork
from firelane.text.keeping import cached_property
from firelane.text.limits import MOST_SAMPLES, MOST_TIMES

# Reducing and printing a fraction takes time that grows with the square of its length.
_MOST_SQUARED_BITS = 3 * 10**12
_MOST_BITS = 10**8
_TOTAL = attrgetter("total")


class Odds(Result):
    """The odds of a situation. With no shot there are no outcomes, so every chance and mean is 0."""

    def __init__(self, odds: Distribution) -> None:
        self._odds = odds

    @property
    def no_shot(self) -> str | None:
        """Why there is no shot, or None. With `plus`, it is None if any attempt has a shot."""
        return self._odds.no_shot

    @property
    def rulings(self) -> dict[str, str]:
        """The rulings that bore on these odds, each with the option in force."""
        return {ruling.id: self._odds.query.rules.option(ruling) for ruling in self._rulings}

    @property
    def outcomes(self) -> list[tuple[dict[str, Any], Fraction]]:
        """Each outcome's fields, with its chance."""
        fields, (counts, total) = self._odds.fields, self._odds.ways
        return [
            (dict(zip(fields, outcome, strict=True)), printable_fraction(Fraction(counts[outcome], total)))
            for outcome in self._in_order()
        ]

    def chance(self, test: str | None = None, /, **fields: object) -> Fraction:
        """The chance that all the tests hold: `chance(down=True)`, or `chance("hits>=1")`."""
        tests = [field_test(name, "=", value, self._odds.fields) for name, value in fields.items()]
        if test is not None:
            tests.append(read_measure(test, self._odds.fields))
        return printable_fraction(self._odds.ways.chance(lambda one: all(test.of(one) for test in tests)))

    def mean(self, field: str) -> Fraction:
        """The average of a field: `mean("damage")`."""
        return printable_fraction(self._odds.ways.mean(self._measure(field).of))

    def to_json(self) -> dict[str, Any]:
        odds, query, (counts, total) = self._odds, self._odds.query, self._odds.ways
        rising = self._in_order()
        chances = chances_text(map(counts.__getitem__, rising), total, map(_TOTAL, odds.each or [odds.ways]))
        rows = list(map(_row_json, map(odds.fields.json_of, rising), chances))
        response: dict[str, Any] = {
            "no_shot": odds.no_shot,
            "rulings": self.rulings,
            "outcomes": rows,
            "answer": headline(odds),
            "trace": list(map(step_json, query.working)),
        }
        if len(odds.attempts) > 1:
            response["attempts"] = self._attempts_json()
        response |= house_rules_json(query.rules) | suggestion_json(query.situation)
        if odds.sampled:
            response |= {"simulated": total, "seed": odds.seed}
            for row, outcome in zip(rows, rising, strict=True):
                row["interval"] = list(interval(counts[outcome], total))
        return response

    def __repr__(self) -> str:
        return f"<Odds: {headline(self._odds)}>"

    def _document(self) -> Document:
        return with_suggestion(odds_document(self._odds, self._rulings), self._odds.query.situation)

    @cached_property
    def _rulings(self) -> list[Ruling]:
        return self._odds.rulings()

    def _attempts_json(self) -> list[dict[str, Any]]:
        return [
            {
                "times": times,
                "no_shot": query.no_shot,
                "answer": attempt_headline(self._odds, place),
                "trace": [step_json(step) for step in query.working],
            }
            for place, (query, times, _) in enumerate(self._odds.attempts)
        ]

    def _measure(self, field: str) -> Measure:
        if self._odds.measure and field == self._odds.measure.name:  # the total of a test is named for the test
            return Measure(field, False, lambda outcome: outcome[0])
        return read_measure(field, self._odds.fields)

    def _in_order(self) -> list[Outcome]:
        ways = self._odds.ways
        bits = len(ways.counts) * ways.total.bit_length()
        if bits > _MOST_BITS or bits * ways.total.bit_length() > _MOST_SQUARED_BITS:
            raise TooMuchWork(
                f"Writing out {len(ways.counts):,} fractions of this length is past the limit on exact work. "
                "Leave out --json to read the percentages, or add --simulate 10000."
            )
        return sorted(ways.counts, key=self._odds.fields.order)


def _row_json(outcome: dict[str, Any], chance: str) -> dict[str, Any]:
    return {"outcome": outcome, "p": chance}


def odds(
    situation: Situation,
    *,
    rulings: Mapping[str, str] | None = None,
    rules: HouseRulesGiven = None,
    times: int | None = None,
    plus: Sequence[Mapping[str, Any] | str | Situation] | None = None,
    measure: str | None = None,
    simulate: int | None = None,
    seed: int | None = None,
) -> Odds:
    """The exact odds of a situation.

    With `measure`, they are the odds of its total over `times` tries. Each entry of `plus` adds another attempt,
    and gives the inputs in which it differs: `plus=[{"weapon": "57L"}]`. `simulate` samples that often instead.

    >>> from firelane import dog
    >>> odds(dog.Shot(weapon="medium rifle", skill=60, range=25, burst=3, speed="running")).chance(down=True)
    Fraction(49, 120)
    """
    times = read_option("times", times, 1, MOST_TIMES, "That is the limit. For more tries, multiply the average.")
    samples = read_option("simulate", simulate, 1, MOST_SAMPLES, "That is the limit.")
    attempts = read_attempts(situation, rules_in_force(rulings, rules, situation), times or 1, plus)
    if measure is None and (times or len(attempts) > 1):
        fields = ", ".join(attempts[0].query.fields)
        raise InputError(f"{'times' if times else 'plus'} needs a measure to add up. Choose from: {fields}.")
    return Odds(distribution(attempts, measure, samples, read_seed(seed)))
