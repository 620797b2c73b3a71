"""Runs a function as a trial. Its settings and its module are files beside this one."""

import ast
import base64
import contextlib
import importlib.util
import inspect
import io
import json
import math
import os
import pickle
import signal
import sys
import zlib
from collections.abc import Iterator, Mapping
from typing import Any

HOME = os.path.dirname(os.path.abspath(__file__))
PREFIX = "[optjob] "
UNRECORDED = "optjob does not record "


def shipped(path: str) -> str:
    """Returns where a path of the working_dir is here."""
    return os.path.normpath(os.path.join(HOME, "project", path)) + "/" * path.endswith("/")


def become(imported: Any, present: Any) -> None:  # noqa: ANN401
    """Changes an object in place, so that the module which it came from sees the change too."""
    if isinstance(imported, list):
        imported[:] = present
    elif isinstance(imported, (dict, set)):
        imported.clear()
        imported.update(present)
    elif hasattr(imported, "__dict__"):
        vars(imported).update(vars(present))
    else:
        imported[...] = present


def unpickle(text: str, *references: object) -> object:
    class Unpickler(pickle.Unpickler):
        def persistent_load(self, index: int) -> object:
            return references[index]

    return Unpickler(io.BytesIO(zlib.decompress(base64.b64decode(text)))).load()


def scalar(name: str, value: object) -> float:
    """Takes an array of fold scores for their mean."""
    try:
        if getattr(value, "ndim", 0) == 1 and (scores := list(value)):  # type: ignore[call-overload]
            return sum(scalar(name, score) for score in scores) / len(scores)
        plain: Any = value.item() if hasattr(value, "item") else value
        return float(plain.__float__())
    except (AttributeError, RuntimeError, TypeError, ValueError):
        raise TypeError(f"{name} must be one number, and the function gave {value!r}") from None


def named(result: object, objectives: "list[str]") -> "dict[str, Any]":
    if isinstance(result, Mapping):
        return dict(result)
    # A tuple, or a list in a mapping, is more often several metrics or the history of one.
    if len(objectives) == 1 and isinstance(result, list) and result:
        return {objectives[0]: sum(scalar(objectives[0], x) for x in result) / len(result)}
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
    unrecorded: dict[str, None] = {}
    for given in reports(result, settings, stop):
        unrecorded |= {str(n): None for n in given if n not in [*wanted, *settings["outputs"]]}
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
    if unrecorded:
        advice = "list the numbers in metrics, and the texts in outputs"
        print(f"{UNRECORDED}{', '.join(unrecorded)}; {advice}", file=sys.stderr)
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
    with open(os.path.join(HOME, "settings.json"), "rb") as file:
        settings = json.load(file)
    sys.argv[1:] = settings.get("argv", [])
    point = json.loads(os.fsencode(os.environ["OPTJOB_PARAMETERS"]))
    for name, literals in settings["literals"].items():
        if point.get(name) in literals:
            point[name] = ast.literal_eval(point[name])

    if "checkpoint_dir" in settings:
        point["checkpoint_dir"] = os.environ["OPTJOB_CHECKPOINT_DIR"]
    # Python's option -I leaves this folder off the path.
    sys.path.append(HOME)
    try:
        module = vars(importlib.import_module("optjob_trial"))
        function, values = module[settings["function"]], module.get("_fixed", {}) | point
        if "beside_config" in settings:
            named = {name: values[name] for name in settings["beside_config"] if name in values}
            config = {name: v for name, v in values.items() if name in point or name not in named}
            finish(function(config, **named), settings, stop)
        else:
            finish(function(**values), settings, stop)
    except SystemExit:
        # Lightning, for one, answers SIGTERM with the exit code of a success.
        stop.exit_if_requested()
        raise


if __name__ == "__main__":
    main()
