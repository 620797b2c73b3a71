apiVersion: kubeflow.org/v1beta1
kind: Experiment
metadata: {name: hyperband}
spec:
  objective: {type: minimize, objectiveMetricName: loss}
  algorithm: {algorithmName: hyperband, algorithmSettings: [{name: resource_name, value: "epochs"}, {name: r_l, value: "20"}, {name: eta, value: "4"}]}
  parameters:
    - {name: x, parameterType: double, feasibleSpace: {min: "1", max: "2"}}
    - {name: epochs, parameterType: int, feasibleSpace: {min: "5", max: "5"}}
  maxFailedTrialCount: 0
  trialTemplate:
    primaryContainerName: main
    trialParameters: [{name: x, reference: x}]
    trialSpec:
      apiVersion: batch/v1
      kind: Job
      spec: {template: {spec: {containers: [{name: main, image: train, command: [train, "${trialParameters.x}"]}]}}}
---
apiVersion: kubeflow.org/v1beta1
kind: Experiment
metadata: {name: pbt}
spec:
  maxTrialCount: 50
  objective: {type: minimize, objectiveMetricName: loss}
  algorithm: {algorithmName: pbt, algorithmSettings: [{name: suggestion_trial_dir, value: "/ckpt"}, {name: n_population, value: "5"}, {name: truncation_threshold, value: "0.2"}]}
  parameters: [{name: x, parameterType: double, feasibleSpace: {min: "1", max: "2"}}]
  trialTemplate:
    primaryContainerName: main
    trialParameters: [{name: x, reference: x}]
    trialSpec:
      apiVersion: batch/v1
      kind: Job
      spec: {template: {spec: {containers: [{name: main, image: train, command: [train, "${trialParameters.x}"]}]}}}
---
apiVersion: kubeflow.org/v1beta1
kind: Experiment
metadata: {name: darts}
spec:
  maxTrialCount: 4
  objective: {type: maximize, objectiveMetricName: Cell}
  algorithm: {algorithmName: darts, algorithmSettings: [{name: num_epochs, value: "2"}, {name: batch_size, value: "None"}]}
  nasConfig:
    graphConfig: {numLayers: 2}
    operations:
      - {operationType: skip_connection}
      - {operationType: pool, parameters: [{name: size, parameterType: categorical, feasibleSpace: {list: ["3", "5"]}}]}
  trialTemplate:
    primaryContainerName: main
    trialParameters: [{name: s, reference: algorithm-settings}, {name: o, reference: search-space}, {name: l, reference: num-layers}]
    trialSpec:
      apiVersion: batch/v1
      kind: Job
      spec: {template: {spec: {containers: [{name: main, image: train, command: [search, '"${trialParameters.s}"', '"${trialParameters.o}"', "${trialParameters.l}"]}]}}}
---
apiVersion: kubeflow.org/v1beta1
kind: Experiment
metadata: {name: enas}
spec:
  maxTrialCount: 4
  objective: {type: minimize, objectiveMetricName: loss}
  algorithm: {algorithmName: enas, algorithmSettings: [{name: controller_hidden_size, value: "8"}]}
  nasConfig:
    graphConfig: {numLayers: 3, inputSizes: [8, 8], outputSizes: [2]}
    operations:
      - operationType: conv
        parameters:
          - {name: size, parameterType: categorical, feasibleSpace: {list: ["3", "5"]}}
          - {name: stride, parameterType: int, feasibleSpace: {min: "1", max: "2"}}
      - {operationType: identity}
  trialTemplate:
    primaryContainerName: main
    trialParameters: [{name: a, reference: architecture}, {name: c, reference: nn_config}]
    trialSpec:
      apiVersion: batch/v1
      kind: Job
      spec: {template: {spec: {containers: [{name: main, image: train, command: [build, '"${trialParameters.a}"', '"${trialParameters.c}"']}]}}}
---
apiVersion: kubeflow.org/v1beta1
kind: Experiment
metadata: {name: lists}
spec:
  maxTrialCount: 4
  objective: {type: minimize, objectiveMetricName: loss}
  algorithm: {algorithmName: grid}
  parameters:
    - {name: x, parameterType: double, feasibleSpace: {list: ["0.1", "1e-3"]}}
    - {name: batch, parameterType: int, feasibleSpace: {list: ["16", "32"]}}
  trialTemplate:
    primaryContainerName: main
    trialParameters: [{name: x, reference: x}, {name: batch, reference: batch}]
    trialSpec:
      apiVersion: batch/v1
      kind: Job
      spec: {template: {spec: {containers: [{name: main, image: train, command: [train, "${trialParameters.x}", "${trialParameters.batch}"]}]}}}
