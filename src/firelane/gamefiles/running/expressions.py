"""Planning an expression: its dice become steps, in the order rolled, and the rest becomes a term."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from firelane.dice.notation import DiceSum
from firelane.gamefiles import tree
from firelane.gamefiles.kinds import NUMERIC
from firelane.gamefiles.running import dice, values
from firelane.gamefiles.running.drafting import Draft
from firelane.gamefiles.running.steps import EACH_DIE, Branch, Gather, Read, Roll, Set, Step, every_step, terms_of
from firelane.gamefiles.running.terms import (
    NO,
    NOTHING,
    YES,
    Apply,
    Fallback,
    Known,
    ShortCircuit,
    Slot,
    Term,
    applied,
    can_miss,
    cost_of,
    misses,
)
from firelane.gamefiles.tables import Row
from firelane.gamefiles.tree import Kind
from firelane.text.origin import derived
from firelane.text.words import spoken

_STEPS_AN_EXPRESSION = 25
_WITH_STEPS = (tree.Roll, tree.RollFaces, tree.Reading)


def hand_of(name: str) -> str:
    """Where a name keeps its handful."""
    return f"dice of {name}"


def name_of(hand: str) -> str:
    """What the rule calls a handful, if anything. Only the names that a plan makes up have a space in them."""
    name = hand.removeprefix(hand_of(""))
    return "" if " " in name else spoken(name)


def holds_dice(expression: tree.Expression) -> bool:
    return Kind.HANDFUL in expression.type.kind


def needs_steps(expression: tree.Expression) -> bool:
    """Whether an expression rolls dice or reads a handful."""
    return any(isinstance(part, _WITH_STEPS) or holds_dice(part) for part in tree.walk(expression))


class Expressions:
    """`label` is what the present line's dice are for, and `cells` are the look-ups that were known in it."""

    def __init__(self, draft: Draft, charts: values.Charts) -> None:
        self.draft, self.charts = draft, charts
        self.label = ""
        self.cells: list[tuple[Row, Any, Any]] = []
        self._per_die = False

    def term(self, node: tree.Expression) -> Term:  # noqa: C901 (one case for each kind of expression)
        """An expression's plain value. A handful gives its total."""
        self.draft.budget.spend(_STEPS_AN_EXPRESSION)
        match node:
            case tree.Constant():
                return Known(node.value)
            case tree.Name():
                return self._name(node)
            case tree.Face():
                return EACH_DIE
            case tree.Reading():
                return self._reading(node)
            case tree.Arithmetic() | tree.Comparison():
                numeric = node.left.type.kind in NUMERIC and node.right.type.kind in NUMERIC
                function = (values.NUMERIC_OPERATORS if numeric else values.OPERATORS)[node.operator]
                return self._applied(function, node.left, node.right)
            case tree.CellOf():
                return self._cell(node)
            case tree.RowOf():
                return self._look_up(values.row_of, Known(node.table), self.term(node.key), node.type.on_dice)
            case tree.Call():
                return self._call(node)
            case tree.AsNumber():
                return self._applied(values.as_number, node.value)
            case tree.Not():
                return self._applied(operator.not_, node.value)
            case tree.Logic():
                return self._logic(node)
            case tree.Otherwise():
                return self._fallback(node)
        return self._total(self.hand(node), node.type)

    def per_die(self, node: tree.Expression) -> Term:
        """A test or a value for each die of a handful."""
        outer, self._per_die = self._per_die, True
        try:
            return self.term(node)
        finally:
            self._per_die = outer

    def hand(self, node: tree.Expression, into: str = "") -> str:
        """The name of an expression's handful. It is put `into` a handful, if one is named."""
        draft = self.draft
        if isinstance(node, tree.Name) and not into:
            return hand_of(node.name)
        into = into or hand_of(draft.new_name())
        match node:
            case tree.Name():
                draft.steps.append(Gather(draft.line, into, (hand_of(node.name),)))
            case tree.Join():
                sources = tuple(self._named_after_dice(partial(self.hand, side)) for side in (node.left, node.right))
                draft.steps.append(Gather(draft.line, into, sources))
            case tree.Otherwise():
                self._otherwise(node, lambda part: self.hand(part, into))
            case tree.RollFaces():
                count = self._named_after_dice(partial(self.term, node.count))
                table = self.charts.tables[node.table]
                draft.budget.spend(10 * len(table.rows))
                die, bag = Known(dice.named(table, node.draw)), f"bag of {node.table}" if node.draw else ""
                draft.steps.append(Roll(draft.line, into, count, die, self._label(node.table), bag))
            case tree.Roll():
                self._roll(node, into, *self._count_and_dice(node))
            case _:  # a plain number where a handful is wanted, as in `roll weapon.close otherwise 0`
                draft.steps.append(Roll(draft.line, into, Known(1), self.term(node), self.label))
        return into

    def _label(self, source: str) -> str:
        """A label that ends in a question mark gives way to the name of the dice."""
        return (source or self.label[:-1]) if self.label.endswith("?") else self.label

    def _named_after_dice(self, plan: Callable[[], Any]) -> Any:
        outer, self.label = self.label, self.label.rstrip("?") + "?"
        try:
            return plan()
        finally:
            self.label = outer

    def _count_and_dice(self, node: tree.Roll) -> tuple[Term, Term]:
        count, kind = self._named_after_dice(lambda: (self.term(node.count), self.term(node.dice)))
        if isinstance(count, Known) and isinstance(kind, Known):
            dice.pick_up(count.known, kind.known)  # a mistake is found now, and so with no faces to name
        return count, kind

    def _roll(self, node: tree.Roll, into: str, count: Term, kind: Term) -> None:
        source = node.dice.name if isinstance(node.dice, tree.Name) else ""
        if isinstance(node.dice, tree.CellOf) and isinstance(node.dice.key, tree.Constant):
            source = values.shown(node.dice.key.value)
        self.draft.steps.append(Roll(self.draft.line, into, count, kind, self._label(spoken(source))))

    def _name(self, node: tree.Name) -> Term:
        if node.type.kind == Kind.HANDFUL:
            return self._total(hand_of(node.name), node.type)
        term = self.draft.read(node.name)
        if holds_dice(node):
            if isinstance(term, Known) and term.known is not None:
                return term
            return Apply(values.unless_handful, (term, self._total(hand_of(node.name), node.type)))
        if term == NOTHING or (node.name in self.draft.unset and isinstance(term, Slot)):
            return applied(values.already_set, term, Known(node.name))
        return term

    def _total(self, hand: str, held: tree.Type) -> Term:
        """Named faces are read through the handful's column, or else as the numbers that they spell."""
        each: tree.Expression = tree.Face(type=held._replace(kind=Kind.ROW, on_dice=True))
        number = tree.Type(Kind.NUMBER, on_dice=True)
        if held.column is not None:
            each = tree.CellOf(each, tree.Constant(held.column, type=tree.Type(Kind.TEXT)), type=number)
        worth = self.per_die(tree.AsNumber(each, type=number)) if held.tables else EACH_DIE
        self.draft.steps.append(Read(self.draft.line, hand, target := self.draft.new_name(), "total", worth))
        return Slot(target)

    def _reading(self, node: tree.Reading) -> Term:
        draft, outer, self._per_die = self.draft, self._per_die, False
        try:
            if isinstance(node.handful, tree.Roll):
                count, kind = self._count_and_dice(node.handful)
                if node.function == "total" and not node.test and (certain := _without_rolling(count, kind)):
                    return certain
                self._roll(node.handful, hand := hand_of(draft.new_name()), count, kind)
            else:
                hand = self.hand(node.handful)
            test = YES if node.test is None else self.per_die(node.test)
            worth = EACH_DIE if node.function == "count" else self.per_die(node.value)
            keep = Known(1) if node.keep is None else self.term(node.keep)
        finally:
            self._per_die = outer
        read = Read(draft.line, hand, draft.new_name(), node.function, worth, test, keep, node.test is not None)
        draft.steps.append(read)
        return Slot(read.target)

    def _applied(self, function: Callable[..., Any], *nodes: tree.Expression) -> Term:
        return applied(function, *map(self.term, nodes))

    def _call(self, node: tree.Call) -> Term:
        parts = [self.term(argument) for argument in node.arguments]
        if node.function == "round_down" and isinstance(parts[0], Apply) and parts[0].function is values.divide:
            return Apply(values.divide_and_round_down, parts[0].parts)
        term = applied(values.FUNCTIONS[node.function], *parts)
        if isinstance(term, Known) and node.function not in ("min", "max"):
            return Known(derived(term.known, parts[0].value({})))
        return term

    def _cell(self, node: tree.CellOf) -> Term:
        row, key = self.term(node.row), self.term(node.key)
        cell = self._look_up(values.cell_of, row, key, node.type.on_dice)
        if isinstance(cell, Known):
            self.cells.append((row.value({}), key.value({}), cell.known))
        return cell

    def _look_up(self, function: Callable[..., Any], where: Term, key: Term, on_dice: bool) -> Term:
        parts = Known(self.charts), where, key, Known(on_dice)
        self.draft.budget.spend(cost_of(parts[0]))
        term = applied(function, *parts)
        if not (on_dice or isinstance(term, Known)):  # such as a look-up on the number of a pass
            self.draft.doubts.append(None)
        return term

    def _logic(self, node: tree.Logic) -> Term:
        draft, stops_on = self.draft, node.operator == "or"
        left = self.term(node.left)
        if isinstance(left, Known):
            return Known(stops_on) if bool(left.known) is stops_on else applied(bool, self.term(node.right))
        if self._per_die or not needs_steps(node.right):
            right = draft.perhaps(partial(self.term, node.right))
            decided = isinstance(right, Known) and bool(right.known) is stops_on
            return Known(stops_on) if decided else ShortCircuit(stops_on, (left, right))
        draft.store(result := draft.new_name(), Known(stops_on))
        goes_on = applied(operator.not_, left) if stops_on else left
        draft.branch(goes_on, lambda: draft.store(result, applied(bool, self.term(node.right))))
        return draft.read(result)

    def _fallback(self, node: tree.Otherwise) -> Term:
        if needs_steps(node) and not self._per_die:
            result = self.draft.new_name()
            self._otherwise(node, lambda part: self.draft.set(result, self.term(part)))
            return Slot(result)
        doubts = len(self.draft.doubts)
        try:
            value = self.term(node.value)
        except values.Missed:
            value = None
        del self.draft.doubts[doubts:]
        if value is None:
            return self.term(node.fallback)
        if isinstance(value, Known):
            return value
        return Fallback((value, self.draft.perhaps(partial(self.term, node.fallback))))

    def _otherwise(self, node: tree.Otherwise, give: Callable[[tree.Expression], object]) -> None:
        """An `otherwise` with dice in it. `give` plans either side so that its value ends up in the same name."""
        draft = self.draft
        first, doubts, missed, surely = len(draft.steps), len(draft.doubts), draft.new_name(), False
        try:
            give(node.value)
        except values.Missed:
            surely = True
        del draft.doubts[doubts:]
        perhaps = any(can_miss(*terms_of(step)) for step in every_step(draft.steps[first:]))
        if perhaps:
            draft.steps[first:] = [Set(draft.line, missed, NO), *self._until_missed(draft.steps[first:], missed)]
        draft.branch(Slot(missed) if perhaps and not surely else Known(surely), lambda: give(node.fallback))

    def _until_missed(self, steps: Sequence[Step], missed: str) -> tuple[Step, ...]:
        """The same steps, but the first look-up that would miss sets `missed`, and the rest are skipped."""
        guarded: list[Step] = []
        for step in steps:
            self.draft.budget.spend(4 * _STEPS_AN_EXPRESSION)
            if isinstance(step, Read) and can_miss(step.worth, step.test):
                blank = misses(ShortCircuit(False, (step.test, step.worth)))
                guarded.append(Read(step.line, step.hand, missed, "count", test=blank, silent=True))
            own = (step.keep,) if isinstance(step, Read) else terms_of(step)
            guarded += [Set(step.line, missed, misses(term)) for term in own if can_miss(term)]
            if isinstance(step, Branch):
                then, otherwise = (self._until_missed(side, missed) for side in (step.then, step.otherwise))
                guarded.append(replace(step, then=then, otherwise=otherwise))
            else:
                guarded.append(step)
        return tuple(Branch(step.line, Slot(missed), (), (step,)) for step in guarded)


def _without_rolling(count: Term, kind: Term) -> Term | None:
    """The total of no dice, or of some copies of a plain number."""
    if not (isinstance(count, Known) and isinstance(kind, Known)):
        return None
    if count.known <= 0:
        return Known(0)
    if isinstance(kind.known, DiceSum) and kind.known.sides:
        return None
    return Known(values.multiply(count.known, dice.plain_number(kind.known)))
