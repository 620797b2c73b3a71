"""Writes a module that holds a function, and all that the function uses from outside itself.

The module is text, so a trial may have another version of Python. What can be imported is. Other
functions and classes are copied as they were written, and data travels with its present value.
"""

import ast
import builtins
import contextlib
import graphlib
import inspect
import re
import sys
from collections import ChainMap
from collections.abc import Iterable
from dataclasses import dataclass, field
from types import FunctionType
from typing import Any

from optjob import _source
from optjob._errors import FunctionError
from optjob._folder import Folder
from optjob._origins import Origins, Scope
from optjob._values import HELPERS, Values

_NOTEBOOK_BUILTINS = {"__IPYTHON__", "_", "display", "get_ipython"}
# The body of every class reads these.
_IMPLICIT = {"__annotations__", "__name__"}


@dataclass
class _Piece:
    """The statements that give one name its value."""

    value: object
    text: str = ""
    names: _source.Names = field(default_factory=_source.Names)


class Module:
    def __init__(self, folder: Folder, copied: set[str]) -> None:
        """copied names the modules that a trial cannot import, such as __main__."""
        self._folder, self._origins = folder, Origins(folder, copied)
        self.values = Values(folder, copied, self._copy)
        self._pieces: dict[str, _Piece] = {}
        self._scopes: dict[str, Scope] = {}
        self._flags = 0
        self._undefined: set[str] = set()

    def add(self, name: str, value: object, scope: Scope) -> None:
        """Has the module hold a value under the name that it has in a scope."""
        if name in self._pieces:
            if self._pieces[name].value is not value:
                raise FunctionError(
                    f"{name} stands for two things; pass working_dir, or rename one"
                )
            return
        piece = self._pieces[name] = _Piece(value)
        self._scopes.setdefault(scope.get("__name__", ""), scope)
        copied = not self.values.is_importable(value)
        if text := self._origins.asking(name, scope) or self._origins.importing(name, value, scope):
            self._take(piece, text, scope)
        elif copied and isinstance(value, type) and value.__name__ == name:
            self._copy_class(piece, value)
        elif copied and (function := self._defined_by(value)):
            self._copy_function(piece, name, function)
        else:
            self._take(piece, f"{name} = {self.values.of(name, value)}", {})

    def _copy(self, value: object) -> str | None:
        is_class = isinstance(value, type) and value.__module__ != "builtins"
        return self.name(value) if is_class or self._defined_by(value) else None

    def name(self, value: Any) -> str:  # noqa: ANN401
        """Adds a function or a class under its own name, or under a new one if that is taken."""
        for name, piece in self._pieces.items():
            if piece.value is value:
                return name
        inner = inspect.unwrap(value)
        own, scope = getattr(inner, "__name__", "function"), getattr(inner, "__globals__", {})
        taken = own in self._pieces or scope.get(own, value) is not value or own in vars(builtins)
        if not isinstance(value, type) and (taken or not own.isidentifier()):
            own = f"_{own.strip('<>')}_{len(self._pieces)}"
        self.add(own, value, scope if scope.get(own) is value else {})
        return own

    def text(self) -> str:
        pieces = self._pieces
        written = {name for piece in pieces.values() for name in piece.names.written}
        if "get_ipython" in self._undefined:
            raise FunctionError(
                "the function uses a magic or a ! command, and a trial has no IPython"
            )
        if undefined := sorted(self._undefined - written):
            raise FunctionError(f"the function uses {', '.join(undefined)}, which a trial lacks")

        def reach(names: Iterable[str]) -> set[str]:
            found, new = set[str](), pieces.keys() & names
            while new:
                found |= new
                new = (pieces.keys() & {n for name in new for n in pieces[name].names.read}) - found
            return found

        # A piece follows what it reads at once, and what that may call, unless that leads back to it.
        order = graphlib.TopologicalSorter[str]()
        for name, piece in pieces.items():
            needed = pieces.keys() & piece.names.at_once - {name}
            order.add(name, *sorted(needed | {n for n in reach(needed) if name not in reach([n])}))
        try:
            texts = [pieces[name].text for name in order.static_order()]
        except graphlib.CycleError as error:
            cycle = " and ".join(sorted(set(error.args[1])))
            raise FunctionError(f"{cycle} hold each other; define them at the top level") from None
        read = {name for piece in pieces.values() for name in piece.names.read}
        head = ["from __future__ import annotations"] if self._flags else []
        head += [line for name, line in HELPERS.items() if name in read]
        return "\n".join([*head, *texts]) + "\n"

    def _take(self, piece: _Piece, text: str, scope: Scope, also: Iterable[str] = ()) -> None:
        """Gives a piece its text, and adds what that reads from the scope."""
        piece.text, piece.names = text, _source.names(text, self._flags)
        piece.names.read |= (hints := {name for name in also if name in scope})
        piece.names.at_once |= hints
        for name in sorted(piece.names.read - _IMPLICIT - HELPERS.keys()):
            if name == "__file__" and not self._folder.relative(scope.get(name, "")):
                raise FunctionError("the function uses __file__; pass its folder as working_dir")
            if name in scope and name != "get_ipython":
                self.add(name, scope[name], scope)
            elif (
                name not in self._pieces and name not in vars(builtins).keys() - _NOTEBOOK_BUILTINS
            ):
                self._undefined.add(name)

    def _defined_by(self, value: Any) -> FunctionType | None:  # noqa: ANN401
        """Returns the function whose def gives this value, by itself or through its decorators."""
        inner, layers = value, 0
        while "__wrapped__" in getattr(inner, "__dict__", ()) and not inspect.ismethod(inner):
            inner, layers = inner.__wrapped__, layers + 1
        if layers and isinstance(inner, FunctionType) and not self.values.is_importable(inner):
            decorators = len(getattr(_source.locate(inner)[1], "decorator_list", []))
            if layers == decorators or layers < decorators and _is_global(value, inner):
                return inner
        return value if isinstance(value, FunctionType) else None

    def _copy_function(self, piece: _Piece, name: str, function: FunctionType) -> None:
        lines, node = _source.locate(function)
        code, own = function.__code__, function.__code__.co_name
        self._flags |= code.co_flags & _source.LAZY_ANNOTATIONS
        self._check_imports(node)
        decorated = getattr(node, "decorator_list", []) and (
            piece.value is not function or _is_global(function, function)
        )
        # A decorator may read the annotations. Otherwise they may name what only the author has.
        annotations = _annotations(node)
        edits = self._defaults(function, node)
        if not decorated:
            edits += [
                (a, repr(ast.unparse(a)))
                for a in annotations
                if _names([a]) - vars(builtins).keys()
            ]
        text = _source.cut(lines, node, edits, bare=not decorated)

        cells = _closure(function)
        if cells.get(own) is piece.value:
            del cells[own]
        indent = text[: len(text) - len(text.lstrip(" \t"))]
        if isinstance(node, ast.Lambda):
            text, indent = f"    {name} = ({text})" if cells else f"{name} = ({text})", "    "
            own = name
        if cells or indent and own != name:
            values = ", ".join(self.values.of(cell, value) for cell, value in cells.items())
            factory = _source.FACTORY + name
            text = f"def {factory}({', '.join(cells)}):\n{text}\n{indent}return {own}\n"
            text += f"{name} = {factory}({values})"
        elif own != name:
            text = re.sub(
                rf"^((?:async )?def\s+){own}\b", rf"\g<1>{name}", text, count=1, flags=re.MULTILINE
            )
        elif text.startswith((" ", "\t")):
            text = f"if True:\n{text}"
        self._take(piece, text, function.__globals__, _names(annotations) if decorated else ())

    def _defaults(self, function: FunctionType, node: _source.Function) -> list[_source.Edit]:
        """Writes out the defaults, since the names in them may have other values by now."""
        keywords = zip(node.args.kwonlyargs, node.args.kw_defaults, strict=True)
        pairs = list(zip(node.args.defaults, function.__defaults__ or (), strict=False))
        pairs += [(d, (function.__kwdefaults__ or {})[a.arg]) for a, d in keywords if d]
        return [(d, self.values.of(ast.unparse(d), value)) for d, value in pairs if _names([d])]

    def _copy_class(self, piece: _Piece, value: type) -> None:
        name, module = value.__name__, value.__module__
        methods = [m for m in vars(value).values() if isinstance(m, FunctionType)]
        methods = [m for m in methods if m.__code__.co_qualname.startswith(value.__qualname__)]
        if module not in self._scopes:
            known = methods[0].__globals__ if methods else {"__name__": module}
            self._scopes[module] = vars(sys.modules[module]) if module in sys.modules else known
        scope = ChainMap(*map(_closure, methods), dict(self._scopes[module]))
        scope.pop("__class__", None)
        places = [
            (lines, n) for lines, top in self._origins.statements(scope) for n in ast.walk(top)
        ]
        for lines, node in places:
            # namedtuple and Enum also make classes by a call.
            if isinstance(node, ast.Assign) and list(map(ast.unparse, node.targets)) == [name]:
                return self._take(piece, _source.cut(lines, node), scope)
            if not isinstance(node, ast.ClassDef) or node.name != name:
                continue
            starts = range(node.lineno, (node.end_lineno or 0) + 1)
            if all(m.__code__.co_firstlineno in starts for m in methods):
                break
        else:
            raise FunctionError(f"Python has kept no source of {name}; define the class again")

        self._check_imports(node)
        self._flags |= _source.LAZY_ANNOTATIONS * any(
            isinstance(n, ast.ImportFrom) and n.module == "__future__" for _, n in places
        )
        text = ("if True:\n" if node.col_offset else "") + _source.cut(lines, node)
        # A class of settings is often changed after it has been defined.
        changed = {
            n.attr
            for _, n in places
            if isinstance(n, ast.Attribute) and isinstance(n.ctx, ast.Store)
            if ast.unparse(n.value) == name and n.attr in vars(value)
        }
        for key in sorted(changed):
            text += f"\n{name}.{key} = {self.values.of(f'{name}.{key}', vars(value)[key])}"
        fields = [n.annotation for n in node.body if isinstance(n, ast.AnnAssign)]
        return self._take(piece, text, scope, _names(fields))

    def _check_imports(self, definition: ast.AST) -> None:
        for node in ast.walk(definition):
            if isinstance(node, ast.ImportFrom) and node.level:
                raise FunctionError("the function has a relative import; pass working_dir")
            if isinstance(node, ast.ImportFrom):
                self._folder.expect(node.module or "")
            elif isinstance(node, ast.Import):
                for alias in node.names:
                    self._folder.expect(alias.name)


def _is_global(value: object, function: FunctionType) -> bool:
    return function.__globals__.get(function.__code__.co_name) is value


def _closure(function: FunctionType) -> dict[str, Any]:
    cells = {}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        # The cell of a variable that has not been set is empty.
        with contextlib.suppress(ValueError):
            cells[name] = cell.cell_contents
    return cells


def _annotations(function: _source.Function) -> list[ast.expr]:
    found = [n.annotation for n in ast.iter_child_nodes(function.args) if isinstance(n, ast.arg)]
    return [a for a in (*found, getattr(function, "returns", None)) if a]


def _names(expressions: Iterable[ast.expr]) -> set[str]:
    return {n.id for e in expressions for n in ast.walk(e) if isinstance(n, ast.Name)}
