"""Saves the values that a framework's own API gives, for the test to compare with optjob's.

A program of your own needs nothing like this. optjob never reads these files. A pruned trial is
killed soon after it prints a value, so each program saves the value before it is printed.
"""

import json
import os


def record(metric: str, step: float | None, value: float) -> None:
    if directory := os.environ.get("RECIPE_RECORDS"):
        with open(os.path.join(directory, os.environ["OPTJOB_TRIAL_NAME"]), "a") as file:
            file.write(json.dumps({"metric": metric, "step": step, "value": float(value)}) + "\n")
