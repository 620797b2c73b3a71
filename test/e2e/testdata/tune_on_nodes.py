"""Prints the manifest of a search whose trials run a function on two nodes of a TrainJob.

The argument is a folder that holds goal.txt.
"""

import os
import sys
from pathlib import Path

import optjob


def train_on_nodes(x: int) -> dict[str, object]:
    rank, nodes = os.environ["PET_NODE_RANK"], os.environ["PET_NNODES"]
    goal = int(Path("goal.txt").read_text())
    Path(os.environ["OPTJOB_CHECKPOINT_DIR"], rank).write_text(str(x))
    return {"loss": (x - goal) ** 2 + 100 * int(rank), "text": f"$(HOME) $$ 'é' on {nodes} nodes"}


search = optjob.tune(
    train_on_nodes,
    parameters={"x": optjob.integer(1, 2)},
    algorithm="grid",
    outputs="text",
    num_trials=2,
    runtime="torch-distributed",
    num_nodes=2,
    image="python:3.13-slim",
    working_dir=sys.argv[1],
    volumes={"/runs": "runs"},
    name="function",
    create=False,
)
print(search.to_yaml())
