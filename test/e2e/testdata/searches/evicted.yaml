apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata:
  name: evicted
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
  maxFailedTrials: 0
  jobTemplate:
    spec:
      template:
        spec:
          containers:
            - name: train
              image: IMAGE-trial
              args: [-hold, "-x=$(KUBEFLOW_TRAINER_OPT_x)"]
