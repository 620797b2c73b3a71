apiVersion: kubeflow.org/v1beta1
kind: Experiment
metadata: {name: enas}
spec:
  maxTrialCount: 4
  parallelTrialCount: 2
  objective: {type: maximize, objectiveMetricName: Validation-Accuracy}
  algorithm: {algorithmName: enas}
  nasConfig:
    graphConfig: {numLayers: 2, inputSizes: [8, 8, 1], outputSizes: [10]}
    operations:
      - operationType: convolution
        parameters:
          - {name: filter_size, parameterType: categorical, feasibleSpace: {list: ["3", "5"]}}
          - {name: num_filter, parameterType: int, feasibleSpace: {min: "4", max: "8", step: "4"}}
  trialTemplate:
    primaryContainerName: train
    trialParameters:
      - {name: architecture, reference: architecture}
      - {name: config, reference: nn_config}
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
                  - train_enas.py
                  - --architecture="${trialParameters.architecture}"
                  - --nn_config="${trialParameters.config}"
