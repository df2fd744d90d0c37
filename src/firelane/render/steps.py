"""An explained roll and its parts (the working, the dice and the rulings), as a document and as JSON."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from firelane.dice.faces import hits_in
from firelane.dice.notation import dice_of
from firelane.dice.rolling import Rolled
from firelane.dice.trace import Figure, Note, Part, Said, Step, Thrown
from firelane.queries.query import Query
from firelane.render.document import Block, Document, Grid, Line, Section
from firelane.tables.rules import UNNAMED, Rules, Ruling
from firelane.text.origin import Origin
from firelane.text.words import count_of, sentence

HOUSE_MARK = "[house]"
_ORIGIN_JSON: dict[Origin, dict[str, bool]] = {"printed": {}, "house": {"house": True}}


def result_in_words(query: Query, rolled: Rolled) -> str:
    if rolled.outcome is None:
        return f"No shot: {query.no_shot}"
    return sentence(query.in_words(rolled.outcome))


def roll_document(query: Query, rolled: Rolled, rulings: Sequence[Ruling], seed: int | None) -> Document:
    footer = list(rulings_section(rulings, query.rules))
    if seed is not None and rolled.faces:
        footer.append(Line(f"Seed {seed}", "quiet"))
    answer = Line(result_in_words(query, rolled), "answer")
    return [[answer], working_section(query.working), dice_section(rolled.steps), footer]


def working_section(steps: Iterable[Figure | Note]) -> Section:
    """Each figure, with its modifiers and their reasons under it."""
    blocks: list[Block] = []
    for step in steps:
        if isinstance(step, Note):
            blocks.append(Line(step.text, "warning"))
            continue
        if len(step.parts) == 1 and step.parts[0].amount == step.text:
            blocks.append(Line(_marked(f"{step.text} ({step.parts[0].reason})", step.origin), label=step.label))
            continue
        blocks.append(Line(_marked(step.text, step.origin), label=step.label))
        if step.parts:
            rows = [(_amount(part).rjust(3), _marked(part.reason, part.origin)) for part in step.parts]
            blocks.append(Grid(rows, "rl", indent=True))
    return blocks


def _marked(text: str, origin: Origin) -> str:
    return f"{text} {HOUSE_MARK}" if origin == "house" else text


def _amount(part: Part) -> str:
    return f"{part.amount:+}" if isinstance(part.amount, int) else part.amount


def dice_section(steps: Iterable[Thrown | Said]) -> Section:
    """Every die with its label, in the order that `--dice` takes them, and what each handful meant."""
    rows: list[list[str]] = []
    for step in steps:
        if isinstance(step, Said):
            if not rows or rows[-1][3]:
                rows.append(["", "", "", ""])
            rows[-1][3] = step.text
            continue
        for (label, sides), alike in groupby(step.faces, lambda face: (face.label, face.sides)):
            faces = [str(face.face) for face in alike]
            kind = count_of(len(faces), "chit") if sides is None else dice_of(len(faces), sides)
            if hits_in(faces[0]) is not None:  # it stands for a whole handful
                kind = ""
            rows.append([sentence(label), kind, " ".join(faces), ""])
    return [Grid(rows, "lrll")] if rows else []


def rulings_section(rulings: Sequence[Ruling], rules: Rules) -> Section:
    """The rulings that mattered, and the house rules in force."""
    lines = [
        Line(f"Ruling {ruling.id}={rules.option(ruling)}: {ruling.options[rules.option(ruling)]}.", "quiet")
        for ruling in rulings
    ]
    return [*lines, *house_rules_section(rules)]


def house_rules_section(rules: Rules) -> Section:
    name = rules.house.name
    return [Line("House rules are in force." if name == UNNAMED else f"House rules: {name}", "quiet")] if name else []


def _part_json(part: Part) -> dict[str, Any]:
    return {"amount": part.amount, "reason": part.reason, **_ORIGIN_JSON[part.origin]}


def step_json(step: Step) -> dict[str, Any]:
    if isinstance(step, Figure):
        label, _, _, text, parts, origin = step
        return {
            "kind": "figure",
            "label": label,
            "value": text,
            "parts": [*map(_part_json, parts)],
            **_ORIGIN_JSON[origin],
        }
    if isinstance(step, Thrown):
        return {"kind": "dice", "dice": [face._asdict() for face in step.faces]}
    return {"kind": "note" if isinstance(step, Note) else "result", "text": step.text}
