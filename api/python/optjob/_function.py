"""Finds a function's source, and refuses one that would not run by itself."""

import __future__

import ast
import builtins
import dis
import inspect
import warnings
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from types import CodeType, FunctionType

from optjob import _runner
from optjob._errors import FunctionError
from optjob._space import Distribution

_LAZY_ANNOTATIONS = __future__.annotations.compiler_flag
_NOTEBOOK_BUILTINS = {"__IPYTHON__", "_", "display", "get_ipython"}
# The body of every class reads these.
_IMPLICIT = {"__annotations__", "__name__"}
_LOADS = {"LOAD_FROM_DICT_OR_GLOBALS", "LOAD_GLOBAL", "LOAD_NAME"}


@dataclass(frozen=True)
class Function:
    """A module that defines one function under a name."""

    name: str
    source: str


def pack(function: Callable[..., object], parameters: Mapping[str, Distribution]) -> Function:
    """Returns what a trial needs in order to call the function with these parameters."""
    if hasattr(function, "__wrapped__"):
        raise _decorated(getattr(function, "__name__", "the function"))
    if not isinstance(function, FunctionType):
        raise FunctionError(f"{function!r} is not a plain function; write a def that does its work")
    code, label = function.__code__, function.__name__
    if code.co_flags & (inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR):
        raise FunctionError(f"{label} is async; write a plain def that calls asyncio.run")

    # Python has given its warnings about this text once already.
    with warnings.catch_warnings(action="ignore"):
        lines, node = _locate(function)
        packed = _cut(lines, node, code)
        outside = set(code.co_freevars) - {packed.name}
        # A nonlocal statement would not compile by itself.
        outside = outside or _outside_names(packed, function)
    if "get_ipython" in outside:
        raise FunctionError(f"{label} uses a magic or a ! command, and a trial has no IPython")
    if outside:
        raise FunctionError(
            f"{label} uses {', '.join(sorted(outside))} from outside itself, and only its own "
            "source reaches a trial; move each import, constant and helper into the function"
        )
    if any(isinstance(inner, ast.ImportFrom) and inner.level for inner in ast.walk(node)):
        raise FunctionError(f"{label} has a relative import; name a package that the image has")
    _check_arguments(function, parameters)
    return packed


def _decorated(name: str) -> FunctionError:
    return FunctionError(
        f"{name} is decorated, and the decorator would not reach a trial; decorate a function "
        "inside it, or use a with statement"
    )


def _walk(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _walk(constant)


def _words(code: CodeType) -> set[str]:
    """Returns the names and constants of code, which a tool that adds to it leaves in place."""
    words = (word for inner in _walk(code) for word in (*inner.co_names, *inner.co_consts))
    return {repr(word) for word in words if isinstance(word, str | bytes | int | float)}


def _locate(function: FunctionType) -> tuple[list[str], ast.FunctionDef | ast.Lambda]:
    """Returns the lines of the file or cell that defines the function, and its place in them."""
    code, label = function.__code__, function.__name__
    changed = FunctionError(
        f"the source of {label} is not the text that Python ran; if it has been edited, define "
        "the function again, and write any unusual line break in a string as an escape"
    )
    try:
        lines, _ = inspect.findsource(code)
        tree = ast.parse("".join(lines))
        flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT | code.co_flags & _LAZY_ANNOTATIONS
        module = compile(tree, code.co_filename, "exec", flags, dont_inherit=True)
    except OSError:
        raise FunctionError(
            f"Python has kept no source of {label}; define it in a file or a notebook"
        ) from None
    except SyntaxError:
        raise changed from None
    place = code.co_name, code.co_firstlineno
    twins = (twin for twin in _walk(module) if (twin.co_name, twin.co_firstlineno) == place)
    if not any(_words(twin) <= _words(code) for twin in twins):
        raise changed

    lambdas = []
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            first = node.decorator_list[0] if node.decorator_list else node
            if (node.name, first.lineno) == place:
                return lines, node
        elif isinstance(node, ast.Lambda) and ("<lambda>", node.lineno) == place:
            lambdas.append(node)
    if len(lambdas) > 1:
        starts = [(line, at) for line, _, at, end in code.co_positions() if line and at and end]
        # The walk goes inwards, so the last that holds all instructions is the function itself.
        lambdas = [
            node
            for node in lambdas
            if starts
            and (node.lineno, node.col_offset) <= min(starts)
            and max(starts) < (node.end_lineno or 0, node.end_col_offset or 0)
        ]
    if not lambdas:
        raise FunctionError(f"cannot tell {label} from the others in its line; write it as a def")
    return lines, lambdas[-1]


def _cut(lines: list[str], node: ast.FunctionDef | ast.Lambda, code: CodeType) -> Function:
    head = "from __future__ import annotations\n" if code.co_flags & _LAZY_ANNOTATIONS else ""
    if isinstance(node, ast.Lambda):
        text = ast.get_source_segment("".join(lines), node)
        return Function("_lambda", f"{head}_lambda = ({text})\n")
    if node.decorator_list:
        raise _decorated(node.name)
    # Taking the indentation away would also take it out of strings that span lines.
    if lines[node.lineno - 1].lstrip("\f").startswith((" ", "\t")):
        head += "if True:\n"
    return Function(node.name, head + "".join(lines[node.lineno - 1 : node.end_lineno]))


def _outside_names(packed: Function, function: FunctionType) -> set[str]:
    """Returns the names that the source would look up in vain, or find to be something else."""
    module = _runner.compiled(packed.source)
    names = set()
    for code in _walk(module):
        # A default is evaluated before the function has its name.
        defined = set() if code is module else {packed.name}
        for instruction in dis.get_instructions(code):
            if instruction.opname == "STORE_NAME":
                defined.add(instruction.argval)
            elif instruction.opname in _LOADS and instruction.argval not in defined:
                names.add(instruction.argval)
    available = vars(builtins).keys() - _NOTEBOOK_BUILTINS - function.__globals__.keys()
    return names - available - _IMPLICIT


def _check_arguments(function: FunctionType, parameters: Mapping[str, Distribution]) -> None:
    label, arguments = function.__name__, inspect.signature(function).parameters.values()
    by_name = [a.name for a in arguments if a.kind in (a.POSITIONAL_OR_KEYWORD, a.KEYWORD_ONLY)]
    for argument in arguments:
        name, required = argument.name, argument.default is argument.empty
        if argument.kind == argument.POSITIONAL_ONLY and (required or name in parameters):
            raise FunctionError(f"{label} gets {name} by name; remove the / from its arguments")
        if name in by_name and required and name not in parameters:
            raise FunctionError(
                f"{label} needs the argument {name}, and the parameters are "
                f"{', '.join(parameters)}; add it to them, or give it a default"
            )
        if name in by_name and required and parameters[name].condition:
            raise FunctionError(f"only some trials have {name}; give it a default in {label}")
    unknown = [name for name in parameters if name not in by_name]
    if unknown and not any(a.kind == a.VAR_KEYWORD for a in arguments):
        raise FunctionError(f"{label} has no argument {', '.join(unknown)}; correct the name")
