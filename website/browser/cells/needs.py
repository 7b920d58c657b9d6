"""Work out which statements in the cells above must run before a cell can."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from website.browser.cells.calls import EVERY_NAME, RANDOM, SETTINGS
from website.browser.cells.usage import Effects, Usage

# A line that binds names, for code that is too unfinished to parse.
BINDING_LINE = re.compile(r"^(?:(?:def|class) +(\w+)|([\w, ]+)=(?!=))", re.MULTILINE)


@dataclass(eq=False)
class Step:
    """One statement of a cell. A cell that does not parse is a single step with no `node`."""

    cell: int
    node: ast.stmt | None
    text: str
    usage: Usage
    # The steps that bound the names that this one reads. If one of them fails, this cannot run.
    needs: set[Step] = field(default_factory=set)
    # The steps that may have changed those values since. If one of them fails, this still runs.
    follows: set[Step] = field(default_factory=set)
    draws_unseeded: bool = False
    changes_a_module: bool = False


@dataclass
class Value:
    """What is known of the value that a name has."""

    bound_by: Step
    perhaps_bound_by: set[Step]
    # A name for each piece of memory that it may reach: a package's name, or a step and a variable.
    memory: set[str | tuple[Step, str]]
    when_used: Effects


class Chapter:
    """The steps of a chapter's cells, each linked to the earlier ones that it depends on."""

    def __init__(self, sources: Iterable[str]) -> None:
        self.steps: list[Step] = []
        self.values: dict[str, Value] = {}
        self._changed_by: dict[object, set[Step]] = defaultdict(set)
        self._seeded = False
        imports: dict[str, str] = {}
        for cell, source in enumerate(sources):
            for node, text, usage in _statements(source, tuple(imports.items())):
                imports = usage.imports
                self._add(Step(cell, node, text, usage))

    def steps_of(self, cell: int) -> list[Step]:
        """A cell's own steps."""
        return [step for step in self.steps if step.cell == cell]

    def leading_to(self, steps: Iterable[Step], essential_only: bool = False) -> list[Step]:
        """These steps and all that they depend on, in the order of the page."""
        found, waiting = set(), list(steps)
        while waiting:
            step = waiting.pop()
            if step not in found:
                found.add(step)
                waiting += step.needs if essential_only else step.needs | step.follows
        return [step for step in self.steps if step in found]

    def _add(self, step: Step) -> None:
        usage, effects = step.usage, self._with_functions_used(step.usage.now)
        for name in effects.reads | {SETTINGS}:
            if value := self.values.get(name):
                step.needs.add(value.bound_by)
                step.follows |= value.perhaps_bound_by
            for piece in self._memory(name):
                step.follows |= self._changed_by[piece]
        if EVERY_NAME in effects.reads:
            step.follows.update(self.steps)

        self._seeded |= usage.seeds
        step.draws_unseeded = RANDOM in effects.reads and not self._seeded
        changed = set(effects.changes)
        if effects.changes_arguments:
            changed |= {name for name in usage.now.reads if name not in usage.imports}
        bound = {name: self._value(step, name, shared) for name, shared in usage.binds.items()}
        for name in changed:
            for piece in self._memory(name) | (bound[name].memory if name in bound else set()):
                self._changed_by[piece].add(step)
                step.changes_a_module |= isinstance(piece, str) and piece.startswith("import ")
        self.values |= bound
        self.steps.append(step)

    def _memory(self, name: str) -> set[str | tuple[Step, str]]:
        """A name with no value stands for itself: `FILES`, or a `global` that a function sets."""
        return self.values[name].memory if name in self.values else {name}

    def _with_functions_used(self, direct: Effects) -> Effects:
        """A function reads the names in its body when it is called, not when it is defined."""
        effects = Effects()
        seen: set[str] = set()
        effects.include(direct)
        while waiting := effects.reads - seen:
            seen |= waiting
            for name in waiting & self.values.keys():
                effects.include(self.values[name].when_used)
        return effects

    def _value(self, step: Step, name: str, shared: set[str]) -> Value:
        if path := step.usage.imports.get(name):
            return Value(step, set(), {f"import {path.partition('.')[0]}"}, Effects())
        value = Value(step, set(), {(step, name)}, Effects())
        value.when_used.include(step.usage.later)
        if name in self.values and name not in step.usage.surely_binds:
            earlier = self.values[name]
            value.perhaps_bound_by = {earlier.bound_by, *earlier.perhaps_bound_by}
            shared = shared | {name}
        for other in shared & self.values.keys():
            value.memory |= self.values[other].memory
            value.when_used.include(self.values[other].when_used)
        return value


@lru_cache(maxsize=500)
def _statements(
    source: str, imported: tuple[tuple[str, str], ...]
) -> list[tuple[ast.stmt | None, str, Usage]]:
    """Each of a cell's statements, with a text that only a change of meaning alters."""
    statements: list[tuple[ast.stmt | None, str, Usage]] = []
    imports = dict(imported)
    try:
        for node in ast.parse(source).body:
            usage = Usage(imports)
            usage.visit(node)
            imports = usage.imports
            statements.append((node, ast.dump(node), usage))
    except SyntaxError, ValueError, RecursionError, MemoryError:
        usage = Usage(dict(imported))
        for name in re.findall(r"\w+", " ".join(map(" ".join, BINDING_LINE.findall(source)))):
            usage.visit(ast.Name(name, ast.Store()))
        return [(None, source, usage)]
    return statements
