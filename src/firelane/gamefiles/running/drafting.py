"""A plan while it is being written: its steps so far, and the names whose values are known before the dice."""

from collections.abc import Callable
from typing import Any

from firelane.gamefiles.faults import Mistake
from firelane.gamefiles.running.steps import Branch, Line, Set, Step
from firelane.gamefiles.running.terms import Failing, Known, Slot, Term
from firelane.gamefiles.running.values import Missed
from firelane.text.limits import Budget


class Draft:
    """`certain` is whether every roll reaches the present place, and `doubts` are the no shots that only some reach."""

    def __init__(self, known: dict[str, Any], budget: Budget) -> None:
        self.known, self.budget = known, budget
        self.steps: list[Step] = []
        self.line = Line(0, "")
        self.certain = True
        self.doubts: list[Missed | None] = []
        self.unset: set[str] = set()  # names that some rolls leave without a value
        self._made = 0

    def new_name(self) -> str:
        self._made += 1
        return f"step {self._made}"

    def read(self, name: str) -> Term:
        return Known(self.known[name]) if name in self.known else Slot(name)

    def store(self, name: str, term: Term) -> None:
        if isinstance(term, Known):
            self.known[name] = term.known
        else:
            self.set(name, term)

    def set(self, name: str, term: Term) -> None:
        """Set a name by a step, even if its value is known."""
        self.known.pop(name, None)
        self.steps.append(Set(self.line, name, term))

    def hand_over(self, name: str) -> None:
        """Leave a name to the steps from here on, starting from its known value."""
        if name in self.known:
            if self.known[name] is None:
                self.unset.add(name)
            self.set(name, self.read(name))

    def failing(self, mistake: Mistake) -> Term:
        if isinstance(mistake, Missed) and not mistake.on_dice:
            self.doubts.append(mistake)
        return Failing(mistake)

    def perhaps(self, term: Callable[[], Term]) -> Term:
        """A term that only some rolls work out."""
        try:
            return term()
        except Mistake as mistake:
            return self.failing(mistake)

    def aside(self, write: Callable[[], object]) -> tuple[list[Step], dict[str, Any]]:
        """The steps of a part that only some rolls reach, and what is known after it."""
        self.budget.spend(50 + len(self.known))
        outer = self.steps, self.known, self.certain, self.line
        self.steps, self.known, self.certain = [], dict(self.known), False
        try:
            write()
        except Mistake as mistake:
            self.store(self.new_name(), self.failing(mistake))
        inner = self.steps, self.known
        self.steps, self.known, self.certain, self.line = outer
        return inner

    def branch(self, condition: Term, then: Callable[[], object], otherwise: Callable[[], object] = tuple) -> None:
        if isinstance(condition, Known):
            (then if condition.known else otherwise)()
            return
        sides = self.aside(then), self.aside(otherwise)
        (_, first), (_, second) = sides
        agreed = {name: value for name, value in first.items() if name in second and _alike(value, second[name])}
        steps = self.steps
        for self.steps, self.known in sides:
            for name in [name for name in self.known if name not in agreed]:
                self.hand_over(name)
        self.steps, self.known = steps, agreed
        steps.append(Branch(self.line, condition, tuple(sides[0][0]), tuple(sides[1][0])))


def _alike(one: object, other: object) -> bool:
    return one is other or (one == other and isinstance(one, bool) is isinstance(other, bool))
