"""Writes a job as the YAML that one keeps in Git."""

import re
from typing import Any

import yaml

from optjob import v1alpha1 as api
from optjob._folder import CODE


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True

    def represent_str(self, data: str) -> yaml.ScalarNode:
        # PyYAML would leave 1e-05 and y bare, which Kubernetes reads as a number and a bool.
        is_word = re.fullmatch(r"[A-Za-z][\w./-]+", data)
        style = "|" if "\n" in data else None if is_word else '"' if not data.isprintable() else "'"
        return self.represent_scalar("tag:yaml.org,2002:str", data, style)


_Dumper.add_representer(str, _Dumper.represent_str)


def config_map(job: api.OptimizationJob, code: dict[str, str]) -> dict[str, Any]:
    """Returns the ConfigMap with a job's working_dir."""
    metadata = {"name": (job.metadata.annotations or {})[CODE], "namespace": job.metadata.namespace}
    return {
        "apiVersion": "v1",
        "kind": "ConfigMap",
        "metadata": {key: value for key, value in metadata.items() if value},
        "immutable": True,
        "binaryData": code,
    }


def to_yaml(job: api.OptimizationJob, code: dict[str, str] | None) -> str:
    meta = job.metadata
    annotations = dict(meta.annotations or {})
    annotations.pop("kubectl.kubernetes.io/last-applied-configuration", None)
    # With the controller's mark, the new job would wait for the history of this one.
    annotations.pop("trainer.kubeflow.org/history", None)
    metadata = {
        # kubectl apply needs a name.
        "name": meta.name or (meta.generate_name or "").rstrip("-"),
        "namespace": meta.namespace,
        "labels": meta.labels,
        "annotations": annotations,
    }
    manifest = {
        "apiVersion": job.api_version,
        "kind": job.kind,
        "metadata": {key: value for key, value in metadata.items() if value},
        "spec": job.spec.to_dict(),
    }
    documents = [config_map(job, code), manifest] if code else [manifest]
    return yaml.dump_all(
        documents, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=1 << 30
    )
