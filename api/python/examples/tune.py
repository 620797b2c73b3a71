"""Creates a search, waits for it to end, and prints its trials.

Usage: python tune.py [NAMESPACE]
"""

import sys

from kubernetes import client, config, watch  # type: ignore[import-untyped]

from optjob.v1alpha1 import (
    GROUP,
    VERSION,
    CategoricalSpace,
    JobTemplateSpec,
    LogUniformSpace,
    Objective,
    ObjectMeta,
    OptimizationJob,
    OptimizationJobSpec,
    OptimizationJobStatus,
    Parameter,
    SearchSpace,
)

# Stands in for training. It does best with adam, at a learning rate of 0.01.
TRAIN = """
import math, sys
lr, optimizer = float(sys.argv[1]), sys.argv[2]
print(f"val_loss={(math.log10(lr) + 2) ** 2 + (optimizer != 'adam'):.4f}")
"""


def describe() -> OptimizationJob:
    container = {
        "name": "train",
        "image": "python:3.13-slim",
        "command": ["python3", "-c", TRAIN],
        "args": ["$(KUBEFLOW_TRAINER_OPT_lr)", "$(KUBEFLOW_TRAINER_OPT_optimizer)"],
    }
    lr = SearchSpace(log_uniform=LogUniformSpace(min="1e-4", max="0.1"))
    optimizer = SearchSpace(categorical=CategoricalSpace(choices=["adam", "sgd"]))
    return OptimizationJob(
        metadata=ObjectMeta(generate_name="tune-"),
        spec=OptimizationJobSpec(
            objectives=[Objective(metric="val_loss")],
            parameters=[
                Parameter(name="lr", search_space=lr),
                Parameter(name="optimizer", search_space=optimizer),
            ],
            num_trials=6,
            parallel_trials=3,
            job_template=JobTemplateSpec(spec={"template": {"spec": {"containers": [container]}}}),
        ),
    )


def run(job: OptimizationJob, namespace: str) -> OptimizationJobStatus:
    api = client.CustomObjectsApi()
    jobs = (GROUP, VERSION, namespace, OptimizationJob.PLURAL)
    # Without Strict, the server drops a misspelled field of the template instead of refusing it.
    created = api.create_namespaced_custom_object(*jobs, job.to_dict(), field_validation="Strict")
    name = created["metadata"]["name"]
    print(f"created {name}", flush=True)

    for event in watch.Watch().stream(
        api.list_namespaced_custom_object, *jobs, field_selector=f"metadata.name={name}"
    ):
        status = OptimizationJob.from_dict(event["object"]).status
        if status and status.state in ("Complete", "Failed"):
            return status
        if event["type"] == "DELETED":
            sys.exit(f"{name} was deleted")
    sys.exit(f"lost the watch on {name}, which goes on")


def main() -> None:
    config.load_kube_config()
    status = run(describe(), sys.argv[1] if len(sys.argv) > 1 else "default")
    for trial in status.trials or []:
        values = [f"{p.name}={p.value}" for p in trial.parameters or []]
        values += [f"{m.name}={m.value}" for m in trial.metrics or []]
        print(trial.train_job_name, trial.state, *values)
    if status.state == "Failed" or not status.result:
        sys.exit("the search failed; kubectl describe optjob says why")
    print(f"best {status.result.train_job_name}")


if __name__ == "__main__":
    main()
