name: an allowed cluster runtime
base: trainjob
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {allowedRuntimes: [{name: torch-distributed}, {name: mine, kind: TrainingRuntime}]}}
expect: {verdict: admit}
---
name: an allowed runtime of the namespace
base: trainjob
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {allowedRuntimes: [{name: torch-distributed}, {name: mine, kind: TrainingRuntime}]}}
patch:
  spec:
    trainJobTemplate:
      spec:
        runtimeRef: {name: mine, kind: TrainingRuntime}
expect: {verdict: admit}
---
name: another runtime
base: trainjob
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {allowedRuntimes: [{name: torch-distributed}, {name: mine, kind: TrainingRuntime}]}}
patch:
  spec:
    trainJobTemplate:
      spec:
        runtimeRef: {name: mpi}
expect:
  verdict: deny
  field: spec.trainJobTemplate.spec.runtimeRef
  message: "does not allow ClusterTrainingRuntime mpi; use ClusterTrainingRuntime torch-distributed or TrainingRuntime mine"
---
name: a runtime of the namespace cannot borrow an allowed name
base: trainjob
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {allowedRuntimes: [{name: torch-distributed}, {name: mine, kind: TrainingRuntime}]}}
patch:
  spec:
    trainJobTemplate:
      spec:
        runtimeRef: {kind: TrainingRuntime}
expect:
  verdict: deny
  field: spec.trainJobTemplate.spec.runtimeRef
  message: "does not allow TrainingRuntime torch-distributed"
---
name: a Job has no runtime
base: job
parameters:
  - {apiVersion: trainer.kubeflow.org/v1alpha1, kind: OptimizationPolicy, metadata: {name: team}, spec: {allowedRuntimes: [{name: torch-distributed}, {name: mine, kind: TrainingRuntime}]}}
expect: {verdict: admit}
