"""Writes the statements that define a class again, with the settings that it has now."""

import abc
import ast
import contextlib
import sys
from collections import ChainMap
from types import FunctionType

from optjob import _functions, _source
from optjob._errors import FunctionError
from optjob._folder import is_own_module
from optjob._origins import Origins, Scope, asks_the_machine, path_of
from optjob._values import Values, is_data


def define(cls: type, home: Scope, origins: Origins, values: Values) -> _source.Definition:
    """home is the namespace of the class's module, if Python no longer knows that by its name."""
    methods = [m for m in vars(cls).values() if isinstance(m, FunctionType)]
    methods = [m for m in methods if m.__code__.co_qualname.startswith(cls.__qualname__)]
    if cls.__module__ in sys.modules:
        home = vars(sys.modules[cls.__module__])
    elif methods:
        home = methods[0].__globals__
    scope = ChainMap(*map(_functions.closure, methods), dict(home))
    lines, node = _find(cls, methods, origins, home)
    if not isinstance(node, ast.ClassDef):
        return _source.Definition(_source.cut(lines, node), node, scope)

    # A decorator of the user's own has done its work, such as to register the class.
    decorators = (scope.get(path_of(decorator)[0]) for decorator in node.decorator_list)
    modules = [getattr(decorator, "__module__", "") for decorator in decorators]
    bare = bool(modules) and all(m == cls.__module__ or is_own_module(m) for m in modules)
    edits, additions = _present_settings(cls, node, bare, values)
    text = ("if True:\n" if node.col_offset else "") + _source.cut(lines, node, edits, bare)
    fields = [
        statement.annotation for statement in node.body if isinstance(statement, ast.AnnAssign)
    ]
    lazy = any(
        isinstance(n, ast.ImportFrom) and n.module == "__future__" for n in origins.nodes(home)
    )
    return _source.Definition(
        "\n".join([text, *additions]), node, scope, _source.names_in(fields), lazy
    )


def _find(
    cls: type, methods: list[FunctionType], origins: Origins, home: Scope
) -> tuple[list[str], ast.ClassDef | ast.Assign]:
    """Returns the latest definition that holds the methods. namedtuple and Enum also make classes by a call."""
    name = cls.__name__
    for lines, statement in origins.statements(home):
        found = []
        for node in ast.walk(statement):
            if isinstance(node, ast.Assign) and list(map(ast.unparse, node.targets)) == [name]:
                return lines, node
            if isinstance(node, ast.ClassDef) and node.name == name:
                span = range(node.lineno, (node.end_lineno or 0) + 1)
                if all(method.__code__.co_firstlineno in span for method in methods):
                    found.append(node)
        if found:
            # The branches of an if may each have one.
            return lines, min(found, key=lambda node: len(_assigned(node) ^ set(vars(cls))))
    raise FunctionError(f"Python has kept no source of {name}; define the class again")


def _assigned(node: ast.ClassDef) -> set[str]:
    parts = (part for s in node.body if not hasattr(s, "name") for part in ast.walk(s))
    return {p.id for p in parts if isinstance(p, ast.Name) and isinstance(p.ctx, ast.Store)}


def _present_settings(
    cls: type, node: ast.ClassDef, bare: bool, values: Values
) -> tuple[list[_source.Edit], list[str]]:
    """Returns edits for the attributes that the body sets, and statements for those that came later."""
    # A metaclass, such as Enum's, makes something else of the body.
    if type(cls) not in (type, abc.ABCMeta) or issubclass(cls, tuple):
        return [], []
    written: dict[str, ast.expr | None] = {getattr(s, "name", ""): None for s in node.body}
    for statement in node.body:
        if isinstance(statement, ast.Assign | ast.AnnAssign):
            target = statement.targets[0] if isinstance(statement, ast.Assign) else statement.target
            written[ast.unparse(target)] = statement.value
    edits, additions = [], []
    for key, value in vars(cls).items():
        if key.startswith(("__", "_abc_")) or not (is_data(value) or bare and key not in written):
            continue
        label, given = f"{cls.__name__}.{key}", written.get(key)
        if given is None:
            with contextlib.suppress(*[FunctionError] if key in _assigned(node) else []):
                additions.append(f"{label} = {values.of(label, value)}")
        elif not (
            ast.unparse(given) == repr(value)
            or asks_the_machine(given)
            or path_of(given)[-1] == "field"
        ):
            # What cannot travel, such as a lock, is made again.
            with contextlib.suppress(FunctionError):
                edits.append((given, values.of(label, value)))
    return edits, additions
