"""What `firelane check` found."""

from collections.abc import Collection, Mapping, Sequence

from firelane.analysis.checks import Finding
from firelane.kit.procedure import RuleSet
from firelane.render.document import Document, Line, Section
from firelane.render.steps import house_rules_section
from firelane.tables.changes import dotted
from firelane.tables.rules import Rules
from firelane.tables.words import plain_names
from firelane.text.words import count_of, listed


def findings_document(
    found: Mapping[RuleSet, Sequence[Finding] | None], new: Collection[Finding], rules: Rules
) -> Document:
    """A rule set with nothing to check has None. `new` findings are not in the printed tables, and come first."""
    findings = [(ruleset, finding) for ruleset, its_own in found.items() for finding in its_own or ()]
    checked = [ruleset.name for ruleset, its_own in found.items() if its_own is not None]
    skipped = [ruleset.name for ruleset, its_own in found.items() if its_own is None]
    answer = f"{count_of(len(findings), 'finding') if findings else 'Nothing found'} in {listed(checked, 'and')}"
    if rules.house.tables and findings:
        answer += f", {len(new) or 'none'} of them new under the house rules"
    sections: list[Section] = [[Line(answer, "answer")] if checked else []]
    for title, group in (
        ("New under the house rules", [_finding(ruleset, one) for ruleset, one in findings if one in new]),
        ("In the printed tables too", [_finding(ruleset, one) for ruleset, one in findings if one not in new]),
    ):
        if group and rules.house.tables:
            sections.append([Line(title, "heading")])
        sections += group
    notes = [Line(f"{name} offers nothing to check.", "warning") for name in skipped]
    return [*sections, [*notes, *house_rules_section(rules)]]


def _finding(ruleset: RuleSet, finding: Finding) -> Section:
    """Its label has plain names in place of codes, and is still a key that house rules accept."""
    names = {code: dotted([name]) for code, name in plain_names(ruleset.tables).items()}
    label = ".".join(names.get(part, part) for part in finding.where.split("."))
    return [Line(finding.kind, "warning", label=label), Line(finding.message)]
