apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata:
  name: long-bar
spec:
  objectives:
    - {metric: loss, direction: Minimize}
  searchAlgorithm:
    grid: {}
  parameters:
    - name: x
      searchSpace:
        discrete: {values: ["1", "2.5"]}
  numTrials: 2
  parallelTrials: 2
  jobTemplate:
    spec:
      template:
        spec:
          containers:
            - name: train
              image: IMAGE-trial
              args: ["-x=$(KUBEFLOW_TRAINER_OPT_x)", "-report=long-bar"]
