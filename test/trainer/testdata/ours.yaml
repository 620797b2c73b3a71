# A job with a history and a field that Trainer's CRD lacks.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata: {name: ours}
spec:
  objectives: [{metric: loss}]
  searchAlgorithm: {random: {}}
  parameters: [{name: lr, searchSpace: {logUniform: {min: "0.001", max: "0.1"}}}]
  numTrials: 4
  maxFailedTrials: 2
  trainJobTemplate: {spec: {runtimeRef: {name: torch-distributed}}}
status:
  trials:
    - trainJobName: ours-first-trial
      index: 0
      state: Running
      parameters: [{name: lr, value: "0.01"}]
      creationTime: "2026-01-01T00:00:00Z"
