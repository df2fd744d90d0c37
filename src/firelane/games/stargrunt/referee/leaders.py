"""A squad that has lost its leader rolls for a new one."""

from typing import Annotated, Any, NamedTuple

from firelane.dice.steps import Die, Throw
from firelane.dice.trace import Working
from firelane.games.stargrunt.referee.morale import StargruntPlay
from firelane.games.stargrunt.tables import StargruntTables
from firelane.games.stargrunt.troops import LEADERSHIP
from firelane.kit.procedure import Chance, Procedure
from firelane.kit.referee_state import Owed
from firelane.kit.situation import Situation
from firelane.tables.rules import Rules


class Succession(Situation):
    """A squad finds a new leader."""

    leadership: Annotated[int, LEADERSHIP]


class Leader(NamedTuple):
    leadership: int


def _succeed(old: Succession, rules: Rules, working: Working) -> Throw[Leader]:
    faces = rules.tables(StargruntTables).game
    working.show("Old leadership", old.leadership)
    reading = f"worse on {faces.leader_worse_to} or less, better above {faces.leader_same_to}"
    working.show("The new leader", (faces.leader_worse_to, faces.leader_same_to), text=f"is {reading}")
    working.need(reading, "new leader")

    def rate(face: int) -> Leader:
        change = (face <= faces.leader_worse_to) - (face > faces.leader_same_to)
        return Leader(max(LEADERSHIP.least, min(old.leadership + change, LEADERSHIP.most)))

    return lambda dice: dice.handful([Die(6, "new leader")], rate)


_NEW_LEADER = Procedure(
    name="new-leader",
    summary="The leadership of a lost leader's successor.",
    situation=Succession,
    outcome=Leader,
    rule=_succeed,
    headline=lambda old: [Chance(f"leadership<={old.leadership}", "for a leader at least as good")],
    in_words=lambda _, new: f"leadership {new.leadership}",
    charts=(),
    example={"leadership": 2},
)


def find_leader(owed: Owed, answer: Any, play: StargruntPlay) -> None:
    unit = play.game.units[owed.unit]
    title = f"{unit.name} replaces a leader rated {unit.leadership}"
    unit.leadership = play.roll(title, Succession(leadership=unit.leadership), procedure=_NEW_LEADER).outcome.leadership
