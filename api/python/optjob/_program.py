"""The command line with which a container runs a function."""

import inspect
import json
import re
from collections.abc import Mapping, Sequence
from urllib.parse import quote

from optjob import _runner
from optjob import v1alpha1 as api
from optjob._errors import FunctionError
from optjob._function import Function

PATTERN = re.escape(_runner.PREFIX.strip()) + " (.+?) = (.*)"
"""Reads only the runner's lines, so that nothing which the function prints is taken for a result."""

STEP = "epoch"

# Linux starts no program with an argument of 128 KiB.
_MAX_BYTES = 127 << 10


def encode(text: str) -> str:
    """Percent-encodes only what would not arrive as it is, so that a manifest stays readable.

    That is the $ on which the kubelet, torchrun and Flux act, the variables' prefix that admission
    looks for, and whatever a YAML block cannot hold.
    """
    special = r"\$|%(?=[0-9A-Fa-f]{2})|_(?=TRAINER_OPT_)| (?=\n|\Z)"
    text = re.sub(special, lambda found: f"%{ord(found[0]):02X}", text)
    return "".join(c if c.isprintable() or c == "\n" else quote(c) for c in text)


def _check_names(names: Sequence[str]) -> None:
    for name in names:
        if " = " in f"{name} ":
            raise ValueError(f"a metric's name cannot hold ' = '; rename {name!r}")
        # The controller finds a metric by the last words of its name.
        for other in names:
            if name.endswith(f" {other}"):
                better = name.replace(" ", "_")
                raise ValueError(f"{name!r} would be read as {other!r} too; rename it to {better}")


def arguments(
    function: Function, spec: api.OptimizationJobSpec, literals: Mapping[str, Sequence[str]]
) -> list[str]:
    """Returns the arguments with which Python runs the function, and reports what spec records."""
    source = encode(function.source)
    if (size := len(source.encode())) > _MAX_BYTES:
        raise FunctionError(
            f"the source of {function.name} takes {size} bytes, and a trial takes {_MAX_BYTES}; "
            "move data or code into the image"
        )
    recorded = spec.metrics or api.MetricsSpec()
    additional = recorded.additional or []
    outputs = [output.name for output in recorded.outputs or []]
    names = [o.metric for o in spec.objectives] + additional + outputs
    _check_names(names)
    pruner_step = spec.prune_algorithm and spec.prune_algorithm.step_metric
    settings = {
        "function": function.name,
        "literals": literals,
        "objectives": {o.metric: o.strategy for o in spec.objectives},
        "metrics": additional,
        "outputs": outputs,
        "step": pruner_step or STEP,
        # With no pruner to name the step, the controller reads "step". A metric may have that name.
        "printed_step": pruner_step or (STEP if "step" in names else "step"),
        "message": "/dev/termination-log",
    }
    return ["-uc", inspect.getsource(_runner), encode(json.dumps(settings)), source]
