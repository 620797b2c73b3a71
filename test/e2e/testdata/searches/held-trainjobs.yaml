apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata:
  name: held-trainjobs
spec:
  objectives:
    - {metric: loss, direction: Minimize}
  searchAlgorithm:
    grid: {}
  parameters:
    - name: x
      searchSpace:
        discrete: {values: ["1", "3"]}
  numTrials: 2
  parallelTrials: 2
  trainJobTemplate:
    spec:
      runtimeRef: {name: torch-distributed}
      trainer:
        image: IMAGE-trial
        command: [/trial]
        args: [-hold, "-x=$(KUBEFLOW_TRAINER_OPT_x)"]
