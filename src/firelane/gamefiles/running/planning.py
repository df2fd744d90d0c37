"""Planning a rule: each line that depends on no dice is worked out now, and the others become steps."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from firelane.dice.trace import Working
from firelane.gamefiles import tree
from firelane.gamefiles.faults import Mistake
from firelane.gamefiles.running import dice, values, wording
from firelane.gamefiles.running.drafting import Draft
from firelane.gamefiles.running.expressions import Expressions, hand_of, holds_dice, needs_steps
from firelane.gamefiles.running.figures import Figures
from firelane.gamefiles.running.steps import Explode, Line, Loop, Read, Reroll, Say, Step, Stopped
from firelane.gamefiles.running.terms import NO, NOTHING, YES, Known, Slot, Term, applied
from firelane.gamefiles.tables import GameTable
from firelane.gamefiles.tree import Kind
from firelane.text.errors import TooMuchWork
from firelane.text.limits import MOST_WORK, Budget
from firelane.text.origin import derived
from firelane.text.words import spoken

_WORK = MOST_WORK // 4
_STEPS_A_LINE = 50
_STARTS = {Kind.NUMBER: 0, Kind.FLAG: False}


class Plan(NamedTuple):
    """The steps of a rule, and the names that hold its results at the end. `doubts` are those of its `Draft`."""

    steps: tuple[Step, ...]
    results: tuple[str, ...]
    doubts: Sequence[values.Missed | None]


def plan(rule: tree.Rule, tables: Mapping[str, GameTable], inputs: Mapping[str, Any], working: Working) -> Plan:
    """Raises `Stopped` for a mistake, or a no shot, that every roll would meet."""
    known: dict[str, Any] = dict.fromkeys(_names_set(rule.body))
    known |= {name: _STARTS.get(kind) for name, kind in rule.starts}
    planner = _Planner(Draft(known | dict(inputs), Budget(_WORK)), values.Charts(tables))
    draft = planner.draft
    try:
        planner.block(rule.body)
        results = tuple(planner.result(result) for result in rule.results)
    except Mistake as mistake:
        raise Stopped(draft.line, mistake) from None
    except TooMuchWork:
        raise Stopped(draft.line, wording.too_much_work()) from None
    finally:
        working.work += _WORK - draft.budget.left
    planner.figures.show(working)
    wording.say_what_is_needed(draft.steps, working)
    return Plan(tuple(draft.steps), results, draft.doubts)


class _Planner:
    def __init__(self, draft: Draft, charts: values.Charts) -> None:
        self.draft, self.expressions, self.figures = draft, Expressions(draft, charts), Figures(charts)
        self._condition: tree.Expression | None = None  # of the nearest `if`, for a modifier that gives no reason

    def block(self, lines: Sequence[tree.Statement]) -> None:
        for line in lines:
            self._start(line)
            if isinstance(line, tree.If):
                self._if(line)
            elif isinstance(line, tree.Repeat):
                self._repeat(line)
            elif line.condition is None:
                self._line(line)
            else:
                self.draft.branch(self._test(line.condition), partial(self._line, line))

    def result(self, result: tree.Result) -> str:
        self._start(result)
        term, kind = self.expressions.term(result.value), result.value.type.kind
        if kind & (Kind.ROW | Kind.DICE):
            term = applied(values.as_result, term)
        elif Kind.FLAG in kind and kind != Kind.FLAG and Kind.TEXT not in kind:
            term = applied(values.add, term, Known(0))
        if isinstance(term, Slot):
            return term.name
        self.draft.set(name := self.draft.new_name(), term)
        return name

    def _start(self, line: tree.Statement | tree.Result) -> None:
        self.draft.line = Line(line.line, line.text)
        self.draft.budget.spend(_STEPS_A_LINE)
        self.expressions.label = "roll?"

    def _test(self, condition: tree.Expression) -> Term:
        self.expressions.label, self.expressions.cells = "test?", []
        term = self.expressions.term(condition)
        if not isinstance(term, Known):
            self.figures.looked_up(self.expressions.cells)
            self._say(partial(wording.test_made, self.draft.line.text, term))
        return term

    def _say(self, words: Any) -> None:
        self.draft.steps.append(Say(self.draft.line, words))

    def _line(self, line: tree.Assign | tree.Modify | tree.Refuse | tree.Reroll | tree.Explode) -> None:
        draft, expressions = self.draft, self.expressions
        if isinstance(line, tree.Refuse):
            raise values.Missed(line.reason or wording.refusal(line), on_dice=False)
        expressions.label, expressions.cells = spoken(line.name), []
        steps = len(draft.steps)
        if isinstance(line, tree.Assign):
            self._assign(line)
        elif isinstance(line, tree.Modify):
            self._modify(line)
        elif isinstance(line, tree.Reroll):
            most = NOTHING if line.most is None else expressions.term(line.most)
            test = expressions.per_die(line.test)
            draft.steps.append(Reroll(draft.line, hand_of(line.name), test, most, f"{spoken(line.name)} reroll"))
        else:
            test = expressions.per_die(line.test)
            draft.steps.append(Explode(draft.line, hand_of(line.name), test, f"{spoken(line.name)} extra"))
        if len(draft.steps) > steps:
            self.figures.looked_up(expressions.cells)
            if isinstance(line, tree.Assign | tree.Modify):
                self.figures.left_to_dice(line.name)

    def _assign(self, line: tree.Assign) -> None:
        draft, name, value = self.draft, line.name, line.value
        if holds_dice(value):
            either = isinstance(value, tree.Name) and value.type.kind != Kind.HANDFUL
            plain = draft.read(value.name) if isinstance(value, tree.Name) and either else NOTHING
            self.expressions.hand(value, hand_of(name))
            draft.store(name, plain)
            return
        term = self.expressions.term(value)
        last = draft.steps[-1] if draft.steps else None
        if isinstance(last, Read) and term == Slot(last.target) and last.line == draft.line and not last.label:
            last.label = spoken(name)  # the reading explains itself
        elif isinstance(term, Known) and draft.certain:
            self.figures.assigned(line, term.known, self.expressions.cells)
        else:
            self._say(partial(wording.name_set, name, term))
        draft.store(name, term)

    def _modify(self, line: tree.Modify) -> None:
        draft, expressions = self.draft, self.expressions
        expressions.label += "?"
        before, amount = expressions.term(line.before), expressions.term(line.amount)
        after = applied(values.add if line.sign > 0 else values.subtract, before, amount)
        reason = wording.Reason(line, line.condition or self._condition, draft.read)
        if isinstance(after, Known) and draft.certain:
            change = derived(line.sign * amount.value({}), amount.value({}))
            self.figures.modified(line.name, before.value({}), change, reason, after.known)
        else:
            self._say(partial(wording.modifier, line, amount, after, reason))
        draft.store(line.name, after)

    def _if(self, line: tree.If) -> None:
        chain = line.chain()
        draft, last = self.draft, partial(self.block, chain[-1].otherwise)
        if len(chain) == 1:
            draft.branch(self._test(line.condition), partial(self._under, line.condition, line.then), last)
            return

        # The links stand side by side, so that a long `else if` chain is not nested as deep as it is long.
        def link(one: tree.If) -> None:
            def chosen() -> None:
                draft.store(waiting, NO)
                self._under(one.condition, one.then)

            self._start(one)
            draft.branch(self._test(one.condition), chosen)

        draft.store(waiting := draft.new_name(), YES)
        for one in chain:
            draft.branch(draft.read(waiting), partial(link, one))
        draft.branch(draft.read(waiting), last)

    def _under(self, condition: tree.Expression, lines: Sequence[tree.Statement]) -> None:
        outer, self._condition = self._condition, condition
        try:
            self.block(lines)
        finally:
            self._condition = outer

    def _repeat(self, line: tree.Repeat) -> None:
        draft = self.draft
        self.expressions.label = "passes?"
        times = self.expressions.term(line.times)
        if isinstance(times, Known) and (not dice.passes_of(times.known) or self._is_known(line)):
            for _ in range(dice.passes_of(times.known)):
                self._start(line)
                if line.condition and not self.expressions.term(line.condition).value({}):
                    break
                self.block(line.body)
            return

        def one_pass() -> None:
            draft.store(going, YES)
            self.expressions.label = "test?"
            if line.condition:
                draft.store(going, self.expressions.term(line.condition))
            draft.branch(draft.read(going), partial(self.block, line.body))

        going, changed = draft.new_name(), list(dict.fromkeys(_names_set(line.body)))
        for name in changed:
            draft.hand_over(name)
            self.figures.left_to_dice(name)
        body, known = draft.aside(one_pass)
        outer = draft.steps, draft.known
        draft.steps, draft.known = body, known
        for name in (*changed, going):
            draft.hand_over(name)
        draft.steps, draft.known = outer
        draft.steps.append(Loop(draft.line, times, going, tuple(body)))

    def _is_known(self, loop: tree.Repeat) -> bool:
        """Whether a loop can be run before the dice."""
        for line in tree.every_statement([loop]):
            if isinstance(line, tree.Reroll | tree.Explode):
                return False
            for part in tree.expressions_in(line):
                self.draft.budget.spend(30 * len(list(tree.walk(part))))
                if needs_steps(part) or not tree.names_read(part) <= self.draft.known.keys():
                    return False
        return True


def _names_set(lines: Sequence[tree.Statement]) -> Iterator[str]:
    return (line.name for line in tree.every_statement(lines) if isinstance(line, tree.Assign | tree.Modify))
