apiVersion: kubeflow.org/v1beta1
kind: Experiment
metadata: {name: pytorch}
spec:
  maxTrialCount: 4
  objective: {type: minimize, objectiveMetricName: loss}
  algorithm: {algorithmName: random}
  parameters: [{name: x, parameterType: double, feasibleSpace: {min: "1", max: "2"}}]
  trialTemplate:
    primaryContainerName: main
    trialParameters: [{name: x, reference: x}]
    trialSpec:
      apiVersion: kubeflow.org/v1
      kind: PyTorchJob
      spec:
        pytorchReplicaSpecs:
          Master: {template: {spec: {containers: [{name: main, image: train, command: [train, "--x ${trialParameters.x}"]}]}}}
          Worker: {template: {spec: {containers: [{name: main, image: train, command: [train, "--x ${trialParameters.x}"]}]}}}
    retain: true
    successCondition: status.conditions.#(type=="Succeeded")#|#(status=="True")#
---
apiVersion: kubeflow.org/v1beta1
kind: Experiment
metadata: {name: custom}
spec:
  maxTrialCount: 4
  objective: {type: minimize, objectiveMetricName: loss}
  algorithm: {algorithmName: random}
  parameters: [{name: x, parameterType: double, feasibleSpace: {min: "1", max: "2"}}]
  trialTemplate:
    primaryContainerName: main
    trialParameters: [{name: x, reference: x}]
    trialSpec:
      apiVersion: example.com/v1
      kind: Study
      spec: {driver: {template: {spec: {containers: [{name: main, image: train, command: [train, "--x ${trialParameters.x}"]}]}}}}
    primaryPodLabels: {role: driver}
    successCondition: status.[@this].#(phase=="Done")#
    failureCondition: status.conditions.#(type=="Broken")#|#(status=="True")#
---
apiVersion: kubeflow.org/v1beta1
kind: Experiment
metadata: {name: from-config-map}
spec:
  maxTrialCount: 4
  objective: {type: minimize, objectiveMetricName: loss}
  algorithm: {algorithmName: random}
  parameters: [{name: x, parameterType: double, feasibleSpace: {min: "1", max: "2"}}]
  trialTemplate:
    primaryContainerName: node
    trialParameters: [{name: x, reference: x}, {name: ns, reference: "${trialSpec.Namespace}"}]
    configMap: {configMapName: templates, configMapNamespace: ml, templatePath: torch}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: templates, namespace: ml}
data:
  torch: |
    apiVersion: trainer.kubeflow.org/v1alpha1
    kind: TrainJob
    spec:
      runtimeRef: {name: torch}
      trainer:
        command: [train, ${trialParameters.x}, ${trialParameters.ns}]
        resourcesPerNode: {requests: {nvidia.com/gpu: 2}}
