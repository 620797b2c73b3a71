"""Serves Optuna's ask and tell to the benchmark: one line of JSON in, one line out.

The problems live in Go. A request names the results that are new, and is answered with the next point.
"""

import json
import sys
import time
import warnings
from collections.abc import Callable
from typing import TypedDict

import optuna
from optuna.distributions import (
    BaseDistribution,
    CategoricalDistribution,
    FloatDistribution,
    IntDistribution,
)
from optuna.samplers import BaseSampler, GPSampler, TPESampler

SAMPLERS: dict[str, Callable[[int], BaseSampler]] = {
    "tpe-4.8": lambda seed: TPESampler(seed=seed),
    "tpe-4.8-multivariate": lambda seed: TPESampler(seed=seed, multivariate=True),
    "tpe-4.8-joint": lambda seed: TPESampler(
        seed=seed, multivariate=True, group=True, constant_liar=True
    ),
    "gp-4.8": lambda seed: GPSampler(seed=seed),
}


class Condition(TypedDict):
    Parameter: str
    Values: list[str]


class Parameter(TypedDict):
    name: str
    low: float
    high: float
    log: bool
    integer: bool
    choices: list[str] | None
    when: Condition | None


class Result(TypedDict):
    index: int
    point: dict[str, str]
    value: float


def distribution(p: Parameter) -> BaseDistribution:
    if p["choices"]:
        return CategoricalDistribution(p["choices"])
    if p["integer"]:
        return IntDistribution(int(p["low"]), int(p["high"]), log=p["log"])
    return FloatDistribution(p["low"], p["high"], log=p["log"])


def suggest(trial: optuna.Trial, p: Parameter) -> object:
    if p["choices"]:
        return trial.suggest_categorical(p["name"], p["choices"])
    if p["integer"]:
        return trial.suggest_int(p["name"], int(p["low"]), int(p["high"]), log=p["log"])
    return trial.suggest_float(p["name"], p["low"], p["high"], log=p["log"])


class Search:
    def __init__(self, sampler: str, seed: int, parameters: list[Parameter]) -> None:
        self.study = optuna.create_study(sampler=SAMPLERS[sampler](seed))
        self.parameters = parameters
        self.running: dict[int, optuna.Trial] = {}

    def tell(self, result: Result) -> None:
        """Finishes a trial, or adds one that another sampler chose."""
        if trial := self.running.pop(result["index"], None):
            self.study.tell(trial, result["value"])
            return
        point = result["point"]
        active = [p for p in self.parameters if p["name"] in point]
        self.study.add_trial(
            optuna.trial.create_trial(
                params={
                    p["name"]: point[p["name"]] if p["choices"] else float(point[p["name"]])
                    for p in active
                },
                distributions={p["name"]: distribution(p) for p in active},
                value=result["value"],
            )
        )

    def ask(self) -> dict[str, str]:
        trial = self.study.ask()
        self.running[trial.number] = trial
        point: dict[str, str] = {}
        for p in self.parameters:
            when = p["when"]
            if when is None or point.get(when["Parameter"]) in when["Values"]:
                point[p["name"]] = str(suggest(trial, p))
        return point


def main() -> None:
    if not optuna.__version__.startswith("4.8."):
        sys.exit(f"The benchmark needs Optuna 4.8, not {optuna.__version__}")
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    warnings.simplefilter("ignore", optuna.exceptions.ExperimentalWarning)
    for line in sys.stdin:
        request = json.loads(line)
        if "start" in request:
            search = Search(**request["start"])
        for result in request.get("results", []):
            search.tell(result)
        started = time.process_time()
        point = search.ask()
        seconds = time.process_time() - started
        print(json.dumps({"point": point, "seconds": seconds}), flush=True)


if __name__ == "__main__":
    main()
