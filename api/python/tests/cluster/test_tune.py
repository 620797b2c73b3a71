"""Searches on a real API server and controller, whose node runs commands as local processes.

test/integration/python_test.go runs these, with a KUBECONFIG whose context has a new namespace, and
with kubectl and the plugin on PATH.
"""

import contextlib
import io
import json
import os
import pty
import socket
import subprocess
import sys
import tempfile
import termios
import threading
import unittest
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from jupyter_client.manager import start_new_kernel
from kubernetes import client, config  # type: ignore[import-untyped]

import optjob
from optjob import v1alpha1 as api

X = {"x": optjob.integer(1, 2)}


def tune(function: Callable[..., object], **options: Any) -> optjob.Search:  # noqa: ANN401
    defaults: dict[str, Any] = {"parameters": X, "num_trials": 2, "parallel_trials": 2}
    defaults |= {"algorithm": "grid", "image": "python:3.13-slim", "python": sys.executable}
    return optjob.tune(function, **defaults | options)


def kubectl(*args: str, stdin: str = "") -> str:
    done = subprocess.run(
        ["kubectl", *args], input=stdin, text=True, capture_output=True, check=False
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def stuck() -> optjob.Search:
    """Returns a search whose trials wait in a queue."""
    search = tune(lambda x: x, labels={"kueue.x-k8s.io/queue-name": "gpus"}, create=False)
    assert search.job.spec.job_template
    search.job.spec.job_template.spec["suspend"] = True
    return search.create()


class Log(io.StringIO):
    """Stands for stderr, and lets a test act on what is written."""

    def on_write(self, text: str) -> None:
        pass

    def write(self, text: str) -> int:
        self.on_write(text)
        return super().write(text)


class Case(unittest.TestCase):
    def setUp(self) -> None:
        self.enterContext(warnings.catch_warnings(action="error", category=optjob.ServerWarning))
        warnings.simplefilter("ignore", optjob.Notice)
        self.log = self.enterContext(contextlib.redirect_stderr(Log()))

    def check(self, search: optjob.Search) -> None:
        kubectl("optjob", "check", "--strict", "-", stdin=search.to_yaml())


class Language(Case):
    def test_any_text_arrives_through_a_manifest(self) -> None:
        # fmt: off
        def train(x: int, y: str) -> dict[str, object]:
            import os

            text = """$(HOME) $$ $$$(x) $(x) $(KUBEFLOW_TRAINER_OPT_x) $(KUBEFLOW_TRAINER_OPT_no)
                ${trialParameters.x} $KUBEFLOW_TRAINER_OPT_no environ["KUBEFLOW_TRAINER_OPT_no"]
--- 'é' "学" 😀 %24 \\ {{ a }} # "emptyDir":{"sizeLimit":"no"}"""
            return {"loss": x, "said": ascii([text, y, os.environ["A"]]).encode().hex()}
        # fmt: on

        value = '$(HOME) $$ "é"'
        search = tune(
            train,
            parameters={"x": optjob.discrete([1e-5, 2]), "y": optjob.categorical([value])},
            outputs=[api.OutputSpec(name="said", max_length=1024)],
            env={"A": value},
            create=False,
        )
        self.check(search)
        self.assertIn("def train(x: int, y: str) -> dict[str, object]:\n", search.to_yaml())
        kubectl("apply", "--warnings-as-errors", "-f", "-", stdin=search.to_yaml())
        applied = optjob.get("train").wait(60)
        os.environ["A"] = value
        self.assertEqual(applied.best.outputs["said"], train(1, value)["said"])
        self.assertEqual(applied.best.parameters, {"x": 1e-5, "y": value})
        self.check(applied)
        self.assertNotRegex(applied.to_yaml(), "status:|uid:|last-applied")

    def test_every_distribution_is_typed_alike_on_both_sides(self) -> None:
        def train(**point: object) -> dict[str, object]:
            return {"loss": point["u"], "size": point["size"], "point": sorted(point.items())}

        choices = [None, True, "", "1", 2, 0.5, (64, 64), "None of it"]
        first = {
            "u": 1e-5,
            "log": 1.0,
            "size": 2,
            "li": 10,
            "n": 0.0,
            "ln": 1.0,
            "d": 2.0,
            "s": 0.0,
        }
        search = tune(
            train,
            parameters={
                "u": optjob.uniform(0, 1),
                "log": optjob.log_uniform(1e-5, 1),
                "size": optjob.integer(2, 8, step=2),
                "li": optjob.integer(1, 1000, log=True),
                "n": optjob.normal(0, 1, low=-1),
                "ln": optjob.log_normal(0, 1, high=9),
                "d": optjob.discrete([1, 2.0]),
                "s": optjob.uniform(0, 1, step=0.5),
                "c": optjob.categorical(choices),
                "only": optjob.integer(1, 3).when("c", True),
            },
            starting_points=[
                first | {"c": c} | ({"only": 3} if c is True else {}) for c in choices
            ],
            prior_trials=[(first | {"c": None, "size": 4}, {"loss": 0.5})],
            constraints=["size * li <= 100"],
            metrics="size",
            outputs="point",
            algorithm="bayesian",
            seed=7,
            num_trials=12,
            parallel_trials=4,
        ).wait(60)
        self.check(search)
        trials = optjob.get(search.name).trials
        for trial in trials:
            self.assertEqual(trial.outputs["point"], repr(sorted(trial.parameters.items())))
            self.assertEqual("only" in trial.parameters, trial.parameters["c"] is True)
            self.assertLessEqual(trial.parameters["size"] * trial.parameters["li"], 100)
        self.assertEqual(repr([t.parameters["c"] for t in trials[:8]]), repr(choices))
        self.assertEqual(repr({key: trials[0].parameters[key] for key in first}), repr(first))
        self.assertEqual(search.job.status and search.job.status.seed, 7)

        frame = search.to_dataframe()
        self.assertEqual(list(frame["loss"]), [t.parameters["u"] for t in trials])
        self.assertEqual(list(frame["parameters.size"]), list(frame["metrics.size"]))
        self.assertEqual(frame["li"].dtype, "int64")
        self.assertEqual(repr(list(frame["only"][:2])), "[None, 3]")

    def test_several_objectives_in_a_train_job(self) -> None:
        search = tune(
            lambda x: (x, {1: 5, 2: 3, 3: 7, 4: 9}[x]),
            parameters={"x": optjob.integer(1, 4)},
            objectives=[optjob.minimize("loss"), optjob.maximize("valid's auc")],
            constraints="metrics['loss'] < 4",
            num_trials=4,
            runtime="torch-distributed",
            num_nodes=2,
            num_proc_per_node=1,
            resources={"cpu": 0.5, "nvidia.com/gpu": 1},
            labels={"team": "y"},
            max_gpu_hours=10,
            active_deadline_seconds=600,
            max_trials_without_improvement=9,
        ).wait(60)
        self.check(search)
        self.assertEqual([trial.parameters["x"] for trial in search.pareto_front], [1, 3])
        self.assertEqual(search.trials[3].reason, "ConstraintViolated")
        child = json.loads(kubectl("get", "trainjob", search.best.name, "-o", "json"))
        self.assertEqual(child["metadata"]["labels"]["team"], "y")
        self.assertEqual(child["spec"]["runtimeRef"]["name"], "torch-distributed")
        trainer = child["spec"]["trainer"]
        self.assertEqual((trainer["numNodes"], trainer["numProcPerNode"]), (2, 1))
        self.assertEqual(
            trainer["resourcesPerNode"]["limits"], {"cpu": "500m", "nvidia.com/gpu": "1"}
        )

    def test_other_values_come_from_the_best_epoch(self) -> None:
        def train(x: int) -> Iterator[dict[str, object]]:
            for epoch, loss in enumerate([9, x, 5]):
                yield {"loss": loss, "accuracy": epoch, "model": f"epoch-{epoch}"}

        objective = optjob.minimize("loss", best=True)
        best = tune(train, objectives=objective, metrics="accuracy", outputs="model").wait(60).best
        self.assertEqual(best.metrics, {"loss": 1, "accuracy": 1})
        self.assertEqual(best.outputs, {"model": "epoch-1"})

    def test_repeats_rank_points_by_their_means(self) -> None:
        def train(x: int) -> float:
            import os

            return [[0.1, 0.9], [0.2, 0.4]][x - 1][int(os.environ["OPTJOB_REPEAT"])]

        search = tune(train, repeats=2, num_trials=4).wait(60)
        best = search.best
        self.assertEqual((best.parameters, best.repeat, best.runs), ({"x": 2}, 0, 2))
        self.assertAlmostEqual(best.mean["loss"], 0.3)
        self.assertAlmostEqual(best.standard_error["loss"], 0.1)
        frame = search.to_dataframe()
        self.assertEqual(sorted(frame["mean.loss"].round(9)), [0.3, 0.3, 0.5, 0.5])

    def test_a_pruner_sees_epochs_and_not_what_the_function_prints(self) -> None:
        def train(x: int) -> Iterator[float]:
            import threading

            for epoch in range(1, 4):
                print(f"epoch=99 loss={-x}\n 50%|#####     | 1/2 [00:01<00:01]", end="")
                yield x + 1 / epoch
                if x == 2:
                    threading.Event().wait()

        search = tune(train, pruner=optjob.asha(max_steps=3), parallel_trials=1).wait(60)
        self.check(search)
        self.assertEqual(
            [(t.state, t.reason, t.metrics["loss"]) for t in search.trials],
            [("Succeeded", None, 1 + 1 / 3), ("EarlyStopped", "Pruned", 3)],
        )
        self.assertIn("2/2 trials, Complete, best loss=1.33333, 1 stopped", self.log.getvalue())
        message = "jsonpath={..terminated.message}"
        said = kubectl("get", "pods", "-l", f"job-name={search.best.name}", "-o", message)
        self.assertIn(f"loss = {1 + 1 / 3}", said)

    def test_the_controller_finds_the_best_epoch(self) -> None:
        def train(x: int) -> Iterator[dict[str, float]]:
            for epoch, loss in enumerate([3, x, float("nan"), 4], start=10):
                yield {"epoch": epoch, "loss": loss}

        search = tune(train, objectives=optjob.minimize("loss", best=True)).wait(60)
        self.assertEqual([t.metrics["loss"] for t in search.trials], [1, 2])

    def test_the_other_algorithms_and_the_median_pruner_are_admitted(self) -> None:
        def train(x: float, epochs: int) -> Iterator[float]:
            yield x

        hyperband = api.HyperbandAlgorithm(resource_parameter="epochs")
        space = {"x": optjob.uniform(0, 1), "epochs": optjob.integer(1, 9)}
        common = {"parameters": space, "num_trials": 60, "seed": 0, "create": False}
        self.check(tune(train, algorithm=api.SearchAlgorithm(hyperband=hyperband), **common))
        self.check(tune(train, algorithm="tpe", pruner=optjob.median(min_steps=2), **common))

    def test_a_goal_ends_the_search(self) -> None:
        goal = optjob.maximize("score", goal=1)
        search = tune(lambda x: x, objectives=goal, parallel_trials=1, retain_trials="None")
        self.assertEqual([t.metrics for t in search.wait(60).trials], [{"score": 1}])


class Answers(Case):
    def test_a_refusal_is_an_exception(self) -> None:
        with self.assertRaisesRegex(
            optjob.ServerError, "min: .* logUniform needs min > 0"
        ) as caught:
            tune(lambda x: x, parameters={"x": optjob.log_uniform(0, 1)}, algorithm="random")
        self.assertEqual(caught.exception.status, 422)
        with self.assertRaisesRegex(optjob.ServerError, '"absent" not found'):
            optjob.get("absent")

    def test_each_warning_is_a_warning_at_the_callers_line(self) -> None:
        with warnings.catch_warnings(
            record=True, action="always", category=optjob.ServerWarning
        ) as caught:
            tune(lambda x: x, prior_trials=[({'é"\\': 1}, {"loss": 1})], algorithm="tpe").delete()
        self.assertEqual(
            {(w.category, w.filename) for w in caught}, {(optjob.ServerWarning, __file__)}
        )
        prior, budget = (str(w.message) for w in caught)
        self.assertTrue(prior.startswith(r'spec.priorTrials: "é\"\\" is not a parameter'), prior)
        self.assertTrue(budget.endswith("lower parallelTrials to 1, or use sobol"), budget)

    def test_a_failed_search_raises_the_trials_error(self) -> None:
        def train(x: int) -> float:
            raise RuntimeError("no file at path=/data")

        search = tune(train)
        with self.assertRaisesRegex(
            optjob.SearchFailed, "1 more: RuntimeError: no file at path=/data"
        ):
            search.wait(60)
        with self.assertRaisesRegex(optjob.Error, "no best trial.*Failed, 2 failed"):
            _ = search.best

    def test_a_rule_that_does_not_compile_ends_the_wait(self) -> None:
        with self.assertRaisesRegex(optjob.SearchFailed, r"constraints\[0].*Syntax error"):
            tune(lambda x: x, constraints="x > > 1").wait(60)

    def test_a_raised_budget_is_waited_for(self) -> None:
        search = tune(lambda x: -x, algorithm="random", num_trials=1, parallel_trials=1).wait(60)
        kubectl("patch", "optjob", search.name, "--type=merge", "-p", '{"spec":{"numTrials":2}}')
        self.assertEqual([t.state for t in search.wait(60).trials], ["Succeeded"] * 2)


class Project(Case):
    def setUp(self) -> None:
        super().setUp()
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.folder / "factor.txt").write_text("10")

    def test_a_folder_and_claims_reach_both_kinds_and_the_folder_goes_with_the_search(self) -> None:
        def train(x: int, checkpoint_dir: str) -> dict[str, object]:
            with open(os.path.join(checkpoint_dir, "model"), "x"):
                return {"loss": x * int(Path("factor.txt").read_text()), "at": checkpoint_dir}

        claim = {"accessModes": ["ReadWriteMany"], "resources": {"requests": {"storage": "1Gi"}}}
        for name in "data", "runs":
            head = {"apiVersion": "v1", "kind": "PersistentVolumeClaim", "metadata": {"name": name}}
            kubectl("apply", "-f", "-", stdin=json.dumps(head | {"spec": claim}))
        for runtime in None, "torch-distributed":
            volumes = {"/data": "data:ro", "/runs": "runs"}
            search = tune(
                train, working_dir=self.folder, volumes=volumes, outputs="at", runtime=runtime
            )
            self.assertEqual([t.metrics["loss"] for t in search.wait(60).trials], [10, 20])
            self.assertRegex(search.best.outputs["at"], f"/{search.best.name}$")
            self.assertIn("loss = 20.0", search.log(1))
            self.check(optjob.get(search.name))
            owners = kubectl("get", "configmaps", "-o", "jsonpath={..ownerReferences[*].uid}")
            self.assertIn(search.job.metadata.uid or "none", owners)

    def test_manifests_hold_the_folder_and_stay_the_same(self) -> None:
        def manifests() -> str:
            options = {"working_dir": self.folder, "name": "saved", "create": False}
            return tune(lambda x: x * int(Path("factor.txt").read_text()), **options).to_yaml()

        (self.folder / "search.yaml").write_text(first := manifests())
        self.assertEqual(manifests(), first)
        kubectl("apply", "--server-side", "--warnings-as-errors", "-f", "-", stdin=first)
        self.assertEqual(optjob.get("saved").wait(60).best.metrics, {"loss": 10})

    def test_a_failed_install_is_the_trials_message(self) -> None:
        search = tune(lambda x: x, packages=["absent==1"], env={"PIP_NO_INDEX": "1"})
        with self.assertRaisesRegex(
            optjob.SearchFailed, "cannot install the packages: .*absent==1"
        ):
            search.wait(120)


class Steering(Case):
    def states(self, search: optjob.Search) -> list[tuple[object, str]]:
        return [(t.parameters["x"], t.state) for t in search.wait(60).trials]

    def test_stop_retry_add_and_widen(self) -> None:
        def train(x: int) -> Iterator[float]:
            if os.environ["OPTJOB_TRIAL_INDEX"] == "0":
                threading.Event().wait()
            yield from (9, x)

        search = tune(train, parameters={"x": optjob.integer(1, 2)}, create=False)
        search.job.spec.suspend = True
        self.assertIs(search.create().resume().job.spec.suspend, False)
        kubectl("wait", f"optjob/{search.name}", "--for=jsonpath={.status.succeeded}=1")
        with self.assertRaisesRegex(optjob.Error, "has ended already"):
            search.stop(1)
        self.assertEqual(self.states(search.stop(0)), [(1, "EarlyStopped"), (2, "Succeeded")])
        self.assertEqual(search.curve(1), [(1, 9), (2, 2)])
        self.assertEqual(self.states(search.retry(search.trials[0]))[2:], [(1, "Succeeded")])
        with self.assertRaisesRegex(optjob.ServerError, "startingPoints"):
            search.add({"x": 7})
        search.widen({"x": optjob.integer(1, 7)})
        self.assertEqual(self.states(search.add({"x": 7}))[3:], [(7, "Succeeded")])
        self.assertIs(search.suspend().job.spec.suspend, True)

    def test_the_budget_is_raised_as_the_plugin_raises_it(self) -> None:
        space = {"x": optjob.integer(1, 9)}
        for repeats in None, 2:
            ours, theirs = (
                tune(lambda x: x, parameters=space, num_trials=6, repeats=repeats) for _ in "12"
            )
            steps: list[tuple[str, dict[str, Any], list[str]]] = [
                ("add", {"point": {"x": 9}}, ["x=9"]),
                ("confirm", {"top": 2, "count": 3}, ["--top=2", "--count=3"]),
                ("add", {"point": {"x": 8}}, ["x=8"]),
                ("confirm", {"top": 3, "count": 4}, ["--top=3", "--count=4"]),
            ]
            for method, options, words in steps:
                getattr(ours.wait(60), method)(**options)
                kubectl("optjob", method, theirs.wait(60).name, *words)
                for field in "num_trials", "repeats":
                    want = getattr(theirs.refresh().job.spec, field)
                    self.assertEqual(getattr(ours.job.spec, field), want, words)

    def test_notices_are_given_once(self) -> None:
        with warnings.catch_warnings(
            record=True, action="always", category=optjob.Notice
        ) as caught:
            search = tune(lambda x: {"loss": -x, "accuracy": 1}).wait(60).wait(60)
            self.assertEqual(search.best, search.best)
        command = ["kubectl", "optjob", "best", search.name]
        said = subprocess.run(command, text=True, capture_output=True, check=True).stderr
        self.assertIn("lies at the edge of its range", said)
        unrecorded, *advice = (str(w.message) for w in caught)
        self.assertRegex(unrecorded, "^optjob does not record accuracy;")
        self.assertEqual(advice, said.splitlines())
        self.assertEqual({w.filename for w in caught}, {__file__})


class Relay:
    """Passes connections on to the API server, until they are cut."""

    def __init__(self, server: str) -> None:
        self.target = urlsplit(server)
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"https://127.0.0.1:{self.listener.getsockname()[1]}"
        self.sockets: list[socket.socket] = []
        self.up = True
        threading.Thread(target=self.accept, daemon=True).start()

    def accept(self) -> None:
        while True:
            near, _ = self.listener.accept()
            if not self.up:
                near.close()
                continue
            far = socket.create_connection((self.target.hostname, self.target.port or 443))
            self.sockets += near, far
            for ends in (near, far), (far, near):
                threading.Thread(target=self.copy, args=ends, daemon=True).start()

    def copy(self, source: socket.socket, sink: socket.socket) -> None:
        with contextlib.suppress(OSError):
            while data := source.recv(1 << 16):
                sink.sendall(data)

    def cut(self) -> None:
        self.up = False
        for end in self.sockets:
            with contextlib.suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)


class Waiting(Case):
    def test_survives_a_lost_connection(self) -> None:
        settings = client.Configuration()
        config.load_kube_config(client_configuration=settings)
        relay = Relay(settings.host)
        settings.host = relay.url
        search = tune(lambda x: x, create=False)
        search.job.spec.suspend = True
        name, namespace = search.create().name, search.job.metadata.namespace
        attached = optjob.get(name, namespace=namespace, api_client=client.ApiClient(settings))

        def patch(spec: str) -> None:
            kubectl("patch", "optjob", name, "--type=merge", "-p", f'{{"spec":{{{spec}}}}}')

        def on_write(text: str) -> None:
            # Only the watch can bring this news, so it is open when it is cut.
            if "0/2 trials, Suspended" in text:
                threading.Thread(target=patch, args=['"numTrials":3']).start()
            elif "0/3 trials, Suspended" in text:
                relay.cut()
            elif "Lost the cluster" in text and not relay.up:
                with self.assertRaisesRegex(ConnectionError, f"cannot reach {relay.url}"):
                    attached.refresh()
                patch('"suspend":false')
                search.wait(60, progress=False)
                relay.up = True

        self.log.on_write = on_write  # type: ignore[method-assign]
        self.assertEqual(attached.wait(60).best.parameters, {"x": 1})
        self.assertIn("Lost the cluster", self.log.getvalue())

    def test_shows_trouble_and_ends_with_a_timeout_or_a_deletion(self) -> None:
        search = stuck()

        def on_write(text: str) -> None:
            if "TrialsHealthy is False (Queued)" in text:
                with self.assertRaisesRegex(TimeoutError, "0/2 trials.*\n.*queue"):
                    search.wait(0, progress=False)
                search.delete()

        self.log.on_write = on_write  # type: ignore[method-assign]
        with self.assertRaisesRegex(optjob.ServerError, "not found"):
            search.wait(60)

    def test_draws_a_bar_in_a_terminal(self) -> None:
        screen, terminal = pty.openpty()
        termios.tcsetwinsize(terminal, (24, 100))
        with open(terminal, "w") as stderr, contextlib.redirect_stderr(stderr):
            tune(lambda x: x, name="bar").wait(60)
        drawn = b""
        with open(screen, "rb", buffering=0) as output, contextlib.suppress(OSError):
            while chunk := output.read(4096):
                drawn += chunk
        self.assertRegex(drawn.decode(), r"\rbar: \| +\| 0/2 trials")
        self.assertRegex(drawn.decode(), r"\rbar: \|[█#]+\| 2/2 trials .*Complete, best loss=1\]")


class Notebook(Case):
    def setUp(self) -> None:
        super().setUp()
        folder = self.enterContext(tempfile.TemporaryDirectory())
        os.environ |= {"IPYTHONDIR": folder, "JUPYTER_DATA_DIR": folder}
        manager, self.kernel = start_new_kernel(cwd=Path(folder))
        self.addCleanup(manager.shutdown_kernel, now=True)
        self.addCleanup(self.kernel.stop_channels)

    def cell(self, code: str) -> list[dict[str, Any]]:
        """Returns the contents of a cell's outputs, each with its type."""
        seen: list[dict[str, Any]] = []
        self.kernel.execute_interactive(code, timeout=90, output_hook=seen.append)
        kept = (m for m in seen if m["msg_type"] not in ("status", "execute_input"))
        return [m["content"] | {"type": m["msg_type"]} for m in kept]

    def test_tunes_a_function_of_an_earlier_cell(self) -> None:
        self.cell(
            "import optjob, sys\ndef tune(f): return optjob.tune(f, num_trials=2, image='python', "
            "parameters={'x': optjob.integer(1, 2)}, python=sys.executable, algorithm='grid',"
            "objectives=optjob.minimize('<b>'))"
        )
        self.cell("import warnings; warnings.simplefilter('ignore', optjob.Notice)")
        self.cell("def train(x): return 0")
        self.cell(
            "%pwd\nimport asyncio\nawait asyncio.sleep(0)\n\n"
            "def train(x: int) -> asyncio.Future:\n    return len('$(é)') - x"
        )
        first, *updates, result = self.cell("tune(train).wait(60).best.parameters")
        self.assertEqual(result["data"]["text/plain"], "{'x': 2}")
        self.assertEqual(first["type"], "display_data")
        self.assertEqual({update["type"] for update in updates}, {"update_display_data"})
        self.assertRegex(updates[-1]["data"]["text/html"], 'value="2" max="2".*best &lt;b&gt;=2')

        self.cell(
            "from dataclasses import dataclass\n@dataclass\nclass Config:\n    scale: int = 1"
        )
        self.cell("@dataclass\nclass Config:\n    scale: int = 1\n    shift: int = 100")
        self.cell(
            "CFG = Config(scale=3)\ndef scaled(x): return CFG.scale * train(x) + Config().shift"
        )
        result = self.cell("tune(scaled).wait(60).best.metrics")[-1]
        self.assertEqual(result["data"]["text/plain"], "{'<b>': 106.0}")

        for code, message in {
            "def f(x):\n    !ls\n    return x": "uses a magic or a ! command",
            "def f(x): display(x)": "uses display, which a trial lacks",
            "def f(x): return len('''a\u2028b''')": "not the text that Python ran",
        }.items():
            error = self.cell(f"{code}\ntune(f)")[-1]
            self.assertEqual(error["ename"], "FunctionError")
            self.assertIn(message, error["evalue"])
