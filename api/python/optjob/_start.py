"""Sets a trial up in a folder of its own, and then becomes the runner.

The arguments are the runner, its settings and the function's module, percent-encoded. They become
files, since Lightning and multiprocessing start further processes from those.
"""

import json
import os
import signal
import site
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path
from typing import Any
from urllib.parse import unquote_to_bytes


def install(home: Path, settings: "dict[str, Any]") -> str:
    """Returns a Python that has the packages as well as all that this one has, which stays as it is."""
    import venv

    venv.create(home / "venv", symlinks=True)
    python = str(home / "venv/bin/python")
    known = [*site.getsitepackages(), *[site.getusersitepackages()] * bool(site.ENABLE_USER_SITE)]
    links = "".join(f"import site; site.addsitedir({path!a})\n" for path in known)
    (next((home / "venv").glob("lib/*/site-packages")) / "image.pth").write_text(links)
    (home / "requirements.txt").write_bytes(settings["requirements"].encode("latin-1"))
    file = home / settings.get("requirements_file", "requirements.txt")
    pip = subprocess.run(
        [python, "-m", "pip", "install", "--no-input", "--disable-pip-version-check", "-r", file],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
        check=False,
    )
    print(pip.stdout, end="")
    if pip.returncode:
        said = pip.stdout.strip().splitlines() or [f"pip ended with {pip.returncode}"]
        errors = [line for line in said if line.startswith("ERROR: ")] or said[-1:]
        problem = "cannot install the packages: " + " ".join(errors).replace("ERROR: ", "")
        # The controller takes the end of a traceback for the trial's message.
        raise RuntimeError(problem)
    os.environ["PATH"] = f"{home}/venv/bin:{os.environ.get('PATH', os.defpath)}"
    return python


def main() -> None:
    # A container's first process would otherwise ignore the request to stop.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        home = Path(tempfile.mkdtemp(prefix="optjob-"))
    except OSError:
        # A pod has this even if its files are read-only.
        home = Path(tempfile.mkdtemp(prefix="optjob-", dir="/dev/shm"))
    files = "optjob_run.py", "settings.json", "optjob_trial.py"
    for name, text in zip(files, sys.argv[1:], strict=True):
        (home / name).write_bytes(unquote_to_bytes(os.fsencode(text)))
    settings = json.loads((home / "settings.json").read_bytes())

    paths = [str(home), os.getcwd()]
    if "archive" in settings:
        with tarfile.open(settings["archive"]) as archive:
            archive.extraction_filter = lambda member, _: member
            archive.extractall(home / "project")
        paths[1:1] = [str(home / "project" / path) for path in settings["import_paths"]]
        (home / "project" / settings["cwd"]).mkdir(parents=True, exist_ok=True)
        os.chdir(home / "project" / settings["cwd"])
    if "OPTJOB_CHECKPOINT_DIR" in os.environ:
        os.makedirs(os.environ["OPTJOB_CHECKPOINT_DIR"], exist_ok=True)
    python = install(home, settings) if "requirements" in settings else sys.executable
    os.environ["PYTHONPATH"] = ":".join(filter(None, [*paths, os.environ.get("PYTHONPATH")]))
    os.environ["PYTHONUNBUFFERED"] = "1"
    options = sys.orig_argv[1 : sys.orig_argv.index("-uc")]
    os.execv(python, [python, *options, "-u", str(home / "optjob_run.py")])


if __name__ == "__main__":
    main()
