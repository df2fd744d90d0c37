"""A second reading of the game file language that shares no code with `running`, and rules to try it on.

It keeps every face of every die, and plays a rule again for each set of faces.
"""

import math
import operator
import random
from collections import Counter
from fractions import Fraction

from firelane.dice.notation import DiceSum
from firelane.gamefiles import tree
from firelane.gamefiles.tables import Row

OPERATORS = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda a, b: Fraction(a) / b,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "!=": operator.ne,
}
FUNCTIONS = {"min": min, "max": max, "abs": abs, "round_up": math.ceil, "round_down": math.floor}


class TooMany(Exception):
    """There are more sets of faces than is worth trying."""


class Blank(Exception):
    pass


def every_path(play, most):
    """The odds of `play(choose)`, where `choose(weights)` gives a place in a list of weights."""
    odds, path = Counter(), []

    def choose(weights):
        nonlocal depth, ways, out_of
        if depth == len(path):
            path.append([0, len(weights)])
        place = path[depth][0]
        depth, ways, out_of = depth + 1, ways * weights[place], out_of * sum(weights)
        return place

    for _ in range(most):
        depth, ways, out_of = 0, 1, 1
        outcome = play(choose)
        odds[outcome] += Fraction(ways, out_of)
        while path and path[-1][0] + 1 == path[-1][1]:
            path.pop()
        if not path:
            return dict(odds)
        path[-1][0] += 1
    raise TooMany


class Hand:
    """Each die is its kind, its face and whether it was rerolled."""

    def __init__(self, dice=(), bonus=0):
        self.dice, self.bonus = list(dice), bonus


class Player:
    def __init__(self, game, rule, inputs, choose):
        self.tables, self.rule, self.choose, self.out = game.table_named, rule, choose, Counter()
        starts = {tree.Kind.NUMBER: 0, tree.Kind.FLAG: False, tree.Kind.HANDFUL: Hand()}
        self.names = {name: starts[kind] for name, kind in rule.starts} | inputs
        self.face, self.once = None, None

    def play(self):
        self.run(self.rule.body)
        results = [self.plain(result.value) for result in self.rule.results]
        return tuple(value.name if isinstance(value, Row) else value for value in results)

    def run(self, lines):
        for line in lines:
            if isinstance(line, tree.If):
                self.run(line.then if self.plain(line.condition) else line.otherwise)
            elif isinstance(line, tree.Repeat):
                for _ in range(int(self.plain(line.times))):
                    if line.condition and not self.plain(line.condition):
                        break
                    self.run(line.body)
            elif line.condition is None or self.plain(line.condition):
                getattr(self, type(line).__name__.lower())(line)

    def assign(self, line):
        self.names[line.name] = self.value(line.value)

    def modify(self, line):
        self.names[line.name] = self.plain(line.before) + line.sign * self.plain(line.amount)

    def reroll(self, line):
        hand = self.names[line.name]
        most = len(hand.dice) if line.most is None else max(0, int(self.plain(line.most)))
        meets, dice = self.each(line.test), list(hand.dice)
        kinds = [kind for kind, _, _ in dice]

        def first(place):
            kind, face, _ = dice[place]
            rows = [row.name for one in kinds if isinstance(one, str) for row in self.tables[one].rows]
            return (
                (1, rows.index(face.name), kinds.index(kind)) if isinstance(face, Row) else (0, face, kinds.index(kind))
            )

        for place in sorted((n for n, (_, face, again) in enumerate(dice) if not again and meets(face)), key=first)[
            :most
        ]:
            dice[place] = self.die(kinds[place], again=True)
        self.names[line.name] = Hand(dice, hand.bonus)

    def explode(self, line):
        hand, meets, added = self.names[line.name], self.each(line.test), []
        for die in hand.dice:
            for _ in range(10):
                if not meets(die[1]):
                    break
                added.append(die := self.die(die[0]))
        self.names[line.name] = Hand(hand.dice + added, hand.bonus)

    def die(self, kind, again=False, draw=False):
        if isinstance(kind, int):
            return kind, self.choose([1] * kind) + 1, again
        table = self.tables[kind]
        left = [(table.row(n), copies - self.out[table.row(n)] * draw) for n, copies in enumerate(table.copies)]
        left = [(row, copies) for row, copies in left if copies]
        row = left[self.choose([copies for _, copies in left])][0]
        self.out[row] += draw
        return kind, row, again

    def each(self, expression):
        """A per-die expression as a function of the face. Any dice in it are rolled once, beforehand."""
        once, waiting = {}, [expression] * bool(expression)
        while waiting:
            if isinstance(node := waiting.pop(0), tree.Reading):
                once[id(node)] = self.value(node)
            else:
                waiting[:0] = tree.parts_of(node)

        def value(face):
            self.face, self.once = face, once
            try:
                return self.plain(expression) if expression else True
            finally:
                self.once = None

        return value

    def plain(self, node):
        value = self.value(node)
        return sum(face for _, face, _ in value.dice) + value.bonus if isinstance(value, Hand) else value

    def value(self, node):
        return getattr(self, f"of_{type(node).__name__.lower()}")(node)

    def of_constant(self, node):
        return node.value

    def of_name(self, node):
        return self.names[node.name]

    def of_face(self, node):
        return self.face

    def of_asnumber(self, node):
        value = self.plain(node.value)
        return int(value.name) if isinstance(value, Row) else value

    def of_arithmetic(self, node):
        sides = [self.plain(node.left), self.plain(node.right)]
        return OPERATORS[node.operator](*(side.name if isinstance(side, Row) else side for side in sides))

    of_comparison = of_arithmetic

    def of_logic(self, node):
        if node.operator == "and":
            return bool(self.plain(node.left) and self.plain(node.right))
        return bool(self.plain(node.left) or self.plain(node.right))

    def of_not(self, node):
        return not self.plain(node.value)

    def of_call(self, node):
        return FUNCTIONS[node.function](*map(self.plain, node.arguments))

    def of_rowof(self, node):
        table = self.tables[node.table]
        if (place := table.find_row(self.plain(node.key))) is None:
            raise Blank
        return table.row(place)

    def of_cellof(self, node):
        row = self.value(node.row)
        table = self.tables[row.table]
        if (column := table.find_column(self.plain(node.key))) is None or table.cells[row.place][column] is None:
            raise Blank
        return table.cells[row.place][column]

    def of_otherwise(self, node):
        try:
            return self.value(node.value)
        except Blank:
            return self.value(node.fallback)

    def of_roll(self, node):
        count, dice = max(0, int(self.plain(node.count))), self.value(node.dice)
        dice = dice if isinstance(dice, DiceSum) else DiceSum((), dice)
        return Hand([self.die(sides) for _ in range(count) for sides in dice.sides], count * dice.bonus)

    def of_rollfaces(self, node):
        return Hand([self.die(node.table, draw=node.draw) for _ in range(int(self.plain(node.count)))])

    def of_join(self, node):
        left, right = self.value(node.left), self.value(node.right)
        return Hand(left.dice + right.dice, left.bonus + right.bonus)

    def of_reading(self, node):
        if self.once is not None:
            return self.once[id(node)]
        hand = self.value(node.handful)
        meets, worth = self.each(node.test), self.each(node.value)
        faces = [face for _, face, _ in hand.dice if meets(face)]
        if node.function == "count":
            return len(faces)
        if node.function == "total":
            return sum(map(worth, faces)) + (0 if node.test else hand.bonus)
        if node.function in ("best", "worst"):
            return min(faces, key=lambda row: (-worth(row) if node.function == "best" else worth(row), row.place))
        keep = max(0, int(self.plain(node.keep))) if node.keep else 1
        return sum(sorted(map(worth, faces), reverse=node.function == "highest")[:keep])


def brute_force(game, most=3_000):
    """The odds of a game's only rule, which has no inputs."""
    return every_path(lambda choose: Player(game, game.rules[0], {}, choose).play(), most)


TABLES = """# Trial

## Red

| face  | copies | value |
|-------|--------|-------|
| blank | 2      | 0     |
| hit   | 3      | 1     |
| crit  | 1      | 2.5   |

## Black

| face  | copies | value |
|-------|--------|-------|
| hit   | 1      | 1     |
| blank | 2      | -1    |

## Pot

| chit  | copies | value | colour |
|-------|--------|-------|--------|
| one   | 4      | 1     | red    |
| two   | 1      | 2     | red    |
| other | 3      | 2     | green  |
| boom  | 2      | 0     | green  |

## Chart

| score   | gain | dice  |
|---------|------|-------|
| up to 1 | 3    | d2    |
| 2       |      | d2+1  |
| 4-5     | -1   |       |
"""


def with_tables(lines):
    return f"{TABLES}\n## Try\n\n```rule\n" + "\n".join(lines) + "\n```\n"


class Writer:
    """Writes a random rule. Its numbers are x, y and z, its dice a and b, named dice r and s, and chits c and k."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.hands = self.pick(["a", "b"], ["a", "b"], ["a"], ["r", "s"], ["c", "k"], ["a", "c"], ["a", "r"])

    def pick(self, *options):
        chosen = self.random.choice(options)
        return chosen() if callable(chosen) else chosen

    def count(self):
        return self.pick("1", "2", "2", "3", "min(x, 2)", "(y > 0)")

    def handful(self, name):
        other = self.pick(*[one for one in self.hands if (one in "ab", one in "rs") == (name in "ab", name in "rs")])
        if name in "ab":
            fresh = self.pick(*[f"roll {dice}" for dice in ("2d3", "3d2", "d4", "d3+d2", "2d4", f"{self.count()} d3")])
            fresh = self.pick(fresh, fresh, fresh, "roll 2 (chart[2].dice)", "(roll chart[x].dice otherwise roll d3)")
        else:
            fresh = (
                f"roll {self.count()} {self.pick('red', 'black')}" if name in "rs" else f"draw {self.pick(1, 2)} pot"
            )
        return self.pick(fresh, fresh, fresh, other, f"{other} with {fresh}", f"{name} with {other}")

    def test(self, name):
        if name in "ab":
            mark = self.pick("1", "2", "2", "3", "x", "roll d2")
            return self.pick(*[f"{name} {sign} {mark}" for sign in ("=", ">=", "<=")], f"{name} + y > 3 or {name} = 1")
        if name in "rs":
            return self.pick(f'{name} = "hit"', f'{name} != "hit"', f'{name} = "blank"', f"{name}.value >= x")
        return self.pick(f'{name}.colour = "red"', f"{name}.value > {self.pick(0, 1, 'x')}", f'{name} = "boom"')

    def reading(self):
        name = self.pick(*self.hands)
        dice, test = name if name in "ab" else f"{name}.value", self.test(name)
        tested = test if name in "ab" else f"{dice} > 0"
        end, keep = self.pick("highest", "lowest"), self.pick("", ", 2", ", 3")
        readings = [f"count({test})"] * 3 + [f"total({dice})", f"total({tested})", f"{end}({dice}{keep})"]
        if name in "ab":
            readings += [name, f"{end}({tested}{keep})", f"(total(chart[{name}].gain) otherwise 7)"]
        return self.pick(*readings)

    def number(self):
        return self.pick(
            *[self.reading] * 6,
            *("x", "y", "1", "roll d2", "(chart[x].gain otherwise y)", "(chart[roll d3].gain otherwise roll d2)"),
            lambda: f"{self.pick('max', 'min')}({self.number()}, {self.number()})",
            lambda: f"({self.number()} {self.pick('+', '-', '*')} {self.number()})",
            lambda: f"({self.reading()} + roll d2 - max(roll d2, x) * {self.pick('y', 'roll d2')})",
            lambda: f"round_{self.pick('up', 'down')}({self.number()} / 2)",
        )

    def condition(self):
        simple = f"{self.number()} {self.pick('>', '<=', '=', '!=')} {self.pick(0, 1, 2, 3, 'y')}"
        return self.pick(
            simple, simple, simple, f"not {simple}", lambda: f"{simple} {self.pick('and', 'or')} {self.condition()}"
        )

    def line(self):
        name = self.pick(*self.hands)
        lines = [f"{self.pick('x', 'y')} {self.pick('=', '+=', '-=')} round_down({self.number()})"] * 4
        lines += [f"{name} = {self.handful(name)}", f"z += {self.number()}"]
        lines += [
            f"{self.pick('x', 'y', 'z')} = count({self.test(name)}) {self.pick('+', '-')} count({self.test(name)})"
        ]
        if name not in "ck":
            lines += [f"reroll {self.pick('', '1 of ', '2 of ', 'x of ')}{self.test(name)}"] * 2
            lines += [f"explode {name} = 4" if name in "ab" else f"explode {name}.value > 2"]
        else:
            lines += [f'face = {self.pick("best", "worst")}({name}.value) if count({name} != "boom") > 0']
        line = self.pick(*lines)
        return line if " if " in line else self.pick(line, line, line, lambda: f"{line} if {self.condition()}")

    def block(self, size, depth=0):
        lines = []
        for _ in range(size):
            heads = [[f"if {self.condition()}:"], [f"repeat {self.pick('2', 'min(x, 3)', '(roll d3 - 1)')}:"]]
            heads += [[f"repeat 3 while {self.condition()}:"], [f"if {self.condition()}:", "else:"]]
            heads += [[f"if {self.condition()}:", f"else if {self.condition()}:", "else:"]]
            if depth < 2 and self.random.random() < 0.2:
                for head in self.pick(*heads):
                    lines += [head, *(f"    {line}" for line in self.block(self.pick(1, 2), depth + 1))]
            else:
                lines.append(self.line())
        return lines

    def rule(self):
        first = {
            "a": "roll 2d3",
            "b": "roll 2d2",
            "r": "roll 2 red",
            "s": "roll 2 black",
            "c": "draw 2 pot",
            "k": "draw 2 pot",
        }
        lines = [f"x = {self.pick(0, 1, 2)}", "y = 1", "z = 0", 'face = "none"']
        lines += [f"{name} = {first[name]}" for name in self.hands]
        lines += [*self.block(self.pick(2, 3, 4)), f"last = {self.reading()}"]
        return with_tables([*lines, f"result {self.pick('x, y, z, face, last', 'x, last', 'last', 'y, z')}"])
