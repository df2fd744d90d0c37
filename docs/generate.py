"""Rewrite the rulings and tables on each rule set's page from the data: `python docs/generate.py`."""

from pathlib import Path

from firelane.kit.procedure import RuleSet
from firelane.kit.registry import all_rulesets
from firelane.render.markdown import as_markdown
from firelane.render.rulebook import table_sections
from firelane.tables.printed import about
from firelane.tables.rules import Rules, Ruling

MARKER = "<!-- The rest of this page is written by docs/generate.py. -->\n"
# The lists of names, the map's tables, and those that only house rules fill.
LEFT_OUT = {"guns", "classes", "facts", "printed-as", "map", "moves", "ground", "conditions", "vehicles"}


def page_of(ruleset: RuleSet) -> Path:
    return Path(__file__).parent / "rules" / f"{ruleset.name}.md"


def as_list_item(ruling: Ruling) -> str:
    options = "".join(f"  - `{option}`: {meaning}\n" for option, meaning in ruling.options.items())
    return f"- **{ruling.id}:** {ruling.question}\n{options}"


def up_to_date(ruleset: RuleSet) -> str:
    """The page as it should be."""
    sections = zip(about(ruleset.tables), table_sections(ruleset, Rules()), strict=True)
    return "\n".join(
        [
            page_of(ruleset).read_text(encoding="utf-8").partition(MARKER)[0] + MARKER,
            "## Rulings\n\nThe first option is the default.\n",
            "".join(map(as_list_item, ruleset.rulings)),
            f"## Tables\n\n`firelane rules {ruleset.name}` also shows the lists of names and the map's tables.\n",
            as_markdown([section for name, section in sections if name not in LEFT_OUT]).replace("## ", "### "),
        ]
    )


if __name__ == "__main__":
    for one in all_rulesets():
        page_of(one).write_text(up_to_date(one), encoding="utf-8")
