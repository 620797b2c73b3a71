"""What the models promise without a cluster. test/integration/python_test.go runs these."""

import copy
import pickle
import unittest
from datetime import UTC, datetime
from typing import Any

from pydantic import ValidationError

from optjob import v1alpha1 as api

SPACE = {"logUniform": {"min": "1e-4", "max": "0.1"}}
MINIMAL: dict[str, Any] = {
    "apiVersion": "trainer.kubeflow.org/v1alpha1",
    "kind": "OptimizationJob",
    "metadata": {"name": "tune"},
    "spec": {"objectives": [{}], "parameters": [{"name": "lr", "searchSpace": SPACE}]},
}
LATER: dict[str, Any] = MINIMAL | {
    "metadata": {"name": "tune", "newMetadata": "kept"},
    "spec": {
        "objectives": [{"direction": "Approach", "newWeight": 0.5}] * 20,
        "parameters": [{"name": "lr", "searchSpace": {"newSpace": {"shape": [1, None]}}}],
        "numTrials": 1_000_000,
    },
    "status": {
        "state": "Hibernating",
        "trials": [
            {
                "trainJobName": "tune-0",
                "index": 0,
                "state": "Preempted",
                "creationTime": "2026-01-02T03:04:05Z",
                "newCost": {"euroCents": 12},
            }
        ],
    },
}


class Writing(unittest.TestCase):
    def test_adds_only_the_api_version_and_kind(self) -> None:
        space = api.SearchSpace(log_uniform=api.LogUniformSpace(min="1e-4", max="0.1"))
        spec = api.OptimizationJobSpec(
            objectives=[api.Objective()], parameters=[api.Parameter(name="lr", search_space=space)]
        )
        job = api.OptimizationJob(metadata=api.ObjectMeta(name="tune"), spec=spec)
        self.assertEqual(job.spec.num_trials, 1)
        self.assertEqual(job.to_dict(), MINIMAL)

    def test_keeps_what_is_set_to_a_default_or_to_zero(self) -> None:
        job = api.OptimizationJob.from_dict(MINIMAL)
        job.spec.suspend = False
        job.spec.parallel_trials = 0
        job.spec.search_algorithm = api.SearchAlgorithm(grid=api.GridAlgorithm())
        added = {"suspend": False, "parallelTrials": 0, "searchAlgorithm": {"grid": {}}}
        self.assertEqual(job.to_dict()["spec"], MINIMAL["spec"] | added)

    def test_refuses_a_misspelled_keyword(self) -> None:
        with self.assertRaisesRegex(TypeError, "TPEAlgorithm has no field startup_trails"):
            api.TPEAlgorithm(startup_trails=5)  # type: ignore[call-arg]

    def test_refuses_a_float_rather_than_choose_its_spelling(self) -> None:
        with self.assertRaisesRegex(ValidationError, "min"):
            api.UniformSpace(min=1e-5, max="1")  # type: ignore[arg-type]


class Reading(unittest.TestCase):
    def test_gives_typed_attributes(self) -> None:
        status = api.OptimizationJob.from_dict(LATER).status
        assert status and status.trials
        self.assertEqual(status.trials[0].train_job_name, "tune-0")
        self.assertEqual(status.trials[0].state, "Preempted")
        self.assertEqual(status.trials[0].creation_time, datetime(2026, 1, 2, 3, 4, 5, tzinfo=UTC))

    def test_loses_nothing_of_a_later_version(self) -> None:
        job = api.OptimizationJob.from_dict(LATER)
        for same in job, copy.deepcopy(job), pickle.loads(pickle.dumps(job)):
            self.assertEqual(same.to_dict(), LATER)

    def test_refuses_another_kind(self) -> None:
        with self.assertRaisesRegex(ValidationError, "kind"):
            api.OptimizationJob.from_dict(MINIMAL | {"kind": "Experiment"})
