"""`firelane.roll` and its result."""

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any

from firelane.dice.faces import Entered, Seeded, read_faces
from firelane.dice.rolling import Rolled
from firelane.kit.scales import SCALE
from firelane.kit.situation import Situation
from firelane.queries.query import Query
from firelane.render.document import Document
from firelane.render.steps import result_in_words, roll_document, step_json
from firelane.service.options import HouseRulesGiven, rules_in_force, seed_or_new
from firelane.service.result import Result, house_rules_json, suggestion_json, with_suggestion
from firelane.tables.rules import Ruling


class Roll(Result):
    """One explained roll. Print it to read each step."""

    def __init__(self, query: Query, rolled: Rolled, seed: int | None) -> None:
        self._query = query
        self._rolled = rolled
        self._seed = seed

    @property
    def no_shot(self) -> str | None:
        """Why there is no shot, or None."""
        return self._query.no_shot

    @property
    def outcome(self) -> dict[str, Any] | None:
        """The outcome's fields, or None with no shot."""
        outcome = self._rolled.outcome
        return None if outcome is None else dict(zip(self._query.fields, outcome, strict=True))

    @property
    def faces(self) -> list[int | str]:
        """The faces in the order used. Give them back as `dice` for the same outcome."""
        return [face.face for face in self._rolled.faces]

    @property
    def seed(self) -> int | None:
        """The seed, or None if every face was typed in."""
        return self._seed

    @property
    def rulings(self) -> dict[str, str]:
        """The rulings that mattered to this roll, each with the option in force."""
        return {ruling.id: self._query.rules.option(ruling) for ruling in self._rulings}

    def to_json(self) -> dict[str, Any]:
        query, rolled = self._query, self._rolled
        return {
            "no_shot": self.no_shot,
            "rulings": self.rulings,
            "outcome": None if rolled.outcome is None else query.fields.json_of(rolled.outcome),
            "answer": result_in_words(query, rolled),
            "trace": [step_json(step) for step in (*query.working, *rolled.steps)],
            "dice": [face._asdict() for face in rolled.faces],
            "seed": self.seed,
            **house_rules_json(query.rules),
            **suggestion_json(query.situation),
        }

    def __repr__(self) -> str:
        return f"<Roll: {result_in_words(self._query, self._rolled)}>"

    def _document(self) -> Document:
        return with_suggestion(
            roll_document(self._query, self._rolled, self._rulings, self.seed), self._query.situation
        )

    @cached_property
    def _rulings(self) -> list[Ruling]:
        return self._query.rulings_on_roll(self._rolled)


@lru_cache(maxsize=32)
def _as_printed(situation: Situation, names_scale: bool) -> Query:
    """A script rolls one shot many times, and its modifiers need working out only once.

    A situation that names the usual scale equals one that names none, but only the second is offered another.
    """
    return Query(situation, rules_in_force(None))


def roll(
    situation: Situation,
    *,
    seed: int | None = None,
    dice: Sequence[int | str] | str | None = None,
    rulings: Mapping[str, str] | None = None,
    rules: HouseRulesGiven = None,
) -> Roll:
    """Roll a situation from a seed, or read the faces of real `dice`, where `"?"` has one rolled for you.

    >>> from firelane import rapid
    >>> roll(rapid.Fire(weapon="75L", range=12, armour=8), dice=[6, 3])
    <Roll: 1 hit, no penetration>
    """
    as_printed = isinstance(situation, Situation) and rulings in (None, {}) and rules is None
    if as_printed:
        query = _as_printed(situation, SCALE in situation.model_fields_set)
    else:
        query = Query(situation, rules_in_force(rulings, rules, situation))
    seed = seed_or_new(seed)
    seeded = Seeded(seed)
    if dice is None:
        return Roll(query, query.roll(seeded), seed)
    entered = Entered(read_faces(dice), seeded)
    rolled = query.roll(entered)
    if not query.no_shot:
        entered.check_all_used()
    return Roll(query, rolled, seed if seeded.taken else None)
