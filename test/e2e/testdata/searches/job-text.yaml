apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata:
  name: job-text
spec:
  objectives:
    - {metric: loss, direction: Minimize}
  searchAlgorithm:
    grid: {}
  parameters:
    - name: text
      searchSpace:
        categorical:
          choices:
            - |-
              it's "$5"  $$ $(OPTJOB_TRIAL_NAME) $(x) \n $
            - plain
  numTrials: 2
  parallelTrials: 2
  jobTemplate:
    spec:
      template:
        spec:
          containers:
            - name: train
              image: IMAGE-trial
              args: ["$(KUBEFLOW_TRAINER_OPT_text)"]
