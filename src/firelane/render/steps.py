"""A trace, and the rulings behind it, as a document and as JSON."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from firelane.core.notation import dice_of
from firelane.core.trace import Figure, Note, Part, Said, Step, Thrown
from firelane.core.words import count_of, sentence
from firelane.render.document import Block, Grid, Line, Section
from firelane.tables.rules import Rules, Ruling


def working_section(steps: Iterable[Figure | Note]) -> Section:
    """Each figure, with its modifiers and their reasons under it."""
    blocks: list[Block] = []
    for step in steps:
        if isinstance(step, Note):
            blocks.append(Line(step.text, "warning"))
            continue
        blocks.append(Line(step.value, label=step.label))
        if len(step.parts) == 1 and step.parts[0].amount == step.value:
            blocks[-1] = Line(f"{step.value} ({step.parts[0].reason})", label=step.label)
        elif step.parts:
            blocks.append(Grid([(_amount(part).rjust(3), part.reason) for part in step.parts], "rl", indent=True))
    return blocks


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
            rows.append([sentence(label), kind, " ".join(faces), ""])
    return [Grid(rows, "lrll")] if rows else []


def rulings_section(rulings: Sequence[Ruling], rules: Rules) -> Section:
    return [
        Line(f"Ruling {ruling.id}={rules.option(ruling)}: {ruling.options[rules.option(ruling)]}.", "quiet")
        for ruling in rulings
    ]


def step_json(step: Step) -> dict[str, Any]:
    if isinstance(step, Figure):
        parts = [part._asdict() for part in step.parts]
        return {"kind": "figure", "label": step.label, "value": step.value, "parts": parts}
    if isinstance(step, Thrown):
        return {"kind": "dice", "dice": [face._asdict() for face in step.faces]}
    return {"kind": "note" if isinstance(step, Note) else "result", "text": step.text}
