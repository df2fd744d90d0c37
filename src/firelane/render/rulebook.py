"""What `firelane rules` shows: the rule sets, their tables, their rulings and effects, and procedures' inputs."""

import re
import shlex
from collections.abc import Iterable, Mapping
from inspect import getdoc
from typing import Any

from firelane.kit.procedure import Procedure, RuleSet
from firelane.kit.situation import Situation, flag_name, inputs_of
from firelane.queries.measure import fields_of
from firelane.queries.query import OptionOdds, effects_of
from firelane.render.document import Block, Document, Grid, Line, Section
from firelane.render.figures import fraction_text, percent
from firelane.render.steps import HOUSE_MARK, house_rules_section
from firelane.tables.changes import cell_text
from firelane.tables.printed import about
from firelane.tables.rules import Rules, Ruling, Typical
from firelane.tables.words import column_meanings, plain_names, row_meanings, with_plain_names
from firelane.text.words import number, spoken

_WHOSE = {"source": "original rules", "parent": "parent game", "ours": "Firelane's own", "author": "the game file"}
_MARKS = {"source": "~", "parent": "^", "ours": "*"}


def rulesets_document(rulesets: Iterable[RuleSet]) -> Document:
    sections: list[Section] = [[Line(ruleset.title, label=ruleset.name), _procedures(ruleset)] for ruleset in rulesets]
    more = "firelane rules RULESET shows its tables and rulings. Add a PROCEDURE for its inputs."
    return [*sections, [Line(more, "quiet")]]


def _procedures(ruleset: RuleSet) -> Grid:
    return Grid([(procedure.name, procedure.summary) for procedure in ruleset.procedures], "ll", indent=True)


def ruleset_document(ruleset: RuleSet, rules: Rules) -> Document:
    how = "Pick another option with --ruling ID=OPTION. Add --effects to see what each does to a typical shot."
    return [
        [Line(ruleset.title, "answer"), *([Line(ruleset.credit)] if ruleset.credit else [])],
        [Line("Procedures", "heading"), _procedures(ruleset)],
        *table_sections(ruleset, rules),
        [Line("Rulings", "heading"), Line(how)] if ruleset.rulings else [],
        *(_ruling(ruling, rules) for ruling in ruleset.rulings),
        house_rules_section(rules),
    ]


def _ruling(ruling: Ruling, rules: Rules) -> Section:
    options = [
        (option, meaning + (" (in force)" if option == rules.option(ruling) else ""))
        for option, meaning in ruling.options.items()
    ]
    return [Line(ruling.question, label=ruling.id), Grid(options, "ll", indent=True)]


def effects_document(rulesets: Iterable[RuleSet], rules: Rules) -> Document:
    sections = [_effects(ruleset, ruling, rules) for ruleset in rulesets for ruling in ruleset.rulings]
    return [*sections, [Line("Pick another option with --ruling ID=OPTION.", "quiet"), *house_rules_section(rules)]]


def _effects(ruleset: RuleSet, ruling: Ruling, rules: Rules) -> Section:
    question, typical, in_force = Line(ruling.question, label=ruling.id), ruling.typical, rules.option(ruling)
    if typical is None:
        return [question, Line("    It affects battles, but not the odds of a single shot.", "quiet")]
    effects = effects_of(ruleset, ruling, typical, rules)
    rows = [
        (option, _answer(effect, typical), "in force" if option == in_force else _change(effects[in_force], effect))
        for option, effect in effects.items()
    ]
    shot = command_line("odds", ruleset.name, typical.procedure, typical.situation)
    return [question, Line(f"    {shot}", "command"), Grid(rows, "lll", indent=True)]


def _answer(effect: OptionOdds, typical: Typical) -> str:
    value = effect.value
    if value is None:
        return effect.why_not
    return f"{percent(value.numerator, value.denominator, 1) if effect.is_chance else number(value, 2)} {typical.words}"


def _change(before: OptionOdds, after: OptionOdds) -> str:
    if before.value is None or after.value is None:
        return ""
    gap = float(after.value - before.value)
    if not gap:
        return "no change"
    return f"{100 * gap:+.1f} points" if after.is_chance else f"{'+' * (gap > 0)}{number(gap, 2)}"


def effect_json(ruleset: RuleSet, ruling: Ruling, rules: Rules) -> dict[str, Any] | None:
    typical = ruling.typical
    if typical is None:
        return None
    options = {
        option: {
            "value": None if effect.value is None else fraction_text(effect.value.numerator, effect.value.denominator),
            "answer": _answer(effect, typical),
        }
        for option, effect in effects_of(ruleset, ruling, typical, rules).items()
    }
    shot = {"procedure": typical.procedure, "situation": dict(typical.situation), "measure": typical.measure}
    return shot | {"options": options}


def input_help(situation: type[Situation], name: str, rules: Rules) -> str:
    """One input's meaning, choices and default."""
    kind, field = inputs_of(situation)[name], situation.model_fields[name]
    notes = [kind.allowed(rules)]
    if kind.describe(rules).get("repeated"):
        notes.append("repeat for each")
    if field.is_required():
        notes.append("required")
    elif field.default is not False and field.default not in (None, ()):
        notes.append(f"default {field.default}")
    return f"{kind.help} [{'; '.join(filter(None, notes))}]".lstrip() if any(notes) else kind.help


def procedure_document(ruleset: RuleSet, procedure: Procedure[Any, Any], rules: Rules) -> Document:
    inputs = [
        (f"--{flag_name(name)}", input_help(procedure.situation, name, rules))
        for name in inputs_of(procedure.situation)
    ]
    outcome = [
        (name, ", ".join(kind) if isinstance(kind, tuple) else "true or false" if kind is bool else "a number")
        for name, kind in fields_of(procedure.outcome).items()
    ]
    return [
        [
            Line(f"{ruleset.title}: {spoken(procedure.name)}", "answer"),
            Line(f"{procedure.summary} {getdoc(procedure.rule) or ''}"),
        ],
        [Line("Inputs", "heading"), Grid(inputs, "ll") if inputs else Line("None.")],
        [Line("Outcome", "heading"), Grid(outcome, "ll")],
        [
            Line("Example", "heading"),
            Line(command_line("odds", ruleset.typed_as, procedure.name, procedure.example), "command"),
        ],
    ]


def table_sections(ruleset: RuleSet, rules: Rules) -> list[Section]:
    formats = ruleset.tables.number_formats()
    return [_table(ShownTable(ruleset, name, formats, rules)) for name in about(ruleset.tables)]


class ShownTable:
    """One table under the rules in force. It notes the marks that its cells use, so as to explain just those."""

    def __init__(self, ruleset: RuleSet, name: str, formats: Mapping[tuple[str, str], str], rules: Rules) -> None:
        self.ruleset, self.name, self.about = ruleset, name, about(ruleset.tables)[name]
        self.cells = rules.tables(ruleset.tables).cells[name]
        self._formats, self._rules, self._marked = formats, rules, dict[str, None]()

    def figure(self, value: Any, *keys: str) -> str:
        if keys and (self.name, keys[-1]) in self._formats and value and type(value) in (int, float):
            return self._formats[self.name, keys[-1]].format(value)
        return cell_text(value)

    def mark(self, value: Any, *keys: str) -> str:
        """What follows a figure that is the house's, or not from where the table's others are."""
        if self._rules.is_house(self.ruleset.tables, self.name, *keys):
            return f" {HOUSE_MARK}" if cell_text(value) else HOUSE_MARK
        origin = self.about.origin_of(*keys)
        if value is None or origin == self.about.origin:
            return ""
        self._marked[origin] = None
        return _MARKS[origin]

    def whose(self) -> str:
        marks = (f"{_MARKS[mark]} {_WHOSE[mark]}" for mark in self._marked)
        return "; ".join([f"Source: {_WHOSE[self.about.origin]}", *marks]) + "."


def _table(table: ShownTable) -> Section:
    """It names each row and column as house rules do, and explains any name that is not plain."""
    name, cells, title = table.name, table.cells, Line(table.about.title, "heading")
    kind = table.ruleset.tables
    meanings, legend, names = row_meanings(kind, name), column_meanings(kind, name), plain_names(kind)

    def shown(value: Any, *keys: str) -> str:
        return with_plain_names(table.figure(value, *keys), kind) + table.mark(value, *keys)

    grid: Block
    if cells == {}:
        return [title, Line(f"The table {name} is empty until house rules fill it.", "quiet")]
    if not isinstance(cells, Mapping):
        grid = Grid([(name, shown(cells))], "ll")
    elif all(isinstance(row, Mapping) for row in cells.values()):
        columns = columns_of(cells.values())
        rows = [
            [names.get(key) or key, *(shown(row.get(column), key, column) for column in columns)]
            for key, row in cells.items()
        ]
        grid = Grid(rows, "l" * (len(columns) + 1), [name, *columns])
        legend = meanings | legend
    elif meanings:
        rows = [[key, shown(value, key), meanings.get(key, "")] for key, value in cells.items()]
        grid = Grid(rows, "lll", [name, "", ""])
    else:
        grid = Grid([(names.get(key) or key, shown(value, key)) for key, value in cells.items()], "ll", [name, ""])
    explained = " ".join(f"{key}: {meaning}." for key, meaning in legend.items())
    return [title, grid, *([Line(explained, "quiet")] if legend else []), Line(table.whose(), "quiet")]


def columns_of(rows: Iterable[Mapping[str, Any]]) -> list[str]:
    """Every column that any row has, each kept after the one that it follows there."""
    columns: list[str] = []
    for row in sorted(rows, key=len, reverse=True):
        place = 0
        for column in row:
            if column not in columns:
                columns.insert(place, column)
            place = columns.index(column) + 1
    return columns


def command_line(command: str, ruleset: str, procedure: str, inputs: Mapping[str, Any]) -> str:
    """Double quotes are used because both POSIX shells and Windows accept them.

    >>> command_line("odds", "dog", "shot", {"weapon": "medium rifle", "skill": 60})
    'firelane odds dog shot --weapon "medium rifle" --skill 60'
    """
    words = ["firelane", command, _as_one_word(ruleset), _as_one_word(procedure)]
    for name, given in inputs.items():
        for value in given if isinstance(given, list | tuple) else [given]:
            words.append(f"--{flag_name(name)}")
            if value is not True:
                words.append(_as_one_word(str(value)))
    return " ".join(words)


def _as_one_word(text: str) -> str:
    if re.search(r'["$`!]', text):  # a shell acts on these even inside double quotes
        return shlex.quote(text)
    return text if re.fullmatch(r"[\w+:/.-]+", text) else f'"{text}"'
