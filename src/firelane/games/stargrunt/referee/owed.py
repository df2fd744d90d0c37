"""The queue of what is owed: settling the next thing, or all that needs only dice."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, NamedTuple

from firelane.games.stargrunt.consequences import ROUTED
from firelane.games.stargrunt.ranges import CONDITIONS, MODIFIER
from firelane.games.stargrunt.referee import activation, assault, guns, harm, leaders, melee, morale, movement
from firelane.games.stargrunt.referee.game import Stargrunt
from firelane.games.stargrunt.referee.inputs import cover_input
from firelane.games.stargrunt.referee.morale import StargruntPlay
from firelane.games.stargrunt.referee.table import table_of
from firelane.games.stargrunt.referee.turns import end_if_all_have_acted
from firelane.kit.conditions import ADJUSTING
from firelane.kit.inputs import Flag, Input, Length, Measured, Whole
from firelane.kit.referee import Offer
from firelane.kit.referee_forms import NOBODY, Listed, Order, UnitName, given_of
from firelane.kit.referee_state import Owed
from firelane.tables.rules import Rules
from firelane.text.errors import InputError
from firelane.text.words import listed, spoken

ID = Whole("Its number in the list of pending tests and choices.", 1, 10**9)
_ANSWERS = ("stand", "seen_by", "skip", "range", "cover", *ADJUSTING)


class Settle(Order):
    """Roll the next pending test, or make the next pending choice."""

    all: Annotated[
        bool, Flag("Also roll every other pending test, stopping when a player has to choose something.")
    ] = False
    stand: Annotated[
        Sequence[str] | None,
        Listed(Input("The number of the chosen stand. For a shell burst, name its unit too, as in B1:2.")),
    ] = None
    seen_by: Annotated[Sequence[str] | None, Listed(UnitName(f"A friend who saw the loss, or {NOBODY}.", "friend"))] = (
        None
    )
    skip: Annotated[
        bool | None,
        Flag(
            "Skip this roll, because the unit holds its fire, its stands stay out of the fight, or the detachment is "
            "out of sight."
        ),
    ] = None
    range: Annotated[
        Length | None,
        Measured("The range of this fire. For defensive fire, it is how far the charge fell short.", "cm"),
    ] = None
    cover: Annotated[str | None, cover_input("The target's cover against this fire.")] = None
    modifier: Annotated[int | None, MODIFIER] = None
    condition: Annotated[Sequence[str] | None, CONDITIONS] = None
    id: Annotated[int | None, ID] = None
    unit: Annotated[
        str | None, UnitName("Resolve this unit's next test or choice, instead of the first in the list.")
    ] = None


class Drop(Order):
    """Cancel a pending test or choice."""

    id: Annotated[int, ID]
    note: Annotated[str, Input("The reason, which is saved in the battle's record.")]


class OwedKind(NamedTuple):
    """One kind of thing owed, and the details that it `needs`. One that `asks` is a choice, never rolled unasked."""

    settle: Callable[[Owed, Any, StargruntPlay], None]
    needs: str = ""
    label: str = "Roll"
    asks: str = ""
    more: tuple[str, ...] = ()


def _by_the_map(owed: Owed, answer: Any, play: StargruntPlay) -> None:
    table = table_of(play.game)
    assert table
    table.settle(owed, answer, play)


OWED_KINDS = {
    "loss": OwedKind(harm.pick_stands, "count blow before", "Remove", "stand"),
    "casualties": OwedKind(harm.pick_men, "count blow before", "Remove", "stand"),
    "leader": OwedKind(leaders.find_leader),
    "test": OwedKind(morale.take_test, "threat why"),
    "shared-test": OwedKind(morale.take_test, "threat why", asks="skip"),
    "sight": OwedKind(morale.tell_who_saw, label="Record who saw it", asks="seen_by"),
    "leave-cover": OwedKind(movement.leave_cover),
    "shed": OwedKind(guns.shed_hail),
    "burst": OwedKind(guns.burst, "touched", "Roll the impacts", "stand"),
    "stand-firm": OwedKind(assault.stand_firm, "assault threat why range"),
    "charge": OwedKind(assault.charge, "assault range"),
    "defensive-fire": OwedKind(assault.defensive_fire, "assault range", "Fire", "skip", ("range", "cover", *ADJUSTING)),
    "press-on": OwedKind(assault.press_on, "assault threat"),
    "melee": OwedKind(melee.fight_round, "assault"),
    "withdrawal": OwedKind(melee.pick_withdrawn, "assault count", "Withdraw", "stand"),
    "melee-test": OwedKind(melee.melee_test, "assault threat why last"),
    "rejoin": OwedKind(melee.rejoin, "assault", asks="skip"),
    "overwatch": OwedKind(_by_the_map, "target", "Fire", "skip", ("range", "cover", *ADJUSTING)),
    "move-on": OwedKind(_by_the_map, label="Move on"),
    "dangerous-space": OwedKind(_by_the_map, "range cover", more=("skip", "range", "cover", *ADJUSTING)),
}
ONLY_ON_A_MAP = tuple(name for name, kind in OWED_KINDS.items() if kind.settle is _by_the_map)

# What `skip` comes to for each kind that asks it: no, and then yes.
_SKIPPING = {
    "shared-test": ("In sight: test", "Out of sight"),
    "defensive-fire": ("Fire", "Hold fire"),
    "overwatch": ("Fire", "Hold fire"),
    "rejoin": ("Test to rejoin", "Stay out"),
}


def settle(form: Settle, play: StargruntPlay) -> None:
    game = play.game
    answers = [name for name, value in given_of(form, _ANSWERS).items() if value is not False]
    owed = _meant(form, answers, game)
    if form.all and not answers and form.id is None and is_choice(owed, game):
        raise InputError(f"Make this choice first: {owed.text}")
    _check_its_turn(owed, play)
    if owed.kind == "sight" and form.seen_by is None and is_choice(owed, game):
        raise InputError(f"{owed.text} Name the units that saw it, or answer {NOBODY}.")
    settle_one(owed, form, play)
    while form.all and (due := game.due()) and play.commands(due[0].unit) and not is_choice(due[0], game):
        settle_one(due[0], Settle(), play)


def settle_one(owed: Owed, answer: Settle, play: StargruntPlay) -> None:
    """What a step sets off takes its place in the queue, and so comes before whatever was waiting behind it."""
    play.place = play.game.owed.index(owed)
    del play.game.owed[play.place]
    if unanswered := {
        name: one for name, one in _maps_answer(owed, play.game).items() if getattr(answer, name) is None
    }:
        answer = answer.model_copy(update=unanswered)
    OWED_KINDS[owed.kind].settle(owed, answer, play)
    play.place = None
    activation.finish_waiting_moves(play)
    strike_what_is_moot(play)


def _maps_answer(owed: Owed, game: Stargrunt) -> dict[str, Any]:
    """It stands unless the referee gives another. Units and stands that have been lost since are left out."""
    answer = dict(owed.details.get("answer", {}))
    if "seen_by" in answer:
        answer["seen_by"] = [name for name in answer["seen_by"] if not game.units[name].out]
    if "stand" in answer:
        left = {f"{unit.name}:{team.number}" for unit in game.units.values() for team in unit.stands}
        answer["stand"] = [stand for stand in answer["stand"] if stand in left]
    return answer


def _meant(form: Settle, answers: Sequence[str], game: Stargrunt) -> Owed:
    """The one named, or else the first that takes these answers."""
    named = game.pending(form.id, form.unit)
    if not named:
        which = f" as number {form.id}" if form.id else f" for {form.unit}" if form.unit else " now"
        waiting = listed(dict.fromkeys(owed.unit for owed in game.owed if owed.waits_for), "and")
        later = (
            f" The tests of {waiting} wait until they activate. To take one early, name the unit." if waiting else ""
        )
        raise InputError(f"No test or choice is pending{which}.{later}")
    for owed in named:
        if set(answers) <= {OWED_KINDS[owed.kind].asks, *OWED_KINDS[owed.kind].more}:
            return owed
    raise InputError(f"{spoken(answers[0])}: no pending test or choice needs that. The next one is: {named[0].text}")


def _check_its_turn(owed: Owed, play: StargruntPlay) -> None:
    game = play.game
    if owed.waits_for and all(game.units[name].activated for name in owed.waits_for):
        play.breach(f"That waits until {' or '.join(owed.waits_for)} next activates.")
    involved = {owed.unit, *owed.details.get("assault", ())}
    earlier = game.owed[: game.owed.index(owed)]
    first = next((other for other in earlier if other.unit in involved and not other.waits_for), None)
    if first and not (first.kind == "shed" or first.kind == owed.kind == "test"):
        play.breach(f"Resolve this first: {first.text}")


def drop(form: Drop, play: StargruntPlay) -> None:
    owed = _meant(Settle(id=form.id), [], play.game)
    play.game.owed.remove(owed)
    play.tell(f"The referee cancels this: {owed.text}")


def is_choice(owed: Owed, game: Stargrunt) -> bool:
    """Picking stands is no choice when all of them go."""
    if owed.kind in ("loss", "withdrawal"):
        return bool(owed.details["count"] < len(harm.candidates(owed, game.units[owed.unit])))
    return bool(OWED_KINDS[owed.kind].asks) and "answer" not in owed.details


def settling(owed: Owed, game: Stargrunt, rules: Rules) -> Offer:
    kind, unit = OWED_KINDS[owed.kind], game.units[owed.unit]
    offer = Offer("settle", kind.label, {"id": owed.id}, [kind.asks] * is_choice(owed, game), kind.more)
    if "answer" in owed.details:
        offer = offer._replace(more=[kind.asks, *kind.more])
    if owed.kind == "burst":
        likeliest = sorted(game.fighting(), key=lambda one: (one.name not in unit.targets, one.side == unit.side))
        stands = (f"{one.name}:{team.number}" for one in likeliest for team in one.stands)
        touched = _maps_answer(owed, game).get("stand", owed.details["touched"])
        choices = {stand: _stand_in_words(stand) for stand in (*touched, NOBODY, *stands)}
        return offer._replace(values={"id": owed.id, "stand": touched}, choices={"stand": choices})
    if kind.asks == "skip":
        words = dict(zip((False, True), _SKIPPING[owed.kind], strict=True))
        return offer._replace(values={"id": owed.id, **_maps_answer(owed, game)}, choices={"skip": words})
    if kind.asks == "stand":
        return offer._replace(choices={"stand": harm.ways_to_pick(owed, unit)})
    if owed.kind == "sight":
        return offer._replace(values={"id": owed.id, "seen_by": _maps_answer(owed, game).get("seen_by") or [NOBODY]})
    return offer


def _stand_in_words(stand: str) -> str:
    unit, _, number = stand.rpartition(":")
    return f"{unit}, stand {number}" if unit else "nobody"


def strike_what_is_moot(play: StargruntPlay) -> None:
    """A destroyed unit owes nothing more, and a routed one has no confidence left to test."""
    game = play.game

    def moot(owed: Owed) -> bool:
        unit = game.units[owed.unit]
        if owed.kind in ("sight", "burst"):
            return owed.kind == "sight" and not unit.out
        return unit.out or (unit.confidence == ROUTED and owed.kind in ("test", "shared-test"))

    melee.end_finished_assaults(play)
    game.owed = [owed for owed in game.owed if not moot(owed)]


def tidy(play: StargruntPlay) -> None:
    activation.finish_waiting_moves(play)
    strike_what_is_moot(play)
    end_if_all_have_acted(play)
    melee.queue_steps_held_back(play)
