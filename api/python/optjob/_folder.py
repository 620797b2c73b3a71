"""Chooses the files of a working_dir, and packs them."""

import gzip
import importlib.util
import io
import os
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from optjob._errors import FunctionError

CODE = "trainer.kubeflow.org/python-code"
"""An annotation that names the ConfigMap with a job's working_dir."""

# A ConfigMap holds 1 MiB, its keys included. No code shrinks to a fiftieth.
_MAX_BYTES = (1 << 20) - 1024
_MAX_UNPACKED_BYTES = 50 * _MAX_BYTES
_CREDENTIALS = (
    "*.env", "*.key", "*.p12", "*.pem", "id_ecdsa", "id_ed25519", "id_rsa", "kubeconfig",
    "*credentials*.json", "*service[-_]account*.json",
)  # fmt: skip


def is_own_module(name: str) -> bool:
    """Tells a module of the user's from one that came with Python or was installed."""
    return _is_own_file(getattr(sys.modules.get(name), "__file__", None))


def _is_own_file(file: str | None) -> bool:
    if not file or not os.path.isfile(file):
        return False
    path = Path(file).resolve()
    installed = {"site-packages", "dist-packages"} & set(path.parts)
    return not installed and not path.is_relative_to(Path(sysconfig.get_path("stdlib")).resolve())


class Folder:
    """What a trial gets of the user's files. Without a working_dir, that is nothing."""

    def __init__(self, working_dir: str | os.PathLike[str] | None, mounts: Iterable[str]) -> None:
        self.root = None if working_dir is None else Path(working_dir).expanduser().resolve()
        self.files: list[Path] = []
        self.missing: set[str] = set()
        """The user's modules that the function imports as it runs, and that do not travel."""
        self._mounts = list(mounts)
        if self.root is None:
            return
        if not self.root.is_dir():
            raise FunctionError(f"working_dir is {self.root}, which is no folder")
        chosen = {file for file in _not_ignored(self.root) if self._is_plain(file)}
        # A link could lead to any file of the machine.
        self.files = sorted(file for file in chosen if file.resolve() in chosen)
        if not self.files:
            raise FunctionError(
                f"{self.root} has no file that is neither hidden nor ignored by Git"
            )

    def _is_plain(self, file: Path) -> bool:
        if any(map(file.match, _CREDENTIALS)):
            return False
        for part in (file, *file.parents):
            if part == self.root:
                break
            if part.name.startswith(".") or part.name == "__pycache__":
                return False
            if (part / "pyvenv.cfg").exists() or (part / "conda-meta").exists():
                return False
        # A manifest that was saved here would otherwise hold the one before it.
        is_manifest = file.suffix in (".yaml", ".yml") and file.is_file()
        return file.is_file() and not (is_manifest and CODE.encode() in file.read_bytes())

    def ships(self, file: str | os.PathLike[str]) -> bool:
        return Path(file).resolve() in self.files

    def relative(self, text: str) -> str | None:
        """Returns where an absolute path lies in the folder, unless a trial has a volume there."""
        if not self.root or not os.path.isabs(text) or "\0" in text:
            return None
        path = Path(os.path.realpath(text))
        if not path.is_relative_to(self.root) or any(map(Path(text).is_relative_to, self._mounts)):
            return None
        return path.relative_to(self.root).as_posix() + "/" * text.endswith("/")

    def provides(self, module: str) -> bool:
        """Tells whether a trial can import a module, if its image has what is installed here."""
        return not is_own_module(module) or self.ships(sys.modules[module].__file__ or "")

    def require(self, module: str) -> None:
        if not self.provides(module):
            file = sys.modules[module].__file__
            raise FunctionError(
                f"the function uses {module}, and {file} would not reach a trial; pass a "
                "working_dir in which it is neither hidden nor ignored by Git, or import it inside "
                "the function if the image has it"
            )

    def expect(self, module: str) -> None:
        """Only notes such a module, since it is imported in the trial, whose image may have it."""
        top = module.partition(".")[0]
        spec = (
            getattr(sys.modules[top], "__spec__", None)
            if top in sys.modules
            else importlib.util.find_spec(top)
        )
        if spec and spec.origin and _is_own_file(spec.origin) and not self.ships(spec.origin):
            self.missing.add(top)

    def import_paths(self) -> list[str]:
        """Returns the folders from which Python imports here, such as that of the script or src."""
        paths = [os.path.abspath(path) for path in sys.path]
        # An editable install may find its package without being on the path.
        for name, module in list(sys.modules.items()):
            file = (
                Path(vars(module).get("__file__") or "") if hasattr(module, "__dict__") else Path()
            )
            if "." not in name and file.name == "__init__.py" and self.relative(str(file)):
                paths.append(str(file.parent.parent))
        inside = [
            path
            for path in paths
            if any(f.is_relative_to(os.path.realpath(path)) for f in self.files)
        ]
        return list(dict.fromkeys([*filter(None, map(self.relative, inside)), "."]))

    def archive(self) -> bytes:
        """Returns a tar.gz that depends only on the files' names and contents."""
        assert self.root
        sizes = {file: file.stat().st_size for file in self.files}
        packed = io.BytesIO()
        if sum(sizes.values()) <= _MAX_UNPACKED_BYTES:
            with (
                gzip.GzipFile(fileobj=packed, mode="wb", mtime=0) as stream,
                tarfile.open(fileobj=stream, mode="w") as tar,
            ):
                for file, size in sizes.items():
                    entry = tarfile.TarInfo(file.relative_to(self.root).as_posix())
                    entry.size, entry.mode = size, 0o755 if os.access(file, os.X_OK) else 0o644
                    tar.addfile(entry, io.BytesIO(file.read_bytes()))
            if packed.tell() <= _MAX_BYTES:
                return packed.getvalue()
        largest = sorted(sizes, key=sizes.__getitem__, reverse=True)[:5]
        named = ", ".join(f"{f.relative_to(self.root)} ({sizes[f] // 1024:,} KiB)" for f in largest)
        raise FunctionError(
            f"working_dir may take 1 MiB when compressed, and its largest files are {named}; "
            "list data in .gitignore, and put it on a volume"
        )

    def describe(self) -> str:
        """Says what is sent, and what is not."""
        assert self.root
        kept = {part for file in self.files for part in (file, *file.parents)}
        folders = [
            folder for folder in kept if folder.is_dir() and folder.is_relative_to(self.root)
        ]
        others = sorted(p for folder in folders for p in folder.iterdir() if p not in kept)
        others = [path for path in others if path.name not in (".git", "__pycache__")]
        text = f"Sending {len(self.files)} files of {self.root}: {self._some(self.files)}."
        return text + (f" Left out: {self._some(others)}." if others else "")

    def _some(self, paths: list[Path]) -> str:
        names = [os.path.relpath(path, self.root) for path in paths[:12]]
        return ", ".join(names) + (f" and {len(paths) - 12} more" if paths[12:] else "")


def _not_ignored(folder: Path) -> Iterator[Path]:
    """Asks Git, which also knows the rules of the folders above and of the user."""
    with tempfile.TemporaryDirectory() as empty:
        options = []
        if not any((above / ".git").exists() for above in (folder, *folder.parents)):
            _git(Path(empty), "init", "--bare")
            options = [f"--git-dir={empty}", f"--work-tree={folder}"]
        names = _git(
            folder, *options, "ls-files", "-z", "--cached", "--others", "--exclude-standard"
        )
    for name in filter(None, os.fsdecode(names).split("\0")):
        # Git names a repository within another as a whole.
        path = folder / name
        yield from (
            _not_ignored(path) if (path / ".git").exists() and not path.is_symlink() else [path]
        )


def _git(folder: Path, *arguments: str) -> bytes:
    try:
        return subprocess.run(
            ["git", *arguments], cwd=folder, capture_output=True, check=True
        ).stdout
    except FileNotFoundError:
        raise FunctionError("working_dir leaves out what Git ignores; install git") from None
    except subprocess.CalledProcessError as error:
        why = os.fsdecode(error.stderr).strip()
        raise FunctionError(f"Git cannot list the files of {folder}: {why}") from None
