apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata:
  name: pushed
spec:
  objectives:
    - {metric: loss, direction: Minimize}
  searchAlgorithm:
    grid: {}
  parameters:
    - name: x
      searchSpace:
        discrete: {values: ["1", "3", "6"]}
  numTrials: 3
  parallelTrials: 3
  trainJobTemplate:
    spec:
      runtimeRef: {name: torch-distributed}
      trainer:
        image: IMAGE-trial
        command: [/trial]
        args: [-push, "-x=$(KUBEFLOW_TRAINER_OPT_x)"]
