"""Counting one of the hundreds of shots that `balance` and the computer weigh."""

from firelane.dice.counting import Counter
from firelane.dice.ways import Ways
from firelane.queries.measure import Outcome
from firelane.queries.query import Query
from firelane.text.errors import TooMuchWork
from firelane.text.limits import MOST_WORK

# Over ten times what any starter game takes. Only a game file's rule can come near it.
MOST_WORK_BEFORE_THE_DICE = MOST_WORK // 50


def count_for_a_fight(query: Query, counter: Counter | None = None) -> Ways[Outcome]:
    """A `counter` remembers throws from one shot to the next. A refusal offers no sampling, since a fight has none."""
    if query.throw and query.work > MOST_WORK_BEFORE_THE_DICE:
        raise TooMuchWork(
            f"The rule {query.procedure.name} is past the limit on work before the dice for balance and the computer, "
            "which weigh hundreds of shots. Use fewer passes before its first roll."
        )
    try:
        return counter.count(query.throw) if counter and query.throw else query.count()
    except TooMuchWork:
        raise TooMuchWork(
            f"The rule {query.procedure.name} is past the limit on exact work for one shot, and balance and the "
            "computer need exact odds. Use fewer dice in one shot, or fewer results."
        ) from None
