"""Gets from kubectl optjob what there is to say about a winner."""

import json
import shutil
import subprocess

from optjob import v1alpha1 as api


def on_winner(job: api.OptimizationJob) -> list[str]:
    """The plugin is given the job, and so needs no access to the cluster."""
    plugin = shutil.which("kubectl-optjob")
    if not plugin:
        return ["Put kubectl-optjob on your PATH to be told how far the winner can be trusted."]
    best = subprocess.run(
        [plugin, "best", "--filename", "-", "--output", "json"],
        input=json.dumps(job.to_dict()),
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    return best.stderr.splitlines()
