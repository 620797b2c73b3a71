"""The OptimizationJobs of one namespace, through the official Kubernetes client."""

import json
import os
import re
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeAlias

from kubernetes import client, config, watch  # type: ignore[import-untyped]
from urllib3.exceptions import HTTPError

from optjob import v1alpha1 as api
from optjob._errors import Error, ServerError, ServerWarning, warn

ApiClient: TypeAlias = client.ApiClient

_POD_NAMESPACE = Path("/var/run/secrets/kubernetes.io/serviceaccount/namespace")
# Seconds after which a silent server counts as lost.
_PATIENCE = 30


def _connect() -> tuple[ApiClient, str]:
    """Returns a client and its namespace as kubectl would: from the kubeconfig, or else the pod."""
    path = os.environ.get("KUBECONFIG") or None
    settings, proxies = client.Configuration(), urllib.request.getproxies()
    # Left to itself, the client prefers HTTP_PROXY, and its versions 34 and 35 forget NO_PROXY.
    settings.proxy, settings.no_proxy = None, None
    try:
        config.load_kube_config(path, client_configuration=settings)
        namespace = config.list_kube_config_contexts(path)[1]["context"].get("namespace")
    except config.ConfigException as error:
        if "KUBERNETES_SERVICE_HOST" not in os.environ:
            raise Error(f"no cluster is configured; set KUBECONFIG ({error})") from None
        config.load_incluster_config(settings)
        namespace = _POD_NAMESPACE.read_text().strip()
    if not settings.proxy:
        settings.proxy = proxies.get(settings.host.partition(":")[0])
        settings.no_proxy = proxies.get("no", "") + ",localhost,127.0.0.0/8,::1"
    return client.ApiClient(settings), namespace or "default"


class Jobs:
    """Raises ServerError for a refusal, and ConnectionError if there is no answer."""

    def __init__(self, api_client: ApiClient | None, namespace: str | None) -> None:
        api_client, default = (api_client, "default") if api_client else _connect()
        self._api = client.CustomObjectsApi(api_client)
        self._core = client.CoreV1Api(api_client)
        self._namespace = namespace or default
        self._path = api.GROUP, api.VERSION, self._namespace, api.OptimizationJob.PLURAL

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
        _pass_on(headers.getlist("Warning"))
        return api.OptimizationJob.from_dict(created)

    def edit(
        self, name: str, change: Callable[[api.OptimizationJob], dict[str, Any]]
    ) -> api.OptimizationJob:
        """Sets fields of the spec, only in the version that change has seen, so that no edit is lost."""
        patch = self._api.patch_namespaced_custom_object_with_http_info
        while True:
            job = self.get(name)
            body = {
                "metadata": {"resourceVersion": job.metadata.resource_version},
                "spec": change(job),
            }
            try:
                with self._request():
                    edited, _, headers = patch(*self._path, name, body, _request_timeout=_PATIENCE)
            except ServerError as error:
                if error.status != 409:
                    raise
            else:
                _pass_on(headers.getlist("Warning"))
                return api.OptimizationJob.from_dict(edited)

    def create_config_map(self, body: dict[str, Any]) -> None:
        with self._request():
            self._core.create_namespaced_config_map(
                self._namespace, body, _request_timeout=_PATIENCE
            )

    def binary_data(self, config_map: str) -> dict[str, str]:
        with self._request():
            read = self._core.read_namespaced_config_map
            return dict(read(config_map, self._namespace, _request_timeout=_PATIENCE).binary_data)

    def annotate(
        self, api_version: str, resource: str, name: str, annotations: dict[str, str]
    ) -> None:
        group, _, version = api_version.rpartition("/")
        body = {"metadata": {"annotations": annotations}}
        with self._request():
            if group:
                patch = self._api.patch_namespaced_custom_object
                patch(
                    group,
                    version,
                    self._namespace,
                    resource,
                    name,
                    body,
                    _request_timeout=_PATIENCE,
                )
            else:
                self._core.patch_namespaced_pod(
                    name, self._namespace, body, _request_timeout=_PATIENCE
                )

    def pods(self, selector: str) -> list[dict[str, Any]]:
        with self._request():
            answer = self._core.list_namespaced_pod(
                self._namespace,
                label_selector=selector,
                _preload_content=False,
                _request_timeout=_PATIENCE,
            )
            return list(json.loads(answer.data)["items"])

    def log(self, pod: str, container: str, tail: int | None) -> str:
        with self._request():
            # The client would otherwise parse a log that happens to be JSON.
            answer = self._core.read_namespaced_pod_log(
                pod,
                self._namespace,
                container=container,
                tail_lines=tail,
                _preload_content=False,
                _request_timeout=_PATIENCE,
            )
            return str(answer.data.decode(errors="replace"))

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


def _pass_on(warnings: list[str]) -> None:
    for header in warnings:
        # HTTP's quoted text, whose UTF-8 has been read as Latin-1.
        text = re.sub(r"\\(.)", r"\1", header.partition('"')[2].removesuffix('"'))
        text = text.encode("latin-1").decode(errors="replace")
        warn(
            re.sub("^Validation failed for ValidatingAdmissionPolicy .*?': ", "", text),
            ServerWarning,
        )
