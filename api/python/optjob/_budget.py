"""How many trials it takes to try more points and to finish their repeats, as the controller counts."""

import statistics

from optjob import v1alpha1 as api

_Runs = list[api.Trial]


def trials_for(job: api.OptimizationJob, points: int) -> int:
    """Returns the numTrials that leaves room for so many more points, and for all further runs."""
    records, (count, top) = _records(job), _repeats(job)
    owed = sum(_missing(runs, count) for runs in _repeated(job))
    if not top:
        owed += (count - 1) * sum(
            not t.repeat and t.state in ("Pending", "Running") for t in records
        )
    reserved = max(owed, top * (count - 1) - sum(bool(t.repeat) for t in records))
    if top and points:
        # One of them may move into a top that has had its runs already.
        return len(records) + max(reserved, count - 1) + points
    return len(records) + reserved + points * count


def points_left(job: api.OptimizationJob) -> int:
    count, top = _repeats(job)
    after_one = job.spec.num_trials - trials_for(job, 1)
    return 0 if after_one < 0 else 1 + after_one // (1 if top else count)


def ranked(job: api.OptimizationJob) -> list[_Runs]:
    """Returns the runs of each point that could be the result."""
    points: dict[str, _Runs] = {}
    for record in _records(job):
        key = repr(record.parameters)
        if record.repeat and key in points or not record.repeat and record.state == "Succeeded":
            points.setdefault(key, []).append(record)
    return [runs for runs in points.values() if all(t.reason != "ConstraintViolated" for t in runs)]


def _records(job: api.OptimizationJob) -> _Runs:
    return job.status and job.status.trials or []


def _repeats(job: api.OptimizationJob) -> tuple[int, int]:
    repeats = job.spec.repeats
    return (repeats.count, repeats.top or 0) if repeats else (1, 0)


def _missing(runs: _Runs, count: int) -> int:
    # A run that the job's own end has stopped is made again.
    made = [t for t in runs if t.state != "EarlyStopped" or t.reason in ("Pruned", "StoppedByUser")]
    return len(set(range(1, count)) - {t.repeat for t in made})


def _repeated(job: api.OptimizationJob) -> list[_Runs]:
    """Returns the points that are to have all their runs. The top goes by the runs that all have had."""
    points, (count, top) = ranked(job), _repeats(job)
    if not top or not points:
        return points
    shared = min(count, *map(len, points))
    losses = [[_loss(runs[:shared], o) for o in job.spec.objectives] for runs in points]

    def place(i: int) -> tuple[int, list[float]]:
        own = losses[i]
        beaten = sum(other != own and all(map(float.__le__, other, own)) for other in losses)
        return beaten, own

    return [points[i] for i in sorted(range(len(points)), key=place)[:top]]


def _loss(runs: _Runs, objective: api.Objective) -> float:
    metrics = (m for run in runs if run.state == "Succeeded" for m in run.metrics or [])
    mean = statistics.fmean(float(m.value) for m in metrics if m.name == objective.metric)
    return -mean if objective.direction == "Maximize" else mean
