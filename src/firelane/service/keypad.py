"""What the page's keypad is told after each tap: the rolls so far, and who must roll what next."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from firelane.battle.keypad import KeyedRoll, Keypad, Prompt, can_tally, digits_of
from firelane.battle.results import offered_results
from firelane.dice.trace import Thrown
from firelane.queries.query import Query
from firelane.render.steps import step_json
from firelane.service.options import rules_in_force, seed_or_new
from firelane.service.requests import situation_of
from firelane.service.result import Result
from firelane.service.rolls import Roll
from firelane.text.words import sentence

if TYPE_CHECKING:
    from firelane.battle.battle import Battle
    from firelane.battle.seats import Seat

_MOST_SHOWN = 40


def tapped(
    request: Mapping[str, Any], shared: "tuple[Battle, Seat] | None" = None
) -> tuple[Result | None, dict[str, Any]]:
    """A `roll` or a battle's `do`, with `taps` for its dice: its result once that is complete, and the keypad."""
    seed = seed_or_new(request.get("seed"))
    result: Result | None
    if request.get("action") == "battle":
        from firelane.service.battle import do_by_keypad  # the Shot screen does not need the referee

        result, keypad = do_by_keypad(request, seed, shared)
        if result:  # the action is recorded and its sheet closes, so its story is not wanted
            return result, {"accepted": keypad.accepted, "refusal": keypad.refusal}
    else:
        keypad = Keypad(request["taps"], seed)
        result = _shot(request, keypad)
    shown = {
        "accepted": keypad.accepted,
        "refusal": keypad.refusal,
        "story": [_part(part) for part in keypad.story[-_MOST_SHOWN:]],
    }
    if keypad.prompt:
        roll = keypad.story[-1]
        assert isinstance(roll, KeyedRoll)
        shown["prompt"] = _prompt(keypad.prompt, roll, with_results=bool(request.get("results")))
    return result, shown


def _shot(request: Mapping[str, Any], keypad: Keypad) -> Roll | None:
    situation = situation_of(request.get("ruleset"), request.get("procedure"), request.get("situation", {}))
    query = Query(situation, rules_in_force(request.get("rulings"), request.get("rules"), situation))
    rolled = keypad.play(lambda: keypad.roll("", query)) if query.throw else query.roll(keypad)
    return rolled and Roll(query, rolled, keypad.seed if keypad.spare.taken else None)


def _part(part: KeyedRoll | str) -> dict[str, Any]:
    """A sentence, or a roll with its steps. Each face or result that can be changed has its `place`."""
    if isinstance(part, str):
        return {"title": part, "steps": []}
    steps, place = [], part.place
    for step in part.rolled.steps:
        steps.append(step_json(step))
        if isinstance(step, Thrown):
            for die in steps[-1]["dice"]:
                die["place"] = place if place >= part.place + part.kept else None
                place += 1
    outcome = part.rolled.outcome
    words = None if outcome is None else sentence(part.query.in_words(outcome))
    return {"title": part.heading, "steps": steps, "outcome": words, "place": part.place if part.given else None}


def _prompt(prompt: Prompt, roll: KeyedRoll, *, with_results: bool) -> dict[str, Any]:
    query, first = roll.query, roll.place + len(roll.rolled.faces)
    dice = [
        die._asdict() | {"face": face, "place": place, "digits": digits_of(die.sides, prompt.chits)}
        for place, (die, face) in enumerate(zip(prompt.dice, prompt.faces, strict=True), first)
    ]
    odds = roll.odds() if roll.odds and prompt.takes_result and with_results else None
    return {
        "title": roll.heading,
        "dice": dice,
        "asks": {die.label: query.need_of(die.label) for die in prompt.dice},
        "chits": prompt.chits,
        "hit": prompt.hit,
        "can_tally": can_tally(prompt.dice, prompt.chits),
        "typed": prompt.typed,
        "working": [step_json(step) for step in query.working],
        "takes_result": prompt.takes_result,
        "results": offered_results(query, odds) if odds else [],
    }
