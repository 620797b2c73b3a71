apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata:
  name: no-runtime
spec:
  objectives:
    - {metric: loss, direction: Minimize}
  searchAlgorithm:
    grid: {}
  parameters:
    - name: x
      searchSpace:
        discrete: {values: ["1", "5"]}
  numTrials: 1
  parallelTrials: 1
  trainJobTemplate:
    spec:
      runtimeRef: {kind: TrainingRuntime, name: late}
      trainer:
        image: IMAGE-trial
        command: [/trial]
        args: ["-x=$(KUBEFLOW_TRAINER_OPT_x)"]
