"""Prints the manifest of a search whose trials run a function on two nodes of a TrainJob."""

import optjob


def train_on_nodes(x: int) -> dict[str, object]:
    import os

    rank, nodes = os.environ["PET_NODE_RANK"], os.environ["PET_NNODES"]
    return {"loss": (x - 3) ** 2 + 100 * int(rank), "text": f"$(HOME) $$ 'é' on {nodes} nodes"}


search = optjob.tune(
    train_on_nodes,
    parameters={"x": optjob.integer(1, 2)},
    algorithm="grid",
    outputs="text",
    num_trials=2,
    runtime="torch-distributed",
    num_nodes=2,
    image="python:3.13-slim",
    name="function",
    create=False,
)
print(search.to_yaml())
