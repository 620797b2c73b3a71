"""The command line with which a container runs a function."""

import inspect
import json
import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from optjob import _runner, _start
from optjob import v1alpha1 as api
from optjob._errors import FunctionError
from optjob._folder import Folder
from optjob._function import Function
from optjob._template import ARCHIVE, CODE_PATH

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


def setup(folder: Folder, packages: str | os.PathLike[str] | Sequence[str]) -> dict[str, Any]:
    """Returns the settings with which a trial unpacks the folder and installs the packages."""
    settings: dict[str, Any] = {}
    if folder.root:
        settings["archive"], settings["import_paths"] = (
            f"{CODE_PATH}/{ARCHIVE}",
            folder.import_paths(),
        )
        settings["cwd"] = folder.relative(os.getcwd()) or "."
    if isinstance(packages, os.PathLike) or isinstance(packages, str) and packages.endswith(".txt"):
        # Latin-1 keeps each byte, and leaves the file's encoding to pip.
        settings["requirements"] = Path(packages).read_bytes().decode("latin-1")
        if folder.ships(packages):
            # It may name other files of the folder.
            file = f"project/{folder.relative(os.path.abspath(packages))}"
            settings |= {"requirements": "", "requirements_file": file}
    elif packages:
        lines = packages if isinstance(packages, str) else "\n".join(packages)
        settings["requirements"] = lines.encode().decode("latin-1")
    return settings


def arguments(
    function: Function,
    spec: api.OptimizationJobSpec,
    literals: Mapping[str, Sequence[str]],
    setup: Mapping[str, Any],
) -> list[str]:
    """Returns the arguments with which Python runs the function, and reports what spec records."""
    source = encode(function.source)
    if (size := len(source.encode())) > _MAX_BYTES:
        largest = sorted(function.data, key=function.data.__getitem__, reverse=True)[:3]
        raise FunctionError(
            f"{function.label} takes {size} bytes with all that it uses, and a trial takes "
            f"{_MAX_BYTES}; have it load {', '.join(largest) or 'its data'} from working_dir or a volume"
        )
    recorded = spec.metrics or api.MetricsSpec()
    additional = recorded.additional or []
    outputs = [output.name for output in recorded.outputs or []]
    names = [o.metric for o in spec.objectives] + additional + outputs
    _check_names(names)
    pruner_step = spec.prune_algorithm and spec.prune_algorithm.step_metric
    settings = {
        **function.call,
        **setup,
        "literals": literals,
        "objectives": {o.metric: o.strategy for o in spec.objectives},
        "metrics": additional,
        "outputs": outputs,
        "step": pruner_step or STEP,
        # With no pruner to name the step, the controller reads "step". A metric may have that name.
        "printed_step": pruner_step or (STEP if "step" in names else "step"),
        "message": "/dev/termination-log",
    }
    runner = encode(inspect.getsource(_runner))
    return ["-uc", inspect.getsource(_start), runner, encode(json.dumps(settings)), source]
