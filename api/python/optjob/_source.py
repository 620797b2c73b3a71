"""Finds the text of a definition in a file or a notebook, and the names that it reads."""

import __future__

import ast
import contextlib
import dis
import inspect
import linecache
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from types import CodeType, FunctionType
from typing import Any, TypeAlias

from optjob._errors import FunctionError

LAZY_ANNOTATIONS = __future__.annotations.compiler_flag
FACTORY = "_make_"
"""Starts the name of a function that is called at once, to make a closure."""

Function: TypeAlias = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
Edit: TypeAlias = tuple[ast.expr, str]

_LOADS = {"LOAD_FROM_DICT_OR_GLOBALS", "LOAD_GLOBAL", "LOAD_NAME"}


def walk(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from walk(constant)


def _words(code: CodeType) -> set[str]:
    """Returns the names and constants of code, which a tool that adds to it leaves in place."""
    words = (word for inner in walk(code) for word in (*inner.co_names, *inner.co_consts))
    return {repr(word) for word in words if isinstance(word, str | bytes | int | float)}


def locate(function: FunctionType) -> tuple[list[str], Function]:
    """Returns the lines of the file or cell that defines the function, and its place in them."""
    code, label = function.__code__, function.__name__
    changed = FunctionError(
        f"the source of {label} is not the text that Python ran; if it has been edited, define "
        "the function again, and write any unusual line break in a string as an escape"
    )
    try:
        lines, _ = inspect.findsource(code)
        tree = ast.parse("".join(lines))
        flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT | code.co_flags & LAZY_ANNOTATIONS
        module = compile(tree, code.co_filename, "exec", flags, dont_inherit=True)
    except OSError:
        raise FunctionError(
            f"Python has kept no source of {label}; define it in a file or a notebook"
        ) from None
    except SyntaxError:
        raise changed from None
    place = code.co_name, code.co_firstlineno
    twins = (twin for twin in walk(module) if (twin.co_name, twin.co_firstlineno) == place)
    if not any(_words(twin) <= _words(code) for twin in twins):
        raise changed

    lambdas = []
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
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


def parse(namespace: Mapping[str, Any]) -> list[tuple[list[str], ast.Module]]:
    """Returns the file that has filled a namespace, or a notebook's cells with the latest first."""
    if "get_ipython" in namespace:
        texts = namespace["In"][::-1]
    else:
        texts = ["".join(linecache.getlines(namespace.get("__file__", "")))]
    parsed = []
    for text in texts:
        # A notebook also keeps the cells that did not compile.
        with contextlib.suppress(SyntaxError):
            parsed.append(([f"{line}\n" for line in text.split("\n")], ast.parse(text)))
    return parsed


def cut(
    lines: list[str], node: ast.stmt | ast.Lambda, edits: Sequence[Edit] = (), bare: bool = False
) -> str:
    """Returns a node's text with the edits made. A bare one has no decorators.

    A block keeps its indentation, since taking that away would also change strings that span lines.
    """

    def offset(line: int | None, column: int | None = 0) -> int:
        return len("".join(lines[: (line or 1) - 1]).encode()) + (column or 0)

    def span(part: ast.stmt | ast.expr) -> tuple[int, int]:
        return offset(part.lineno, part.col_offset), offset(part.end_lineno, part.end_col_offset)

    text, (start, end) = "".join(lines).encode(), span(node)
    if isinstance(node, ast.stmt) and hasattr(node, "body"):
        decorators = [] if bare else getattr(node, "decorator_list", [])
        start = offset([*decorators, node][0].lineno)
    for part, new in sorted(edits, key=lambda edit: span(edit[0]), reverse=True):
        first, last = span(part)
        text, end = (
            text[:first] + new.encode() + text[last:],
            end + len(new.encode()) - last + first,
        )
    return text[start:end].decode().lstrip("\f")


@dataclass
class Names:
    """The global names that some statements use."""

    read: set[str] = field(default_factory=set)
    at_once: set[str] = field(default_factory=set)
    """Those that are read when the statements run, and not only when a function is called."""
    written: set[str] = field(default_factory=set)
    """Those that a function sets."""


def names(text: str, flags: int) -> Names:
    found = Names()
    for code in walk(compile(text, "", "exec", flags, dont_inherit=True)):
        own = set()
        for instruction in dis.get_instructions(code):
            name = instruction.argval
            if instruction.opname == "STORE_NAME":
                own.add(name)
            elif instruction.opname == "STORE_GLOBAL":
                found.written.add(name)
            elif instruction.opname in _LOADS and name not in own:
                found.read.add(name)
                if not code.co_flags & inspect.CO_OPTIMIZED or code.co_name.startswith(FACTORY):
                    found.at_once.add(name)
    return found


def names_in(expressions: Iterable[ast.expr]) -> set[str]:
    return {n.id for e in expressions for n in ast.walk(e) if isinstance(n, ast.Name)}


@dataclass(frozen=True)
class Definition:
    """Statements that give a name its value."""

    text: str
    node: ast.AST | None = None
    """What they were copied from."""
    scope: Mapping[str, Any] = field(default_factory=dict)
    """Where the names that they read have their values."""
    hints: set[str] = field(default_factory=set)
    """Names in annotations that a decorator may look up."""
    lazy: bool = False
    """Whether they were written under from __future__ import annotations."""
