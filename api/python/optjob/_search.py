"""A search on a cluster: creating it, waiting for it and reading its results."""

import math
import time
from collections.abc import Generator
from contextlib import closing
from functools import cached_property
from typing import TYPE_CHECKING, Self

from optjob import _manifest, _progress, _results
from optjob import v1alpha1 as api
from optjob._cluster import ApiClient, Jobs
from optjob._errors import Error, SearchFailed, ServerError
from optjob._results import Trial

if TYPE_CHECKING:
    import pandas

# A watch is renewed this often, so that a connection which has died in silence is noticed.
_WATCH_SECONDS = 30
_MAX_PAUSE_SECONDS = 5


class Search:
    """An OptimizationJob. It runs on the cluster, whatever becomes of this process.

    Until the search has ended, each look at its results asks the cluster.
    """

    def __init__(self, job: api.OptimizationJob, api_client: ApiClient | None = None) -> None:
        self.job = job
        """The whole object, as it was last read."""
        self._api_client = api_client

    def __repr__(self) -> str:
        if not self.job.metadata.uid:
            return "<Search, not created>"
        return f"<Search {_progress.Progress.of(self.job)}>"

    @cached_property
    def _jobs(self) -> Jobs:
        return Jobs(self._api_client, self.job.metadata.namespace)

    @property
    def name(self) -> str:
        """The name for optjob.get and kubectl."""
        if not (self.job.metadata.uid and self.job.metadata.name):
            raise Error("the search has not been created; call create first")
        return self.job.metadata.name

    def create(self) -> Self:
        """Creates a search that was made with create=False."""
        if self.job.metadata.uid:
            raise Error(f"{self.name} has been created already")
        self.job = self._jobs.create(self.job)
        return self

    def delete(self) -> None:
        """Deletes the search from the cluster, with its trials and its history."""
        name = self.name
        self._jobs.delete(name, self.job.metadata.uid)

    def refresh(self) -> Self:
        """Reads the job again, as is needed after an ended search has been given more budget."""
        name = self.name
        self._take(self._jobs.get(name))
        return self

    def _take(self, job: api.OptimizationJob) -> None:
        if job.metadata.uid != self.job.metadata.uid:
            raise Error(f"{self.name} has been deleted, and another search has its name")
        self.job = job

    def wait(self, timeout: float | None = None, *, progress: bool = True) -> Self:
        """Shows a progress bar, and what holds trials up, until the search ends.

        A lost connection is tried again for as long as the wait lasts. Interrupting the wait
        leaves the search running.

        Raises:
            SearchFailed: The search has given up, or cannot go on until its spec is corrected.
            TimeoutError: It is still running after timeout seconds.
            ServerError: It has been deleted, or may not be read.
        """
        deadline = time.monotonic() + (math.inf if timeout is None else timeout)
        with closing(_progress.display()) as display, closing(self._follow(deadline)) as news:
            for troubles in news:
                seen = _progress.Progress.of(self.job, *troubles)
                if progress:
                    display.show(seen)
                if not troubles and self._has_ended():
                    break
                if time.monotonic() >= deadline:
                    lines = [f"still waiting after {timeout} seconds for {seen}", *seen.troubles]
                    raise TimeoutError("\n".join(lines))
        if failure := self._failure():
            lines = [f"{self.name} has failed: {failure.message}"]
            if causes := _results.failures(self.job):
                logs = f"kubectl optjob logs -n {self.job.metadata.namespace} {self.name} TRIAL"
                lines += [*causes, f"For a trial's whole log, run: {logs}"]
            raise SearchFailed("\n".join(map(_progress.printable, lines)))
        return self

    def _follow(self, deadline: float) -> Generator[tuple[str, ...], None, None]:
        """Keeps the job up to date. Yields after each change, with any trouble in reading it."""
        name, pause = self.name, 0.1
        while True:
            seconds = math.ceil(max(1, min(_WATCH_SECONDS, deadline - time.monotonic())))
            try:
                for job in self._jobs.follow(name, seconds):
                    self._take(job)
                    yield ()
                pause = 0.1
            except (ConnectionError, ServerError) as error:
                if isinstance(error, ServerError) and not error.is_transient:
                    raise
                yield (f"Lost the cluster, and trying again: {error}",)
            time.sleep(max(0, min(pause, deadline - time.monotonic())))
            pause = min(2 * pause, _MAX_PAUSE_SECONDS)

    def _failure(self) -> api.Condition | None:
        for c in self.job.status and self.job.status.conditions or []:
            mistaken = c.type == "Created" and c.reason in ("InvalidSpec", "MetricAmbiguous")
            if (c.type, c.status) == ("Failed", "True") or mistaken:
                return c
        return None

    def _has_ended(self) -> bool:
        status = self.job.status
        # An older status may belong to a budget that has been raised since.
        if not status or status.observed_generation != self.job.metadata.generation:
            return False
        return status.state == "Complete" or self._failure() is not None

    def _current(self) -> api.OptimizationJob:
        return self.job if self._has_ended() else self.refresh().job

    @property
    def trials(self) -> list[Trial]:
        """All trials so far, in the order in which they were added."""
        return _results.trials(self._current())

    @property
    def best(self) -> Trial:
        """The best trial so far, by the first objective. Raises Error while there is none.

        With repeats it is the first run of the best point, whose value is in its mean.
        """
        trials, status = self.trials, self.job.status
        if not status or not status.result:
            raise Error(f"there is no best trial of {_progress.Progress.of(self.job)}")
        return next(trial for trial in trials if trial.name == status.result.train_job_name)

    @property
    def pareto_front(self) -> list[Trial]:
        """With several objectives, the trials that no other matches in all and beats in one."""
        trials, status = self.trials, self.job.status
        return [trial for trial in trials if status and trial.name in (status.pareto_front or [])]

    def to_dataframe(self) -> "pandas.DataFrame":
        """Returns a row for each trial, with a column for each parameter, metric and output.

        Where two would share a name, they are called like parameters.size and metrics.size.
        Repeats add repeat, runs, mean.NAME and standard_error.NAME. This needs pandas.
        """
        return _results.dataframe(self._current())

    def to_yaml(self) -> str:
        """Returns the manifest for kubectl apply or Git, without the results."""
        return _manifest.to_yaml(self.job)


def get(name: str, *, namespace: str | None = None, api_client: ApiClient | None = None) -> Search:
    """Attaches to a search, whether it was made by tune or from a manifest.

    Args:
        namespace: The default is that of the kubeconfig's context, or of the pod that this runs in.
        api_client: A kubernetes.client.ApiClient to use in place of those. With it, the default
            namespace is "default".
    """
    if not name:
        raise ValueError("give the name of a search")
    return Search(Jobs(api_client, namespace).get(name), api_client)
