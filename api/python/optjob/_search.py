"""A search on a cluster: creating it, waiting for it, steering it and reading its results."""

import json
import math
import secrets
import time
from collections.abc import Callable, Generator, Mapping
from contextlib import closing, suppress
from functools import cached_property
from typing import TYPE_CHECKING, Self

from optjob import _advice, _children, _edits, _manifest, _progress, _results, _runner
from optjob import v1alpha1 as api
from optjob._cluster import ApiClient, Jobs
from optjob._errors import Error, Notice, SearchFailed, ServerError, warn
from optjob._folder import CODE
from optjob._results import Trial
from optjob._space import Distribution

if TYPE_CHECKING:
    import pandas

# A watch is renewed this often, so that a connection which has died in silence is noticed.
_WATCH_SECONDS = 30
_LASTING_BLOCKS = ("InvalidSpec", "MetricAmbiguous", "HistoryMissing")
_MAX_PAUSE_SECONDS = 5


class Search:
    """An OptimizationJob. It runs on the cluster, whatever becomes of this process.

    Until the search has ended, each look at its results asks the cluster.
    """

    def __init__(
        self,
        job: api.OptimizationJob,
        api_client: ApiClient | None = None,
        code: dict[str, str] | None = None,
    ) -> None:
        self.job = job
        """The whole object, as it was last read."""
        self._api_client, self._code = api_client, code
        self._said: set[str] = set()
        self._advised_version: str | None = None
        self._knows_unrecorded = False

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
        if not self._code:
            self.job = self._jobs.create(self.job)
            return self
        # Each search gets its own ConfigMap, which goes when the search does.
        shared = (self.job.metadata.annotations or {})[CODE]
        text = json.dumps(self.job.to_dict()).replace(shared, f"{shared}-{secrets.token_hex(3)}")
        job = self._jobs.create(api.OptimizationJob.from_dict(json.loads(text)))
        name, uid = job.metadata.name or "", job.metadata.uid
        config_map = _manifest.config_map(job, self._code)
        owner = {"apiVersion": job.api_version, "kind": job.kind, "name": name, "uid": uid}
        config_map["metadata"]["ownerReferences"] = [owner]
        try:
            self._jobs.create_config_map(config_map)
        except BaseException:
            self._jobs.delete(name, uid)
            raise
        self.job = job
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
                self._tell_of_unrecorded()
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

    def _tell_of_unrecorded(self) -> None:
        """Passes on what the first result's log says of the values that the search leaves out."""
        if self._knows_unrecorded or not (self.job.status and self.job.status.result):
            return
        self._knows_unrecorded = True
        with suppress(Error, ConnectionError):
            log = _children.log(self._jobs, self.job, self.job.status.result.train_job_name, 50)
            for line in log.splitlines():
                if line.startswith(_runner.UNRECORDED):
                    self._say(line)

    def _say(self, notice: str) -> None:
        if notice not in self._said:
            self._said.add(notice)
            warn(_progress.printable(notice), Notice)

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
            mistaken = c.type == "Created" and c.reason in _LASTING_BLOCKS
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

        With repeats it is the first run of the best point, whose value is in its mean. What
        kubectl optjob best says of the winner is given as Notices, once each.
        """
        trials, status = self.trials, self.job.status
        if not status or not status.result:
            raise Error(f"there is no best trial of {_progress.Progress.of(self.job)}")
        if self._advised_version != self.job.metadata.resource_version:
            self._advised_version = self.job.metadata.resource_version
            for notice in _advice.on_winner(self.job):
                self._say(notice)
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
        """Returns the manifests for kubectl apply --server-side or Git, without the results."""
        if not self._code and CODE in (annotations := self.job.metadata.annotations or {}):
            self._code = self._jobs.binary_data(annotations[CODE])
        return _manifest.to_yaml(self.job, self._code)

    def log(self, trial: Trial | str | int) -> str:
        """Returns what a trial has printed, while its pod exists. Give it, its name or its index."""
        return _children.log(self._jobs, self.job, self._record(trial).train_job_name)

    def curve(self, trial: Trial | str | int) -> list[tuple[float, float]]:
        """Returns up to 16 pairs of a step and the first objective, once the trial has ended."""
        name = self._record(trial).train_job_name
        return next(t.curve for t in _results.trials(self.job) if t.name == name)

    def _record(self, trial: Trial | str | int) -> api.Trial:
        status = self.refresh().job.status
        for record in status and status.trials or []:
            if (trial.name if isinstance(trial, Trial) else trial) in (
                record.train_job_name,
                record.index,
            ):
                return record
        raise Error(f"{self.name} has no trial {trial!r}")

    def _edit(self, change: Callable[[api.OptimizationJob], _edits.Fields]) -> Self:
        def checked(job: api.OptimizationJob) -> _edits.Fields:
            self._take(job)
            return change(job)

        self._take(self._jobs.edit(self.name, checked))
        return self

    def add(self, point: Mapping[str, object]) -> Self:
        """Tries a point next, and raises the budget if no trial is left for it.

        A point that breaks a constraint is passed over, with an Event.
        """
        return self._edit(lambda job: _edits.adding(job, _edits.spelled(job, point)))

    def retry(self, trial: Trial | str | int) -> Self:
        """Adds the point of a failed or stopped trial again. The old record stays."""
        record = self._record(trial)
        if record.state not in ("Failed", "EarlyStopped"):
            raise Error(
                f"{record.train_job_name} is {record.state}, and has not failed or been stopped"
            )
        return self._edit(lambda job: _edits.adding(job, record.parameters or []))

    def stop(self, trial: Trial | str | int) -> Self:
        """Stops one trial, which is no failure."""
        record = self._record(trial)
        if record.state not in ("Pending", "Running"):
            raise Error(f"{record.train_job_name} has ended already, as {record.state}")
        _children.stop(self._jobs, self.job, record.train_job_name)
        return self

    def confirm(self, *, top: int = 3, count: int = 5) -> Self:
        """Runs the best points until each has had count runs, and ranks them by their means."""
        return self._edit(lambda job: _edits.confirming(job, top, count))

    def suspend(self) -> Self:
        """Frees the trials' resources now. They run again on resume, at no cost to the budget."""
        return self._edit(lambda _: {"suspend": True})

    def resume(self) -> Self:
        """Lets a suspended search go on."""
        return self._edit(lambda _: {"suspend": False})

    def widen(
        self, parameters: Mapping[str, Distribution], *, num_trials: int | None = None
    ) -> Self:
        """Gives parameters wider ranges or more values, and the search a new budget in all."""
        return self._edit(lambda job: _edits.widening(job, parameters, num_trials))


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
