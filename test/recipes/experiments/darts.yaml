apiVersion: kubeflow.org/v1beta1
kind: Experiment
metadata: {name: darts}
spec:
  maxTrialCount: 1
  parallelTrialCount: 1
  objective: {type: maximize, objectiveMetricName: Best-Genotype}
  metricsCollectorSpec:
    collector: {kind: StdOut}
    source: {filter: {metricsFormat: ['([\w-]+)=(Genotype.*)']}}
  algorithm:
    algorithmName: darts
    algorithmSettings: [{name: num_epochs, value: "4"}]
  nasConfig:
    graphConfig: {numLayers: 2}
    operations:
      - operationType: separable_convolution
        parameters: [{name: filter_size, parameterType: categorical, feasibleSpace: {list: ["3"]}}]
      - operationType: max_pooling
        parameters: [{name: filter_size, parameterType: categorical, feasibleSpace: {list: ["3"]}}]
      - operationType: skip_connection
  trialTemplate:
    primaryContainerName: train
    trialParameters:
      - {name: settings, reference: algorithm-settings}
      - {name: space, reference: search-space}
      - {name: layers, reference: num-layers}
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
                  - train_darts.py
                  - --algorithm-settings="${trialParameters.settings}"
                  - --search-space="${trialParameters.space}"
                  - --num-layers="${trialParameters.layers}"
