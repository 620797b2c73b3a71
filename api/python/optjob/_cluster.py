"""The OptimizationJobs of one namespace, through the official Kubernetes client."""

import json
import os
import re
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeAlias

from kubernetes import client, config, watch  # type: ignore[import-untyped]
from urllib3.exceptions import HTTPError

from optjob import v1alpha1 as api
from optjob._errors import Error, ServerError, ServerWarning

ApiClient: TypeAlias = client.ApiClient

_POD_NAMESPACE = Path("/var/run/secrets/kubernetes.io/serviceaccount/namespace")
# Seconds after which a silent server counts as lost.
_PATIENCE = 30


def _connect() -> tuple[ApiClient, str]:
    """Returns a client and its namespace as kubectl would: from the kubeconfig, or else the pod."""
    path = os.environ.get("KUBECONFIG") or None
    settings = client.Configuration()
    try:
        config.load_kube_config(path, client_configuration=settings)
        namespace = config.list_kube_config_contexts(path)[1]["context"].get("namespace")
    except config.ConfigException as error:
        if "KUBERNETES_SERVICE_HOST" not in os.environ:
            raise Error(f"no cluster is configured; set KUBECONFIG ({error})") from None
        config.load_incluster_config(settings)
        namespace = _POD_NAMESPACE.read_text().strip()
    return client.ApiClient(settings), namespace or "default"


class Jobs:
    """Raises ServerError for a refusal, and ConnectionError if there is no answer."""

    def __init__(self, api_client: ApiClient | None, namespace: str | None) -> None:
        api_client, default = (api_client, "default") if api_client else _connect()
        self._api = client.CustomObjectsApi(api_client)
        self._path = api.GROUP, api.VERSION, namespace or default, api.OptimizationJob.PLURAL

    @contextmanager
    def _request(self) -> Iterator[None]:
        host = self._api.api_client.configuration.host
        try:
            yield
        except client.ApiException as error:
            # The client reports a TLS error with the status 0.
            if not error.status:
                raise ConnectionError(f"cannot reach {host}: {error.reason}") from None
            raise ServerError(_message(error), error.status) from None
        except HTTPError as error:
            cause = getattr(error, "reason", error)
            raise ConnectionError(f"cannot reach {host}: {cause}") from None

    def create(self, job: api.OptimizationJob) -> api.OptimizationJob:
        with self._request():
            # Without Strict, the server drops a misspelled field instead of refusing it.
            created, _, headers = self._api.create_namespaced_custom_object_with_http_info(
                *self._path, job.to_dict(), field_validation="Strict", _request_timeout=_PATIENCE
            )
        for header in headers.getlist("Warning"):
            # HTTP's quoted text, whose UTF-8 has been read as Latin-1.
            text = re.sub(r"\\(.)", r"\1", header.partition('"')[2].removesuffix('"'))
            text = text.encode("latin-1").decode(errors="replace")
            text = re.sub("^Validation failed for ValidatingAdmissionPolicy .*?': ", "", text)
            warnings.warn(text, ServerWarning, stacklevel=_callers_level())
        return api.OptimizationJob.from_dict(created)

    def get(self, name: str) -> api.OptimizationJob:
        with self._request():
            job = self._api.get_namespaced_custom_object(
                *self._path, name, _request_timeout=_PATIENCE
            )
        return api.OptimizationJob.from_dict(job)

    def delete(self, name: str, uid: str | None) -> None:
        options = {"preconditions": {"uid": uid}}
        with self._request():
            self._api.delete_namespaced_custom_object(
                *self._path, name, body=options, _request_timeout=_PATIENCE
            )

    def follow(self, name: str, seconds: int) -> Iterator[api.OptimizationJob]:
        """Yields a job as it is and as it changes, for so many seconds or until it is deleted."""
        jobs = self._api.list_namespaced_custom_object
        options = {"field_selector": f"metadata.name={name}", "_request_timeout": seconds + 5}
        with self._request():
            # A quiet job's own version may be too old to watch from, and a list's never is.
            listed = jobs(*self._path, **options)
            items = listed["items"]
            yield api.OptimizationJob.from_dict(items[0]) if items else self.get(name)
            version = listed["metadata"]["resourceVersion"]
            for event in watch.Watch().stream(
                jobs, *self._path, resource_version=version, timeout_seconds=seconds, **options
            ):
                # The client gives None for a line that it cannot read.
                if not event or event["type"] == "DELETED":
                    return
                yield api.OptimizationJob.from_dict(event["object"])


def _message(error: client.ApiException) -> str:
    try:
        status: dict[str, Any] = json.loads(error.body)
        return str(status["message"])
    except (KeyError, TypeError, ValueError):
        # A server that knows a kind says which object it has not found.
        if error.status == 404:
            return "the cluster has no OptimizationJobs; install optjob on it"
        return f"{error.status} {error.reason}"


def _callers_level() -> int:
    """Returns the stacklevel of the first frame outside this package."""
    level = 1
    while sys._getframe(level).f_globals.get("__package__") == __package__:
        level += 1
    return level
