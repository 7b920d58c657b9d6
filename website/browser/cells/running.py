"""Run a cell. Every run starts from nothing, so no result depends on what was run before it."""

import ast
import linecache
import random
import re
import sys
import tempfile
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, chdir, contextmanager, redirect_stderr, redirect_stdout
from hashlib import sha256
from importlib import import_module
from typing import Any

import numpy as np

from website.browser.cells import absent, helping
from website.browser.cells.needs import Chapter, Step
from website.browser.cells.output import Output, Stream

# Each cell has its "source" as it is now, the "book"'s own, and a "seed" for unseeded draws.
Cells = list[dict[str, Any]]
NOTEBOOK_SYNTAX = re.compile(r"^\s*[%!?]|\?\s*$")


def run(report: Callable[[str], None], cells: Cells) -> dict[str, Any]:
    """Run the last of the cells, after the statements that it needs from the others."""
    chapter, last = Chapter(cell["source"] for cell in cells), len(cells) - 1
    steps = chapter.leading_to(chapter.steps_of(last))
    with Session(cells, Output(report)) as session:
        failures = session.run_in_order(chapter, steps)
        members = {name: public_members(value) for name, value in session.names.items()}
        result = _explain(session, failures) if session.stopped else {"state": "done"}
    out_of_memory = any(isinstance(error, MemoryError) for _, error in failures)
    return result | {
        "ran": sorted({step.cell for step in steps} - {last}),
        "signature": signature(chapter, cells, last),
        "members": members,
        "reusable": not (out_of_memory or any(step.changes_a_module for step in steps)),
    }


def signature(chapter: Chapter, cells: Cells, cell: int) -> str:
    """Changes whenever a cell's output could: with its code, or with any that it depends on."""
    parts = []
    for step in chapter.leading_to(chapter.steps_of(cell)):
        parts.append(step.text)
        if step.draws_unseeded or step.usage.makes_unseeded_generator:
            parts.append(str(cells[step.cell]["seed"]))
    return sha256("\n".join(parts).encode(errors="replace")).hexdigest()[:16]


def public_members(value: Any) -> list[str]:
    """The names that may follow a dot."""
    try:
        return [name for name in dir(value) if not name.startswith("_")]
    except Exception:  # A reader's class can break even this.
        return []


class Session(ExitStack):
    """No variables, an empty folder and default settings, for as long as a `with` block lasts."""

    def __init__(self, cells: Cells, output: Output) -> None:
        super().__init__()
        self.cells, self.output, self.stopped = cells, output, False
        self.files = [f"<cell {number} above>" for number in range(1, len(cells))] + ["<this cell>"]
        self.names: dict[str, Any] = {
            "__name__": "__main__",
            "display": output.display,
            "help": helping.show_help,
            "input": helping.refuse_input,
        }

    def __enter__(self) -> Session:
        absent.install_stand_ins()
        self.enter_context(_empty_folder())
        self.enter_context(np.errstate())
        self.enter_context(np.printoptions())
        self.enter_context(warnings.catch_warnings(action="default"))
        warnings.showwarning = self.output.warn  # type: ignore[assignment]
        self.enter_context(redirect_stdout(Stream(self.output, "printed")))
        self.enter_context(redirect_stderr(Stream(self.output, "warning")))
        self.callback(sys.setrecursionlimit, sys.getrecursionlimit())
        self.callback(_set_entropy, random.SystemRandom().getrandbits)
        self.callback(self.names.clear)
        for file, cell in zip(self.files, self.cells, strict=True):
            linecache.cache[file] = (0, None, cell["source"].splitlines(keepends=True), file)
        return self

    def run_in_order(self, chapter: Chapter, steps: list[Step]) -> list[tuple[Step, BaseException]]:
        """Returns the steps that failed. Only one that the last cell cannot do without stops it."""
        own = chapter.steps_of(len(self.cells) - 1)
        essential, failures = set(chapter.leading_to(own, essential_only=True)), []
        for step in steps:
            self.output.silent = step not in own
            try:
                self._run(step, is_last=step in own[-1:])
            except BaseException as error:
                if out_of_memory := isinstance(error, MemoryError):
                    self.names.clear()  # Or there may be no room left in which to say so.
                    traceback.clear_frames(error.__traceback__)
                failures.append((step, error))
                if step in essential or out_of_memory:
                    self.stopped = True
                    break
                for name in step.usage.surely_binds:
                    self.names.pop(name, None)
        return failures

    def _run(self, step: Step, is_last: bool) -> None:
        file, cell = self.files[step.cell], self.cells[step.cell]
        if step.node is None:
            exec(compile(cell["source"], file, "exec"), self.names)
            return
        # A cell that is run for another's sake draws the numbers that it drew when it was last run.
        chance = random.Random(f"{cell['seed']} {step.node.lineno} {step.node.col_offset}")
        if "random" in step.text:
            import_module("numpy.random")
        _set_entropy(chance.getrandbits)
        if step.draws_unseeded:
            random.seed(chance.getrandbits(32))
            np.random.seed(chance.getrandbits(32))  # noqa: NPY002
        if is_last and isinstance(step.node, ast.Expr):
            value = eval(compile(ast.Expression(step.node.value), file, "eval"), self.names)
            if value is not None and not _ends_with_semicolon(cell["source"], step.node):
                self.output.renew_allowance()
                self.output.display(value)
        else:
            exec(compile(ast.Module([step.node], []), file, "exec"), self.names)


def _explain(session: Session, failures: list[tuple[Step, BaseException]]) -> dict[str, Any]:
    """Show the error that stopped a run, and say which cell above, if any, is to blame."""
    _, error = failures[-1]
    if isinstance(error, ModuleNotFoundError) and (library := absent.library_of(error.name or "")):
        return {"state": "error", "library": library}
    # Python suggests a name like the one that it could not find, if it knows of one.
    for name in Chapter(cell["source"] for cell in session.cells[:-1]).values:
        if name != getattr(error, "name", None):
            session.names.setdefault(name)
    session.output.error(error, session.files)
    if isinstance(error, SyntaxError) and NOTEBOOK_SYNTAX.search(error.text or ""):
        note = "Commands with %, ! or ? work only in a notebook. To read about x, use help(x)."
        session.output.send("note", note)
    if isinstance(error, MemoryError):
        session.output.send("note", "That needs more memory than a cell can have. Try less data.")
    above = [step.cell for step, _ in failures if step.cell < len(session.cells) - 1]
    if above:
        return {"state": "error", "failed": above[-1]}
    if isinstance(error, NameError):
        in_the_book = Chapter(cell["book"] for cell in session.cells[:-1]).values
        if value := in_the_book.get(error.name or ""):
            return {"state": "error", "dropped": value.bound_by.cell, "name": error.name}
    return {"state": "error"}


def _ends_with_semicolon(source: str, node: ast.stmt) -> bool:
    line = source.split("\n")[(node.end_lineno or 1) - 1]
    return line.encode()[node.end_col_offset :].lstrip().startswith(b";")


def _set_entropy(source: Callable[[int], int]) -> None:
    """Choose where `np.random.default_rng()` gets a seed when it is given none.

    `numpy.random` is slow to load, so it is left alone until some code mentions it.
    """
    if module := sys.modules.get("numpy.random.bit_generator"):
        vars(module)["randbits"] = source


@contextmanager
def _empty_folder() -> Iterator[None]:
    """Work in a new folder, which also takes temporary files, and delete it afterwards."""
    usual = tempfile.tempdir
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, chdir(folder):
        tempfile.tempdir = folder
        try:
            yield
        finally:
            tempfile.tempdir = usual
