"""Serves tasks over standard input and output, a JSON line at a time.

Usage: evaluate.py FOLDER TASK... The first line out describes the tasks. Each line in names a task,
a point and an epoch, and is answered with the objectives. Epoch 0 stands for the whole training.
"""

import importlib
import json
import sys


def main() -> None:
    sys.dont_write_bytecode = True
    sys.path.insert(0, sys.argv[1])
    module = importlib.import_module("tasks")
    tasks = {}
    for name in sys.argv[2:]:
        family, _, data_set = name.partition("-")
        tasks[name] = getattr(module, family)(int(data_set), (), ())
    described = [
        {"space": [parameter._asdict() for parameter in task.space], "epochs": task.epochs}
        for task in tasks.values()
    ]
    print(json.dumps(described), flush=True)
    for line in sys.stdin:
        asked = json.loads(line)
        values = tasks[asked["task"]].evaluate(asked["point"], asked["epoch"] or None)
        print(json.dumps(values), flush=True)


main()
