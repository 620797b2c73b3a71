"""Finds the statements by which a module or a notebook came by its names."""

import ast
import builtins
import importlib.util
import sys
from collections.abc import Iterator, Mapping
from types import ModuleType
from typing import Any, TypeAlias

from optjob import _source
from optjob._folder import Folder, is_own_module

Scope: TypeAlias = Mapping[str, Any]

# What these calls return here says nothing about a trial's machine.
_ASKS_THE_MACHINE = {"cpu_count", "device_count", "is_available"}


class Origins:
    def __init__(self, folder: Folder, copied: set[str]) -> None:
        self._folder, self._copied = folder, copied
        self._sources: dict[str, list[tuple[list[str], ast.Module]]] = {}

    def statements(self, scope: Scope) -> Iterator[tuple[list[str], ast.stmt]]:
        """Yields the statements at the top of a scope's source, the latest first."""
        if (key := scope.get("__file__") or scope.get("__name__", "")) not in self._sources:
            self._sources[key] = _source.parse(scope)
        for lines, tree in self._sources[key]:
            yield from ((lines, statement) for statement in reversed(tree.body))

    def asking(self, name: str, scope: Scope) -> str | None:
        """Returns the statement that last set a name, if it asks about the machine, as for a device."""
        for lines, statement in self.statements(scope):
            nodes = list(ast.walk(statement))
            if isinstance(statement, ast.Assign | ast.AnnAssign | ast.If) and any(
                isinstance(n, ast.Name) and n.id == name and isinstance(n.ctx, ast.Store)
                for n in nodes
            ):
                # The block under `if __name__ == "__main__"` is the whole program.
                guard = any(isinstance(n, ast.Name) and n.id == "__name__" for n in nodes)
                called = {n.attr for n in nodes if isinstance(n, ast.Attribute)}
                return (
                    _source.cut(lines, statement)
                    if called & _ASKS_THE_MACHINE and not guard
                    else None
                )
        return None

    def importing(self, name: str, value: object, scope: Scope) -> str | None:
        """Returns the imports that gave a name its value, as they were written."""
        found = []
        for node in (n for _, top in self.statements(scope) for n in ast.walk(top)):
            if isinstance(node, ast.Import):
                for alias in node.names:
                    bound = alias.name if alias.asname else alias.name.partition(".")[0]
                    has_run = alias.name in sys.modules and sys.modules.get(bound) is value
                    if has_run and (alias.asname or bound) == name:
                        self._folder.require(alias.name)
                        found.append(f"import {ast.unparse(alias)}")
            elif isinstance(node, ast.ImportFrom) and (scope.get("__package__") or not node.level):
                written = "." * node.level + (node.module or "")
                module = importlib.util.resolve_name(written, scope.get("__package__"))
                for alias in node.names:
                    given = name if alias.name == "*" else alias.name
                    exports = vars(sys.modules.get(module, builtins))
                    if (alias.asname or given) != name or exports.get(given, self) is not value:
                        continue
                    # The settings of a project may have been changed since they were imported.
                    is_code = isinstance(value, ModuleType) or hasattr(value, "__qualname__")
                    if module not in self._copied and (is_code or not is_own_module(module)):
                        self._folder.require(module)
                        return f"from {module} import {given}" + f" as {name}" * (given != name)
        return "\n".join(sorted(set(found))) or None
