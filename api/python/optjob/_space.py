"""Distributions of parameters, and how their values are spelled in the API."""

import ast
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any, Self, SupportsFloat

from optjob import v1alpha1 as api

LITERALS = "trainer.kubeflow.org/python-literals"
"""An annotation that lists, by parameter and in JSON, the choices that are Python literals."""


def number(value: SupportsFloat) -> str:
    """Spells a number so that it is read back with the same value and type."""
    if isinstance(value, bool) or not isinstance(value, SupportsFloat):
        raise TypeError(f"{value!r} is not a number")
    return str(int(value)) if isinstance(value, Integral) else repr(float(value))


def optional_number(value: float | None) -> str | None:
    return None if value is None else number(value)


def _plain(value: object) -> object:
    """Turns a NumPy scalar into Python's."""
    return value.item() if hasattr(value, "item") else value


def spell(value: object) -> str:
    """Spells a value of any parameter. The API takes no empty choice, so that is a literal too."""
    value = _plain(value)
    if type(value) is str and value:
        return value
    try:
        if ast.literal_eval(repr(value)) == value:
            return repr(value)
    except (SyntaxError, ValueError):
        pass
    raise TypeError(
        f"{value!r} cannot travel to a trial; use text, a finite number, a bool, None, or a list, "
        "tuple or dict of those"
    )


def assignments(point: Mapping[str, object]) -> list[api.ParameterAssignment]:
    return [api.ParameterAssignment(name=name, value=spell(value)) for name, value in point.items()]


@dataclass(frozen=True)
class Distribution:
    """The values that a parameter may take. All bounds are inclusive."""

    space: api.SearchSpace
    literals: tuple[str, ...] = ()
    """The choices that stand for a Python literal rather than for their own text."""
    condition: api.ParameterCondition | None = None

    def when(self, parameter: str, *values: object) -> Self:
        """Makes the parameter exist only where an earlier one has one of these values.

        In other trials, the function's argument keeps its default:

            "momentum": optjob.uniform(0, 0.99).when("optimizer", "sgd", "rmsprop")
        """
        if self.condition:
            raise ValueError("a parameter has only one condition; use constraints for more")
        condition = api.ParameterCondition(parameter=parameter, values=list(map(spell, values)))
        return replace(self, condition=condition)


def uniform(low: float, high: float, *, step: float | None = None) -> Distribution:
    """Equally likely floats. With a whole low and a whole step, the values are ints."""
    space = api.UniformSpace(min=number(low), max=number(high), step=optional_number(step))
    return Distribution(api.SearchSpace(uniform=space))


def log_uniform(low: float, high: float) -> Distribution:
    """Floats of which each decade is equally likely, as suits a learning rate."""
    space = api.LogUniformSpace(min=number(low), max=number(high))
    return Distribution(api.SearchSpace(log_uniform=space))


def integer(low: int, high: int, *, step: int | None = None, log: bool = False) -> Distribution:
    """Ints from low to high. With log, each decade is equally likely."""
    if not log:
        space = api.UniformSpace(
            min=number(low), max=number(high), step=optional_number(step), type="Int"
        )
        return Distribution(api.SearchSpace(uniform=space))
    if step is not None:
        raise ValueError("a logarithmic range has no step; use discrete for values such as 2**n")
    scale = api.LogUniformSpace(min=number(low), max=number(high), type="Int")
    return Distribution(api.SearchSpace(log_uniform=scale))


def _bell(mean: float, std_dev: float, low: float | None, high: float | None) -> dict[str, Any]:
    fields = {"mean": mean, "std_dev": std_dev, "min": low, "max": high}
    return {name: optional_number(value) for name, value in fields.items()}


def normal(
    mean: float, std_dev: float, *, low: float | None = None, high: float | None = None
) -> Distribution:
    """Floats near a mean, cut off at low and high."""
    return Distribution(api.SearchSpace(normal=api.NormalSpace(**_bell(mean, std_dev, low, high))))


def log_normal(
    mean: float, std_dev: float, *, low: float | None = None, high: float | None = None
) -> Distribution:
    """Floats whose natural logarithm has this mean and deviation. low and high bound the value."""
    space = api.LogNormalSpace(**_bell(mean, std_dev, low, high))
    return Distribution(api.SearchSpace(log_normal=space))


def discrete(values: Iterable[float]) -> Distribution:
    """These numbers, ordered by size. Each stays the int or float that it is."""
    space = api.DiscreteSpace(values=list(map(number, values)))
    return Distribution(api.SearchSpace(discrete=space))


def categorical(choices: Iterable[object]) -> Distribution:
    """These choices, with no order: text, or literals such as True, None and (64, 64).

    The function gets each with its type. A constraint sees them all as text, such as 'True', so
    use discrete for numbers that a constraint computes with.
    """
    if isinstance(choices, str):
        raise TypeError(f"categorical takes a list of choices, such as [{choices!r}]")
    values = list(map(_plain, choices))
    spelled = list(map(spell, values))
    for text in spelled:
        if spelled.count(text) > 1:
            raise ValueError(f"two choices are spelled {text}; remove or rename one")
    literals = tuple(text for text, value in zip(spelled, values, strict=True) if text != value)
    space = api.CategoricalSpace(choices=spelled)
    return Distribution(api.SearchSpace(categorical=space), literals)
