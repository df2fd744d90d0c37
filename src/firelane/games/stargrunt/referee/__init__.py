"""The whole game of Large Scale Stargrunt, for the battle referee."""

from firelane.games.stargrunt.referee import (
    actions,
    activation,
    assault,
    command,
    firing,
    forgetting,
    offers,
    owed,
    soundness,
    turns,
)
from firelane.games.stargrunt.referee.game import Stargrunt
from firelane.games.stargrunt.referee.state import UnitState
from firelane.games.stargrunt.tape import USUAL_SCALE, Scale
from firelane.kit.referee import Action, Referee
from firelane.kit.situation import Situation


class Settings(Situation):
    scale: Scale = USUAL_SCALE


REFEREE = Referee(
    game=Stargrunt,
    piece=UnitState,
    actions={
        "activate": Action(activation.Activate, activation.activate),
        "fire": Action(firing.OpenFire, firing.fire),
        "settle": Action(owed.Settle, owed.settle),
        "dangerous-space": Action(firing.DangerousSpace, firing.dangerous_space),
        "move": Action(actions.Move, actions.move),
        "combat-move": Action(actions.Dash, actions.dash),
        "comms": Action(command.Call, command.call),
        "rally": Action(command.Rally, command.rally),
        "remove-suppression": Action(actions.RemoveSuppression, actions.remove_suppression),
        "in-position": Action(actions.GoInPosition, actions.go_in_position),
        "overwatch": Action(actions.Overwatch, actions.overwatch),
        "close-assault": Action(assault.CloseAssault, assault.close_assault),
        "reorganise": Action(actions.Reorganise, actions.reorganise),
        "detach": Action(actions.Detach, actions.detach),
        "attach": Action(actions.Attach, actions.attach),
        "swap-scale": Action(firing.SwapScale, firing.swap_scale),
        "pass": Action(turns.Pass, turns.pass_go),
        "drop": Action(owed.Drop, owed.drop),
    },
    standing=offers.standing,
    offers=offers.offers,
    as_target=offers.as_target,
    borrows=("dirtside",),
    settings=Settings,
    can_fight=offers.can_fight,
    surroundings=offers.surroundings,
    table_offers=offers.table_offers,
    settling=owed.settling,
    advice=turns.advice,
    is_next=turns.is_next,
    range_holds=firing.range_holds,
    check=soundness.check,
    tidy=owed.tidy,
    forget=forgetting.forget,
)
