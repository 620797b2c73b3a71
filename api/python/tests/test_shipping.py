"""What travels with a function: its helpers, its folder and its packages."""

import base64
import importlib
import io
import os
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path
from typing import Any
from unittest import mock

import yaml
from trial_case import TrialCase, describe

import optjob

SOURCES = {
    "imports and constants": """
import os.path, json as j, xml.dom.minidom
from math import pow, inf
from os import environ
from collections import OrderedDict, namedtuple
CFG = {"a": [1, (2,)], "b": {3}, "c": inf, "d": OrderedDict(e=range(3))}
Point = namedtuple("Point", "x y")
ORIGIN = Point(1, 2)
def train(x):
    used = os.path.sep, j.dumps(1), xml.dom.minidom.Node, "A" in environ
    return pow(x, 2) + len(repr((CFG, used[:2], used[3], ORIGIN, Point(x, x))))
""",
    "helpers that call each other": """
def even(n): return n == 0 or odd(n - 1)
def odd(n): return n != 0 and even(n - 1)
def train(x): return x + even(4)
""",
    "present values": """
N = 1
def train(x, n=N, *, m=N + 1): return x + 10 * n + 100 * m + 1000 * N
N = 5
""",
    "a global that a helper sets": """
def setup():
    global model
    model = 3
def train(x):
    setup()
    return model * x
""",
    "classes": """
import abc, dataclasses, enum
from typing import ClassVar
class Mode(enum.Enum):
    A = 2
class Base(abc.ABC):
    def child(self): return Child()
@dataclasses.dataclass
class Child(Base):
    kind: ClassVar[int] = 7
    mode: Mode = Mode.A
    def score(self): return super().child().mode.value + len(dataclasses.fields(self))
class CFG:
    epochs = 1
CFG.epochs = 30
MODEL = Child()
def train(x): return Base().child().score() + MODEL.score() * x + CFG.epochs
""",
    "decorators": """
import contextlib, functools
FACTOR = 3
def times(n):
    def decorate(f):
        @functools.wraps(f)
        def wrapper(*a, **k): return n * f(*a, **k)
        return wrapper
    return decorate
def plus_one(f):
    return lambda **k: f(**k) + 1
@functools.cache
def load(): return 5
@plus_one
def helper(y): return y
@times(FACTOR)
@contextlib.contextmanager(lambda: (yield))()
@times(2)
def train(x): return x * load() + helper(y=2)
""",
    "a decorator that hides the function": """
def negated(f):
    def wrapper(**k): return -f(**k)
    return wrapper
@negated
@negated
@negated
def train(x): return x
""",
    "a decorated function that is wrapped once more": """
import functools
def double(f):
    @functools.wraps(f)
    def wrapper(**k): return 2 * f(**k)
    return wrapper
@double
def train(x): return x
train = double(train)
""",
    "a partial": """
import functools, numpy as np
def fit(data, x, metric): return metric(data) * x
train = functools.partial(fit, np.arange(5), metric=np.mean)
""",
    "closures": """
def make(n):
    def scale(x):
        nonlocal n
        return n * x
    return scale
a, b = make(2), make(30)
def outer(c): return lambda x: a(x) + b(x) + c
train = outer(400)
""",
    "an object and a method": """
class Objective:
    def __init__(self, n): self.n = n
    def __call__(self, x): return self.run(x)
    def run(self, x): return self.n * x
other = Objective(4).run
class Sum(Objective):
    def __call__(self, x): return other(x) + self.n
train = Sum(10)
""",
    "objects that stand in several places": """
import types
CONFIG = {"opt": {"lr": 0}}
OPT = CONFIG["opt"]
TRAINER = types.SimpleNamespace(config=CONFIG)
def evaluate(config=CONFIG): return config["opt"]["lr"]
def make():
    box = []
    return (lambda x: box.append(x)), (lambda: box.pop())
put, take = make()
def train(x):
    OPT["lr"] = x
    put(x)
    return evaluate() + TRAINER.config["opt"]["lr"] + take()
""",
    "settings of classes": """
import dataclasses, os, threading
N = 1
if N > 1:
    class CFG: width = 1024
else:
    class CFG:
        width, features, lock = 64, ["a"], None
        lock = threading.Lock()
        epochs = int(os.environ.get("HOME") is not None)
@dataclasses.dataclass
class Data:
    n: int = N
N = 9
CFG.features.append("b")
setattr(CFG, "added", 7)
def train(x): return CFG.width + len(CFG.features) + CFG.epochs + CFG.added + Data().n
""",
    "registries": """
import functools
MODELS = {}
def register(thing):
    MODELS[thing.__name__], thing.registered = thing, 10
    return thing
@register
def small(): return 1
@register
class Large:
    size = 2
@functools.singledispatch
def size(x): return 0
@size.register
def _(x: float): return 100
def relu(x): return 1000
def train(x):
    found = MODELS["small"]() + MODELS["Large"].size + small.registered + Large.registered
    return found + size(x) + globals()["relu"](x)
""",
    "an optional import, and a seed": """
import random
try:
    import absent
except ImportError:
    HAVE = False
random.seed(3)
def train(x): return absent.f() if HAVE else random.random()
""",
    "a function that has been defined again": """
def f(x): return 1
old = f
def f(x): return 20
def train(x): return old(x) + f(x)
""",
}


class Helpers(TrialCase):
    def test_do_in_a_trial_what_they_do_here(self) -> None:
        for name, source in SOURCES.items():
            with self.subTest(name):
                train = self.define(source)
                self.assertEqual(float(self.run_trial(describe(train))["loss"]), train(x=0.5))

    def test_what_asks_about_the_machine_asks_again(self) -> None:
        source = "import os\nCPUS = os.cpu_count() and os.getpid()\ndef train(x): return CPUS - os.getpid()"
        self.assertEqual(self.run_trial(describe(self.define(source))), {"loss": "0.0"})

    def test_can_be_run_by_spawned_workers(self) -> None:
        train = self.define(
            "import multiprocessing\ndef square(x): return x * x\ndef train(x):\n"
            "  with multiprocessing.get_context('spawn').Pool(1) as pool: return pool.map(square, [x])"
        )
        self.assertEqual(self.run_trial(describe(train)), {"loss": "0.25"})

    def test_the_values_that_travel_are_named(self) -> None:
        describe(self.define("TOKEN, OTHER = 'a', 'b'\ndef train(x): return len(TOKEN)"))
        self.assertEqual(self.said.getvalue(), "The job holds the present values of TOKEN.\n")


class WorkingDir(TrialCase):
    def project(self, files: dict[str, str]) -> Path:
        root = self.folder / "project"
        for name, text in files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(text)
        self.enterContext(mock.patch.object(sys, "path", [str(root / "src"), *sys.path]))
        self.addCleanup(self.forget)
        return root

    def forget(self) -> None:
        for name in [name for name in sys.modules if name.startswith("shop")]:
            del sys.modules[name]

    def sent(self, root: Path) -> list[str]:
        config_map, _ = yaml.safe_load_all(describe(lambda x: x, working_dir=root).to_yaml())
        archive = base64.b64decode(config_map["binaryData"]["code.tar.gz"])
        with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
            return tar.getnames()

    def test_a_package_and_its_files_arrive(self) -> None:
        root = self.project(
            {
                "src/shop/__init__.py": "",
                "src/shop/data.py": "def load(path): return int(open(path).read())",
                "src/shop/fit.py": "from .data import load\ndef fit(x): return x * load('n.txt')",
                "n.txt": "8",
                "tune.py": "from pathlib import Path\nfrom shop.data import load\n"
                "FILE = Path(__file__).parent / 'n.txt'\n"
                "def train(x): return x * load(FILE) + load(Path(__file__).with_name('n.txt'))",
            }
        )
        script: dict[str, Any] = {"__name__": "__main__", "__file__": str(root / "tune.py")}
        exec(compile((root / "tune.py").read_text(), root / "tune.py", "exec"), script)  # noqa: S102
        with self.assertRaisesRegex(optjob.FunctionError, "uses shop.data, .* pass a working_dir"):
            describe(self.define("from shop.data import load\ndef train(x): return load"))
        with self.assertWarnsRegex(optjob.Notice, "train imports shop, which trials get only from"):
            describe(self.define("def train(x):\n  import shop.fit"))

        functions = importlib.import_module("shop.fit").fit, script["train"]
        searches = [describe(function, working_dir=root) for function in functions]
        root.rename(self.folder / "gone")
        self.assertEqual([self.run_trial(search)["loss"] for search in searches], ["4.0", "12.0"])

    def test_a_script_and_its_project_keep_their_settings(self) -> None:
        root = self.project(
            {
                "shop.py": "import argparse\ncfg, EPOCHS = {'lr': 0, 'n': 1}, 1\n"
                "parser = argparse.ArgumentParser()\nparser.add_argument('--k', type=int, default=1)\n"
                "def evaluate(): return cfg['lr'] * cfg['n'] * EPOCHS * parser.parse_args().k",
                "tune.py": "import optjob, shop\nfrom shop import cfg\ncfg['n'] = 3\nshop.EPOCHS = 5\n"
                "def train(x):\n  cfg['lr'] = x\n  return shop.evaluate()\n"
                "print(optjob.tune(train, parameters={'x': optjob.uniform(0, 1)}, num_trials=1,"
                "image='a', working_dir='.', create=False).to_yaml())",
            }
        )
        env = {"PATH": os.environ["PATH"], "PYTHONPATH": str(Path(optjob.__file__).parents[1])}
        command = [sys.executable, "tune.py", "--k", "7"]
        done = subprocess.run(
            command, cwd=root, env=env, capture_output=True, text=True, check=True
        )
        self.assertIn("present values of cfg, shop.EPOCHS, sys.argv.", done.stderr)
        config_map, job = yaml.safe_load_all(done.stdout)
        search = optjob.Search(
            optjob.v1alpha1.OptimizationJob.from_dict(job), None, config_map["binaryData"]
        )
        self.assertEqual(self.run_trial(search), {"loss": "52.5"})

    def test_nothing_travels_by_accident(self) -> None:
        secrets = (
            ".env",
            "a/.aws/key",
            "key.secret",
            "id_rsa",
            "a/token",
            "env/pyvenv.cfg",
            "env/lib/x.py",
        )
        ignores = {".gitignore": "*.secret", "a/.gitignore": "token"}
        root = self.project(dict.fromkeys([*secrets, "a/b.py", "é c.txt"], "") | ignores)
        (self.folder / "outside").write_text("")
        for name, target in {"out": "../outside", "in": ".env", "same.py": "a/b.py"}.items():
            (root / name).symlink_to(target)
        wanted = ["a/b.py", "same.py", "é c.txt"]
        self.assertEqual(self.sent(root), wanted)
        self.assertRegex(self.said.getvalue(), r"Sending 3 files .* Left out: \.env, .*key\.secret")

        for repository in self.folder, root / "a":
            subprocess.run(["git", "init", "--quiet", repository], check=True)
            self.assertEqual(self.sent(root), wanted)
        (self.folder / ".git/info/exclude").write_text("*.txt")
        self.assertEqual(self.sent(root), wanted[:2])

    def test_too_much_is_refused_with_the_largest_files(self) -> None:
        root = self.project({"a.py": ""})
        (root / "weights.bin").write_bytes(os.urandom(1 << 20))
        with self.assertRaisesRegex(optjob.FunctionError, r"are weights.bin \(1,024 KiB\), a.py"):
            self.sent(root)
        with open(root / "data.bin", "wb") as sparse:
            sparse.truncate(1 << 40)
        with self.assertRaisesRegex(optjob.FunctionError, "are data.bin"):
            self.sent(root)

    def test_packages_are_installed_beside_those_of_the_image(self) -> None:
        root = self.project({"requirements.txt": ""})
        (root / "requirements.txt").write_text(
            "pydantic\r\n./tiny-1-py3-none-any.whl\r\n", "utf-16"
        )
        with zipfile.ZipFile(root / "tiny-1-py3-none-any.whl", "w") as wheel:
            wheel.writestr("tiny.py", "N = 6")
            wheel.writestr(
                "tiny-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: tiny\nVersion: 1"
            )
            wheel.writestr("tiny-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
            wheel.writestr("tiny-1.dist-info/RECORD", "")
        train = self.define("def train(x):\n  import pydantic, tiny\n  return tiny.N")
        for packages in root / "requirements.txt", ["pydantic>=2", "tiny"]:
            search = describe(train, working_dir=root, packages=packages)
            self.assertEqual(
                self.run_trial(search, PIP_NO_INDEX="1", PIP_FIND_LINKS="."), {"loss": "6.0"}
            )
        self.assertIn("No module named 'tiny'", self.failure(describe(train)))
