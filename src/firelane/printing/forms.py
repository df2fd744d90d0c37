"""The options of each piece of paper, described as inputs for the page's forms."""

from typing import Any

from firelane.kit.inputs import Choice, Flag, Input, Measured, Repeated, fixed
from firelane.kit.paper import Paper, Wishes, once_each
from firelane.kit.procedure import RuleSet
from firelane.kit.situation import inputs_of
from firelane.kit.units import units_of
from firelane.printing.printout import offers
from firelane.printing.ruler import DEFAULT_WIDTH, NARROWEST, WIDEST
from firelane.tables.rules import Rules
from firelane.text.errors import InputError

_TABLE_UNITS = ("cm", "in")
_GROUND_SCALES = ("1 cm = 1 m", "1 cm = 2 m", "1 cm = 5 m", "1 cm = 10 m", "1 in = 2 m", "1 in = 5 m", "1 in = 10 m")


def paper_forms(ruleset: RuleSet, rules: Rules) -> dict[str, list[dict[str, Any]]]:
    """The inputs of the sheet, the ruler and the templates, for those of them that the rule set has."""
    paper = ruleset.part("paper", Paper)
    if paper is None:
        return {}
    usual, unit = Wishes(), paper.ruler(rules, Wishes()).unit if paper.ruler else "in"

    def field(label: str, kind: Input, **more: Any) -> dict[str, Any]:
        return {"label": label, "required": False, "default": None} | kind.describe(rules) | more

    def ruler_rows(key: str, help: str) -> Input:
        return Repeated(Choice(help, fixed(*_ruler_rows(key, ruleset, paper, rules))))

    width = f"The width of the stick that you will glue it to, from {NARROWEST} to {WIDEST} mm."
    length = "The length of your stick. Leave it empty to fit the longest range."
    scale = "How much ground a length on your table stands for. You can also type one, such as 1:300."
    fields = {
        "width": field("Stick width", Measured(width, "mm", ("mm", *_TABLE_UNITS)), default=DEFAULT_WIDTH),
        "length": field("Stick length", Measured(length, unit, _TABLE_UNITS)),
        "weapon": field(
            "Weapon", ruler_rows("weapon", "The weapons to show. Leave it empty for the most common ones.")
        ),
        "quality": field("Quality", ruler_rows("quality", "The qualities to show. Leave it empty for all of them.")),
        "scale": field("Ground scale", Input(scale), choices=list(_GROUND_SCALES), default=str(usual.scale)),
        "frontage": field(
            "Frontage",
            Measured("The total frontage of the stands on overwatch.", unit, _TABLE_UNITS),
            default=float(usual.frontage),
        ),
        "inches": field(
            "Inches",
            Flag("For 25 mm figures: every cm in the rules becomes an inch."),
            default=False,
            units={"false": unit, "true": "in"},
        ),
    }
    pieces = {kind: keys for kind, keys in offers(ruleset).items() if kind in ("sheet", "ruler", "templates")}
    return {kind: [{"name": key} | fields[key] for key in keys] for kind, keys in pieces.items()}


def _ruler_rows(key: str, ruleset: RuleSet, paper: Paper, rules: Rules) -> list[str]:
    """The weapons or qualities that this rule set knows and its ruler can show. A mine, for one, has no range."""
    ruler = paper.ruler
    if not ruler or key not in paper.takes.get("ruler", ()):
        return []
    tables = [*(inputs_of(procedure.situation) for procedure in ruleset.procedures), units_of(ruleset).columns()]
    known = once_each(name for inputs in tables if key in inputs for name in inputs[key].choices(rules))

    def fits(name: str) -> bool:
        wish: dict[str, Any] = {key: [name]}
        try:
            ruler(rules, Wishes(**wish))
        except InputError:
            return False
        return True

    return list(filter(fits, known))
