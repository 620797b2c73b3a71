"""Prints tasks.csv: which data sets are tasks, which half each is in, and the scale of its regret.

Usage: choose.py FOLDER. No sampler has a part in it.
"""

import hashlib
import importlib
import math
import random
import statistics
import sys
from collections.abc import Callable
from typing import Any

# Each family's function in tasks.py, with its model and the model's input that names a data set.
FAMILIES = {"lcbench": ("lcbench", "OpenML_task_id"), "xgboost": ("rbv2_xgboost", "task_id")}
TASKS_IN_A_FAMILY = 24
RANDOM_POINTS, CLIMBS, MOVES = 5000, 10, 1000

Units = list[float]


def point_at(space: Any, units: Units) -> dict[str, str | float]:  # noqa: ANN401
    point: dict[str, str | float] = {}
    for p, u in zip(space, units, strict=True):
        if p.when and point[p.when[0]] not in p.when[1]:
            continue
        if p.kind == "categorical":
            point[p.name] = p.values[min(int(u * len(p.values)), len(p.values) - 1)]
            continue
        low, high = p.values
        value = low * (high / low) ** u if p.kind.startswith("log") else low + (high - low) * u
        point[p.name] = round(value) if p.kind in ("int", "logInt") else value
    return point


def climb(value_at: Callable[[Units], float], units: Units, source: random.Random) -> float:
    """Moves a few coordinates at a time, by distances of every size, and keeps each gain."""
    least = value_at(units)
    for _ in range(MOVES):
        spread = math.exp(source.uniform(math.log(0.01), 0))
        moved = [
            min(max(source.gauss(u, spread), 0), 1) if source.random() < 2 / len(units) else u
            for u in units
        ]
        if (value := value_at(moved)) <= least:
            least, units = value, moved
    return least


def scale(task: Any, objective: int) -> tuple[float, float]:  # noqa: ANN401
    """Returns the best value that local searches find, and the median of random points."""

    def value_at(units: Units) -> float:
        return float(task.evaluate(point_at(task.space, units))[objective])

    source = random.Random(0)
    points = [[source.random() for _ in task.space] for _ in range(RANDOM_POINTS)]
    ranked = sorted((value_at(units), units) for units in points)
    best = min(climb(value_at, units, source) for _, units in ranked[:CLIMBS])
    return best, statistics.median(value for value, _ in ranked)


def main() -> None:
    sys.dont_write_bytecode = True
    sys.path.insert(0, sys.argv[1])
    module = importlib.import_module("tasks")
    print("task,half,best,median,secondBest,secondMedian")
    for family, (model, column) in FAMILIES.items():
        names = [f"{family}-{code}" for code in module.load(model)[1][column] if code.isdigit()]
        # The samplers have seen the folder's own tasks, so those come first, in the half for tuning.
        names.sort(key=lambda n: (n not in module.TASKS, hashlib.sha256(n.encode()).digest()))
        for i, name in enumerate(names[:TASKS_IN_A_FAMILY]):
            task = getattr(module, family)(int(name.partition("-")[2]), (), ())
            half = "tuning" if i < TASKS_IN_A_FAMILY / 2 else "unseen"
            cells = [f"{x:.6g}" for k in range(len(task.objectives)) for x in scale(task, k)]
            print(name, half, *[*cells, "", ""][:4], sep=",", flush=True)


main()
