"""Spells a value as a Python expression that gives it again in a trial."""

import contextlib
import functools
import inspect
import io
import math
import operator
import pickle
import sys
import zlib
from base64 import b64encode
from collections.abc import Callable
from pathlib import PurePath
from types import ModuleType
from typing import Any

from optjob._errors import FunctionError
from optjob._folder import Folder

HELPERS = {
    "_import": "from importlib import import_module as _import",
    "_partial": "from functools import partial as _partial",
    "_Path": "from pathlib import Path as _Path",
    "_shipped": "from optjob_run import shipped as _shipped",
    "_unpickle": "from optjob_run import unpickle as _unpickle",
}
"""The names that an expression may use, and how a module gets them."""

_MAX_PICKLE_BYTES = 16 << 20


class Values:
    def __init__(self, folder: Folder, copied: set[str], copy: Callable[[Any], str | None]) -> None:
        """copy returns the name of a function or a class that it has copied, or None if it cannot."""
        self._folder, self._copied, self._copy = folder, copied, copy
        self.sizes: dict[str, int] = {}
        """The variables whose data travels, each with the length of its expression."""

    def of(self, name: str, value: object) -> str:
        """Returns an expression for the value of a variable."""
        try:
            expression = self._expression(value)
        except FunctionError:
            raise
        except Exception as error:  # noqa: BLE001 - An object may refuse a pickle in any way.
            raise FunctionError(
                f"{name} cannot travel to a trial ({error}); make it inside the function"
            ) from None
        if not callable(value) and not isinstance(value, ModuleType):
            self.sizes[name] = len(expression)
        return expression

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

    def _expression(self, value: Any) -> str:  # noqa: ANN401
        kind = type(value)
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
                return self._copy(value)
        return None

    def _pickled(self, value: object) -> str:
        references: list[str] = []

        def persistent_id(part: object) -> int | None:
            if special := self._special(part):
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
