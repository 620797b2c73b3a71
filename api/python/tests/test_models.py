"""What the models promise without a cluster. test/integration/python_test.go runs these."""

import copy
import json
import pickle
import unittest
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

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


def example(schema: dict[str, Any]) -> object:
    """Returns a value that has every field of a schema."""
    if "properties" in schema:
        return {name: example(field) for name, field in schema["properties"].items()}
    if "items" in schema:
        return [example(schema["items"])]
    if "enum" in schema:
        return schema["enum"][0]
    kind = schema.get("type", "string")
    values = {"boolean": True, "integer": 1, "number": 1, "object": {}, "string": "1"}
    text = "2026-01-02T03:04:05Z" if schema.get("format") == "date-time" else None
    return text or values[kind if isinstance(kind, str) else kind[0]]


class Schema(unittest.TestCase):
    def check(self, value: object) -> None:
        for item in value if isinstance(value, list) else [value]:
            if isinstance(item, BaseModel):
                self.assertFalse(item.model_extra, f"{type(item).__name__} does not know these")
                wire = item.model_dump(mode="json", by_alias=True, exclude_unset=True)
                self.assertEqual(type(item)(**wire), item)
                for name in item.model_fields_set:
                    self.check(getattr(item, name))

    def test_every_field_is_known_and_is_written_back(self) -> None:
        folder = Path(__file__).parents[3] / "crds/schema" / api.GROUP
        for kind in api.OptimizationJob, api.OptimizationPolicy:
            schema = json.loads(
                (folder / f"{kind.__name__.lower()}_{api.VERSION}.json").read_bytes()
            )
            data = example(schema)
            read = kind.from_dict(data)
            self.check(read)
            self.assertEqual(read.to_dict(), data)
