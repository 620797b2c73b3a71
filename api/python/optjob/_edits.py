"""The changes with which a search is steered. Each returns the fields of the spec to set."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from optjob import _budget, _results
from optjob import v1alpha1 as api
from optjob._errors import Error
from optjob._space import Distribution, spell

Fields = dict[str, Any]


def spelled(job: api.OptimizationJob, point: Mapping[str, object]) -> list[api.ParameterAssignment]:
    is_json = _results.json_parameters(job)
    return [
        api.ParameterAssignment(
            name=name, value=_json_choice(job, name, v) if name in is_json else spell(v)
        )
        for name, v in point.items()
    ]


def _json_choice(job: api.OptimizationJob, name: str, value: object) -> str:
    space = next(p.search_space.categorical for p in job.spec.parameters if p.name == name)
    text = json.dumps(value)
    return next(
        (c for c in space and space.choices or [] if json.dumps(json.loads(c)) == text), text
    )


def adding(job: api.OptimizationJob, point: Sequence[api.ParameterAssignment]) -> Fields:
    points = [*(job.spec.starting_points or []), api.StartingPoint(parameters=list(point))]
    status = job.status or api.OptimizationJobStatus()
    taken = status.starting_points_taken
    if taken is None:
        taken = min(len(points) - 1, len(status.trials or []))
    needed = max(_budget.trials_for(job, len(points) - taken), len(points), job.spec.num_trials)
    return {"startingPoints": [p.to_dict() for p in points], "numTrials": needed}


def confirming(job: api.OptimizationJob, top: int, count: int) -> Fields:
    """Leaves the job as many new points as it had to come."""
    status = job.status or api.OptimizationJobStatus()
    to_come, points = _budget.points_left(job), len(_budget.ranked(job))
    if status.state not in ("Complete", "Failed"):
        points = sum(not trial.repeat for trial in status.trials or []) + to_come
    if not points:
        raise Error(f"{job.metadata.name} has no result to confirm")
    top, job = min(top, points), job.model_copy(deep=True)
    job.spec.repeats = api.Repeats(count=count, top=top)
    needed = max(_budget.trials_for(job, to_come), job.spec.num_trials, top * count)
    return {"repeats": job.spec.repeats.to_dict(), "numTrials": needed}


def widening(
    job: api.OptimizationJob, spaces: Mapping[str, Distribution], num_trials: int | None
) -> Fields:
    names, literals = [p.name for p in job.spec.parameters], _results.literals(job)
    for name, distribution in spaces.items():
        if name not in names:
            raise ValueError(f"{name} is no parameter; they are {', '.join(names)}")
        # The trials' command says which choices are literals, and can no longer change.
        if new := [text for text in distribution.literals if text not in literals.get(name, ())]:
            raise ValueError(
                f"{name} can gain only text, and {new[0]} is none; start a new search with "
                "prior_trials, and use discrete for numbers"
            )
    parameters = [p.to_dict() for p in job.spec.parameters]
    for parameter in parameters:
        if parameter["name"] in spaces:
            parameter["searchSpace"] = spaces[parameter["name"]].space.to_dict()
    return {"parameters": parameters, "numTrials": num_trials or job.spec.num_trials}
