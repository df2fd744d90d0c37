"""What a plan still needs after each of its steps, so that counting can forget the rest as early as it can.

Handfuls that share dice, or chits from one bag, depend on each other. They are kept together, in one tray.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from firelane.gamefiles.running.rewriting import as_one_reading, in_two, readings_together
from firelane.gamefiles.running.steps import (
    Branch,
    Explode,
    Loop,
    Read,
    Roll,
    Say,
    Set,
    Step,
    every_step,
    hands_read,
    read_by,
    terms_of,
    written_by,
)
from firelane.gamefiles.running.terms import Known, Slot, cost_of, names_in


class Needs(NamedTuple):
    """The names and handfuls that some later step reads: as the columns that hold them, and the handfuls as bits."""

    names: frozenset[str]
    columns: frozenset[str]
    hands: int


class Task(NamedTuple):
    """A step to count, with the columns that it touches and what is needed after it.

    `names` are those in its own terms, and `cost` is the work of those terms. A branch has two `blocks` and a loop one.
    `reads` are the last readings of a handful, if they are counted together with the step.
    """

    step: Step
    touches: frozenset[str]
    after: Needs
    names: tuple[str, ...]
    cost: int
    blocks: tuple["Block", ...] = ()
    reads: tuple[Read, ...] = ()


class Block(NamedTuple):
    before: Needs
    tasks: Sequence[Task]


class Schedule:
    def __init__(self, steps: Sequence[Step], results: Sequence[str]) -> None:
        self.tray_of: dict[str, str] = {}
        for step in every_step(steps):
            hands = hands_read(step) + (() if isinstance(step, Set | Read) else written_by(step))
            trays = {self.tray_of.setdefault(hand, hand) for hand in hands}
            if len(trays) > 1:
                one = min(trays)
                self.tray_of = {hand: one if tray in trays else tray for hand, tray in self.tray_of.items()}
        self.bit = {hand: 1 << place for place, hand in enumerate(self.tray_of)}
        self.trays = frozenset(self.tray_of.values())
        self.shared_trays = frozenset(tray for hand, tray in self.tray_of.items() if tray != hand)
        self._only_counts: dict[int, Read] = {}
        self.block = self._block(steps, frozenset(results))

    def only_count(self, roll: Roll) -> Read | None:
        """The count that comes straight after a roll, if the rule reads nothing else of those dice."""
        return self._only_counts.get(id(roll))

    def _columns(self, names: frozenset[str] | set[str]) -> frozenset[str]:
        return frozenset(map(self.tray_of.get, names, names) if self.shared_trays else names)

    def _needs(self, names: frozenset[str]) -> Needs:
        return Needs(names, self._columns(names), sum(self.bit[hand] for hand in names.intersection(self.bit)))

    def _block(self, steps: Sequence[Step], live: frozenset[str]) -> Block:
        tasks: list[Task] = []
        needs = self._needs(live)
        steps = [step for step in steps if not isinstance(step, Say)]
        following = {id(step): next_step for step, next_step in pairwise(steps)}
        waiting = readings_together(steps)
        while waiting:
            step = waiting.pop()
            if isinstance(step, Set) and step.target not in live and isinstance(step.term, Known | Slot):
                continue
            if isinstance(step, Set) and (rewritten := as_one_reading(step, waiting, live)):
                waiting = rewritten
                continue
            if isinstance(step, Set) and (halves := in_two(step, live)):
                waiting += halves
                continue
            task, live = self._task(step, needs)
            if tasks and isinstance(step, Read | Explode) and _joins(step, tasks[-1]):
                later = tasks.pop()
                reads = (step, *later.reads) if isinstance(step, Read) else later.reads
                task = _merged(task, later, reads)
            elif tasks and isinstance(step, Roll) and _reads_once(tasks[-1], step):
                (read,) = tasks[-1].reads
                if read.function == "count" and read is following[id(step)]:
                    self._only_counts[id(step)] = read
                if not step.bag and self.tray_of[step.hand] not in self.shared_trays:
                    task = _merged(task, tasks.pop(), (read,))
            tasks.append(task)
            needs = self._needs(live)
        return Block(needs, tasks[::-1])

    def _task(self, step: Step, after: Needs) -> tuple[Task, frozenset[str]]:
        """A step's task, and the names that are needed before it."""
        live, reads, writes = after.names, read_by(step), written_by(step)
        blocks: tuple[Block, ...] = ()
        if isinstance(step, Branch):
            blocks = self._block(step.then, live), self._block(step.otherwise, live)
            live = blocks[0].before.names | blocks[1].before.names
        elif isinstance(step, Loop):
            live |= _read_before_set(step.body)[0]
            blocks = (self._block(step.body, live | {step.going}),)
        touches = self._columns(reads.union(writes)).union(*(task.touches for one in blocks for task in one.tasks))
        last = isinstance(step, Read) and step.function in ("count", "total") and step.hand not in live
        terms = terms_of(step)
        task = Task(
            step,
            touches,
            after,
            tuple(sorted(names_in(*terms))),
            cost_of(*terms),
            blocks,
            (step,) if last and isinstance(step, Read) else (),
        )
        return task, live.difference(writes) | reads


def _read_before_set(steps: Sequence[Step]) -> tuple[set[str], set[str]]:
    """The names that some steps may read before they set them, and the names that they surely set."""
    read: set[str] = set()
    done: set[str] = set()
    for step in steps:
        reads, writes = read_by(step), set(written_by(step))
        if isinstance(step, Branch):
            (one, one_sets), (other, other_sets) = _read_before_set(step.then), _read_before_set(step.otherwise)
            reads, writes = reads | one | other, one_sets & other_sets
        elif isinstance(step, Loop):
            reads |= _read_before_set(step.body)[0]
        read |= reads - done
        done |= writes
    return read, done


def _reads_once(task: Task, roll: Roll) -> bool:
    """Whether a task is the only reading of a roll, and adds up its dice."""
    return len(task.reads) == 1 and task.step is task.reads[0] and task.step.hand == roll.hand


def _merged(first: Task, second: Task, reads: tuple[Read, ...]) -> Task:
    names = tuple(sorted({*first.names, *second.names}))
    return Task(first.step, first.touches | second.touches, second.after, names, first.cost, (), reads)


def _joins(step: Read | Explode, later: Task) -> bool:
    """Whether a step can be counted as part of the last readings of its handful, which come next."""
    if not (later.reads and isinstance(later.step, Read) and later.step.hand == step.hand):
        return False
    if isinstance(step, Explode):
        return True
    return step.function in ("count", "total") and not any(step.target in read_by(read) for read in later.reads)
