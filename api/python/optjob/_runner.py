"""Runs a function as a trial. The arguments are its settings and its source, percent-encoded."""

import ast
import contextlib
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


class Stop:
    """Turns SIGTERM into SystemExit, and remembers it even if the function has its own handler."""

    def __init__(self) -> None:
        self.requested = False
        # Python writes each signal's number to this pipe, whichever handler then gets it.
        self.signals, writer = os.pipe()
        os.set_blocking(self.signals, False)
        os.set_blocking(writer, False)
        signal.set_wakeup_fd(writer, warn_on_full_buffer=False)
        # A container's first process would otherwise ignore the request to stop.
        signal.signal(signal.SIGTERM, self.handle)
        os.register_at_fork(after_in_child=self.forget)

    def handle(self, *_: object) -> None:
        # A second signal must not break off the saving of a checkpoint.
        if not self.requested:
            self.requested = True
            self.exit_if_requested()

    def forget(self) -> None:
        """Leaves a forked worker's signals to that worker."""
        signal.set_wakeup_fd(-1)
        signal.signal(signal.SIGTERM, signal.SIG_DFL)

    def exit_if_requested(self) -> None:
        with contextlib.suppress(BlockingIOError):
            self.requested |= signal.SIGTERM in os.read(self.signals, 1 << 16)
        if self.requested:
            sys.exit(128 + signal.SIGTERM)


def reports(result: object, settings: "dict[str, Any]", stop: Stop) -> "Iterator[dict[str, Any]]":
    """Gives each epoch with its step, and then what the function returns."""
    objectives, key, step = list(settings["objectives"]), settings["step"], 0.0
    while inspect.isgenerator(result):
        try:
            epoch = next(result)
        except StopIteration as end:
            result = end.value
        else:
            given = named(epoch, objectives)
            step = scalar(key, given.get(key, step + 1))
            yield {key: step, **given}
    # A function that was told to stop returns what it has so far, which is no result.
    stop.exit_if_requested()
    if result is not None:
        yield named(result, objectives)


def lines(values: "Mapping[str, object]") -> str:
    return "".join(f"{PREFIX}{name} = {value}\n" for name, value in values.items())


def report(result: object, settings: "dict[str, Any]", stop: Stop) -> None:
    """Prints each epoch for the controller, and leaves the result in the termination message."""
    final: dict[str, float] = {}
    texts: dict[str, str] = {}
    given: dict[str, Any] = {}
    key, first_step = settings["step"], math.inf
    wanted = [key, *settings["objectives"], *settings["metrics"]]
    for given in reports(result, settings, stop):
        values = {name: scalar(name, given[name]) for name in wanted if name in given}
        said = {n: " ".join(str(given[n]).splitlines()) for n in settings["outputs"] if n in given}
        step = {settings["printed_step"]: values[key]} if key in values else {}
        # The function may have replaced sys.stdout.
        with open(1, "wb", closefd=False) as log:
            log.write(lines({**step, **values, **said}).encode())
        first_step = min(first_step, values.get(key, math.inf))
        final.update(values)
        texts.update(said)

    yields = inspect.isgenerator(result)
    missing = [name for name in settings["objectives"] if name not in final]
    # Of several nodes, only one has to report.
    if missing and (given or not {"RANK", "JOB_COMPLETION_INDEX"} & set(os.environ)):
        problem = f"the function gave no {missing[0]}; it gave {list(given) or 'nothing'}"
        if not yields or first_step <= 1:
            raise ValueError(problem)
        print(f"{problem}, so only what an earlier attempt gave can count", file=sys.stderr)
    if yields:
        # The message replaces all that the trial has reported, and an earlier attempt may have had
        # the best epoch. Only the controller has seen them all.
        left_out = {n for n, strategy in settings["objectives"].items() if strategy == "Best"}
        if next(iter(settings["objectives"])) in left_out:
            # The other values are to come from that same epoch.
            left_out, texts = left_out | set(settings["metrics"]), {}
        final = {n: value for n, value in final.items() if n not in left_out}
    # Kubernetes keeps 4 KiB of the message. Longer texts are read from the log.
    message = lines({**final, **texts}).encode()
    with open(settings["message"], "wb") as file:
        file.write(message if len(message) < 4096 else lines(final).encode())


def finish(result: object, settings: "dict[str, Any]", stop: Stop) -> None:
    """Runs a generator to its end. The first process of each node reports."""
    try:
        if os.environ.get("LOCAL_RANK", os.environ.get("OMPI_COMM_WORLD_RANK", "0")) == "0":
            report(result, settings, stop)
        elif inspect.isgenerator(result):
            for _ in result:
                pass
    finally:
        # SIGTERM or an error can come between two epochs. The function's finally blocks must run
        # now, since they can no longer import anything once the interpreter shuts down.
        if inspect.isgenerator(result):
            result.close()


def main() -> None:
    # Trainer's torch runtimes set the variables of torchrun, and leave it to us to start it.
    if (
        "PET_NNODES" in os.environ
        and "RANK" not in os.environ
        and importlib.util.find_spec("torch")
    ):
        torchrun = [sys.executable, "-m", "torch.distributed.run", "--no-python"]
        os.execv(sys.executable, [*torchrun, sys.executable, *sys.orig_argv[1:]])
    stop = Stop()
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
    try:
        finish(vars(module)[settings["function"]](**point), settings, stop)
    except SystemExit:
        # Lightning, for one, answers SIGTERM with the exit code of a success.
        stop.exit_if_requested()
        raise


if __name__ == "__main__":
    # Unlike the interpreter's own hook, this finds the function's lines.
    sys.excepthook = traceback.print_exception
    main()
