"""Writes the statements that define a function again, with the defaults and the closure that it has now."""

import ast
import builtins
import contextlib
import inspect
import re
from types import FunctionType
from typing import Any

from optjob import _source
from optjob._values import Values


def behind(value: Any, values: Values) -> FunctionType | None:  # noqa: ANN401
    """Returns the function whose def gives a value, by itself or through its decorators."""
    inner, wrappers = value, 0
    while "__wrapped__" in getattr(inner, "__dict__", ()) and not inspect.ismethod(inner):
        inner, wrappers = inner.__wrapped__, wrappers + 1
    if wrappers and isinstance(inner, FunctionType) and not values.is_importable(inner):
        decorators = len(getattr(_source.locate(inner)[1], "decorator_list", []))
        # With more wrappers than decorators, one was added later. With fewer, this may be an inner one.
        has_its_name = inner.__globals__.get(inner.__code__.co_name) is value
        if wrappers == decorators or wrappers < decorators and has_its_name:
            return inner
    return value if isinstance(value, FunctionType) else None


def closure(function: FunctionType) -> dict[str, Any]:
    cells = {}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        # The cell of a variable that has not been set is empty.
        with contextlib.suppress(ValueError):
            cells[name] = cell.cell_contents
    return cells


def define(name: str, value: Any, function: FunctionType, values: Values) -> _source.Definition:  # noqa: ANN401
    """Gives a name the value, which is the function or what its decorators have made of it."""
    lines, node = _source.locate(function)
    # A decorator that returns the function itself has done its work, such as to register that.
    decorated = value is not function
    annotations, edits = _annotations(node), _present_defaults(function, node, values)
    if not decorated:
        # They may name what only the author has.
        foreign = (a for a in annotations if _source.names_in([a]) - vars(builtins).keys())
        edits += [(annotation, repr(ast.unparse(annotation))) for annotation in foreign]
    text = _source.cut(lines, node, edits, bare=not decorated)
    own, cells = function.__code__.co_name, closure(function)
    if isinstance(node, ast.Lambda):
        own, text = name, f"{'    ' if cells else ''}{name} = ({text})"
    if cells.get(own) is value:
        del cells[own]
    values.note_cells(function)

    indent = text[: len(text) - len(text.lstrip(" \t"))]
    if cells or indent and own != name:
        factory, given = _source.FACTORY + name, (values.of(*cell) for cell in cells.items())
        text = f"def {factory}({', '.join(cells)}):\n{text}\n{indent}return {own}\n"
        text += f"{name} = {factory}({', '.join(given)})"
    elif indent:
        text = f"if True:\n{text}"
    else:
        text = re.sub(
            rf"^((?:async )?def\s+){own}\b", rf"\g<1>{name}", text, count=1, flags=re.MULTILINE
        )
    text += "".join(f"\n{line}" for line in _additions(name, value, decorated, values))
    lazy = bool(function.__code__.co_flags & _source.LAZY_ANNOTATIONS)
    hints = _source.names_in(annotations) if decorated else set()
    return _source.Definition(text, node, function.__globals__, hints, lazy)


def _annotations(function: _source.Function) -> list[ast.expr]:
    found = [n.annotation for n in ast.iter_child_nodes(function.args) if isinstance(n, ast.arg)]
    return [a for a in (*found, getattr(function, "returns", None)) if a]


def _present_defaults(
    function: FunctionType, node: _source.Function, values: Values
) -> list[_source.Edit]:
    """Writes out the defaults, since the names in them may have other values by now."""
    keywords = zip(node.args.kwonlyargs, node.args.kw_defaults, strict=True)
    pairs = list(zip(node.args.defaults, function.__defaults__ or (), strict=False))
    pairs += [(d, (function.__kwdefaults__ or {})[a.arg]) for a, d in keywords if d]
    return [(d, values.of(ast.unparse(d), value)) for d, value in pairs if _source.names_in([d])]


def _additions(name: str, value: Any, decorated: bool, values: Values) -> list[str]:  # noqa: ANN401
    """Returns what was added after the def: attributes, or the cases of a singledispatch."""
    if decorated:
        cases = value.registry.items() if hasattr(value, "dispatch") else ()
        return [
            f"{name}.register(*{values.of(name, case)})" for case in cases if case[0] is not object
        ]
    attributes = (key for key in vars(value) if key != "__wrapped__")
    return [f"{name}.{key} = {values.of(f'{name}.{key}', vars(value)[key])}" for key in attributes]
