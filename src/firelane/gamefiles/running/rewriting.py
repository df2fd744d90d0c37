"""Other steps with the same odds that are less work to count. A roll still follows the rule as it was written."""

from collections.abc import Sequence

from firelane.gamefiles.running.steps import Branch, Loop, Read, Set, Step, every_step, read_by, written_by
from firelane.gamefiles.running.terms import Apply, Slot, Term, names_in
from firelane.gamefiles.running.values import add, subtract

_FARTHEST_MOVE = 40  # steps


def readings_together(steps: Sequence[Step]) -> list[Step]:
    """The same steps, with each reading moved up to the handful's last step if nothing between them bears on it.

    A handful is far more work to carry than the numbers read from it. Sums go last, since only they can be merged.
    """
    ordered: list[Step] = []
    for step in steps:
        place = len(ordered)
        if isinstance(step, Read):
            reads, adds_up = read_by(step), step.function in ("count", "total")
            for earlier in range(len(ordered) - 1, max(-1, len(ordered) - _FARTHEST_MOVE), -1):
                other = ordered[earlier]
                if isinstance(other, Branch | Loop):
                    writes = {name for inner in every_step([other]) for name in written_by(inner)}
                else:
                    writes = set(written_by(other))
                same_hand = isinstance(other, Read) and other.hand == step.hand
                if step.hand in writes or same_hand:
                    place = earlier + 1
                if reads & writes or step.target in writes or (same_hand and adds_up):
                    break
        ordered.insert(place, step)
    return ordered


def in_two(step: Set, live: frozenset[str]) -> tuple[Set, Set] | None:
    """Make a step of the `a + b` in `a + b + c`, if that lets `a` and `b` be forgotten before they meet `c`."""
    if not isinstance(step.term, Apply) or len(names := names_in(step.term)) < 3:
        return None
    name = f"{step.target}, first part"

    def taken_out(term: Apply) -> tuple[Term, Term] | None:
        for place, part in enumerate(term.parts):
            if not isinstance(part, Apply):
                continue
            own, before, after = names_in(part), term.parts[:place], term.parts[place + 1 :]
            found: tuple[Term, Term] | None = None
            if own == names:
                found = taken_out(part)
            elif len(own - names_in(*before, *after) - (live - {step.target})) > 1:
                found = part, Slot(name)
            if found:
                return found[0], Apply(term.function, (*before, found[1], *after))
        return None

    while name in names:
        name += " again"
    found = taken_out(step.term)
    return found and (Set(step.line, name, found[0]), Set(step.line, step.target, found[1]))


def as_one_reading(step: Set, earlier: Sequence[Step], live: frozenset[str]) -> list[Step] | None:
    """Make `count(t >= 4) + count(t = 6)` one total, in which a 6 is worth 2, if neither count is needed again.

    This gives the steps that take the place of the `earlier` ones and this one.
    """
    if not _is_sum(step.term):
        return None
    used: dict[int, Set | Read] = {}  # by place, the steps that lead to this sum

    def per_die(term: Term, end: int) -> Term | None:
        if isinstance(term, Apply) and _is_sum(term):
            left, right = (per_die(part, end) for part in term.parts)
            return left and right and Apply(term.function, (left, right))
        if not isinstance(term, Slot):
            return None
        for place in range(end - 1, max(-1, len(earlier) - _FARTHEST_MOVE), -1):
            if not isinstance(source := earlier[place], Set | Read):
                break
            if source.target == term.name:
                if place in used:
                    break
                used[place] = source
                if isinstance(source, Set):
                    return per_die(source.term, place)
                return Apply(bool, (source.test,)) if source.function == "count" else None
        return None

    if (worth := per_die(step.term, len(earlier))) is None:
        return None
    first, counts = min(used), [source for source in used.values() if isinstance(source, Read)]
    between = [other for place, other in enumerate(earlier[first:], first) if place not in used]
    dropped = {source.target for source in used.values()}
    needed = (live - {step.target}).union(*map(read_by, (*between, *counts)))
    changed = {name for other in between for name in written_by(other)}
    if len({count.hand for count in counts}) > 1 or dropped & needed or changed & names_in(worth):
        return None
    total = Read(step.line, counts[0].hand, f"{step.target}, as one total", "total", worth, tested=True)
    return [*earlier[:first], total, *between, Set(step.line, step.target, Slot(total.target))]


def _is_sum(term: Term) -> bool:
    return isinstance(term, Apply) and term.function in (add, subtract)
