"""How a function travels and reports, with a process in place of the container."""

import functools
import math
import os
import signal
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from trial_case import TrialCase, X, describe

import optjob


class Source(TrialCase):
    def test_does_in_a_trial_what_it_does_here(self) -> None:
        checksum = "import zlib; return zlib.crc32(text.encode())"
        plain = f'def train(x):\n    text = """é\n  b \n"""\n    {checksum}\n'
        sources: list[str | bytes] = [
            f'class A:\n\tdef f(x):\n\t\ttext = """a\n\t\t b\nc"""\n# \'\n\t\t{checksum}\ntrain = A.f',
            f'def train(x):\n  text = "%24 %$ %%41 % \f \u2028 \x85 \x1b 学😀"\n  {checksum}',
            plain.replace("\n", "\r\n"),
            plain.encode("utf-8-sig"),
            f"# coding: latin-1\n{plain}".encode("latin-1"),
            "def train(x: 'np.ndarray', *, n: Exception = -2, **rest) -> float: return x * n",
            "import typing as t\ndef train(x: t.Any) -> t.Any:\n  y: t.Any = x\n  return y",
            "from __future__ import annotations\ndef train(x):\n  def f(y: Z): return y\n  return f(x)",
            "def train(x, n=3):\n  return x if n == 0 else train(x, n - 1) + 1",
            "def outer():\n  def f(x, n=2):\n    return n and f(x, 0) + x\n  return f\ntrain = outer()",
            "é, train, b = lambda x: x + 1, lambda x: (lambda y: x * y)(7), lambda x: x + 3",
            "train = max([\n  lambda x: x\n    + 4,\n])",
            (
                "def train(x):\n  import dataclasses, inspect\n  @dataclasses.dataclass\n  class C:\n"
                "    a: int = 2\n    b: int = a\n  return C().b + len(inspect.getsource(train))\n"
            ),
        ]
        for source in sources:
            with self.subTest(source):
                train = self.define(source)
                self.assertEqual(float(self.run_trial(describe(train))["loss"]), train(x=0.5))

    def test_runs_up_to_the_limit(self) -> None:
        def of_size(n: int) -> optjob.Search:
            return describe(self.define(f"def train(x): return len('{'é' * n}')"))

        self.assertEqual(self.run_trial(of_size(65_000)), {"loss": "65000.0"})
        with self.assertRaisesRegex(optjob.FunctionError, r"takes 132\d+ bytes.* 130048"):
            of_size(66_000)

    def test_a_traceback_shows_it(self) -> None:
        self.assertRegex(self.failure(describe(lambda x: x / 0)), r"x / 0\)\n(.*\n)?ZeroDivision")


class Refusals(TrialCase):
    def test_of_functions(self) -> None:
        for source, message in {
            "def train(x): return later": "uses later, which a trial lacks",
            "def train(x): return __file__": "uses __file__; pass its folder",
            "import threading\nL = threading.Lock()\ndef train(x): return L": "L cannot travel",
            "import os\nENV = os.environ.copy()\ndef train(x): return ENV": "ENV .* environment",
            "def f(n):\n  def a():\n    nonlocal n\n    n = 1\n  return lambda x: a() or n\ntrain = f(0)": "share the nonlocal n",
            "DATA = bytes(1 << 17)\ndef train(x): return DATA": "have it load DATA from",
            "def train(x):\n  from . import a": "relative import",
            "async def train(x): pass": "train is async",
            "exec('def train(x): pass')": "no source of train",
            "def train(y=1): pass": "no argument x",
            "def train(x, y): pass": "needs the argument y, and the parameters are x",
            "def train(x, /): pass": "remove the /",
        }.items():
            with self.subTest(source), self.assertRaisesRegex(optjob.FunctionError, message):
                describe(self.define(source))

    def test_of_a_file_that_was_edited_since(self) -> None:
        train = self.define("def train(x): return x + 1")
        Path(train.__code__.co_filename).write_text("def train(x): return x + 2")
        with self.assertRaisesRegex(optjob.FunctionError, "not the text that Python ran"):
            describe(train)

    def test_of_options(self) -> None:
        cases: list[tuple[dict[str, Any], str]] = [
            ({"parameters": {"x": [1, 2]}}, "give it a distribution"),
            ({"parameters": {"x": X["x"].when("y", 1)}}, "only some trials have x"),
            ({"fixed": {"x": 1}}, "x is both searched and fixed"),
            ({"fixed": {"y": 1}}, "has no argument y"),
            ({"volumes": {"claim": "/data"}}, "maps a mount path to a claim"),
            ({"pruner": optjob.asha()}, "yield after each"),
            ({"algorithm": "bayes"}, "use one of bayesian, "),
            ({"image": None}, "name an image"),
            ({"num_nodes": 2}, "need a runtime"),
            ({"metrics": "val loss"}, "rename it to val_loss"),
            ({"metrics": "a = b"}, "cannot hold"),
        ]
        for options, message in cases:
            with self.subTest(message), self.assertRaisesRegex((TypeError, ValueError), message):
                describe(lambda x: x, **options)
        with self.assertRaisesRegex(optjob.FunctionError, "not a plain function"):
            describe(functools.partial(max, 1))

    def test_of_values(self) -> None:
        for choices, message in [
            (["1", 1], "two choices"),
            ([len], "travel"),
            ([math.nan], "travel"),
        ]:
            with self.assertRaisesRegex((TypeError, ValueError), message):
                optjob.categorical(choices)  # type: ignore[arg-type]
        with self.assertRaisesRegex(TypeError, "list of choices"):
            optjob.categorical("adam")
        with self.assertRaisesRegex(TypeError, "True is not a number"):
            optjob.discrete([True])


class Results(TrialCase):
    def test_numpy_scalars_and_only_the_keys_that_are_recorded(self) -> None:
        def train(x: float) -> dict[str, object]:
            import numpy as np

            return {"loss": np.float32(x), "n": np.array([7]), "model": np.ones(3), "uri": "a\nb é"}

        message = self.run_trial(describe(train, metrics=["n"], outputs=["uri"]))
        self.assertEqual(message, {"loss": "0.5", "n": "7.0", "uri": "a b é"})
        self.assertEqual(self.log.count("optjob does not record model;"), 1)

    def test_fold_scores_mean_their_mean(self) -> None:
        for result in "[1, 2, 6]", "np.array([1, 2, 6])", "{'loss': np.array([1, 2, 6])}":
            train = self.define(f"import numpy as np\ndef train(x): return {result}")
            self.assertEqual(self.run_trial(describe(train)), {"loss": "3.0"})

    def test_a_config_mapping_and_fixed_values(self) -> None:
        for source in [
            "def train(x, n): return x * n",
            "def train(config): return config['x'] * config['n']",
            "def train(config, n): return config.pop('x') * n + len(config)",
            "def train(trial: dict[str, float], /): return trial['x'] * trial['n']",
            "def train(config=None, **given): return given['x'] * given['n']",
        ]:
            with self.subTest(source):
                search = describe(self.define(source), fixed={"n": 8})
                self.assertEqual(self.run_trial(search), {"loss": "4.0"})

    def test_the_best_epoch_is_left_to_the_log(self) -> None:
        def train(x: float) -> Iterator[dict[str, float]]:
            for value in 2, 1, 3:
                yield dict.fromkeys(["low", "high", "last"], value)

        objectives = [
            optjob.minimize("low", best=True),
            optjob.maximize("high", best=True),
            optjob.minimize("last"),
        ]
        message = self.run_trial(describe(train, objectives=objectives))
        self.assertEqual(message, {"epoch": "3.0", "last": "3.0"})
        self.assertEqual((self.printed("low"), self.printed("high")), ([2, 1, 3], [2, 1, 3]))

    def test_the_only_value_is_the_best(self) -> None:
        search = describe(lambda x: x, objectives=optjob.minimize("loss", best=True))
        self.assertEqual(self.run_trial(search), {"loss": "0.5"})

    def test_a_generator_may_count_its_own_epochs_and_return_the_result(self) -> None:
        train = self.define("def train(x):\n  yield {'epoch': 10, 'loss': 2}\n  return 1")
        self.assertEqual(self.run_trial(describe(train)), {"epoch": "10.0", "loss": "1.0"})

    def test_epochs_reach_the_log_past_a_redirection(self) -> None:
        def train(x: float) -> Iterator[float]:
            import contextlib
            import io

            with contextlib.redirect_stdout(io.StringIO()):
                yield x

        self.run_trial(describe(train))
        self.assertEqual(self.printed("loss"), [0.5])

    def test_a_long_output_leaves_the_message_whole(self) -> None:
        search = describe(lambda x: {"loss": x, "text": "a" * 5000}, outputs="text")
        self.assertEqual(self.run_trial(search), {"loss": "0.5"})
        self.assertIn("text = " + "a" * 5000, self.log)

    def test_what_is_no_result_fails_the_trial(self) -> None:
        for result, error in {
            "None": "ValueError: the function gave no loss; it gave nothing",
            "{'los': 1}": "ValueError: the function gave no loss; it gave ['los']",
            "'0.3'": "TypeError: loss must be one number, and the function gave '0.3'",
            "1, 2": "TypeError: loss must be one number, and the function gave (1, 2)",
            "{'loss': [1, 2]}": "TypeError: loss must be one number, and the function gave [1, 2]",
        }.items():
            log = self.failure(describe(self.define(f"def train(x): return {result}")))
            self.assertEqual(log.splitlines()[-1], error)


class Resuming(TrialCase):
    def test_the_step_is_printed_under_the_name_that_the_controller_reads(self) -> None:
        def train(x: float) -> Iterator[object]:
            yield {"epoch": 10, "batch": 500, "step": 7, "loss": x}
            yield x

        by_batch = optjob.asha().model_copy(update={"step_metric": "batch"})
        cases: list[tuple[dict[str, Any], str, list[float]]] = [
            ({}, "step", [10, 11]),
            ({"pruner": optjob.asha()}, "epoch", [10, 11]),
            ({"pruner": by_batch}, "batch", [500, 501]),
            ({"metrics": "step"}, "step", [7]),
        ]
        for options, name, steps in cases:
            with self.subTest(options):
                self.run_trial(describe(train, **options))
                self.assertEqual(self.printed(name), steps)

    def test_a_generator_with_no_objective_left_to_give(self) -> None:
        for body, message in {
            "yield from []": {},
            "yield from []; return {'uri': 'a'}": {"uri": "a"},
            "yield {'epoch': 9, 'uri': 'a'}": {"epoch": "9.0", "uri": "a"},
        }.items():
            with self.subTest(body):
                search = describe(self.define(f"def train(x): {body}"), outputs="uri")
                self.assertEqual(self.run_trial(search), message)
                self.assertIn("the function gave no loss", self.log)

    def test_a_generator_that_starts_afresh_must_give_the_objective(self) -> None:
        log = self.failure(describe(self.define("def train(x): yield {'los': 1}")))
        self.assertIn("ValueError: the function gave no loss; it gave ['epoch', 'los']", log)


class Stopping(TrialCase):
    def stop(self, source: str) -> str:
        """Returns the log of a function that calls term, which sends SIGTERM to its process."""
        head = "def train(x):\n  import os, signal, sys\n"
        head += "  def term(): signal.raise_signal(signal.SIGTERM)\n"
        trial = self.start(describe(self.define(head + textwrap.indent(source, "  "))))
        self.log = trial.communicate()[0]
        self.assertEqual(trial.returncode, 143, self.log)
        self.assertFalse(self.message.exists())
        return self.log

    def test_a_stopped_trial_cleans_up(self) -> None:
        def train(x: float) -> None:
            import time

            try:
                print("started")
                while True:
                    time.sleep(0.01)
            finally:
                print("cleaned up")

        trial = self.start(describe(train))
        assert trial.stdout
        self.assertEqual(trial.stdout.readline(), "started\n")
        trial.send_signal(signal.SIGTERM)
        self.assertEqual((trial.stdout.read(), trial.wait()), ("cleaned up\n", 143))

    def test_a_second_signal_does_not_break_off_the_cleaning(self) -> None:
        self.assertEqual(self.stop("try: term()\nfinally: term(); print('saved')"), "saved\n")

    def test_between_two_epochs_the_function_can_still_save(self) -> None:
        # The runner reads the value while the generator rests.
        value = "type('Value', (), {'item': lambda _: term()})()"
        log = self.stop(f"try: yield {value}\nfinally: import pickle; print('saved')")
        self.assertEqual(log, "saved\n")

    def test_a_function_that_yields_no_number_can_still_save(self) -> None:
        source = "def train(x):\n  try: yield 'a'\n  finally: import pickle; print('saved')"
        self.assertRegex(self.failure(describe(self.define(source))), "^saved\n")

    def test_what_a_stopped_function_returns_is_no_result(self) -> None:
        handler = "signal.signal(signal.SIGTERM, lambda *_: None)\n"
        for source, losses in {
            "try: term()\nexcept SystemExit: return 0.01": [],
            handler + "term(); return 0.01": [],
            handler + "yield 3; term(); yield 2; return 0.01": [3, 2],
            handler + "yield 3; term(); sys.exit(0)": [3],
        }.items():
            with self.subTest(source):
                self.stop(source)
                self.assertEqual(self.printed("loss"), losses)

    def test_stopping_a_worker_does_not_stop_the_trial(self) -> None:
        def train(x: float) -> float:
            import signal

            if os.fork() == 0:
                signal.signal(signal.SIGTERM, lambda *_: os._exit(0))
                signal.raise_signal(signal.SIGTERM)
            os.wait()
            return x

        self.assertEqual(self.run_trial(describe(train)), {"loss": "0.5"})
