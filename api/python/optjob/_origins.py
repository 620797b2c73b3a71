"""Finds the statements by which a module or a notebook came by its names, and changed their values."""

import ast
import importlib.util
import sys
from collections.abc import Iterator, Mapping
from typing import Any, TypeAlias

from optjob import _source
from optjob._folder import Folder

Scope: TypeAlias = Mapping[str, Any]

# What these calls return here says nothing about a trial's machine.
_ASKS_THE_MACHINE = {"cpu_count", "device_count", "is_available"}
_SEEDS = {"manual_seed", "manual_seed_all", "seed", "seed_everything", "set_seed"}


def asks_the_machine(node: ast.AST) -> bool:
    return any(isinstance(n, ast.Attribute) and n.attr in _ASKS_THE_MACHINE for n in ast.walk(node))


def path_of(node: ast.expr) -> list[str]:
    """Returns the names along an expression: a, b and c for a.b[0].c()."""
    if isinstance(node, ast.Name):
        return [node.id]
    if isinstance(node, ast.Attribute):
        return [*path_of(node.value), node.attr]
    if isinstance(node, ast.Subscript | ast.Call):
        return path_of(node.func if isinstance(node, ast.Call) else node.value)
    return [""]


class Origins:
    def __init__(self, folder: Folder, copied_modules: set[str]) -> None:
        self._folder, self._copied_modules = folder, copied_modules
        self._sources: dict[str, list[tuple[list[str], ast.Module]]] = {}

    def statements(self, scope: Scope) -> Iterator[tuple[list[str], ast.stmt]]:
        """Yields the statements at the top of a scope's source, the latest first."""
        if (key := scope.get("__file__") or scope.get("__name__", "")) not in self._sources:
            self._sources[key] = _source.parse(scope)
        for lines, tree in self._sources[key]:
            yield from ((lines, statement) for statement in reversed(tree.body))

    def nodes(self, scope: Scope) -> Iterator[ast.AST]:
        return (node for _, statement in self.statements(scope) for node in ast.walk(statement))

    def binds(self, name: str, scope: Scope) -> bool:
        """Tells a name that may be unset, such as that of an optional import, from a mistake."""
        aliases = (n for n in self.nodes(scope) if isinstance(n, ast.alias))
        imported = any((a.asname or a.name.partition(".")[0]) == name for a in aliases)
        return imported or any(_sets(statement, name) for _, statement in self.statements(scope))

    def machine_query(self, name: str, scope: Scope) -> str | None:
        """Returns the statement that last set a name, if it asks about the machine, as for a device."""
        if any(isinstance(n, ast.Global) and name in n.names for n in self.nodes(scope)):
            return None
        for lines, statement in self.statements(scope):
            if _sets(statement, name):
                # The block under `if __name__ == "__main__"` is the whole program.
                is_program = isinstance(statement, ast.If) and "__name__" in ast.unparse(
                    statement.test
                )
                asks = asks_the_machine(statement) and not is_program
                return _source.cut(lines, statement) if asks else None
        return None

    def seeding(self, scope: Scope) -> list[tuple[str, str]]:
        """Returns the calls that seed a generator, in their order, each with the name that it starts with."""
        return [
            (path_of(s.value)[0], _source.cut(lines, s))
            for lines, s in self.statements(scope)
            if isinstance(s, ast.Expr)
            and isinstance(s.value, ast.Call)
            and path_of(s.value)[-1] in _SEEDS
        ][::-1]

    def changes(self, name: str, scope: Scope) -> list[list[str]]:
        """Returns the paths below a name that the source assigns to, calls, or passes to a function."""
        touched: list[ast.expr] = []
        for node in self.nodes(scope):
            if isinstance(node, ast.Attribute | ast.Subscript) and not isinstance(
                node.ctx, ast.Load
            ):
                touched.append(node)
            elif isinstance(node, ast.Call):
                touched += [node.func, *(a for a in node.args if isinstance(a, ast.Name))]
        return [path[1:] for path in map(path_of, touched) if path[0] == name]

    def imports(self, name: str, value: object, scope: Scope) -> tuple[str, str] | None:
        """Returns the module from which a name has its value, and the imports as they were written."""
        plain = {}
        for node in self.nodes(scope):
            if isinstance(node, ast.Import):
                for alias in node.names:
                    bound = alias.name if alias.asname else alias.name.partition(".")[0]
                    has_run = alias.name in sys.modules and sys.modules.get(bound) is value
                    if has_run and (alias.asname or bound) == name:
                        self._folder.require(alias.name)
                        plain[f"import {ast.unparse(alias)}"] = bound
            elif isinstance(node, ast.ImportFrom) and (scope.get("__package__") or not node.level):
                written = "." * node.level + (node.module or "")
                module = importlib.util.resolve_name(written, scope.get("__package__"))
                exports = getattr(sys.modules.get(module), "__dict__", {})
                for alias in node.names:
                    given = name if alias.name == "*" else alias.name
                    has_run = given in exports and exports[given] is value
                    if has_run and (alias.asname or given) == name and self._can_import(module):
                        renamed = "" if given == name else f" as {name}"
                        return module, f"from {module} import {given}{renamed}"
        return (min(plain.values()), "\n".join(sorted(plain))) if plain else None

    def _can_import(self, module: str) -> bool:
        return module not in self._copied_modules and self._folder.provides(module)


def _sets(statement: ast.stmt, name: str) -> bool:
    if isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        return statement.name == name
    stored = (
        n for n in ast.walk(statement) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)
    )
    return any(node.id == name for node in stored)
