apiVersion: kubeflow.org/v1beta1
kind: Experiment
metadata: {name: pbt}
spec:
  maxTrialCount: 10
  parallelTrialCount: 2
  objective: {type: maximize, objectiveMetricName: Validation-accuracy}
  algorithm:
    algorithmName: pbt
    algorithmSettings:
      - {name: suggestion_trial_dir, value: /var/log/katib/checkpoints/}
      - {name: n_population, value: "5"}
      - {name: truncation_threshold, value: "0.2"}
  parameters:
    - {name: lr, parameterType: double, feasibleSpace: {min: "0.001", max: "0.02", step: "0.001"}}
  trialTemplate:
    primaryContainerName: train
    trialParameters: [{name: learningRate, reference: lr}]
    trialSpec:
      apiVersion: batch/v1
      kind: Job
      spec:
        backoffLimit: 0
        template:
          spec:
            restartPolicy: Never
            containers:
              - name: train
                image: train
                command:
                  - train_pbt.py
                  - --lr=${trialParameters.learningRate}
                  - --checkpoint=/var/log/katib/checkpoints/
