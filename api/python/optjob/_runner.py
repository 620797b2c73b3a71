"""Runs a function as a trial. The arguments are its settings and its source, percent-encoded."""

import ast
import importlib.util
import inspect
import json
import linecache
import math
import os
import signal
import sys
import traceback
import types
from collections.abc import Iterator, Mapping
from typing import Any
from urllib.parse import unquote_to_bytes

FILE = "optjob_trial.py"
PREFIX = "[optjob] "


def compiled(source: str) -> types.CodeType:
    """Leaves out the function's own annotations, which may name what only its author has."""
    tree = ast.parse(source, FILE)
    function = tree.body[-1].body[0] if isinstance(tree.body[-1], ast.If) else tree.body[-1]
    if isinstance(function, ast.FunctionDef):
        function.returns = None
        for node in ast.walk(function.args):
            if isinstance(node, ast.arg):
                node.annotation = None
    return compile(tree, FILE, "exec", dont_inherit=True)


def scalar(name: str, value: object) -> float:
    try:
        plain: Any = value.item() if hasattr(value, "item") else value
        return float(plain.__float__())
    except (AttributeError, RuntimeError, TypeError, ValueError):
        raise TypeError(f"{name} must be one number, and the function gave {value!r}") from None


def named(result: object, objectives: "list[str]") -> "dict[str, Any]":
    if isinstance(result, Mapping):
        return dict(result)
    if len(objectives) == 1:
        return {objectives[0]: result}
    if isinstance(result, (tuple, list)) and len(result) == len(objectives):
        return {name: result[i] for i, name in enumerate(objectives)}
    raise TypeError(f"the function must give a mapping with {objectives}, and gave {result!r}")


def reports(result: object, settings: "dict[str, Any]") -> "Iterator[dict[str, Any]]":
    objectives, step = list(settings["objectives"]), 0
    while inspect.isgenerator(result):
        try:
            values, step = next(result), step + 1
        except StopIteration as end:
            result = end.value
        else:
            yield {settings["step"]: step, **named(values, objectives)}
    if result is not None:
        yield named(result, objectives)


def lines(values: "Mapping[str, object]") -> str:
    return "".join(f"{PREFIX}{name} = {value}\n" for name, value in values.items())


def report(result: object, settings: "dict[str, Any]") -> None:
    """Prints each epoch for the pruner, and leaves the result in the termination message."""
    final: dict[str, float] = {}
    texts: dict[str, str] = {}
    given: dict[str, Any] = {}
    wanted = [settings["step"], *settings["objectives"], *settings["metrics"]]
    for given in reports(result, settings):
        values = {name: scalar(name, given[name]) for name in wanted if name in given}
        said = {n: " ".join(str(given[n]).splitlines()) for n in settings["outputs"] if n in given}
        # The function may have replaced sys.stdout.
        with open(1, "wb", closefd=False) as log:
            log.write(lines({**values, **said}).encode())
        texts.update(said)
        for name, value in values.items():
            keep, old = settings["objectives"].get(name), final.get(name, math.nan)
            if keep in ("min", "max") and math.isfinite(old):
                better = value < old if keep == "min" else value > old
                value = value if better and math.isfinite(value) else old
            final[name] = value
    missing = [name for name in settings["objectives"] if name not in final]
    # Of several nodes, only one has to report.
    if missing and (given or not {"RANK", "JOB_COMPLETION_INDEX"} & set(os.environ)):
        raise ValueError(f"the function gave no {missing[0]}; it gave {list(given) or 'nothing'}")
    # Kubernetes keeps 4 KiB of the message. Longer texts are read from the log.
    message = lines({**final, **texts}).encode()
    with open(settings["message"], "wb") as file:
        file.write(message if len(message) < 4096 else lines(final).encode())


def main() -> None:
    # Trainer's torch runtimes set the variables of torchrun, and leave it to us to start it.
    if (
        "PET_NNODES" in os.environ
        and "RANK" not in os.environ
        and importlib.util.find_spec("torch")
    ):
        torchrun = [sys.executable, "-m", "torch.distributed.run", "--no-python"]
        os.execv(sys.executable, [*torchrun, sys.executable, *sys.orig_argv[1:]])
    # A container's first process would otherwise ignore the request to stop.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    os.register_at_fork(after_in_child=lambda: signal.signal(signal.SIGTERM, signal.SIG_DFL))
    encoded, source = (unquote_to_bytes(os.fsencode(arg)).decode() for arg in sys.argv[1:])
    settings, sys.argv = json.loads(encoded), [FILE]
    point = json.loads(os.fsencode(os.environ["OPTJOB_PARAMETERS"]))
    for name, literals in settings["literals"].items():
        if point.get(name) in literals:
            point[name] = ast.literal_eval(point[name])

    linecache.cache[FILE] = (len(source), None, [f"{x}\n" for x in source.split("\n")], FILE)
    module = sys.modules["optjob_trial"] = types.ModuleType("optjob_trial")
    module.__file__ = FILE
    exec(compiled(source), vars(module))  # noqa: S102
    result = vars(module)[settings["function"]](**point)
    if os.environ.get("LOCAL_RANK", os.environ.get("OMPI_COMM_WORLD_RANK", "0")) == "0":
        report(result, settings)
    elif inspect.isgenerator(result):
        for _ in result:
            pass


if __name__ == "__main__":
    # Unlike the interpreter's own hook, this finds the function's lines.
    sys.excepthook = traceback.print_exception
    main()
