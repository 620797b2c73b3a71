# Recorded from a running controller. Every later version must continue it: do not edit or remove.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata:
  creationTimestamp: "2026-12-25T08:21:21Z"
  generation: 1
  name: search
  namespace: recording-jdrpp
  uid: 8d47d117-f14f-4a4e-aef9-3488691302f6
spec:
  numTrials: 5
  objectives:
  - direction: Minimize
    metric: loss
    strategy: Last
  parallelTrials: 1
  parameters:
  - name: x
    searchSpace:
      uniform:
        max: "1"
        min: "0"
        type: Float
  pruneAlgorithm:
    asha:
      minSteps: 1
      reductionFactor: 2
    stepMetric: epoch
  retainTrials: All
  searchAlgorithm:
    bayesian:
      seed: 1
      startupTrials: 2
  suspend: false
  trainJobTemplate:
    metadata:
      labels:
        team: vision
    spec:
      managedBy: trainer.kubeflow.org/trainjob-controller
      runtimeRef:
        apiGroup: trainer.kubeflow.org
        kind: ClusterTrainingRuntime
        name: unused
      suspend: false
      trainer:
        command:
        - sh
        - -c
        - |-
          hold() { case $NAMESPACE in recording-*) sleep 600;; esac; }
          i=$OPTJOB_TRIAL_INDEX x=$KUBEFLOW_TRAINER_OPT_x
          case $i in 1) loss=9;; *) loss=0.$((9 - i));; esac
          echo "epoch=1 loss=$loss"; echo "epoch=2 loss=$loss"
          case $i in 1|3) hold;; esac
        env:
        - name: NAMESPACE
          valueFrom:
            fieldRef:
              fieldPath: metadata.namespace
status:
  active: 1
  conditions:
  - lastTransitionTime: "2026-12-25T08:21:22Z"
    message: Trials are being created
    observedGeneration: 1
    reason: TrialsCreated
    status: "True"
    type: Created
  earlyStopped: 1
  failed: 0
  gpuHours: "0"
  observedGeneration: 1
  progress: 3/5
  result:
    metrics:
    - name: loss
      value: "0.7"
    parameters:
    - name: x
      value: "0.501362"
    trainJobName: search-f12c6587-2
  seed: 1
  selector: trainer.kubeflow.org/optimization-job=search
  startTime: "2026-12-25T08:21:21Z"
  state: Running
  succeeded: 2
  trials:
  - completionIndex: 0
    completionTime: "2026-12-25T08:21:23Z"
    creationTime: "2026-12-25T08:21:21Z"
    index: 0
    metrics:
    - name: loss
      value: "0.9"
    parameters:
    - name: x
      value: "0.953694"
    rungs:
    - "0.9"
    - "0.9"
    startTime: "2026-12-25T08:21:22Z"
    state: Succeeded
    trainJobName: search-f12c6587-0
  - completionIndex: 1
    completionTime: "2026-12-25T08:21:24Z"
    creationTime: "2026-12-25T08:21:23Z"
    index: 1
    metrics:
    - name: loss
      value: "9"
    parameters:
    - name: x
      value: "0.202346"
    reason: Pruned
    rungs:
    - "9"
    - "9"
    startTime: "2026-12-25T08:21:23Z"
    state: EarlyStopped
    trainJobName: search-f12c6587-1
  - completionIndex: 2
    completionTime: "2026-12-25T08:21:25Z"
    creationTime: "2026-12-25T08:21:24Z"
    index: 2
    metrics:
    - name: loss
      value: "0.7"
    parameters:
    - name: x
      value: "0.501362"
    rungs:
    - "0.7"
    - "0.7"
    startTime: "2026-12-25T08:21:24Z"
    state: Succeeded
    trainJobName: search-f12c6587-2
  - creationTime: "2026-12-25T08:21:26Z"
    index: 3
    metrics:
    - name: loss
      value: "0.6"
    parameters:
    - name: x
      value: "0.657245"
    rungs:
    - "0.6"
    - "0.6"
    startTime: "2026-12-25T08:21:26Z"
    state: Running
    trainJobName: search-f12c6587-3
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata:
  creationTimestamp: "2026-12-25T08:21:26Z"
  generation: 1
  labels:
    team: vision
    trainer.kubeflow.org/optimization-job: search
  name: search-f12c6587-3
  namespace: recording-jdrpp
  ownerReferences:
  - apiVersion: trainer.kubeflow.org/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: OptimizationJob
    name: search
    uid: 8d47d117-f14f-4a4e-aef9-3488691302f6
  uid: ae6a8f8e-b17a-4df3-9877-3824c35cbf54
spec:
  managedBy: trainer.kubeflow.org/trainjob-controller
  runtimeRef:
    apiGroup: trainer.kubeflow.org
    kind: ClusterTrainingRuntime
    name: unused
  suspend: false
  trainer:
    command:
    - sh
    - -c
    - |-
      hold() { case $NAMESPACE in recording-*) sleep 600;; esac; }
      i=$OPTJOB_TRIAL_INDEX x=$KUBEFLOW_TRAINER_OPT_x
      case $i in 1) loss=9;; *) loss=0.$((9 - i));; esac
      echo "epoch=1 loss=$loss"; echo "epoch=2 loss=$loss"
      case $i in 1|3) hold;; esac
    env:
    - name: KUBEFLOW_TRAINER_OPT_x
      value: "0.657245"
    - name: OPTJOB_TRIAL_NAME
      value: search-f12c6587-3
    - name: OPTJOB_TRIAL_INDEX
      value: "3"
    - name: NAMESPACE
      valueFrom:
        fieldRef:
          fieldPath: metadata.namespace
