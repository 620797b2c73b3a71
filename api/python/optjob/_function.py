"""Packs a function for a trial, and refuses one that does not fit its parameters."""

import functools
import inspect
import re
import sys
import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from optjob._errors import FunctionError, Notice, warn
from optjob._folder import Folder, is_own_module
from optjob._module import Module
from optjob._space import Distribution

_CONFIG_NAMES = {"config", "cfg", "hparams", "params"}
_CHECKPOINT_DIR = "checkpoint_dir"


@dataclass(frozen=True)
class Function:
    """A module that defines a function, and how a trial calls that."""

    label: str
    """The name under which its author knows it."""
    source: str
    call: dict[str, Any]
    """The runner's settings."""
    data: dict[str, int]
    """The variables whose values are in the source, with their sizes."""
    may_yield: bool


def pack(
    function: Callable[..., object],
    parameters: Mapping[str, Distribution],
    fixed: Mapping[str, object],
    folder: Folder,
    has_checkpoints: bool,
) -> Function:
    """Returns what a trial needs in order to call the function with these arguments."""
    inner = _innermost(function)
    if not inspect.isfunction(inner):
        raise FunctionError(f"{function!r} is not a plain function; write a def that does its work")
    label = inner.__name__
    if inspect.iscoroutinefunction(inner) or inspect.isasyncgenfunction(inner):
        raise FunctionError(f"{label} is async; write a plain def that calls asyncio.run")
    if both := sorted(parameters.keys() & fixed.keys()):
        raise FunctionError(f"{both[0]} is both searched and fixed; remove it from one of the two")
    call = _plan_call(function, label, parameters, fixed, has_checkpoints)

    # A module that starts searches cannot be imported where optjob is missing.
    home = inner.__globals__
    starts_searches = any(value is sys.modules["optjob"] for value in home.values()) or any(
        value is sys.modules["optjob"].tune for value in home.values()
    )
    shipped = folder.ships(home.get("__file__", "")) and not starts_searches
    copied = {"__main__"} if shipped else {"__main__", home.get("__name__", "")}

    def write(shared: set[int]) -> tuple[Module, str]:
        module = Module(folder, home, copied, shared)
        call["function"] = module.name(function)
        if fixed:
            module.add("_fixed", fixed if type(fixed) is dict else dict(fixed), {})
        return module, module.text()

    # Python has given its warnings about this text once already.
    with warnings.catch_warnings(action="ignore"):
        module, source = write(set())
        # Only now is it known which objects stand in several places, and so need a name.
        if module.values.shared:
            module, source = write(module.values.shared)
    data = dict(module.values.sizes)
    if _reads_command_line(source, folder):
        call["argv"], data["sys.argv"] = sys.argv[1:], 0
    for name in module.frozen:
        warn(f"{name} travels with what this machine has answered; ask inside {label}", Notice)
    for name in sorted(folder.missing):
        warn(f"{label} imports {name}, which trials get only from working_dir or the image", Notice)
    # A decorator that does not say what it wraps has that in its closure.
    layers = [function, inner, *inspect.getclosurevars(inner).nonlocals.values()]
    may_yield = any(map(inspect.isgeneratorfunction, layers))
    return Function(label, source, call, data, may_yield)


def _reads_command_line(source: str, folder: Folder) -> bool:
    """Tells whether the user's script has arguments that a trial's code may parse."""
    if not sys.argv[1:] or not is_own_module("__main__"):
        return False
    files = (
        getattr(module, "__dict__", {}).get("__file__") for module in list(sys.modules.values())
    )
    imported = {Path(file) for file in files if file} - {
        Path(sys.modules["__main__"].__file__ or "")
    }
    texts = [source.encode(), *(file.read_bytes() for file in folder.files if file in imported)]
    return any(re.search(rb"parse_(known_)?args\(\)|sys\.argv", text) for text in texts)


def _innermost(function: Any) -> Any:  # noqa: ANN401
    """Looks through decorators, partials, methods and objects that can be called."""
    if isinstance(function, functools.partial):
        return _innermost(function.func)
    if inspect.ismethod(function):
        return _innermost(function.__func__)
    if hasattr(function, "__wrapped__"):
        return _innermost(function.__wrapped__)
    method = inspect.getattr_static(type(function), "__call__", None)
    return _innermost(method) if inspect.isfunction(method) else function


def _plan_call(
    function: Callable[..., object],
    label: str,
    parameters: Mapping[str, Distribution],
    fixed: Mapping[str, object],
    has_checkpoints: bool,
) -> dict[str, Any]:
    """Says whether the function takes a config mapping, and which values it takes by name."""
    arguments = list(inspect.signature(function).parameters.values())
    by_name = [a.name for a in arguments if a.kind in (a.POSITIONAL_OR_KEYWORD, a.KEYWORD_ONLY)]
    given = [*parameters, *fixed]
    call: dict[str, Any] = {}
    if has_checkpoints and _CHECKPOINT_DIR in by_name and _CHECKPOINT_DIR not in given:
        given, call[_CHECKPOINT_DIR] = [*given, _CHECKPOINT_DIR], True
    unknown = [name for name in given if name not in by_name]
    if arguments and _is_config(arguments[0]) and arguments[0].name not in given:
        # With a default, it is the mapping only if the function has no other way to get the values.
        takes_any = any(a.kind == a.VAR_KEYWORD for a in arguments)
        if arguments[0].default is arguments[0].empty or unknown and not takes_any:
            call["beside_config"] = [name for name in given if name in by_name]
            arguments, unknown = arguments[1:], []

    for argument in arguments:
        # A decorator may supply an argument.
        name = argument.name
        required = argument.default is argument.empty and not hasattr(function, "__wrapped__")
        if argument.kind == argument.POSITIONAL_ONLY and (required or name in given):
            raise FunctionError(f"{label} gets {name} by name; remove the / from its arguments")
        if name in by_name and required and name not in given:
            raise FunctionError(
                f"{label} needs the argument {name}, and the parameters are "
                f"{', '.join(parameters)}; add it to them or to fixed, or give it a default"
            )
        if name in by_name and required and name in parameters and parameters[name].condition:
            raise FunctionError(f"only some trials have {name}; give it a default in {label}")
    if unknown and not any(a.kind == a.VAR_KEYWORD for a in arguments):
        raise FunctionError(f"{label} has no argument {', '.join(unknown)}; correct the name")
    return call


def _is_config(argument: inspect.Parameter) -> bool:
    if argument.kind not in (argument.POSITIONAL_ONLY, argument.POSITIONAL_OR_KEYWORD):
        return False
    hint = getattr(argument.annotation, "__name__", str(argument.annotation))
    return argument.name in _CONFIG_NAMES or hint.lower().startswith(("dict", "mapping"))
