"""What a rule's odds lead with."""

from collections.abc import Collection

from firelane.gamefiles import tree
from firelane.gamefiles.writing import written
from firelane.kit.procedure import Chance, Lead, Likeliest, Mean
from firelane.text.words import spoken


def usual_lead(rule: tree.Rule) -> Lead:
    """The last result's chance or average. For text, it is the likeliest results."""
    last = rule.results[-1]
    kind = last.value.type.kind
    if kind & (tree.Kind.TEXT | tree.Kind.ROW):
        return Likeliest(last.name)
    return Chance(last.name, spoken(last.name)) if kind == tree.Kind.FLAG else Mean(last.name, spoken(last.name))


def words_for(chance: tree.Chance) -> str:
    return chance.reason or f"for {spoken_test(chance.test)}"


def spoken_test(test: tree.Expression) -> str:
    return written(test).replace("_", " ").replace('"', "")


def as_measure(test: tree.Expression, results: Collection[str]) -> str | None:
    """A `chance` line's test as a measure of the outcome, if it is a simple test of one result."""
    match test:
        case tree.Name(name) if name in results and test.type.kind == tree.Kind.FLAG:
            return name
        case tree.Comparison(operator, tree.Name(name) as left, tree.Constant(value)) if name in results:
            is_plain = left.type.kind == tree.Kind.NUMBER and type(value) is int
            return f"{name}{operator}{value}" if is_plain else None
    return None
