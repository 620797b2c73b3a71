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
---
apiVersion: kubeflow.org/v1beta1
kind: Experiment
metadata: {name: argo}
spec:
  maxTrialCount: 4
  objective: {type: minimize, objectiveMetricName: loss}
  algorithm: {algorithmName: random}
  parameters: [{name: x, parameterType: double, feasibleSpace: {min: "1", max: "2"}}]
  trialTemplate:
    trialParameters: [{name: x, reference: x}]
    primaryContainerName: main
    primaryPodLabels: {step: train}
    successCondition: status.[@this].#(phase=="Succeeded")#
    failureCondition: status.[@this].#(phase=="Failed")#
    trialSpec:
      apiVersion: argoproj.io/v1alpha1
      kind: Workflow
      spec:
        entrypoint: all
        templates:
          - {name: all, steps: [[{name: prepare, template: prepare}], [{name: train, template: train}]]}
          - {name: prepare, container: {image: fetch, command: [fetch, "a b"]}}
          - {name: train, metadata: {labels: {step: train}}, container: {image: train, command: [train, "--x=${trialParameters.x}"]}}
---
apiVersion: kubeflow.org/v1beta1
kind: Experiment
metadata: {name: tekton}
spec:
  maxTrialCount: 4
  objective: {type: minimize, objectiveMetricName: loss}
  algorithm: {algorithmName: random}
  parameters: [{name: x, parameterType: double, feasibleSpace: {min: "1", max: "2"}}]
  trialTemplate:
    trialParameters: [{name: x, reference: x}]
    primaryContainerName: step-fit
    primaryPodLabels: {tekton.dev/pipelineTask: train}
    successCondition: status.conditions.#(type=="Succeeded")#|#(status=="True")#
    failureCondition: status.conditions.#(type=="Succeeded")#|#(status=="False")#
    trialSpec:
      apiVersion: tekton.dev/v1
      kind: PipelineRun
      spec:
        pipelineSpec:
          tasks:
            - name: train
              taskSpec:
                steps:
                  - {name: fetch, image: fetch, script: fetch --all}
                  - {name: fit, image: train, command: [train, "--x=${trialParameters.x}"]}
