apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata:
  name: logged
spec:
  objectives:
    - {metric: loss, direction: Minimize}
  searchAlgorithm:
    grid: {}
  parameters:
    - name: x
      searchSpace:
        discrete: {values: ["2", "7"]}
  numTrials: 2
  parallelTrials: 2
  trainJobTemplate:
    spec:
      runtimeRef: {name: torch-distributed}
      trainer:
        image: IMAGE-trial
        numNodes: 2
        command: [/trial]
        args: ["-x=$(KUBEFLOW_TRAINER_OPT_x)"]
