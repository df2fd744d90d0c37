"""What both ways of running give the browser: the static files, and what the page needs before any engine."""

import json
from pathlib import Path
from typing import Literal

from firelane.render.rulebook import ruleset_document
from firelane.rulesets import all_rulesets
from firelane.service.requests import handle
from firelane.tables.rules import Rules
from firelane.web.answering import document_json

STATIC = Path(__file__).with_name("static")


def start_json(engine: Literal["server", "browser"]) -> str:
    """The forms and the plain charts, which the page shows while Python starts or if it cannot."""
    charts = {ruleset.name: document_json(ruleset_document(ruleset, Rules())) for ruleset in all_rulesets()}
    return json.dumps({"engine": engine, "charts": charts} | handle({"action": "rules"}), separators=(",", ":"))
