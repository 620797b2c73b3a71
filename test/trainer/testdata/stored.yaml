# Two jobs as Trainer's own controller leaves them.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata: {name: finished}
spec:
  objectives: [{metric: loss}]
  searchAlgorithm: {random: {seed: 7}}
  parameters: [{name: lr, searchSpace: {logUniform: {min: "0.001", max: "0.1"}}}]
  trainJobTemplate: {spec: {runtimeRef: {name: torch-distributed}}}
status:
  conditions:
    - {type: Complete, status: "True", reason: OptimizationJobCompleted, message: done, lastTransitionTime: "2026-01-01T00:00:00Z"}
  result: {trainJobName: finished-trial-abcde, parameters: [{name: lr, value: "0.01"}]}
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata: {name: running}
spec:
  objectives: [{metric: loss}]
  searchAlgorithm: {random: {}}
  parameters: [{name: lr, searchSpace: {logUniform: {min: "0.001", max: "0.1"}}}]
  numTrials: 4
  trainJobTemplate: {spec: {runtimeRef: {name: torch-distributed}}}
status:
  conditions:
    - {type: Created, status: "True", reason: AlgorithmServiceCreated, message: running, lastTransitionTime: "2026-01-01T00:00:00Z"}
