apiVersion: kubeflow.org/v1beta1
kind: Experiment
metadata: {name: joined}
spec:
  maxTrialCount: 4
  objective: {type: minimize, objectiveMetricName: loss}
  algorithm: {algorithmName: random}
  parameters: [{name: x, parameterType: double, feasibleSpace: {min: "1", max: "2"}}]
  trialTemplate:
    primaryContainerName: main
    trialParameters: [{name: x, reference: x}]
    trialSpec:
      apiVersion: batch/v1
      kind: Job
      spec: {template: {spec: {containers: [{name: main, image: train, command: [cd /src &&, train], args: ["--x='${trialParameters.x}'"]}]}}}
---
apiVersion: kubeflow.org/v1beta1
kind: Experiment
metadata: {name: script}
spec:
  maxTrialCount: 4
  objective: {type: minimize, objectiveMetricName: loss}
  algorithm: {algorithmName: random}
  parameters: [{name: x, parameterType: double, feasibleSpace: {min: "1", max: "2"}}]
  trialTemplate:
    primaryContainerName: main
    trialParameters: [{name: x, reference: x}]
    trialSpec:
      apiVersion: batch/v1
      kind: Job
      spec: {template: {spec: {containers: [{name: main, image: train, command: [bash, -c, "set -e\ntrain $(scale ${trialParameters.x}) $$HOME\n"]}]}}}
---
apiVersion: kubeflow.org/v1beta1
kind: Experiment
metadata: {name: flags-as-choices}
spec:
  maxTrialCount: 4
  objective: {type: minimize, objectiveMetricName: loss}
  algorithm: {algorithmName: random}
  parameters: [{name: x, parameterType: categorical, feasibleSpace: {list: [--a 1, --b 2, --c, --d]}}]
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
metadata: {name: other-shell}
spec:
  maxTrialCount: 4
  objective: {type: minimize, objectiveMetricName: loss}
  algorithm: {algorithmName: random}
  parameters: [{name: x, parameterType: double, feasibleSpace: {min: "1", max: "2"}}]
  trialTemplate:
    primaryContainerName: main
    trialParameters: [{name: x, reference: x}]
    trialSpec:
      apiVersion: batch/v1
      kind: Job
      spec: {template: {spec: {containers: [{name: main, image: train, command: [/bin/sh, -c, "train ${trialParameters.x}"]}]}}}
---
apiVersion: kubeflow.org/v1beta1
kind: Experiment
metadata: {name: file}
spec:
  maxTrialCount: 4
  objective: {type: minimize, objectiveMetricName: loss}
  algorithm: {algorithmName: random}
  parameters: [{name: x, parameterType: double, feasibleSpace: {min: "1", max: "2"}}]
  metricsCollectorSpec: {collector: {kind: File}, source: {fileSystemPath: {path: /logs/m.json, kind: File, format: JSON}}}
  trialTemplate:
    primaryContainerName: main
    trialParameters: [{name: x, reference: x}]
    trialSpec:
      apiVersion: batch/v1
      kind: Job
      spec: {template: {spec: {containers: [{name: main, image: train, command: [train, "${trialParameters.x}"]}]}}}
