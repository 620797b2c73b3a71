"""Writes a module that holds a function, and all that the function uses from outside itself.

The module is text, so a trial may have another version of Python. What can be imported is. Other
functions and classes are copied as they were written, and data travels with its present value.
"""

import ast
import builtins
import graphlib
import inspect
from collections.abc import Iterable
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any

from optjob import _classes, _functions, _source
from optjob._errors import FunctionError
from optjob._folder import Folder, is_own_module
from optjob._origins import Origins, Scope
from optjob._values import HELPERS, Values, is_data, is_mutable

_BUILTINS = vars(builtins).keys() - {"__IPYTHON__", "_", "display", "get_ipython"}
# The body of every class reads these.
_IMPLICIT = {"__annotations__", "__name__"}


@dataclass
class _Piece:
    """The statements that give one name its value."""

    value: object
    text: str = ""
    names: _source.Names = field(default_factory=_source.Names)


class Module:
    def __init__(
        self, folder: Folder, home: Scope, copied_modules: set[str], shared: set[int]
    ) -> None:
        """A trial cannot import the copied modules. shared is what an earlier try has found in values."""
        self._folder, self._home, self._copied_modules = folder, home, copied_modules
        self._origins = Origins(folder, copied_modules)
        self.values = Values(folder, copied_modules, shared, self._name_for)
        self._pieces: dict[str, _Piece] = {}
        self._flags = 0
        self._undefined: set[str] = set()
        self.frozen: list[str] = []
        """The variables that hold an answer about this machine, and travel with it."""

    def add(self, name: str, value: object, scope: Scope) -> None:
        """Has the module hold a value under the name that it has in a scope."""
        if name in self._pieces:
            if self._pieces[name].value is not value:
                raise FunctionError(
                    f"{name} stands for two things; pass working_dir, or rename one"
                )
            return
        piece = self._pieces[name] = _Piece(value)
        self._take(piece, self._define(name, value, scope))

    def name(self, value: Any) -> str:  # noqa: ANN401
        """Adds a function or a class under its own name, or under a new one if that is taken."""
        for name, piece in self._pieces.items():
            if piece.value is value:
                return name
        inner = inspect.unwrap(value)
        own, scope = getattr(inner, "__name__", "function"), getattr(inner, "__globals__", {})
        taken = own in self._pieces or scope.get(own, value) is not value or own in _BUILTINS
        if not isinstance(value, type) and (taken or not own.isidentifier()):
            own = f"_{own.strip('<>')}_{len(self._pieces)}"
        self.add(own, value, scope if scope.get(own) is value else {})
        return own

    def _name_for(self, value: Any) -> str | None:  # noqa: ANN401
        """Gives a name to what an expression cannot spell: code, and data that stands in several places."""
        if is_mutable(value):
            name = f"_shared_{self.values.number(value)}"
            if name not in self._pieces:
                piece = self._pieces[name] = _Piece(value)
                self._take(piece, _source.Definition(f"{name} = {self.values.spelled_out(value)}"))
            return name
        is_class = isinstance(value, type) and value.__module__ != "builtins"
        return self.name(value) if is_class or _functions.behind(value, self.values) else None

    def _define(self, name: str, value: Any, scope: Scope) -> _source.Definition:  # noqa: ANN401
        if query := self._origins.machine_query(name, scope):
            if not is_mutable(value):
                return _source.Definition(query, scope=scope)
            self.frozen.append(name)
        if imported := self._origins.imports(name, value, scope):
            module, text = imported
            changes = self._changes(name, value, scope) if is_own_module(module) else []
            return _source.Definition("\n".join([text, *changes]))
        if not self.values.is_importable(value):
            if isinstance(value, type) and value.__name__ == name:
                return _classes.define(value, scope or self._home, self._origins, self.values)
            if function := _functions.behind(value, self.values):
                return _functions.define(name, value, function, self.values)
        return _source.Definition(f"{name} = {self.values.of(name, value)}")

    def _changes(self, name: str, value: Any, scope: Scope) -> list[str]:  # noqa: ANN401
        """Returns statements that bring over what a script may have changed in an imported thing."""
        paths = self._origins.changes(name, scope)
        if is_mutable(value):
            return [f"_become({name}, {self.values.of(name, value, fresh=True)})"] if paths else []
        if not isinstance(value, ModuleType | type):
            return []
        # A module or a class that is passed on as a whole, as to setattr, may have changed anywhere.
        as_a_whole = [] in paths and "setattr" in {
            getattr(n, "id", "") for n in self._origins.nodes(scope)
        }
        keys = vars(value) if as_a_whole else {path[0] for path in paths if path}
        lines = []
        for key in sorted(k for k in keys if not k.startswith("_") and k in vars(value)):
            label, member = f"{name}.{key}", vars(value)[key]
            if is_mutable(member):
                lines.append(f"_become({label}, {self.values.of(label, member, fresh=True)})")
            elif is_data(member):
                lines.append(f"{label} = {self.values.of(label, member)}")
        return lines

    def _take(self, piece: _Piece, definition: _source.Definition) -> None:
        """Gives a piece its text, and adds what that reads from its scope."""
        scope = definition.scope
        if definition.node:
            self._check_imports(definition.node)
        self._flags |= _source.LAZY_ANNOTATIONS if definition.lazy else 0
        piece.text, piece.names = definition.text, _source.names(definition.text, self._flags)
        hints = definition.hints & scope.keys()
        piece.names.read |= hints
        piece.names.at_once |= hints
        if "globals" in piece.names.read:
            own = (n for n, v in scope.items() if getattr(v, "__module__", 0) == scope["__name__"])
            piece.names.read |= {name for name in own if not is_data(scope[name])}
        for name in sorted(piece.names.read - _IMPLICIT - HELPERS.keys()):
            if name == "__file__" and not self._folder.relative(scope.get(name, "")):
                raise FunctionError("the function uses __file__; pass its folder as working_dir")
            if name in scope and name != "get_ipython":
                self.add(name, scope[name], scope)
            elif name not in {*self._pieces, *_BUILTINS} and not self._origins.binds(name, scope):
                self._undefined.add(name)

    def _check_imports(self, definition: ast.AST) -> None:
        for node in ast.walk(definition):
            if isinstance(node, ast.ImportFrom) and node.level:
                raise FunctionError("the function has a relative import; pass working_dir")
            if isinstance(node, ast.ImportFrom):
                self._folder.expect(node.module or "")
            elif isinstance(node, ast.Import):
                for alias in node.names:
                    self._folder.expect(alias.name)

    def text(self) -> str:
        seeding = _Piece(None)
        if self._home.get("__name__") in self._copied_modules:
            calls = (
                text for name, text in self._origins.seeding(self._home) if name in self._pieces
            )
            self._take(seeding, _source.Definition("\n".join(calls), scope=self._home))
        pieces = [*(self._pieces[name] for name in self._order()), seeding]
        if "get_ipython" in self._undefined:
            raise FunctionError(
                "the function uses a magic or a ! command, and a trial has no IPython"
            )
        written = {name for piece in pieces for name in piece.names.written}
        if undefined := sorted(self._undefined - written):
            raise FunctionError(f"the function uses {', '.join(undefined)}, which a trial lacks")
        read = {name for piece in pieces for name in piece.names.read}
        head = ["from __future__ import annotations"] if self._flags else []
        head += [line for name, line in HELPERS.items() if name in read]
        return "\n".join([*head, *(piece.text for piece in pieces)]).rstrip() + "\n"

    def _order(self) -> list[str]:
        """Puts each piece after those that it reads as it runs, such as its decorators and base classes.

        It also follows all that those may use when they are called, unless that leads back to it.
        """
        order = graphlib.TopologicalSorter[str]()
        for name, piece in self._pieces.items():
            needed = self._pieces.keys() & piece.names.at_once - {name}
            useful = {
                other for other in self._used_by(needed) if name not in self._used_by([other])
            }
            order.add(name, *sorted(needed | useful))
        try:
            return list(order.static_order())
        except graphlib.CycleError as error:
            cycle = " and ".join(sorted(set(error.args[1])))
            raise FunctionError(f"{cycle} hold each other; make them inside the function") from None

    def _used_by(self, names: Iterable[str]) -> set[str]:
        """Returns the pieces of these names, and all that they use, directly or not."""
        found, new = set[str](), self._pieces.keys() & names
        while new:
            found |= new
            read = {other for name in new for other in self._pieces[name].names.read}
            new = (self._pieces.keys() & read) - found
        return found
