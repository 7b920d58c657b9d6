"""Which names a statement reads, binds and changes in place, found by reading it."""

import ast
from dataclasses import dataclass, field

from website.browser.cells import calls
from website.browser.cells.calls import FILES, RANDOM, SETTINGS

Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


@dataclass
class Effects:
    """What running some code does to the names around it."""

    reads: set[str] = field(default_factory=set)
    changes: set[str] = field(default_factory=set)
    changes_arguments: bool = False

    def include(self, other: Effects) -> None:
        """Take on another's effects as well."""
        self.reads |= other.reads
        self.changes |= other.changes
        self.changes_arguments |= other.changes_arguments


class Usage(ast.NodeVisitor):
    """Visits code in the order in which Python would run it.

    `imports` maps each imported name to its full path, such as "np" to "numpy".
    """

    def __init__(self, imports: dict[str, str]) -> None:
        self.imports = dict(imports)
        self.now = Effects()
        self.later = Effects()  # Those of the functions defined here, once they are called
        # For each name that may be bound, the names whose memory its value may share.
        self.binds: dict[str, set[str]] = {}
        self.surely_binds: set[str] = set()
        self.outer_names: set[str] = set()  # Declared `global` or `nonlocal`
        self.seeds = False  # It seeds the shared random generator.
        self.makes_unseeded_generator = False

    def visit_all(self, *nodes: ast.AST | None) -> None:
        """Visit those that are there."""
        for node in filter(None, nodes):
            self.visit(node)

    def visit_Name(self, node: ast.Name) -> None:
        if not isinstance(node.ctx, ast.Store) and node.id not in self.surely_binds:
            self.now.reads.add(node.id)
        if not isinstance(node.ctx, ast.Load):
            self._bind(node.id, set())

    def visit_Attribute(self, node: ast.Attribute | ast.Subscript) -> None:
        self.generic_visit(node)
        if not isinstance(node.ctx, ast.Load):
            self._change(node.value)

    visit_Subscript = visit_Attribute

    def visit_Assign(self, node: ast.Assign) -> None:
        self.visit(node.value)
        for target in node.targets:
            self._assign(target, node.value)

    def visit_AnnAssign(self, node: ast.AnnAssign | ast.NamedExpr) -> None:
        if node.value:
            self.visit(node.value)
            self._assign(node.target, node.value)

    visit_NamedExpr = visit_AnnAssign

    def visit_AugAssign(self, node: ast.AugAssign) -> None:
        self.visit(node.value)
        if isinstance(node.target, ast.Name):
            self.visit(ast.Name(node.target.id, ast.Load()))
            self._change(node.target)
        self._assign(node.target, node.target)

    def visit_Import(self, node: ast.Import) -> None:
        for alias in node.names:
            package = alias.name.partition(".")[0]
            self._import(alias.asname or package, alias.name if alias.asname else package)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> None:
        for alias in node.names:
            if alias.name == "*":  # It could bind anything, so every later cell has to run it.
                self.now.changes.add(SETTINGS)
            else:
                self._import(alias.asname or alias.name, f"{node.module}.{alias.name}")

    def visit_Global(self, node: ast.Global | ast.Nonlocal) -> None:
        self.outer_names.update(node.names)

    visit_Nonlocal = visit_Global

    def visit_For(self, node: ast.For) -> None:
        self.visit(node.iter)
        before = set(self.surely_binds)
        self._assign(node.target, node.iter)
        self.visit_all(*node.body, *node.orelse)
        self.surely_binds = before  # The loop may take no turn.

    def visit_While(self, node: ast.While | ast.If) -> None:
        self.visit(node.test)
        self._perhaps(*node.body)
        self._perhaps(*node.orelse)

    visit_If = visit_While

    def visit_Try(self, node: ast.Try) -> None:
        self._perhaps(*node.body, *node.orelse)
        for handler in node.handlers:
            self._perhaps(handler)
        self.visit_all(*node.finalbody)

    def visit_match_case(self, node: ast.match_case) -> None:
        self._perhaps(node.pattern, node.guard, *node.body)

    def visit_ListComp(self, node: Comprehension) -> None:
        inside = Usage(self.imports)
        for loop in node.generators:
            inside.visit(loop.iter)
            inside._assign(loop.target, loop.iter)
            inside.visit_all(*loop.ifs)
        inside.visit_all(*(getattr(node, part, None) for part in ("elt", "key", "value")))
        self.now.include(inside._seen_from_outside(set(inside.binds)))
        self.makes_unseeded_generator |= inside.makes_unseeded_generator
        self.later.changes_arguments |= isinstance(node, ast.GeneratorExp)

    visit_SetComp = visit_DictComp = visit_GeneratorExp = visit_ListComp

    def visit_FunctionDef(self, node: Function) -> None:
        self.visit_all(*node.args.defaults, *node.args.kw_defaults)
        parameters = {part.arg for part in ast.walk(node.args) if isinstance(part, ast.arg)}
        inside = Usage({name: p for name, p in self.imports.items() if name not in parameters})
        if isinstance(node, ast.Lambda):
            inside.visit(node.body)
        else:
            self.visit_all(*node.decorator_list, node.returns)
            self.visit_all(*(parameter.annotation for parameter in node.args.args))
            inside.visit_all(*node.body)
            self._bind(node.name, set())
        own = (parameters | set(inside.binds)) - inside.outer_names
        self.later.include(inside._seen_from_outside(own))
        self.later.changes |= inside.outer_names
        self.later.changes_arguments |= bool(inside.now.changes & parameters or inside.outer_names)
        self.makes_unseeded_generator |= inside.makes_unseeded_generator

    visit_AsyncFunctionDef = visit_Lambda = visit_FunctionDef

    def visit_Yield(self, node: ast.Yield) -> None:
        self.generic_visit(node)
        self.later.changes_arguments = True

    def visit_ClassDef(self, node: ast.ClassDef) -> None:
        inside = Usage(self.imports)
        inside.visit_all(*node.decorator_list, *node.bases, *node.body)
        self.now.reads |= inside.now.reads
        self.later.include(inside.later)
        self._bind(node.name, {name for base in node.bases for name in self._shared(base)})

    def visit_Call(self, node: ast.Call) -> None:
        self.generic_visit(node)
        name, path = _last_name(node.func), self._path(node.func)
        if isinstance(node.func, ast.Attribute) and not path and name in calls.CHANGING_METHODS:
            self._change(node.func.value)
        if name in calls.CHANGE_FIRST_ARGUMENT and node.args:
            self._change(node.args[0])
        for keyword in node.keywords:
            if keyword.arg == "out":
                self._change(keyword.value)
        if name in calls.LOOK_UP_NAMES and (name in ("eval", "exec") or not node.args):
            self.now.reads.add(calls.EVERY_NAME)
        if name in calls.READ_FILES:
            self.now.reads.add(FILES)
        if name in calls.WRITE_FILES or name == "open" or path == "os.remove":
            self.now.changes.add(FILES)
        if name in calls.CHANGE_SETTINGS:
            self.now.changes.add(SETTINGS)
        if calls.draws_from_shared_generator(path):
            self.now.reads.add(RANDOM)
            self.now.changes.add(RANDOM)
            self.seeds |= name == "seed"
        if name == "default_rng" and not (node.args or node.keywords):
            self.makes_unseeded_generator = True

    def _perhaps(self, *nodes: ast.AST | None) -> None:
        """Visit code that may not be run."""
        before = set(self.surely_binds)
        self.visit_all(*nodes)
        self.surely_binds = before

    def _bind(self, name: str, shared: set[str]) -> None:
        self.binds.setdefault(name, set()).update(shared)
        self.surely_binds.add(name)
        self.imports.pop(name, None)

    def _import(self, name: str, path: str) -> None:
        self._bind(name, set())
        self.imports[name] = path

    def _assign(self, target: ast.expr, value: ast.expr) -> None:
        shared = self._shared(value)
        self.visit(target)
        for part in ast.walk(target):
            if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store):
                self.binds[part.id] |= shared
        if isinstance(value, ast.Call) and _last_name(value.func) in calls.GIVE_ITERATORS:
            self.later.changes_arguments |= isinstance(target, ast.Name)

    def _change(self, node: ast.expr) -> None:
        while isinstance(node, ast.Attribute | ast.Subscript):
            node = node.value
        self.now.changes |= self._shared(node)

    def _shared(self, node: ast.AST) -> set[str]:
        """The names whose memory an expression's value may share, as a slice shares an array's."""
        parts: list[ast.AST] = []
        match node:
            case ast.Name(id=name):
                return {name} | self.binds.get(name, set())
            case ast.Attribute() | ast.Subscript() if not self._path(node):
                parts = [node.value]
            case ast.Call(func=function, args=arguments):
                name, path = _last_name(function), self._path(function)
                if path.partition(".")[0] in calls.TIDY_PACKAGES:
                    parts = [*arguments[:1]] if name in calls.GIVE_VIEWS else []
                elif name not in calls.GIVE_NEW_VALUES:
                    is_method = isinstance(function, ast.Attribute) and not path
                    parts = [function] if is_method else [*arguments, *node.keywords]
                    if not path:
                        parts.append(function)
            case ast.Attribute() | ast.BinOp() | ast.Compare() | ast.JoinedStr() | ast.UnaryOp():
                pass
            case _:
                parts = list(ast.iter_child_nodes(node))
        return {name for part in parts for name in self._shared(part)}

    def _path(self, node: ast.AST) -> str:
        """The full path of something imported, such as "numpy.random.rand", or else nothing."""
        if isinstance(node, ast.Attribute) and (owner := self._path(node.value)):
            return f"{owner}.{node.attr}"
        return self.imports.get(node.id, "") if isinstance(node, ast.Name) else ""

    def _seen_from_outside(self, own: set[str]) -> Effects:
        """All the effects, without those on the names that belong to this scope."""
        reads, changes = self.now.reads | self.later.reads, self.now.changes | self.later.changes
        return Effects(reads - own, changes - own, self.later.changes_arguments)


def _last_name(function: ast.expr) -> str:
    """The name by which something is called: "fit" for `model.fit`."""
    return getattr(function, "attr", None) or getattr(function, "id", "")
