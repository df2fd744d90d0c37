"""The game's referee as it runs on a map: the same actions, with points in place of ranges and cover."""

from dataclasses import replace
from functools import partial
from typing import Any

from firelane.games.stargrunt.map import firing, moves, offers, orders, sequence
from firelane.games.stargrunt.map.moves import Resolve, after_moving, move_inputs
from firelane.games.stargrunt.referee import REFEREE
from firelane.games.stargrunt.referee.command import Call, Rally
from firelane.games.stargrunt.referee.firing import Worst
from firelane.kit.inputs import Input, Measured
from firelane.kit.map.deployment import DEPLOY, Deploy
from firelane.kit.map.forms import RANGE_HELP
from firelane.kit.map.initiative import INITIATIVE, RollForInitiative
from firelane.kit.points import Degrees
from firelane.kit.referee import Action, Referee
from firelane.kit.referee_forms import borrowed, extended

_RANGE = Measured(RANGE_HELP, "cm")


def on_a_map() -> Referee[Any]:
    own, going = REFEREE.actions, move_inputs()
    lane = Degrees("The direction of its lane. By default, this is the way that it faces.")
    by_a_unit: dict[str, tuple[Resolve, dict[str, Input]]] = {
        "activate": (moves.activate, going),
        "fire": (firing.fire, {**going, "range": Worst(_RANGE)}),
        "move": (partial(moves.move, "move"), going),
        "combat-move": (partial(moves.move, "combat-move"), going),
        "comms": (partial(after_moving, "comms", orders.call), move_inputs("move_to") | borrowed(Call, "near")),
        "rally": (partial(after_moving, "rally", orders.rally), going | borrowed(Rally, "near")),
        "remove-suppression": (moves.remove_suppression, going),
        "in-position": (partial(after_moving, "in-position", own["in-position"].play), going),
        "overwatch": (moves.overwatch, {"facing": lane}),
        "close-assault": (orders.close_assault, {"range": _RANGE}),
        "reorganise": (partial(after_moving, "reorganise", own["reorganise"].play), going),
        "detach": (partial(after_moving, "reorganise", orders.detach), going),
        "attach": (orders.attach, {}),
    }
    actions = {
        **own,
        **{
            name: Action(extended(own[name].form, inputs), partial(sequence.in_turn, resolve))
            for name, (resolve, inputs) in by_a_unit.items()
        },
        "dangerous-space": Action(extended(own["dangerous-space"].form, {"range": _RANGE}), firing.dangerous_space),
        "done": Action(sequence.Done, sequence.done),
        DEPLOY: Action(Deploy, sequence.deploy),
        INITIATIVE.name: Action(RollForInitiative, sequence.roll_for_initiative),
    }
    return replace(
        REFEREE,
        actions=actions,
        standing=offers.standing,
        offers=offers.offers,
        as_target=offers.as_target,
        surroundings=None,
        table_offers=offers.table_offers,
        settling=offers.settling,
        advice=sequence.advice,
        is_next=offers.is_next,
        begin=sequence.begin,
        end_turn=sequence.end_turn,
        to_move=sequence.to_move,
        tidy=sequence.tidy,
    )
