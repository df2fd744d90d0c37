"""What both ways of running give the browser: the static files, and what the page needs before any engine."""

import json
from pathlib import Path
from typing import Literal

from firelane.kit.registry import ruleset_names
from firelane.web.answering import respond

STATIC = Path(__file__).with_name("static")


def start_json(engine: Literal["server", "browser"], version: str = "") -> str:
    """The forms and the plain charts, which the page shows while Python starts or if it cannot.

    A site gives its engine's `version`, so that the page never recalls an answer from another.
    """
    charts = {name: respond({"action": "tables", "ruleset": name})["charts"] for name in ruleset_names()}
    start = {"engine": engine, "version": version, "charts": charts} | respond({"action": "rules"})
    return json.dumps(start, separators=(",", ":"))
