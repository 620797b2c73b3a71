"""The Job or TrainJob in which a function runs."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from optjob import v1alpha1 as api
from optjob._space import number

CODE_PATH = "/optjob"
ARCHIVE = "code.tar.gz"


@dataclass
class Container:
    """What is the same in both kinds."""

    image: str | None
    command: list[str]
    resources: Mapping[str, str | float] | None
    labels: Mapping[str, str] | None
    args: list[str] = field(default_factory=list)
    env: list[dict[str, str]] = field(default_factory=list)
    volumes: list[dict[str, Any]] = field(default_factory=list)
    mounts: list[dict[str, Any]] = field(default_factory=list)

    def set_variables(self, variables: Mapping[str, str]) -> None:
        self.env += [{"name": name, "value": _literal(str(v))} for name, v in variables.items()]

    def mount_claims(self, claims: Mapping[str, str]) -> bool:
        """Returns whether one can be written to, and so holds the trials' own folders."""
        names: dict[str, str] = {}
        for path, text in claims.items():
            claim, read_only = text.removesuffix(":ro"), text.endswith(":ro")
            if not path.startswith("/"):
                raise ValueError(
                    f"volumes maps a mount path to a claim, and {path!r} is no such path"
                )
            # A pod that has one claim as two volumes never starts.
            if claim not in names:
                names[claim] = f"claim-{len(names)}"
                source = {"claimName": claim}
                self.volumes.append({"name": names[claim], "persistentVolumeClaim": source})
            self.mounts.append(
                {"name": names[claim], "mountPath": path, "readOnly": read_only or None}
            )
        writable = [path for path, text in claims.items() if not text.endswith(":ro")]
        if writable:
            folder = _literal(writable[0].rstrip("/")) + "/$(OPTJOB_TRIAL_NAME)"
            self.env.append({"name": "OPTJOB_CHECKPOINT_DIR", "value": folder})
        return bool(writable)

    def mount_code(self, config_map: str) -> None:
        self.volumes.append({"name": "optjob-code", "configMap": {"name": config_map}})
        self.mounts.append({"name": "optjob-code", "mountPath": CODE_PATH})

    def job(self) -> api.JobTemplateSpec:
        if not self.image:
            raise ValueError("name an image that has Python, such as image='python:3.13-slim'")
        container = {"name": "train", **self._program(), "resources": self._requirements()}
        pod = self._pod(container)
        return api.JobTemplateSpec(metadata=self._metadata(), spec={"template": {"spec": pod}})

    def train_job(
        self, runtime: str, nodes: int | None, processes: int | None
    ) -> api.TrainJobTemplateSpec:
        trainer = self._program() | {
            "numNodes": nodes,
            "numProcPerNode": processes,
            "resourcesPerNode": self._requirements(),
        }
        spec: dict[str, Any] = {"runtimeRef": {"name": runtime}, "trainer": trainer}
        if self.volumes:
            # Trainer's runtimes have these jobs, and call the container node in both.
            roles = ["launcher", "node"] if "mpirun" in self.command else ["node"]
            template = {"spec": {"template": {"spec": self._pod({"name": "node"})}}}
            jobs = {"replicatedJobs": [{"name": role, "template": template} for role in roles]}
            patch = {"template": {"spec": jobs}}
            spec["runtimePatches"] = [
                {"manager": "trainer.kubeflow.org/optjob", "trainingRuntimeSpec": patch}
            ]
        return api.TrainJobTemplateSpec(metadata=self._metadata(), spec=spec)

    def _program(self) -> dict[str, Any]:
        env = self.env or None
        return {"image": self.image, "command": self.command, "args": self.args, "env": env}

    def _pod(self, container: dict[str, Any]) -> dict[str, Any]:
        containers = [container | {"volumeMounts": self.mounts or None}]
        return {"containers": containers, "volumes": self.volumes or None}

    def _metadata(self) -> api.ObjectMeta | None:
        return api.ObjectMeta(labels=dict(self.labels)) if self.labels else None

    def _requirements(self) -> dict[str, object] | None:
        if not self.resources:
            return None
        amounts = {key: v if isinstance(v, str) else number(v) for key, v in self.resources.items()}
        return {"requests": amounts, "limits": amounts}


def _literal(text: str) -> str:
    # The kubelet expands $(NAME) in a value, and turns $$ into $.
    return text.replace("$", "$$")
