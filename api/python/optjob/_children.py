"""Reaches the object that runs a trial, and its pods."""

from typing import Any

from optjob import v1alpha1 as api
from optjob._cluster import Jobs
from optjob._errors import Error, ServerError


def stop(jobs: Jobs, job: api.OptimizationJob, name: str) -> None:
    if template := job.spec.workload_template:
        kind = template.api_version, template.resource
    else:
        kind = ("batch/v1", "jobs") if job.spec.job_template else (job.api_version, "trainjobs")
    try:
        jobs.annotate(*kind, name, {"trainer.kubeflow.org/stop": "true"})
    except ServerError as error:
        if error.status == 404:
            raise Error(f"{name} has nothing to stop at present") from None
        raise


def log(jobs: Jobs, job: api.OptimizationJob, name: str, tail: int | None = None) -> str:
    """Reads the reporting container of the attempt that succeeded, or else of the latest."""
    if job.spec.workload_template:
        raise Error(f"for this kind of trial, run: kubectl optjob logs {job.metadata.name} {name}")
    label = (
        "batch.kubernetes.io/job-name"
        if job.spec.job_template
        else "jobset.sigs.k8s.io/jobset-name"
    )
    recorded = job.spec.metrics or api.MetricsSpec()
    pods = jobs.pods(f"{label}={name}")
    if job.spec.train_job_template:
        launchers = [pod for pod in pods if _role(pod) == "launcher"]
        pods = launchers or [p for p in pods if not _role(p).endswith("initializer")]
    ranks, rank = sorted(set(map(_rank, pods))), recorded.rank or 0
    if not -len(ranks) <= rank < len(ranks):
        raise Error(f"{name} has no pod at present, and so no log")
    pod = max(
        (pod for pod in pods if _rank(pod) == ranks[rank]),
        key=lambda p: (p["status"].get("phase") == "Succeeded", p["metadata"]["creationTimestamp"]),
    )
    usual = pod["spec"]["containers"][0]["name"] if job.spec.job_template else "node"
    return jobs.log(pod["metadata"]["name"], recorded.container or usual, tail)


def _role(pod: dict[str, Any]) -> str:
    return str(pod["metadata"]["labels"].get("jobset.sigs.k8s.io/replicatedjob-name", ""))


def _rank(pod: dict[str, Any]) -> tuple[int, ...]:
    keys = "jobset.sigs.k8s.io/job-index", "batch.kubernetes.io/job-completion-index"
    return tuple(int(pod["metadata"]["labels"].get(key, 0)) for key in keys)
