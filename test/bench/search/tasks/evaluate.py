"""Serves the tasks of a folder's tasks.py over standard input and output, a JSON line at a time.

The first line out describes them. Each line in names a task, a point and some epochs, and is
answered with the objectives after each of those. Epoch 0 stands for the whole training.
"""

import importlib
import json
import sys


def main() -> None:
    sys.dont_write_bytecode = True
    sys.path.insert(0, sys.argv[1])
    tasks = importlib.import_module("tasks").TASKS
    described = [
        {
            "name": name,
            "space": [parameter._asdict() for parameter in task.space],
            "best": task.best,
            "median": task.median,
            "epochs": task.epochs,
        }
        for name, task in tasks.items()
    ]
    print(json.dumps(described), flush=True)
    for line in sys.stdin:
        asked = json.loads(line)
        task, point = tasks[asked["task"]], asked["point"]
        values = [task.evaluate(point, epoch or None) for epoch in asked["epochs"]]
        print(json.dumps(values), flush=True)


main()
