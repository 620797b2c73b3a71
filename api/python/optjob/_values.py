"""Spells a value as a Python expression that gives it again in a trial."""

import contextlib
import dis
import enum
import functools
import inspect
import io
import math
import operator
import os
import pickle
import sys
import zlib
from base64 import b64encode
from collections.abc import Callable
from pathlib import PurePath
from types import FunctionType, ModuleType
from typing import Any

from optjob._errors import FunctionError
from optjob._folder import Folder

HELPERS = {
    "_become": "from optjob_run import become as _become",
    "_import": "from importlib import import_module as _import",
    "_partial": "from functools import partial as _partial",
    "_Path": "from pathlib import Path as _Path",
    "_shipped": "from optjob_run import shipped as _shipped",
    "_unpickle": "from optjob_run import unpickle as _unpickle",
}
"""The names that an expression may use, and how a module gets them."""

_MAX_PICKLE_BYTES = 16 << 20


def is_data(value: object) -> bool:
    """Tells a setting or an object from a module, a function, a class and a descriptor."""
    is_code = isinstance(value, ModuleType) or hasattr(value, "__qualname__")
    return not is_code and not hasattr(type(value), "__get__")


def is_mutable(value: object) -> bool:
    """Tells the data for which it matters that two names stand for the same object."""
    has_state = (
        hasattr(value, "__dict__") or hasattr(type(value), "__setitem__") or type(value) is set
    )
    return has_state and is_data(value) and not isinstance(value, PurePath | enum.Enum)


class Values:
    def __init__(
        self,
        folder: Folder,
        copied_modules: set[str],
        shared: set[int],
        name_for: Callable[[Any], str | None],
    ) -> None:
        """name_for has the module define a value, and returns its name, or None if it cannot."""
        self._folder, self._copied, self._name_for = folder, copied_modules, name_for
        self._known_shared = shared
        # Holding the objects keeps their ids from being used again.
        self._seen: dict[int, object] = {}
        self._numbers: dict[int, int] = {}
        self._cells: dict[int, list[FunctionType]] = {}
        self.shared: set[int] = set()
        """The ids of the objects that have been met twice."""
        self.sizes: dict[str, int] = {}
        """The variables whose data travels, each with the length of its expression."""

    def of(self, name: str, value: object, fresh: bool = False) -> str:
        """Returns an expression for the value of a variable. A fresh one gives an object of its own."""
        try:
            expression = self.spelled_out(value) if fresh else self._expression(value)
        except FunctionError:
            raise
        except Exception as error:  # noqa: BLE001 - An object may refuse a pickle in any way.
            raise FunctionError(
                f"{name} cannot travel to a trial ({error}); make it inside the function"
            ) from None
        if is_data(value) or inspect.ismethod(value):
            self.sizes[name] = len(expression)
        return expression

    def number(self, shared: object) -> int:
        return self._numbers.setdefault(id(shared), len(self._numbers))

    def note_cells(self, function: FunctionType) -> None:
        """Refuses functions that pass values through a nonlocal, since each gets a closure of its own."""
        for name, cell in zip(
            function.__code__.co_freevars, function.__closure__ or (), strict=True
        ):
            users = self._cells.setdefault(id(cell), [])
            users.append(function)
            steps = (step for user in users for step in dis.get_instructions(user))
            if len(users) > 1 and any((s.opname, s.argval) == ("STORE_DEREF", name) for s in steps):
                raise FunctionError(f"two functions share the nonlocal {name}; keep it in a dict")

    def _is_shared(self, value: object) -> bool:
        if not is_mutable(value):
            return False
        if id(value) in self._seen:
            self.shared.add(id(value))
        self._seen[id(value)] = value
        return id(value) in self.shared or id(value) in self._known_shared

    def is_importable(self, value: Any) -> bool:  # noqa: ANN401
        if isinstance(value, ModuleType):
            return True
        with contextlib.suppress(AttributeError, KeyError, TypeError):
            found = operator.attrgetter(value.__qualname__)(sys.modules[value.__module__])
            return found is value and value.__module__ not in self._copied
        return False

    def _reference(self, value: Any) -> str:  # noqa: ANN401
        is_module = isinstance(value, ModuleType)
        module = value.__name__ if is_module else value.__module__
        self._folder.require(module)
        return f"_import({module!r})" + ("" if is_module else f".{value.__qualname__}")

    def _expression(self, value: object) -> str:
        return self._is_shared(value) and self._name_for(value) or self.spelled_out(value)

    def spelled_out(self, value: Any) -> str:  # noqa: ANN401
        kind = type(value)
        if kind is dict and "PATH" in value and os.environ.keys() <= value.keys():
            raise ValueError("it holds all of this machine's environment")
        if special := self._special(value):
            return special
        if kind is float and not math.isfinite(value):
            return f"float('{value}')"
        if value is None or kind in (bool, int, float, str, bytes, range):
            return repr(value)
        if self.is_importable(value):
            return self._reference(value)
        if kind is dict:
            pairs = (": ".join(map(self._expression, pair)) for pair in value.items())
            return "{" + ", ".join(pairs) + "}"
        if kind is list:
            return f"[{', '.join(map(self._expression, value))}]"
        if kind is tuple:
            return f"({', '.join(map(self._expression, value))}{',' * (len(value) == 1)})"
        if kind in (set, frozenset):
            return f"{kind.__name__}([{', '.join(sorted(map(self._expression, value)))}])"
        if kind is functools.partial:
            given = ", ".join(map(self._expression, (value.func, *value.args)))
            return f"_partial({given}, **{self._expression(value.keywords)})"
        return self._pickled(value)

    def _special(self, value: Any) -> str | None:  # noqa: ANN401
        """Returns an expression for what a pickle could not bring to another machine."""
        if isinstance(value, PurePath):
            return f"_Path({self._expression(value.as_posix())})"
        if type(value) is str and (relative := self._folder.relative(value)):
            return f"_shipped({relative!r})"
        if isinstance(value, ModuleType):
            return self._reference(value)
        if callable(value) and hasattr(value, "__qualname__") and not inspect.ismethod(value):
            if self.is_importable(value):
                self._folder.require(value.__module__)
            else:
                return self._name_for(value)
        return None

    def _pickled(self, value: object) -> str:
        references: list[str] = []
        # Within one pickle, an object keeps its identity by itself.
        inside = {id(value)}

        def persistent_id(part: object) -> int | None:
            shared = id(part) not in inside and self._is_shared(part)
            if not shared and is_mutable(part):
                inside.add(id(part))
            if special := self._name_for(part) if shared else self._special(part):
                references.append(special)
            return len(references) - 1 if special else None

        data = io.BytesIO()
        type("Pickler", (pickle.Pickler,), {"persistent_id": staticmethod(persistent_id)})(
            data, protocol=4
        ).dump(value)
        if data.tell() > _MAX_PICKLE_BYTES:
            raise ValueError(f"it takes {data.tell() >> 20} MiB")
        text = b64encode(zlib.compress(data.getvalue())).decode()
        return f"_unpickle({', '.join([repr(text), *references])})"
