"""Checks the lines of one rule in order, and turns them into the typed tree."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from firelane.gamefiles import tree
from firelane.gamefiles.asking import check_flags, check_name, read_ask
from firelane.gamefiles.declarations import (
    condition_of,
    names_a_value,
    names_in,
    read_units,
    without_conditional_losses,
)
from firelane.gamefiles.document import RawSection, RuleBlock
from firelane.gamefiles.expressions import Expressions, constant, fixed, rolls
from firelane.gamefiles.faults import Mistake
from firelane.gamefiles.grammar import Node
from firelane.gamefiles.kinds import NAMED, UNKNOWN, in_words, type_of_input
from firelane.gamefiles.library import BROKEN, Library, NotRolled, shown
from firelane.gamefiles.limits import MOST_PASSES
from firelane.gamefiles.names import Names, State
from firelane.gamefiles.rule_blocks import Line, LineReader, every_line
from firelane.gamefiles.tables import fold
from firelane.gamefiles.tree import Expression, Kind, Statement, Type

_WHOLE_RULE_LINES = ("result", "firer_gives", "target_gives", "target_loses", "firer_loses")
# Why each of those lines, and `chance`, cannot be in a block, and what to write instead.
_OUTSIDE_BLOCKS = {
    "result": (
        "`result` cannot be in a block, because it is read once, when the rule ends.",
        "Set the names in the block, and list them in one `result` line with no indent.",
    ),
    "chance": (
        "`chance` cannot be in a block, because it is read once, when the rule ends.",
        "Take its indent away. To show it only for some inputs, add a test: chance kills >= 1 if moved. "
        "Join a test of the dice with `and`.",
    ),
    **dict.fromkeys(
        ("firer_gives", "target_gives"),
        (
            "A roster has the same columns for every shot, so this line cannot be in a block.",
            "Take its indent away, and keep in the block the lines that read these inputs.",
        ),
    ),
    **dict.fromkeys(
        ("firer_loses", "target_loses"),
        (
            "`loses` cannot be in a block, because losses come off once, when the rule ends.",
            "Take its indent away, and end it with the test: target loses kills from figures if hit.",
        ),
    ),
}
_ROUNDS_BEFORE_WIDENING = 6


def check_rule(block: RuleBlock, section: RawSection, reader: LineReader, library: Library) -> tree.Rule | None:
    """The rule, or None if it is past a limit. Its faults go to the library's report."""
    lines = reader.read(block)
    return None if lines is None else _Checker(lines, reader, library).rule(block, section)


class _Checker:
    """A line may read a name that a later line sets, so the rule is gone through until no type changes.

    Only the faults of the last round are reported.
    """

    def __init__(self, lines: list[Line], reader: LineReader, library: Library) -> None:
        self.library, self.report = library, library.report
        self.lines, self.last_lines = without_conditional_losses(lines, reader)
        self.all_lines = [*every_line(self.lines), *self.last_lines]
        self.names = Names(library, (line.sets for line in self.all_lines if line.sets))
        self.expressions = Expressions(library, self.names, self._complain)
        self.inputs: list[tree.Input] = []
        self.skipped_unless: dict[int, Node] = {}  # the conditions of `ask` and `result` lines
        self.after_passes: dict[int, State] = {}  # what holds at the end of each `repeat`'s lines
        self.mistakes: list[tuple[int, Mistake]] = []
        self.set_to_dice: dict[str, tuple[int, Expression]] = {}  # names that one line sets to dice such as 2d6
        self.chance_lines: list[Line] = []
        self.on_dice = False  # whether dice decide if the line being checked runs
        self.widen = False
        top_level = {line.number for line in self.lines}
        first_set_at = {line.sets: line.number for line in reversed(self.all_lines)}
        for line in self.all_lines:
            if line.kind == "ask":
                with self.report.at(line.number):
                    asked, condition = read_ask(line, library.tables, self.report)
                    set_above = first_set_at[line.sets] < line.number
                    waits = bool(condition) or line.number not in top_level or set_above
                    self.inputs.append(replace(asked, waits=waits))
                    if condition:
                        self.skipped_unless[line.number] = reader.parse(f"if {condition}:", line.number).parts[0]
            elif line.kind == "result" and (condition := condition_of(line)):
                with self.report.at(line.number):
                    self.skipped_unless[line.number] = reader.parse(f"no shot if {condition}", line.number).parts[1]
        check_flags(self.inputs, self.report)
        self.asked = {asked.name: asked for asked in self.inputs}

    def rule(self, block: RuleBlock, section: RawSection) -> tree.Rule:
        body = self._settled_body()
        results = self._results(block)
        chances = [chance for line in self.chance_lines for chance in self._chance(line)]
        for number, mistake in self.mistakes:
            self.report.add(number, mistake.problem, mistake.mend)
        self._check_unread()
        given = {asked.given_as for asked in self.inputs}
        starts = ((name, self.names.start(name)) for name in self.names.everywhere if name not in given)
        return tree.Rule(
            name=fold(section.title),
            title=section.title,
            line=block.line,
            source=block.source,
            prose=tuple(part for part in section.blocks if isinstance(part, str)),
            inputs=tuple(self.inputs),
            starts=tuple((name, start.kind) for name, start in starts if start),
            body=body,
            results=tuple(results.values()),
            chances=tuple(chances),
            units=read_units(self.all_lines, self.asked, results, self.report),
        )

    def _settled_body(self) -> tuple[Statement, ...]:
        names, rounds = self.names, 0
        while True:
            before = dict(self.after_passes)
            self.mistakes, self.chance_lines, names.read_early = [], [], set()
            names.restore(State({}, rolled=False))
            for line in self.all_lines:
                if line.kind == "ask" and line.sets and not (line.sets in self.asked and self.asked[line.sets].waits):
                    names.set(line.sets, self._type_asked(line.sets))
            body = self._block(self.lines, top=True)
            body += tuple(step for line in self.lines if line.kind == "result" for step in self._skipped_result(line))
            body += self._block(self.last_lines)
            rounds += 1
            self.widen = rounds >= _ROUNDS_BEFORE_WIDENING
            if self.after_passes == before and not names.read_early & names.first.keys():
                if self.mistakes or self.report.faults or names.settled or not names.read_early:
                    return body
                names.settled = True

    def _complain(self, mistake: Mistake) -> None:
        if isinstance(mistake, NotRolled) and mistake.name in self.set_to_dice:
            # The slip is in `score = 2d6`, and not in the line that reads the score.
            line, dice = self.set_to_dice[mistake.name]
            self.mistakes.append((line, NotRolled(dice)))
        else:
            self.mistakes.append((self.library.line, mistake))

    @contextmanager
    def _at(self, line: Line) -> Iterator[None]:
        self.library.line = line.number
        self.library.spend(2)
        try:
            yield
        except Mistake as mistake:
            self._complain(mistake)

    @contextmanager
    def _under(self, *conditions: Expression | None) -> Iterator[None]:
        before = self.on_dice, self.names.guarded
        self.on_dice |= any(condition.type.on_dice for condition in conditions if condition)
        self.names.guarded |= any(conditions)
        try:
            yield
        finally:
            self.on_dice, self.names.guarded = before

    def _block(self, lines: list[Line], top: bool = False) -> tuple[Statement, ...]:
        body: list[Statement] = []
        for line, *branches in _with_branches(lines):
            with self._at(line):
                if line.kind in ("if", "else_if", "else", "broken"):
                    body += self._branches([line, *branches])
                elif line.kind == "repeat":
                    body.append(self._repeat(line))
                elif line.kind == "ask":
                    body += self._ask(line)
                elif line.kind == "step" and line.node.parts[0].kind != "chance":
                    body.append(self._step(line))
                elif not top and not names_a_value(line):
                    raise Mistake(*_OUTSIDE_BLOCKS.get(line.kind, _OUTSIDE_BLOCKS["chance"]))
                elif line.kind not in _WHOLE_RULE_LINES:
                    self.chance_lines.append(line)
        return tuple(body)

    def _branches(self, lines: list[Line]) -> tuple[Statement, ...]:
        """An `if` with its `else` lines."""
        if lines[0].kind in ("else", "else_if"):
            self._complain(
                Mistake("This `else` follows no `if`.", "Line it up under its `if`, with no other line between.")
            )
        if lines[0].kind == "broken" and lines[0].sets:
            self.names.set(lines[0].sets, UNKNOWN)
        checked: list[tuple[Line, Expression | None, tuple[Statement, ...]]] = []
        ends: list[State] = []
        with self._under():
            for line in lines:
                self.library.line = line.number
                condition = self.expressions.truth(line.node.parts[0]) if line.node.parts else None
                self.on_dice |= bool(condition and condition.type.on_dice)
                self.names.guarded = True
                start = self.names.state()
                checked.append((line, condition, self._block(line.body)))
                if line.kind != "else":
                    ends.append(self.names.state())
                    self.names.restore(start)
        for end in ends:
            self.names.merge(end)
        rest: tuple[Statement, ...] = ()
        for line, condition, body in reversed(checked):
            rest = (tree.If(condition, body, rest, line=line.number, text=line.text),) if condition else body
        return rest

    def _repeat(self, line: Line) -> Statement:
        times: Expression = BROKEN
        with self._at(line):
            times = self.expressions.whole(line.node.parts[0], "passes")
            if (fixed(times) or 0) > MOST_PASSES:
                raise Mistake(f"This is past the limit of {MOST_PASSES:,} passes of a repeat.", "Use fewer.")
        if line.number in self.after_passes:
            self.names.merge(self.after_passes[line.number])
        condition = self.expressions.truth(line.node.parts[1]) if line.node.parts[1] else None
        start = self.names.state()
        with self._under(times, condition):
            body = self._block(line.body)
        self.after_passes[line.number] = self.names.state()
        if condition or (fixed(times) or 0) < 1:
            self.names.merge(start)
        return tree.Repeat(times, condition, body, line=line.number, text=line.text)

    def _type_asked(self, name: str) -> Type:
        return type_of_input(self.asked[name], self.library.tables) if name in self.asked else UNKNOWN

    def _ask(self, line: Line) -> tuple[Statement, ...]:
        """An `ask` that may be skipped sets its name as any other line does."""
        asked = self.asked.get(line.sets)
        if asked is None or not asked.waits:
            return ()
        test = self.skipped_unless.get(line.number)
        condition = self.expressions.truth(test) if test else None
        given = tree.Name(asked.given_as, type=self._type_asked(asked.name))
        with self._under(condition):
            self._set(asked.name, given.type, condition)
        return (tree.Assign(asked.name, given, condition=condition, line=line.number, text=line.text),)

    def _skipped_result(self, line: Line) -> Iterator[Statement]:
        """Every outcome has the same fields, so those of a `result` line that is skipped are 0, no or "none"."""
        if line.number not in self.skipped_unless:
            return
        with self._at(line):
            place: dict[str, Any] = {"line": line.number, "text": line.text}
            values = {name: self._result(name) for name in names_in(line)}
            for name, value in values.items():
                if self.names.kind_of(name) == Kind.HANDFUL and value.type.kind & NAMED:  # a single named face
                    self._set(name, value.type, None)
                    yield tree.Assign(name, value, **place)
            condition = self.expressions.truth(self.skipped_unless[line.number])
            cleared = []
            for name, value in values.items():
                kind = value.type.kind
                nothing = constant("none" if kind & NAMED else False if kind == Kind.FLAG else 0)
                if kind:
                    with self._under(condition):
                        self._set(name, nothing.type, condition)
                    cleared.append(tree.Assign(name, nothing, **place))
            yield tree.If(_unless(condition), tuple(cleared), **place)

    def _step(self, line: Line) -> Statement:
        action, condition_node, reason = line.node.parts
        condition = self.expressions.truth(condition_node) if condition_node else None
        common = {"condition": condition, "reason": (reason or "")[1:-1], "line": line.number, "text": line.text}
        with self._under(condition):
            step: Statement = getattr(self, f"_{action.kind}")(*action.parts, **common)
        return step

    def _set(self, name: str, value: Type, condition: Expression | None) -> None:
        if value.kind and (self.on_dice or (self.widen and self.names.guarded)):
            value = value._replace(on_dice=True, fractional=value.fractional or self.widen)
        self.names.set(name, value, conditional=condition is not None)

    def _assign(self, name: str, _: str, node: Node, **common: Any) -> Statement:
        value = self.expressions.check(node)
        if isinstance(value, tree.Constant) and value.type.kind == Kind.DICE and self.names.everywhere[name] == 1:
            self.set_to_dice[name] = common["line"], value
        held = self.names.slots[name].type if name in self.names.slots else self._type_asked(name)
        if held.kind == Kind.ROW and value.type.kind == Kind.TEXT and len(held.tables) == 1:
            # `cover = "hard"` chooses another row of the same table.
            table = self.library.tables_of(held)[0]
            if name in self.asked or value.type.words <= held.words:
                value = self.expressions.row_of(table, value)
        self._set(name, value.type, common["condition"])
        check_name(name)
        return tree.Assign(name, value, **common)

    def _modify(self, name: str, sign: str, node: Node, **common: Any) -> Statement:
        amount = self.expressions.number(node)
        self.names.first.setdefault(name, Type(Kind.NUMBER))
        before = self.library.number(self.names.read(name, counts=False))
        on_dice, fractional = before.type.on_dice or amount.type.on_dice, not (before.type.whole and amount.type.whole)
        self._set(name, Type(Kind.NUMBER, on_dice=on_dice, fractional=fractional), common["condition"])
        check_name(name)
        return tree.Modify(name, before, 1 if sign == "+=" else -1, amount, **common)

    def _refuse(self, **common: Any) -> Statement:
        if self.names.rolled:
            mend = "Move it above the first roll. If dice decide it, make it a result, such as jammed = roll d6 = 1."
            raise Mistake("`no shot` comes after dice have been rolled.", mend)
        return tree.Refuse(**common)

    def _reroll(self, most_node: Node | None, node: Node, **common: Any) -> Statement:
        most = self.expressions.whole(most_node, "dice") if most_node else None
        name, test = self._dice_to_change("reroll", node)
        return tree.Reroll(name, test, most, **common)

    def _explode(self, node: Node, **common: Any) -> Statement:
        return tree.Explode(*self._dice_to_change("explode", node), **common)

    def _dice_to_change(self, verb: str, node: Node) -> tuple[str, Expression]:
        handful, test = self.expressions.per_die(node)
        self.names.rolled = True
        if self.names.guessed(test):
            return "", BROKEN
        if not isinstance(handful, tree.Name):
            mend = (
                f"Name the handful first, as in throw = roll 3d6 with nothing added, and then write {verb} throw = 6."
            )
            raise Mistake(f"`{verb}` needs a named handful of dice, and there is none in {shown(test)}.", mend)
        self.expressions.check_faces(handful)
        if isinstance(test, tree.Face) and verb == "reroll":
            test = constant(True)
        elif Kind.FLAG not in test.type.kind:
            raise Mistake(f"`{verb}` needs a test of each die.", f"Write one, as in {verb} {handful.name} = 6.")
        self.names.set(
            handful.name, handful.type._replace(on_dice=True, single=handful.type.single and verb == "reroll")
        )
        return handful.name, self.library.truth(test)

    def _results(self, block: RuleBlock) -> dict[str, tree.Result]:
        results: dict[str, tree.Result] = {}
        lines = [line for line in self.all_lines if line.kind == "result"]
        if not lines and not any(line.kind == "broken" and not line.sets for line in self.all_lines):
            self.report.add(block.line, "This rule has no result.", "End it with a line such as: result hits, kills")
        for line in lines:
            with self._at(line):
                for name in names_in(line):
                    if name in results:
                        raise Mistake(f"{name} is a result twice.", "Take one out.")
                    results[name] = tree.Result(name, BROKEN, line=line.number, text=line.text)
                    with self._at(line):
                        results[name] = tree.Result(name, self._result(name), line=line.number, text=line.text)
        return results

    def _result(self, name: str) -> Expression:
        value = self.library.one_face(self.names.read(name))
        if Kind.HANDFUL in value.type.kind and value.type.kind & NAMED:
            raise Mistake(f"{name} may be {in_words(value.type.kind)}.", "Keep the dice under a name of their own.")
        return self.library.number(value) if value.type.kind & (Kind.HANDFUL | Kind.DICE) else value

    def _chance(self, line: Line) -> Iterator[tree.Chance]:
        action, condition_node, words = line.node.parts
        with self._at(line):
            condition = self.expressions.truth(condition_node) if condition_node else None
            test = self.expressions.truth(action.parts[0])
            if rolls(test):
                raise Mistake("A `chance` line cannot roll dice.", "Roll them on an earlier line, and test the result.")
            if condition and condition.type.on_dice:
                raise Mistake("Dice cannot decide whether a chance is shown.", "Join the two tests with `and`.")
            yield tree.Chance(test, condition=condition, reason=(words or "")[1:-1], line=line.number, text=line.text)

    def _check_unread(self) -> None:
        """A misspelt name on the left of a modifier would otherwise make a new name, and change nothing."""
        read = self.names.read_names
        for line in self.all_lines:
            if line.kind != "step" or not line.sets or line.sets in read or line.sets in self.asked:
                continue
            is_change = line.node.parts[0].kind == "modify" or line.node.parts[1] or line not in self.lines
            is_stray = is_change and self.names.everywhere[line.sets] == 1 and not self._is_mentioned(line.sets)
            if is_stray and (meant := self.report.slip_for(line.sets, sorted(read))):
                self.report.add(line.number, f"Nothing uses {line.sets}.", f"Did you mean {meant}?")

    def _is_mentioned(self, name: str) -> bool:
        """Whether a line that could not be checked may have read a name."""
        faulty = {fault.line for fault in self.report.faults}
        return any(name in line.text.lower() for line in self.all_lines if line.number in faulty and line.sets != name)


def _unless(condition: Expression) -> Expression:
    """The opposite test, without a double `not` for the sheet to print."""
    if isinstance(condition, tree.Not):
        return condition.value
    return tree.Not(condition, type=Type(Kind.FLAG, on_dice=condition.type.on_dice))


def _with_branches(lines: list[Line]) -> list[list[Line]]:
    """Each line, followed by the `else` lines that belong to it."""
    groups: list[list[Line]] = []
    for line in lines:
        continues = line.kind in ("else", "else_if") and groups and groups[-1][-1].kind in ("if", "else_if", "broken")
        if continues:
            groups[-1].append(line)
        else:
            groups.append([line])
    return groups
