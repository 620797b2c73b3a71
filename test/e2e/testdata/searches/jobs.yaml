apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata:
  name: jobs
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
  parallelTrials: 2
  jobTemplate:
    spec:
      template:
        spec:
          containers:
            - name: train
              image: IMAGE-trial
              args: ["-x=$(KUBEFLOW_TRAINER_OPT_x)"]
