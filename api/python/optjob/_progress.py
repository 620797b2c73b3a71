"""Shows how far a search has come: in a notebook, a terminal or a log."""

import html
import sys
from dataclasses import dataclass
from typing import Any, Protocol

from tqdm import tqdm

from optjob import v1alpha1 as api


def printable(text: str) -> str:
    """Keeps a trial's words from acting on a terminal."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)


@dataclass(frozen=True)
class Progress:
    """What there is to show of a job."""

    name: str
    done: int
    total: int
    summary: str
    troubles: tuple[str, ...]

    @classmethod
    def of(cls, job: api.OptimizationJob, *troubles: str) -> "Progress":
        status = job.status or api.OptimizationJobStatus()
        words = [status.state or "waiting for the controller"]
        if status.result and status.result.metrics:
            best = status.result.metrics[0]
            words.append(f"best {best.name}={float(best.value):.6g}")
        counts = {"failed": status.failed, "stopped": status.early_stopped}
        words += [f"{count} {word}" for word, count in counts.items() if count]
        troubles += tuple(
            f"{c.type} is False ({c.reason}): {c.message}"
            for c in status.conditions or []
            if c.type in ("Created", "TrialsHealthy")
            and c.status == "False"
            and c.reason != "NoTrialYet"
        )
        done = sum(count or 0 for count in (status.succeeded, *counts.values()))
        return cls(
            job.metadata.name or "",
            done,
            max(done, job.spec.num_trials),
            printable(", ".join(words)),
            tuple(map(printable, troubles)),
        )

    def __str__(self) -> str:
        return f"{self.name}: {self.done}/{self.total} trials, {self.summary}"


class Display(Protocol):
    def show(self, progress: Progress) -> None: ...
    def close(self) -> None: ...


class _Stream:
    """A bar on a terminal, and elsewhere a line for each change. Troubles are said as they begin."""

    def __init__(self) -> None:
        self._bar: tqdm[Any] | None = None
        self._line = ""
        self._troubles: tuple[str, ...] = ()

    def show(self, progress: Progress) -> None:
        for trouble in progress.troubles:
            if trouble not in self._troubles:
                tqdm.write(trouble, file=sys.stderr)
        if sys.stderr.isatty():
            if self._bar is None:
                layout = "{desc}: |{bar}| {n}/{total} trials [{elapsed}{postfix}]"
                self._bar = tqdm(
                    desc=progress.name, total=progress.total, bar_format=layout, dynamic_ncols=True
                )
            self._bar.n, self._bar.total = progress.done, progress.total
            self._bar.set_postfix_str(progress.summary)
        elif str(progress) != self._line:
            print(progress, file=sys.stderr, flush=True)
        self._line, self._troubles = str(progress), progress.troubles

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()


class _Notebook:
    """One output that is redrawn. Unlike tqdm's, it needs no widgets and is saved with the cell."""

    def __init__(self) -> None:
        self._handle: Any = None

    def show(self, progress: Progress) -> None:
        lines = [str(progress), *progress.troubles]
        bar = f'<progress value="{progress.done}" max="{progress.total}"></progress> '
        output = {
            "text/plain": "\n".join(lines),
            "text/html": bar + "<br>".join(f"<code>{html.escape(x)}</code>" for x in lines),
        }
        if self._handle:
            self._handle.update(output, raw=True)
        else:
            self._handle = sys.modules["IPython.display"].display(output, raw=True, display_id=True)

    def close(self) -> None:
        pass


def display() -> Display:
    shell = "IPython" in sys.modules and sys.modules["IPython"].get_ipython()
    return _Notebook() if hasattr(shell, "kernel") else _Stream()
