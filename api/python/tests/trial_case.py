"""Runs a trial with a process in place of its container."""

import base64
import contextlib
import io
import os
import re
import runpy
import subprocess
import sys
import tempfile
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import Any

import yaml

import optjob

X = {"x": optjob.uniform(0, 1)}


def describe(function: Callable[..., object], **options: Any) -> optjob.Search:  # noqa: ANN401
    defaults: dict[str, Any] = {
        "parameters": X,
        "num_trials": 9,
        "image": "python",
        "create": False,
    }
    return optjob.tune(function, **defaults | options)


class TrialCase(unittest.TestCase):
    python = sys.executable

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.message = self.folder / "message"
        self.said = self.enterContext(contextlib.redirect_stderr(io.StringIO()))

    def start(self, search: optjob.Search, **env: str) -> "subprocess.Popen[str]":
        assert search.job.spec.job_template
        args = search.job.spec.job_template.spec["template"]["spec"]["containers"][0]["args"]
        args = [arg.replace("/dev/termination-log", str(self.message)) for arg in args]
        *config_maps, _ = yaml.safe_load_all(search.to_yaml())
        for config_map in config_maps:
            archive = self.folder / "code.tar.gz"
            archive.write_bytes(base64.b64decode(config_map["binaryData"][archive.name]))
            args = [arg.replace(f"/optjob/{archive.name}", str(archive)) for arg in args]
        self.assertNotIn("$", "".join(args))
        return self.enterContext(
            subprocess.Popen(
                [self.python, "-s", *args],
                cwd=self.enterContext(tempfile.TemporaryDirectory()),
                env={"OPTJOB_PARAMETERS": '{"x": 0.5}', "LC_ALL": "C", "TMPDIR": str(self.folder)}
                | env,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
            )
        )

    def run_trial(self, search: optjob.Search, **env: str) -> dict[str, str]:
        """Returns the termination message, and keeps the log."""
        trial = self.start(search, **env)
        self.log = trial.communicate()[0]
        self.assertEqual(trial.returncode, 0, self.log)
        lines = self.message.read_text().splitlines()
        return dict(line.removeprefix("[optjob] ").split(" = ", 1) for line in lines)

    def printed(self, name: str) -> list[float]:
        """Returns the values that the last log has under a name."""
        return [float(value) for value in re.findall(rf"\[optjob\] {name} = (.*)", self.log)]

    def failure(self, search: optjob.Search, **env: str) -> str:
        trial = self.start(search, **env)
        log = trial.communicate()[0]
        self.assertEqual(trial.returncode, 1, log)
        return log

    def define(self, source: str | bytes) -> Callable[..., object]:
        """Returns train from a new file."""
        path = self.folder / f"module{len(os.listdir(self.folder))}.py"
        path.write_bytes(source.encode() if isinstance(source, str) else source)
        function: Callable[..., object] = runpy.run_path(str(path))["train"]
        return function
