"""Tunes functions in an image that has nothing but Python, and prints what came of it."""

import json
from collections.abc import Iterator

import optjob


def train(x: int, bias: float | None) -> Iterator[dict[str, object]]:
    import os
    import threading

    text = """$(HOME) $$ $(KUBEFLOW_TRAINER_OPT_x) 'é' "学" %24 """ + os.environ["TEXT"]
    for epoch in 1, 2, 3:
        yield {"loss": {1: 2, 2: 9, 3: 1}[x] / epoch, "text": text}
        # Only the pruner can end this trial.
        if x == 2:
            threading.Event().wait()


def broken(x: int) -> float:
    import optjob

    return len(optjob.__all__)


search = optjob.tune(
    train,
    parameters={"x": optjob.integer(1, 3), "bias": optjob.categorical([None])},
    algorithm="grid",
    pruner=optjob.asha(max_steps=3),
    outputs="text",
    env={"TEXT": "$(PATH) $$"},
    num_trials=3,
    image="python:3.13-slim",
)
failing = optjob.tune(
    broken,
    parameters={"x": optjob.integer(1, 3)},
    algorithm="random",
    num_trials=1,
    image="python:3.13-slim",
)
best = optjob.get(search.name).wait(180).best
seen = {"best": best.parameters, "states": list(search.to_dataframe()["state"]), **best.outputs}
try:
    failing.wait(180)
except optjob.SearchFailed as error:
    seen["error"] = str(error).splitlines()[1].partition(": ")[2]
print(json.dumps(seen))
