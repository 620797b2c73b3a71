# Recorded from a running controller. Every later version must continue it: do not edit or remove.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata:
  creationTimestamp: "2026-12-25T08:20:50Z"
  generation: 3
  name: search
  namespace: recording-562j9
  uid: 2ff023b2-06cb-4178-83ab-83dff9ae4365
spec:
  jobTemplate:
    metadata:
      labels:
        team: vision
    spec:
      template:
        metadata: {}
        spec:
          containers:
          - command:
            - sh
            - -c
            - |-
              hold() { case $NAMESPACE in recording-*) sleep 600;; esac; }
              i=$OPTJOB_TRIAL_INDEX x=$KUBEFLOW_TRAINER_OPT_x
              [ $i != 3 ] || hold; echo "loss=$x"
            env:
            - name: NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            image: example.com/train:1
            name: main
            resources: {}
  numTrials: 3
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
  - name: epochs
    searchSpace:
      uniform:
        max: "4"
        min: "1"
        type: Int
  retainTrials: Best
  searchAlgorithm:
    hyperband:
      reductionFactor: 2
      resourceParameter: epochs
      seed: 1
  suspend: false
status:
  active: 0
  completionTime: "2026-12-25T08:20:57Z"
  conditions:
  - lastTransitionTime: "2026-12-25T08:20:51Z"
    message: Trials are being created
    observedGeneration: 3
    reason: TrialsCreated
    status: "True"
    type: Created
  - lastTransitionTime: "2026-12-25T08:20:57Z"
    message: The search is no longer suspended
    observedGeneration: 3
    reason: Resumed
    status: "False"
    type: Suspended
  - lastTransitionTime: "2026-12-25T08:20:57Z"
    message: All 4 trials have finished
    observedGeneration: 3
    reason: MaxTrialsReached
    status: "True"
    type: Complete
  earlyStopped: 1
  failed: 0
  gpuHours: "0"
  inactiveSeconds: 1
  observedGeneration: 3
  progress: 4/4
  result:
    metrics:
    - name: loss
      value: "0.202346"
    parameters:
    - name: x
      value: "0.202346"
    - name: epochs
      value: "1"
    trainJobName: search-7c3d7871-1
  seed: 1
  selector: trainer.kubeflow.org/optimization-job=search
  startTime: "2026-12-25T08:20:50Z"
  state: Complete
  succeeded: 3
  trials:
  - completionIndex: 0
    completionTime: "2026-12-25T08:20:51Z"
    creationTime: "2026-12-25T08:20:50Z"
    index: 0
    metrics:
    - name: loss
      value: "0.953694"
    parameters:
    - name: x
      value: "0.953694"
    - name: epochs
      value: "1"
    startTime: "2026-12-25T08:20:51Z"
    state: Succeeded
    trainJobName: search-7c3d7871-0
  - completionIndex: 1
    completionTime: "2026-12-25T08:20:53Z"
    creationTime: "2026-12-25T08:20:52Z"
    index: 1
    metrics:
    - name: loss
      value: "0.202346"
    parameters:
    - name: x
      value: "0.202346"
    - name: epochs
      value: "1"
    startTime: "2026-12-25T08:20:52Z"
    state: Succeeded
    trainJobName: search-7c3d7871-1
  - completionIndex: 2
    completionTime: "2026-12-25T08:20:54Z"
    creationTime: "2026-12-25T08:20:53Z"
    index: 2
    metrics:
    - name: loss
      value: "0.501362"
    parameters:
    - name: x
      value: "0.501362"
    - name: epochs
      value: "1"
    startTime: "2026-12-25T08:20:54Z"
    state: Succeeded
    trainJobName: search-7c3d7871-2
  - completionIndex: 3
    completionTime: "2026-12-25T08:20:57Z"
    creationTime: "2026-12-25T08:20:55Z"
    index: 3
    parameters:
    - name: x
      value: "0.480225"
    - name: epochs
      value: "1"
    reason: MaxTrialsReached
    state: EarlyStopped
    trainJobName: search-7c3d7871-3
