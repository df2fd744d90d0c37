"""What every procedure must do, whatever its game. Situations are generated from its own schema."""

from collections import Counter, defaultdict
from contextlib import suppress
from fractions import Fraction
from math import prod

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import firelane
from firelane.dice.faces import DiceNeeded, Entered, Seeded
from firelane.kit.registry import all_rulesets
from firelane.queries.query import Query
from firelane.tables.rules import Rules
from firelane.text.errors import InputError


def values_of(schema):
    if "build" in schema:
        build = schema["build"]
        extras = st.lists(st.sampled_from(build["more"]), min_size=build["repeats"], max_size=2, unique=True)
        one = st.builds(
            lambda first, more: first + build["then"] * bool(more) + "+".join(more),
            st.sampled_from(build["first"]),
            extras,
        )
    elif schema["choices"]:
        one = st.sampled_from(schema["choices"])
    elif schema["kind"] == "whole":
        low, high = schema["least"], schema["most"]
        one = st.integers(max(low, -3), min(high, 5)) | st.integers(max(low, -20), min(high, 110))
    elif schema["kind"] == "distance":
        one = st.integers(1, 40) | st.integers(0, 800).map(lambda halves: halves / 2)
    else:
        one = st.booleans()
    return st.lists(one, min_size=1, max_size=2) if schema["repeated"] else one


def queries(ruleset, procedure):
    """Start from the example, and keep each random change that leaves a legal situation."""
    described = firelane.handle({"action": "rules", "ruleset": ruleset.name, "procedure": procedure.name})
    schemas = described["rulesets"][0]["procedures"][0]["inputs"]
    values = {one["name"]: values_of(one) if one["required"] else values_of(one) | st.none() for one in schemas}
    options = {ruling.id: st.sampled_from(list(ruling.options)) for one in all_rulesets() for ruling in one.rulings}
    some_names = st.lists(st.sampled_from(list(values)), min_size=1, max_size=3) if values else st.nothing()

    @st.composite
    def query_of(draw):
        rules = Rules({ruling: draw(option) for ruling, option in options.items()})
        inputs = dict(procedure.example)
        query = Query(procedure.situation(**inputs), rules)
        for _ in values:
            changed = inputs | {name: draw(values[name]) for name in draw(some_names)}
            with suppress(InputError):
                query, inputs = Query(procedure.situation(**changed), rules), changed
        return query

    return query_of()


def odds_by_feeding_every_face(query, most_rolls):
    """The odds as the roller gives them, or None if that takes too many rolls."""
    ways_of = Counter()
    waiting, pots, no_spare = [((), 1, 1)], [], Seeded(0)

    class Watched(Entered):
        def chits(self, pot, count, label):
            pots[:] = [pot]
            return super().chits(pot, count, label)

    for _ in range(most_rolls):
        if not waiting:
            odds = defaultdict(Fraction)
            for (outcome, out_of), ways in ways_of.items():
                odds[outcome] += Fraction(ways, out_of)
            return dict(odds)
        faces, ways, out_of = waiting.pop()
        try:
            ways_of[query.roll(Watched(faces, no_spare)).outcome, out_of] += ways
        except DiceNeeded as needed:
            if prod(wanted.sides or len(pots[0]) for wanted in needed.wanted) > most_rolls:
                return None
            if sides := needed.wanted[0].sides:
                left = dict.fromkeys(range(1, sides + 1), 1)
            else:
                left = {chit: copies - faces.count(chit) for chit, copies in pots[0].items()}
            out_of *= sum(left.values())
            waiting += [((*faces, face), ways * copies, out_of) for face, copies in left.items() if copies]
    return None


def exact_odds(query):
    ways = query.count()
    return {outcome: Fraction(count, ways.total) for outcome, count in ways.counts.items()}


def check_odds(query):
    """They sum to 1, and a second count gives the same."""
    odds = exact_odds(query)
    assert sum(odds.values()) == (0 if query.no_shot else 1)
    assert all(chance > 0 for chance in odds.values())
    assert exact_odds(query) == odds


def check_every_face(query, most_rolls):
    """Returns whether the odds were really checked: not so if there is no shot, or too many rolls are needed."""
    fed = odds_by_feeding_every_face(query, most_rolls)
    if fed is None or query.no_shot:
        return False
    assert fed == exact_odds(query)
    return True


def check_procedure(ruleset, procedure, small=(), fewest=3):
    """Every check, on generated situations, and then every set of faces on the queries in `small`.

    It fails unless at least `fewest` different situations had their odds checked against every set of faces.
    """
    checked = set()

    @settings(max_examples=20, phases=[Phase.generate])  # shrinking these takes minutes
    @given(query=queries(ruleset, procedure), seed=st.integers(0, 2**32))
    def check_generated(query, seed):
        check_odds(query)
        check_roll(query, seed)
        check_rulings(query)
        check_answers(query, seed)
        if check_every_face(query, most_rolls=700):
            checked.add(repr(query.situation))

    check_generated()
    for query in small:
        assert check_every_face(query, most_rolls=100_000), f"too large, or no shot: {query.situation!r}"
        checked.add(repr(query.situation))
    assert len(checked) >= fewest, (
        f"Only {len(checked)} situations of {ruleset.name} {procedure.name} were small enough to check against "
        f"every set of faces, and {fewest} are needed. List some small ones for it."
    )


def check_answers(query, seed):
    """The text of each kind of result starts with the answer that its JSON gives."""
    chosen = {"rulings": query.rules.picked}
    measure = query.procedure.headline(query.situation)[0].measure
    for result in (
        firelane.odds(query.situation, **chosen),
        firelane.odds(query.situation, times=2, measure=measure, **chosen),
        firelane.roll(query.situation, seed=seed, **chosen),
    ):
        assert str(result).splitlines()[0] == result.to_json()["answer"]


def check_roll(query, seed):
    """Its outcome is a possible one, and its faces entered back give the same roll."""
    rolled = query.roll(Seeded(seed))
    assert query.no_shot or rolled.outcome in query.count().counts
    entered = Entered([face.face for face in rolled.faces], Seeded(0))
    assert query.roll(entered) == rolled
    entered.check_all_used()


def check_rulings(query):
    """A ruling is named exactly when its other option changes the odds."""
    odds = query.count()
    named = query.rulings_on_odds(odds)

    def changes_the_odds(ruling):
        try:
            others = (Query(query.situation, rules) for rules in query.rules.otherwise(ruling))
            return any(other.throw != query.throw and other.count() != odds for other in others)
        except InputError:
            return True

    bearing = {ruling for one in all_rulesets() for ruling in one.rulings if changes_the_odds(ruling)}
    assert set(named) == bearing, (query.situation, query.rules.picked)
