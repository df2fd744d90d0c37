"""Paper for the page, as JSON. The server and the browser's Python both answer with this."""

import base64
from collections.abc import Mapping
from typing import Any

from firelane.kit.registry import find_ruleset
from firelane.printing.forms import paper_forms
from firelane.printing.printout import offers, printout
from firelane.service.options import rules_in_force


def downloads(request: Mapping[str, Any]) -> dict[str, Any]:
    """A PDF with its warnings or, for `offers`, the pieces that a rule set has and the form for each."""
    if "offers" in request:
        ruleset, rules = find_ruleset(request["offers"]), rules_in_force(request.get("rulings"), request.get("rules"))
        return {"offers": offers(ruleset), "forms": paper_forms(ruleset, rules)}
    done = printout(request)
    return {"pdf": base64.b64encode(done.pdf).decode(), "filename": done.filename, "warnings": done.warnings}
