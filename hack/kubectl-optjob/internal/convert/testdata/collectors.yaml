# The relay needs no shell, so the entrypoint may stay unknown. It shows the file to a pruner, as its user, from its volume.
apiVersion: kubeflow.org/v1beta1
kind: Experiment
metadata: {name: pruned}
spec:
  maxTrialCount: 4
  objective: {type: minimize, objectiveMetricName: loss}
  algorithm: {algorithmName: random}
  parameters: [{name: x, parameterType: double, feasibleSpace: {min: "1", max: "2"}}]
  metricsCollectorSpec: {collector: {kind: File}}
  earlyStopping: {algorithmName: medianstop}
  trialTemplate:
    primaryContainerName: main
    trialParameters: [{name: x, reference: x}]
    trialSpec:
      apiVersion: batch/v1
      kind: Job
      spec:
        template:
          spec:
            containers:
              - name: main
                image: train
                args: [train, "${trialParameters.x}"]
                volumeMounts: [{name: out, mountPath: /var/log/katib/}]
                securityContext: {runAsUser: 1000, runAsNonRoot: true, readOnlyRootFilesystem: true}
            initContainers: [{name: fetch, image: fetch}]
            volumes: [{name: out, emptyDir: {}}]
---
# Only the reporting pod gets a relay.
apiVersion: kubeflow.org/v1beta1
kind: Experiment
metadata: {name: events}
spec:
  maxTrialCount: 4
  objective: {type: minimize, objectiveMetricName: validation/epoch_loss}
  algorithm: {algorithmName: random}
  parameters: [{name: x, parameterType: double, feasibleSpace: {min: "1", max: "2"}}]
  metricsCollectorSpec: {collector: {kind: TensorFlowEvent}}
  trialTemplate:
    primaryContainerName: tensorflow
    trialParameters: [{name: x, reference: x}]
    trialSpec:
      apiVersion: kubeflow.org/v1
      kind: TFJob
      spec:
        tfReplicaSpecs:
          Chief: {template: {spec: {containers: [{name: tensorflow, image: train, command: [train, "${trialParameters.x}"]}]}}}
          Worker: {template: {spec: {containers: [{name: tensorflow, image: train, command: [train, "${trialParameters.x}"]}]}}}
---
# The name starts with the folder itself, so the relay starts above it.
apiVersion: kubeflow.org/v1beta1
kind: Experiment
metadata: {name: events-folder}
spec:
  maxTrialCount: 4
  objective: {type: minimize, objectiveMetricName: test/loss}
  algorithm: {algorithmName: random}
  parameters: [{name: x, parameterType: double, feasibleSpace: {min: "1", max: "2"}}]
  metricsCollectorSpec: {collector: {kind: TensorFlowEvent}, source: {fileSystemPath: {path: /logs/test/, kind: Directory}}}
  trialTemplate:
    primaryContainerName: main
    trialParameters: [{name: x, reference: x}]
    trialSpec:
      apiVersion: batch/v1
      kind: Job
      spec:
        template:
          spec:
            containers:
              - name: main
                image: train
                command: [train, "${trialParameters.x}"]
---
# The file is printed after the command: a TrainJob has no pod template.
apiVersion: kubeflow.org/v1beta1
kind: Experiment
metadata: {name: trainjob}
spec:
  maxTrialCount: 4
  objective: {type: minimize, objectiveMetricName: loss}
  algorithm: {algorithmName: random}
  parameters: [{name: x, parameterType: double, feasibleSpace: {min: "1", max: "2"}}]
  metricsCollectorSpec: {collector: {kind: File}}
  trialTemplate:
    primaryContainerName: node
    trialParameters: [{name: x, reference: x}]
    trialSpec:
      apiVersion: trainer.kubeflow.org/v1alpha1
      kind: TrainJob
      spec: {runtimeRef: {name: torch}, trainer: {command: [train, "${trialParameters.x}"]}}
---
# The same, because a relay could read an earlier trial's file.
apiVersion: kubeflow.org/v1beta1
kind: Experiment
metadata: {name: claim}
spec:
  maxTrialCount: 4
  objective: {type: minimize, objectiveMetricName: loss}
  algorithm: {algorithmName: random}
  parameters: [{name: x, parameterType: double, feasibleSpace: {min: "1", max: "2"}}]
  metricsCollectorSpec: {collector: {kind: File}}
  trialTemplate:
    primaryContainerName: main
    trialParameters: [{name: x, reference: x}]
    trialSpec:
      apiVersion: batch/v1
      kind: Job
      spec:
        template:
          spec:
            containers:
              - name: main
                image: train
                command: [train, "${trialParameters.x}"]
                volumeMounts: [{name: out, mountPath: /var/log/katib/}]
            volumes: [{name: out, persistentVolumeClaim: {claimName: shared}}]
---
# The same, because the pattern is written for the table's own lines.
apiVersion: kubeflow.org/v1beta1
kind: Experiment
metadata: {name: table}
spec:
  maxTrialCount: 4
  objective: {type: minimize, objectiveMetricName: loss}
  algorithm: {algorithmName: random}
  parameters: [{name: x, parameterType: double, feasibleSpace: {min: "1", max: "2"}}]
  metricsCollectorSpec: {collector: {kind: File}, source: {fileSystemPath: {path: /logs/m.csv}, filter: {metricsFormat: ['(\w+),(.+)']}}}
  trialTemplate:
    primaryContainerName: main
    trialParameters: [{name: x, reference: x}]
    trialSpec:
      apiVersion: batch/v1
      kind: Job
      spec:
        template:
          spec:
            containers:
              - name: main
                image: train
                command: [train, "${trialParameters.x}"]
---
# Refused.
apiVersion: kubeflow.org/v1beta1
kind: Experiment
metadata: {name: trainjob-pruned}
spec:
  maxTrialCount: 4
  objective: {type: minimize, objectiveMetricName: loss}
  algorithm: {algorithmName: random}
  parameters: [{name: x, parameterType: double, feasibleSpace: {min: "1", max: "2"}}]
  metricsCollectorSpec: {collector: {kind: File}}
  earlyStopping: {algorithmName: medianstop}
  trialTemplate:
    primaryContainerName: node
    trialParameters: [{name: x, reference: x}]
    trialSpec:
      apiVersion: trainer.kubeflow.org/v1alpha1
      kind: TrainJob
      spec: {runtimeRef: {name: torch}, trainer: {command: [train, "${trialParameters.x}"]}}
---
# Refused.
apiVersion: kubeflow.org/v1beta1
kind: Experiment
metadata: {name: trainjob-events}
spec:
  maxTrialCount: 4
  objective: {type: minimize, objectiveMetricName: loss}
  algorithm: {algorithmName: random}
  parameters: [{name: x, parameterType: double, feasibleSpace: {min: "1", max: "2"}}]
  metricsCollectorSpec: {collector: {kind: TensorFlowEvent}}
  trialTemplate:
    primaryContainerName: node
    trialParameters: [{name: x, reference: x}]
    trialSpec:
      apiVersion: trainer.kubeflow.org/v1alpha1
      kind: TrainJob
      spec: {runtimeRef: {name: torch}, trainer: {command: [train, "${trialParameters.x}"]}}
---
# Refused.
apiVersion: kubeflow.org/v1beta1
kind: Experiment
metadata: {name: events-file}
spec:
  maxTrialCount: 4
  objective: {type: minimize, objectiveMetricName: loss}
  algorithm: {algorithmName: random}
  parameters: [{name: x, parameterType: double, feasibleSpace: {min: "1", max: "2"}}]
  metricsCollectorSpec: {collector: {kind: TensorFlowEvent}, source: {fileSystemPath: {path: /logs/events, kind: File}}}
  trialTemplate:
    primaryContainerName: main
    trialParameters: [{name: x, reference: x}]
    trialSpec:
      apiVersion: batch/v1
      kind: Job
      spec:
        template:
          spec:
            containers:
              - name: main
                image: train
                command: [train, "${trialParameters.x}"]
