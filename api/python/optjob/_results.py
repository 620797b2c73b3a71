"""A job's history, with Python's types."""

import ast
import json
import math
import re
import statistics
from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime
from typing import TYPE_CHECKING, Any

from optjob import v1alpha1 as api
from optjob._space import LITERALS

if TYPE_CHECKING:
    import pandas


@dataclass(frozen=True)
class Trial:
    """One run of the function."""

    name: str
    index: int
    state: str
    """Pending, Running, Succeeded, Failed or EarlyStopped."""
    parameters: dict[str, Any]
    """The values that the function was called with."""
    metrics: dict[str, float]
    outputs: dict[str, str]
    reason: str | None
    """Why it failed or was stopped, in one word, or ConstraintViolated."""
    message: str | None
    """The cause of a failure, such as the last line of a traceback."""
    start_time: datetime | None
    completion_time: datetime | None
    repeat: int = 0
    """The number of this run of its point, from 0."""
    runs: int = 0
    """How many runs of its point have succeeded."""
    mean: dict[str, float] = field(default_factory=dict)
    """Each metric's mean over those runs, by which points are ranked."""
    standard_error: dict[str, float] = field(default_factory=dict)
    """That of each mean, from two runs on."""
    curve: list[tuple[float, float]] = field(default_factory=list)
    """Once it has ended, up to 16 pairs of a step and the first objective's value there."""


def literals(job: api.OptimizationJob) -> dict[str, list[str]]:
    return dict(json.loads((job.metadata.annotations or {}).get(LITERALS, "{}")))


def json_parameters(job: api.OptimizationJob) -> set[str]:
    spaces = {p.name: p.search_space.categorical for p in job.spec.parameters}
    return {name for name, space in spaces.items() if space and space.type == "JSON"}


def trials(job: api.OptimizationJob) -> list[Trial]:
    is_literal, is_json = literals(job), json_parameters(job)
    choices = {p.name for p in job.spec.parameters if p.search_space.categorical}

    def typed(name: str, text: str) -> object:
        if name in is_json:
            return json.loads(text)
        if name in choices:
            return ast.literal_eval(text) if text in is_literal.get(name, ()) else text
        return int(text) if re.fullmatch(r"[+-]?\d+", text) else float(text)

    def converted(trial: api.Trial, runs: list[api.Trial]) -> Trial:
        values: dict[str, list[float]] = {}
        for metric in (metric for run in runs for metric in run.metrics or []):
            values.setdefault(metric.name, []).append(float(metric.value))
        return Trial(
            name=trial.train_job_name,
            index=trial.index,
            state=trial.state,
            parameters={p.name: typed(p.name, p.value) for p in trial.parameters or []},
            metrics={metric.name: float(metric.value) for metric in trial.metrics or []},
            outputs={output.name: output.value for output in trial.outputs or []},
            reason=trial.reason,
            message=trial.message,
            start_time=trial.start_time,
            completion_time=trial.completion_time,
            repeat=trial.repeat or 0,
            runs=len(runs),
            mean={name: statistics.mean(v) for name, v in values.items()},
            standard_error={
                name: statistics.stdev(v) / math.sqrt(len(v))
                for name, v in values.items()
                if len(v) > 1
            },
            curve=_curve(trial.curve) if trial.curve else [],
        )

    records = job.status and job.status.trials or []
    return list(map(converted, records, _succeeded_runs(records)))


def _curve(curve: api.Curve) -> list[tuple[float, float]]:
    values = (float(value or "nan") for value in curve.values)
    return list(zip(map(float, curve.steps), values, strict=False))


def _succeeded_runs(records: list[api.Trial]) -> list[list[api.Trial]]:
    """Returns, for each record, the succeeded runs of its point."""
    first_runs: dict[str, list[api.Trial]] = {}
    groups = []
    for record in records:
        point = repr(record.parameters)
        runs = first_runs.get(point, []) if record.repeat else []
        if record.state == "Succeeded":
            runs.append(record)
            first_runs.setdefault(point, runs)
        groups.append(runs)
    return groups


def failures(job: api.OptimizationJob) -> list[str]:
    """Describes the most frequent causes for which trials have failed."""
    causes: dict[str, list[str]] = {}
    for trial in trials(job):
        if trial.state == "Failed":
            causes.setdefault(trial.message or trial.reason or "", []).append(trial.name)
    return [
        names[0] + (f" and {len(names) - 1} more" if len(names) > 1 else "") + f": {cause}"
        for cause, names in sorted(causes.items(), key=lambda item: -len(item[1]))[:3]
    ]


def dataframe(job: api.OptimizationJob) -> "pandas.DataFrame":
    try:
        import pandas
    except ModuleNotFoundError as error:
        error.add_note("to_dataframe needs pandas: pip install pandas")
        raise

    history, recorded = trials(job), job.spec.metrics or api.MetricsSpec()
    groups = {
        "parameters": [parameter.name for parameter in job.spec.parameters],
        "metrics": [o.metric for o in job.spec.objectives] + (recorded.additional or []),
        "outputs": [output.name for output in recorded.outputs or []],
    }
    first, last = ["name", "state"], ["reason", "message", "start_time", "completion_time"]
    if repeats := job.spec.repeats or any(trial.repeat for trial in history):
        first += ["repeat", "runs"]
    uses = Counter(name for names in (first, last, *groups.values()) for name in names)

    def series(values: list[Any]) -> "pandas.Series[Any]":
        # pandas would turn an int into a float beside a float or a gap.
        kinds = set(map(type, values))
        return pandas.Series(values, dtype=object if int in kinds and len(kinds) > 1 else None)

    columns = {name: series([getattr(trial, name) for trial in history]) for name in first}
    for group, names in groups.items():
        for name in names:
            values = series([getattr(trial, group).get(name) for trial in history])
            label = f"{group}.{name}" if uses[name] > 1 else name
            columns[label] = values.astype(float) if group == "metrics" else values
    for group in ("mean", "standard_error") if repeats else ():
        for name in groups["metrics"]:
            values = series([getattr(trial, group).get(name) for trial in history])
            columns[f"{group}.{name}"] = values.astype(float)
    columns |= {name: series([getattr(trial, name) for trial in history]) for name in last}
    return pandas.DataFrame(columns).rename_axis("index")
