apiVersion: kubeflow.org/v1beta1
kind: Experiment
metadata: {name: unquoted}
spec:
  maxTrialCount: 4
  objective: {type: minimize, objectiveMetricName: loss}
  algorithm: {algorithmName: random}
  parameters: [{name: x, parameterType: double, feasibleSpace: {min: 1, max: 2}}]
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
metadata: {name: misspelt}
spec:
  maxTrialCount: 4
  objective: {type: minimize, objectiveMetricName: loss}
  algorithm: {algorithmName: random}
  parameters: [{name: x, parameterType: double, feasibleSpace: {min: "1", max: "2"}}]
  maxTrailCount: 3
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
metadata: {name: several}
spec:
  maxTrialCount: 4
  objective: {type: minimize, objectiveMetricName: loss, metricStrategies: [{name: loss, value: max}]}
  algorithm: {algorithmName: anneal}
  parameters: [{name: x, parameterType: double, feasibleSpace: {min: "0,1", max: "2"}}]
  metricsCollectorSpec: {collector: {kind: Push}}
  trialTemplate:
    primaryContainerName: main
    trialParameters: [{name: x, reference: x}]
    trialSpec:
      apiVersion: batch/v1
      kind: Job
      spec: {template: {spec: {containers: [{name: main, image: train, workingDir: "/${trialParameters.x}", command: [train, "${trialParameters.y}"]}]}}}
    successCondition: status.[@this].#(succeeded=="1")#
---
apiVersion: kubeflow.org/v1beta1
kind: Experiment
metadata: {name: file}
spec:
  maxTrialCount: 4
  objective: {type: minimize, objectiveMetricName: loss}
  algorithm: {algorithmName: random}
  parameters: [{name: x, parameterType: double, feasibleSpace: {min: "1", max: "2"}}]
  metricsCollectorSpec: {collector: {kind: File}, source: {fileSystemPath: {path: /logs/m.csv}}}
  earlyStopping: {algorithmName: medianstop}
  trialTemplate:
    primaryContainerName: main
    trialParameters: [{name: x, reference: x}]
    trialSpec:
      apiVersion: batch/v1
      kind: Job
      spec: {template: {spec: {containers: [{name: main, image: train, args: ["${trialParameters.x}"]}]}}}
---
apiVersion: kubeflow.org/v1beta1
kind: Experiment
metadata: {name: no-config-map}
spec:
  maxTrialCount: 4
  objective: {type: minimize, objectiveMetricName: loss}
  algorithm: {algorithmName: random}
  parameters: [{name: x, parameterType: double, feasibleSpace: {min: "1", max: "2"}}]
  trialTemplate:
    primaryContainerName: main
    trialParameters: [{name: x, reference: x}]
    configMap: {configMapName: templates, configMapNamespace: ml, templatePath: job}
---
apiVersion: kubeflow.org/v1beta1
kind: Experiment
metadata: {name: no-pods}
spec:
  maxTrialCount: 4
  objective: {type: minimize, objectiveMetricName: loss}
  algorithm: {algorithmName: random}
  parameters: [{name: x, parameterType: double, feasibleSpace: {min: "1", max: "2"}}]
  trialTemplate:
    primaryContainerName: main
    trialParameters: [{name: x, reference: x}]
    trialSpec: {apiVersion: example.com/v1, kind: Flow, spec: {steps: [a]}}
---
apiVersion: kubeflow.org/v1beta1
kind: Experiment
metadata: {name: odd-condition}
spec:
  maxTrialCount: 4
  objective: {type: minimize, objectiveMetricName: loss}
  algorithm: {algorithmName: random}
  parameters: [{name: x, parameterType: double, feasibleSpace: {min: "1", max: "2"}}]
  trialTemplate:
    primaryContainerName: other
    trialParameters: [{name: x, reference: x}]
    trialSpec: {apiVersion: example.com/v1, kind: Study, spec: {template: {spec: {containers: [{name: main, image: train, command: [train, "--x ${trialParameters.x}"]}]}}}}
    failureCondition: status.errors.#(code>1)
---
apiVersion: kubeflow.org/v1beta1
kind: Experiment
metadata: {name: not-admitted}
spec:
  maxTrialCount: 4
  objective: {type: minimize, objectiveMetricName: loss}
  algorithm: {algorithmName: grid}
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
metadata: {name: tekton-script}
spec:
  maxTrialCount: 4
  objective: {type: minimize, objectiveMetricName: loss}
  algorithm: {algorithmName: random}
  parameters: [{name: x, parameterType: double, feasibleSpace: {min: "1", max: "2"}}]
  trialTemplate:
    trialParameters: [{name: x, reference: x}]
    primaryContainerName: step-fit
    primaryPodLabels: {tekton.dev/pipelineTask: training}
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
                  - {name: fit, image: train, script: "train ${trialParameters.x}"}
