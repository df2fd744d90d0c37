"""Paper for the page, as JSON. The server and the browser's Python both answer with this."""

import base64
from collections.abc import Mapping
from typing import Any

from firelane.kit.registry import find_ruleset
from firelane.printing.forms import paper_forms
from firelane.printing.printout import Printout, offers, printout
from firelane.service.options import rules_in_force, with_game_loaded


def downloads(request: Mapping[str, Any]) -> dict[str, Any]:
    """A PDF with its warnings or, for `offers`, the pieces that a rule set has and the form for each."""
    if "offers" in request:
        ruleset = find_ruleset(with_game_loaded(request).get("ruleset") or request["offers"])
        rules = rules_in_force(request.get("rulings"), request.get("rules"), ruleset)
        return {"offers": offers(ruleset), "forms": paper_forms(ruleset, rules)}
    done = printout(request)
    files = {"files": list(map(_file_json, done.files))} if done.files else {}
    return _file_json(done) | files | {"warnings": done.warnings}


def _file_json(file: Printout) -> dict[str, Any]:
    return {"pdf": base64.b64encode(file.pdf).decode(), "filename": file.filename, "pages": file.pages}
