"""Does for a trial what W&B's agent does for a run, and prints the metrics that the run logs.

The arguments are the sweep's settings and its command. This text also becomes the module
sitecustomize, so that each Python process of the command hooks into wandb when it imports that.
"""

from __future__ import annotations

import importlib.machinery
import importlib.util
import json
import os
import re
import sys
import tempfile
from collections.abc import Mapping
from typing import Any

KEEP: dict[str, Any] = {"": lambda _, new: new, ".min": min, ".max": max}
SUMMARY: dict[str, Any] = {}


def command(words: list[str], config: dict[str, Any], folder: str) -> list[str]:
    items = sorted(config.items())
    pairs = [f"{name}={value}" for name, value in items]
    flags = [f"--{n}" if v is True else f"--{n}={v}" for n, v in items if v is not False]
    file = os.path.join(folder, "config.json")
    with open(file, "w") as stream:
        json.dump(dict(items), stream)
    macros = {
        "args": [f"--{pair}" for pair in pairs],
        "args_append_hydra": [f"+{pair}" for pair in pairs],
        "args_json": [json.dumps(dict(items))],
        "args_json_file": [file],
        "args_no_boolean_flags": flags,
        "args_no_equals": [word for name, value in items for word in (f"--{name}", str(value))],
        "args_no_hyphens": pairs,
        "args_override_hydra": [f"++{pair}" for pair in pairs],
    }
    expanded = []
    for word in words:
        word = re.sub(r"\$\{envvar:([A-Z0-9_]*)\}", lambda m: os.environ.get(m[1], m[1]), word)
        expanded += macros[word[2:-1]] if word[:2] == "${" and word[2:-1] in macros else [word]
    return expanded


def start() -> None:
    settings, folder = json.loads(sys.argv[1]), tempfile.mkdtemp()
    config = settings["constants"]
    for name, value in json.loads(os.fsencode(os.environ["OPTJOB_PARAMETERS"])).items():
        *parents, key = settings["parameters"][name]
        holder = config
        for parent in parents:
            holder = holder.setdefault(parent, {})
        holder[key] = value
    with open(os.path.join(folder, "sitecustomize.py"), "w") as stream:
        stream.write(os.environ["SWEEP_AGENT"])
    os.environ["SWEEP_RUN"] = json.dumps({"config": config, "metrics": settings["metrics"]})
    os.environ["PYTHONPATH"] = ":".join(filter(None, [folder, os.environ.get("PYTHONPATH")]))
    if "WANDB_API_KEY" not in os.environ:
        os.environ.setdefault("WANDB_MODE", "offline")
    os.environ.setdefault("WANDB_NAME", os.environ["OPTJOB_TRIAL_NAME"])
    words = command(sys.argv[2:], config, folder)
    os.execvp(words[0], words)


def report(values: Mapping[str, Any], metrics: list[str], prefix: str = "") -> None:
    for key, value in values.items():
        if isinstance(value, Mapping):
            report(value, metrics, f"{prefix}{key}.")
            continue
        # With define_metric, a run's summary also has loss.min and loss.max.
        for ending, keep in KEEP.items():
            name = f"{prefix}{key}{ending}"
            if name in metrics and value is not None:
                number = value.item() if hasattr(value, "item") else value
                SUMMARY[name] = keep(SUMMARY.get(name, number), number)
                os.write(1, f"[optjob] {name} = {SUMMARY[name]}\n".encode())


def hook(wandb: Any, config: dict[str, Any], metrics: list[str]) -> None:  # noqa: ANN401
    import yaml

    # wandb locks the values of this file against the program's own defaults.
    with tempfile.NamedTemporaryFile("w", suffix=".yaml", delete=False) as stream:
        yaml.safe_dump({name: {"value": value} for name, value in config.items()}, stream)
    os.environ["WANDB_SWEEP_PARAM_PATH"] = stream.name
    run, summary = wandb.sdk.wandb_run.Run, wandb.sdk.wandb_summary.Summary
    init, log, update = wandb.init, run.log, summary.update

    def checked_init(*arguments: object, **keywords: object) -> object:
        started = init(*arguments, **keywords)
        for name, value in config.items():
            if started.config.get(name) != value:
                raise RuntimeError(f"wandb.config lacks the trial's {name}; do not disable wandb")
        return started

    def reporting_log(
        self: object, data: Mapping[str, Any], *more: object, **keywords: object
    ) -> None:
        log(self, data, *more, **keywords)
        report(data, metrics)

    def reporting_update(self: object, values: Mapping[str, Any]) -> None:
        update(self, values)
        report(values, metrics)

    wandb.init, run.log, summary.update = checked_init, reporting_log, reporting_update
    # A program that starts a sweep of its own runs its function once.
    wandb.sweep = lambda *_, **__: "optjob"
    wandb.agent = lambda sweep_id, function, *_, **__: function()


class Finder:
    def find_spec(self, name: str, *_: object) -> importlib.machinery.ModuleSpec | None:
        spec: Any = importlib.machinery.PathFinder.find_spec(name) if name == "wandb" else None
        # The folder in which wandb keeps its runs has no loader.
        if not spec or not spec.loader:
            return None
        load = spec.loader.exec_module

        def load_and_hook(module: object) -> None:
            load(module)
            hook(module, **json.loads(os.environ["SWEEP_RUN"]))

        spec.loader.exec_module = load_and_hook
        return spec  # type: ignore[no-any-return]


def install() -> None:
    sys.meta_path.insert(0, Finder())
    # The image may have a sitecustomize of its own.
    others = [path for path in sys.path if path != os.path.dirname(__file__)]
    spec: Any = importlib.machinery.PathFinder.find_spec("sitecustomize", others)
    if spec:
        spec.loader.exec_module(importlib.util.module_from_spec(spec))


if __name__ == "__main__":
    start()
else:
    install()
