# Recorded from a running controller. Every later version must continue it: do not edit or remove.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata:
  creationTimestamp: "2026-12-25T08:20:57Z"
  generation: 2
  name: search
  namespace: recording-bsm9m
  uid: 84411897-089d-4713-ae85-9a5a607779d6
spec:
  activeDeadlineSeconds: 1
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
              [ $i != 2 ] || hold; echo "loss=0.$((9 - i))"
            env:
            - name: NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            image: example.com/train:1
            name: main
            resources: {}
  numTrials: 5
  objectives:
  - direction: Minimize
    metric: loss
    strategy: Last
  parallelTrials: 1
  parameters:
  - name: x
    searchSpace:
      categorical:
        choices:
        - "1"
        - "2"
        - "3"
  - name: op
    searchSpace:
      categorical:
        choices:
        - conv
        - pool
        - skip
  pruneAlgorithm:
    median:
      minSteps: 1
      minTrials: 1
  retainTrials: All
  searchAlgorithm:
    reinforce:
      seed: 1
  suspend: false
status:
  active: 0
  completionTime: "2026-12-25T08:21:00Z"
  conditions:
  - lastTransitionTime: "2026-12-25T08:20:58Z"
    message: Trials are being created
    observedGeneration: 2
    reason: TrialsCreated
    status: "True"
    type: Created
  - lastTransitionTime: "2026-12-25T08:21:00Z"
    message: The deadline of 1 seconds has passed
    observedGeneration: 2
    reason: DeadlineExceeded
    status: "True"
    type: Complete
  earlyStopped: 1
  failed: 0
  gpuHours: "0"
  observedGeneration: 2
  progress: 3/5
  result:
    metrics:
    - name: loss
      value: "0.8"
    parameters:
    - name: x
      value: "2"
    - name: op
      value: pool
    trainJobName: search-755fa9e0-1
  seed: 1
  selector: trainer.kubeflow.org/optimization-job=search
  startTime: "2026-12-25T08:20:57Z"
  state: Complete
  succeeded: 2
  trials:
  - completionIndex: 0
    completionTime: "2026-12-25T08:20:58Z"
    creationTime: "2026-12-25T08:20:57Z"
    index: 0
    metrics:
    - name: loss
      value: "0.9"
    parameters:
    - name: x
      value: "3"
    - name: op
      value: skip
    rungs:
    - "0.9"
    startTime: "2026-12-25T08:20:58Z"
    state: Succeeded
    trainJobName: search-755fa9e0-0
  - completionIndex: 1
    completionTime: "2026-12-25T08:20:59Z"
    creationTime: "2026-12-25T08:20:58Z"
    index: 1
    metrics:
    - name: loss
      value: "0.8"
    parameters:
    - name: x
      value: "2"
    - name: op
      value: pool
    rungs:
    - "0.8"
    startTime: "2026-12-25T08:20:59Z"
    state: Succeeded
    trainJobName: search-755fa9e0-1
  - completionIndex: 2
    completionTime: "2026-12-25T08:21:00Z"
    creationTime: "2026-12-25T08:20:59Z"
    index: 2
    parameters:
    - name: x
      value: "2"
    - name: op
      value: skip
    reason: DeadlineExceeded
    startTime: "2026-12-25T08:20:59Z"
    state: EarlyStopped
    trainJobName: search-755fa9e0-2
