"""Describes the search of a function as an OptimizationJob."""

import base64
import hashlib
import json
import os
import re
import sys
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal

from optjob import _function, _program
from optjob import v1alpha1 as api
from optjob._cluster import ApiClient
from optjob._errors import FunctionError
from optjob._folder import CODE, Folder
from optjob._progress import printable
from optjob._search import Search
from optjob._space import LITERALS, Distribution, assignments, number, optional_number
from optjob._template import ARCHIVE, Container

_LABELS = {"_fixed": "fixed", "function": "what the function is bound to"}


def tune(
    function: Callable[..., object],
    *,
    parameters: Mapping[str, Distribution],
    num_trials: int,
    image: str | None = None,
    working_dir: str | os.PathLike[str] | None = None,
    packages: str | os.PathLike[str] | Sequence[str] = (),
    fixed: Mapping[str, object] | None = None,
    volumes: Mapping[str, str] | None = None,
    parallel_trials: int = 1,
    objectives: api.Objective | Sequence[api.Objective] | None = None,
    metrics: str | Sequence[str] = (),
    outputs: str | Sequence[str | api.OutputSpec] = (),
    algorithm: str | api.SearchAlgorithm = "bayesian",
    seed: int | None = None,
    pruner: api.PruneAlgorithm | None = None,
    repeats: int | api.Repeats | None = None,
    constraints: str | Sequence[str] = (),
    starting_points: Sequence[Mapping[str, object]] = (),
    prior_trials: Sequence[tuple[Mapping[str, object], Mapping[str, float]]] = (),
    max_failed_trials: int | None = None,
    max_trials_without_improvement: int | None = None,
    max_gpu_hours: float | None = None,
    active_deadline_seconds: int | None = None,
    retain_trials: Literal["All", "Best", "None"] | None = None,
    resources: Mapping[str, str | float] | None = None,
    env: Mapping[str, str] | None = None,
    labels: Mapping[str, str] | None = None,
    python: str | Sequence[str] = "python3",
    runtime: str | None = None,
    num_nodes: int | None = None,
    num_proc_per_node: int | None = None,
    name: str | None = None,
    namespace: str | None = None,
    api_client: ApiClient | None = None,
    create: bool = True,
) -> Search:
    """Starts a search for the parameters with which a function does best, and returns at once.

    Each trial calls the function with its parameters as keywords, or as one mapping if its first
    argument is called config, cfg, params or hparams, or is annotated as a dict. The function
    returns a number or a mapping of metrics, or yields one for each epoch. NumPy and torch scalars
    are numbers, and an array of fold scores means their mean. What it prints is never a metric.

    A trial that is interrupted calls the function again, and epochs count from 1 each time. So a
    function that resumes from a checkpoint puts the "epoch" into each mapping that it yields.

    The function travels with the helpers, classes and constants that it uses, up to 127 KiB. A
    trial imports what the function's module has imported, from the image or from working_dir.

    Args:
        parameters: A distribution for each argument, such as optjob.log_uniform(1e-5, 0.1).
        num_trials: The budget. parallel_trials of them run at once.
        image: Has Python 3.10 or later, and what the function imports. A runtime has a default.
        working_dir: A folder that each trial gets a copy of, up to 1 MiB when compressed. What Git
            ignores, hidden files and virtual environments are left out.
        packages: Requirements that pip installs when a trial starts, or a requirements.txt.
        fixed: Arguments that are the same in every trial.
        volumes: Claims by mount path, such as {"/data": "datasets:ro", "/runs": "checkpoints"}. On
            the first that is not read-only, each trial gets a folder of its own. Its path is in the
            variable OPTJOB_CHECKPOINT_DIR, and in the argument checkpoint_dir if there is one.
        objectives: From optjob.minimize and optjob.maximize. The default is to minimize "loss".
            With several, the function gives a mapping, or a tuple in their order.
        metrics: Other keys of the mapping to record. wait names those that are not recorded.
        outputs: Keys to record as text, such as where the model was saved.
        algorithm: bayesian, tpe, cmaes, random, sobol, grid, pbt or reinforce. For hyperband or
            for settings, pass an optjob.v1alpha1.SearchAlgorithm.
        seed: Makes the algorithm repeatable.
        pruner: optjob.asha() or optjob.median(), for a function that yields.
        repeats: How often each point runs, to be ranked by its mean. To repeat only the best, pass
            optjob.v1alpha1.Repeats(count=5, top=3). os.environ["OPTJOB_REPEAT"] numbers the runs.
        constraints: CEL rules, such as "hidden % heads == 0" or "metrics['latency'] <= 20".
        starting_points: Parameters to try first.
        prior_trials: Results from elsewhere to learn from, as pairs of parameters and metrics.
        max_failed_trials, max_trials_without_improvement, max_gpu_hours, active_deadline_seconds,
        retain_trials: As in optjob.v1alpha1.OptimizationJobSpec.
        resources: What each pod gets, such as {"cpu": 4, "memory": "8Gi", "nvidia.com/gpu": 1}.
        env: Variables of each trial, taken as they are.
        labels: Labels of each trial's Job or TrainJob, such as Kueue's queue name.
        python: The command that starts Python. An MPI runtime needs
            ["mpirun", "-x", "OPTJOB_PARAMETERS", "python3"].
        runtime: Runs each trial as a TrainJob with this ClusterTrainingRuntime, on num_nodes nodes.
            Under a torch runtime, torchrun starts the function num_proc_per_node times on each,
            and rank 0 reports.
        name: The job's name. The default is the function's, with a random ending.
        namespace, api_client: As in optjob.get.
        create: If false, no cluster is asked. Call to_yaml on the search, or change its job
            and call create.

    Raises:
        FunctionError: The function cannot run as a trial.
        ServerError: The server has refused the search. Its warnings are ServerWarnings.
        ConnectionError: The cluster cannot be reached.
    """
    for key, distribution in parameters.items():
        if not isinstance(distribution, Distribution):
            raise TypeError(
                f"parameter {key} is {distribution!r}; give it a distribution, such as "
                "optjob.uniform(0, 1) or optjob.categorical(['adam', 'sgd'])"
            )
    folder = Folder(working_dir, volumes or {})
    container = Container(image, _many(python), resources, labels)
    has_checkpoints = container.mount_claims(volumes or {})
    container.set_variables(env or {})
    packed = _function.pack(function, parameters, fixed or {}, folder, has_checkpoints)
    if pruner and not packed.may_yield:
        raise FunctionError(f"a pruner compares epochs; have {packed.label} yield after each")

    spec = api.OptimizationJobSpec(
        objectives=_many(objectives or api.Objective(metric="loss", direction="Minimize")),
        parameters=[
            api.Parameter(name=key, search_space=d.space, when=d.condition)
            for key, d in parameters.items()
        ],
        num_trials=num_trials,
        parallel_trials=parallel_trials,
        search_algorithm=_algorithm(algorithm, seed),
        prune_algorithm=pruner
        and pruner.model_copy(update={"step_metric": pruner.step_metric or _program.STEP}),
        metrics=api.MetricsSpec(
            additional=_many(metrics) or None,
            outputs=[api.OutputSpec(name=o) if isinstance(o, str) else o for o in _many(outputs)]
            or None,
            patterns=[_program.PATTERN],
        ),
        repeats=api.Repeats(count=repeats) if isinstance(repeats, int) else repeats,
        constraints=[api.Constraint(rule=rule) for rule in _many(constraints)] or None,
        starting_points=[api.StartingPoint(parameters=assignments(p)) for p in starting_points]
        or None,
        prior_trials=[_prior(*trial) for trial in prior_trials] or None,
        max_failed_trials=max_failed_trials,
        max_trials_without_improvement=max_trials_without_improvement,
        max_gpu_hours=optional_number(max_gpu_hours),
        active_deadline_seconds=active_deadline_seconds,
    )
    if retain_trials:
        spec.retain_trials = retain_trials

    literals = {key: d.literals for key, d in parameters.items() if d.literals}
    container.args = _program.arguments(packed, spec, literals, _program.setup(folder, packages))
    annotations, code = {LITERALS: json.dumps(literals)} if literals else {}, None
    if folder.root:
        archive = folder.archive()
        code = {ARCHIVE: base64.b64encode(archive).decode()}
        start = f"{name}-" if name else _prefix(packed.label)
        annotations[CODE] = f"{start}code-{hashlib.sha256(archive).hexdigest()[:10]}"
        container.mount_code(annotations[CODE])
    if runtime:
        spec.train_job_template = container.train_job(runtime, num_nodes, num_proc_per_node)
    elif num_nodes is not None or num_proc_per_node is not None:
        raise ValueError("nodes and processes need a runtime, such as runtime='torch-distributed'")
    else:
        spec.job_template = container.job()
    _say_what_travels(folder, packed)

    metadata = api.ObjectMeta(
        name=name,
        generate_name=None if name else _prefix(packed.label),
        namespace=namespace,
        annotations=annotations or None,
    )
    job = api.OptimizationJob(metadata=metadata, spec=spec)
    search = Search(api.OptimizationJob.from_dict(_without_none(job.to_dict())), api_client, code)
    return search.create() if create else search


def _say_what_travels(folder: Folder, function: _function.Function) -> None:
    if folder.root:
        print(printable(folder.describe()), file=sys.stderr)
    if names := [_LABELS.get(name, name) for name in function.data if not name.startswith("__")]:
        print(
            printable(f"The job holds the present values of {', '.join(names)}."), file=sys.stderr
        )


def _many(values: object) -> list[Any]:
    return (
        list(values) if isinstance(values, Sequence) and not isinstance(values, str) else [values]
    )


def _without_none(value: object) -> object:
    if isinstance(value, dict):
        return {key: _without_none(inner) for key, inner in value.items() if inner is not None}
    return list(map(_without_none, value)) if isinstance(value, list) else value


def _algorithm(algorithm: str | api.SearchAlgorithm, seed: int | None) -> api.SearchAlgorithm:
    known = api.SearchAlgorithm.model_fields
    if isinstance(algorithm, str) and algorithm not in known:
        raise ValueError(f"there is no algorithm {algorithm!r}; use one of {', '.join(known)}")
    chosen = {algorithm: {}} if isinstance(algorithm, str) else algorithm.to_dict()
    # A grid draws nothing.
    if seed is not None and "grid" not in chosen:
        chosen = {key: v | {"seed": seed} for key, v in chosen.items() if v is not None}
    return api.SearchAlgorithm.from_dict(chosen)


def _prior(point: Mapping[str, object], metrics: Mapping[str, float]) -> api.PriorTrial:
    values = [api.Metric(name=name, value=number(value)) for name, value in metrics.items()]
    return api.PriorTrial(parameters=assignments(point), metrics=values)


def _prefix(function: str) -> str:
    """Returns the start of a job's name, which has only ASCII letters, digits and dashes."""
    words = re.findall("[a-z][a-z0-9]*", function.lower()[:30])
    return "-".join(words or ["tune"]) + "-"
