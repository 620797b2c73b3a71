"""Tunes a Python function on Kubernetes. Start with help(optjob.tune).

The models of each API version are in a module of its name, such as optjob.v1alpha1.
"""

from optjob._errors import Error, FunctionError, Notice, SearchFailed, ServerError, ServerWarning
from optjob._goals import asha, maximize, median, minimize
from optjob._results import Trial
from optjob._search import Search, get
from optjob._space import (
    Distribution,
    categorical,
    discrete,
    integer,
    log_normal,
    log_uniform,
    normal,
    uniform,
)
from optjob._tune import tune

__all__ = [
    "Distribution",
    "Error",
    "FunctionError",
    "Notice",
    "Search",
    "SearchFailed",
    "ServerError",
    "ServerWarning",
    "Trial",
    "asha",
    "categorical",
    "discrete",
    "get",
    "integer",
    "log_normal",
    "log_uniform",
    "maximize",
    "median",
    "minimize",
    "normal",
    "tune",
    "uniform",
]
