"""Objectives, and the pruners that stop trials which lag in one."""

from optjob import v1alpha1 as api
from optjob._space import optional_number


def _objective(metric: str, direction: str, goal: float | None, best: bool) -> api.Objective:
    return api.Objective(
        metric=metric,
        direction=direction,
        goal=optional_number(goal),
        strategy="Best" if best else "Last",
    )


def minimize(metric: str, *, goal: float | None = None, best: bool = False) -> api.Objective:
    """Looks for the lowest value of a metric.

    The search ends as soon as a trial reaches the goal. With best, a trial counts with its best
    epoch rather than its last.
    """
    return _objective(metric, "Minimize", goal, best)


def maximize(metric: str, *, goal: float | None = None, best: bool = False) -> api.Objective:
    """Looks for the highest value of a metric. The options are those of minimize."""
    return _objective(metric, "Maximize", goal, best)


def asha(
    *, min_steps: int = 1, max_steps: int | None = None, reduction_factor: int = 3
) -> api.PruneAlgorithm:
    """Compares trials after epochs 1, 3, 9 and so on, and lets the best third go on each time.

    min_steps is the first of those epochs. max_steps is the number of epochs, at which a trial is
    no longer stopped.
    """
    pruner = api.ASHAPruner(min_steps=min_steps, reduction_factor=reduction_factor)
    return api.PruneAlgorithm(asha=pruner, max_steps=max_steps)


def median(
    *, min_steps: int = 1, max_steps: int | None = None, min_trials: int = 3
) -> api.PruneAlgorithm:
    """Stops a trial that is worse than the median of min_trials others or more.

    Trials are compared after epochs 1, 2, 4 and so on. The other options are those of asha.
    """
    pruner = api.MedianPruner(min_steps=min_steps, min_trials=min_trials)
    return api.PruneAlgorithm(median=pruner, max_steps=max_steps)
