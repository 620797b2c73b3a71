# Recorded from a running controller. Every later version must continue it: do not edit or remove.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata:
  creationTimestamp: "2026-12-31T03:20:43Z"
  generation: 1
  name: search
  namespace: recording-g7tjt
  uid: d5ee14ae-54f3-4f22-b6cd-61389b0699c1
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
              echo loss=9; echo "loss=$x latency=$((OPTJOB_REPEAT + 1))ms"
            env:
            - name: NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            image: example.com/train:1
            name: main
            resources: {}
  metrics:
    additional:
    - latency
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
  priorTrials:
  - metrics:
    - name: loss
      value: "9"
    parameters:
    - name: x
      value: "0.5"
    pruned: true
  repeats:
    count: 2
    top: 1
  retainTrials: All
  suspend: false
status:
  active: 0
  completionTime: "2026-12-31T03:20:45Z"
  conditions:
  - lastTransitionTime: "2026-12-31T03:20:44Z"
    message: Trials are being created
    observedGeneration: 1
    reason: TrialsCreated
    status: "True"
    type: Created
  - lastTransitionTime: "2026-12-31T03:20:44Z"
    message: No trial is in trouble
    observedGeneration: 1
    reason: Healthy
    status: "True"
    type: TrialsHealthy
  - lastTransitionTime: "2026-12-31T03:20:45Z"
    message: All 3 trials have finished
    observedGeneration: 1
    reason: MaxTrialsReached
    status: "True"
    type: Complete
  earlyStopped: 0
  failed: 0
  gpuHours: "0"
  observedGeneration: 1
  progress: 3/3
  result:
    metrics:
    - name: loss
      value: "0.316302"
    - name: latency
      value: "1.5"
    parameters:
    - name: x
      value: "0.316302"
    trainJobName: search-09db29d6-0
  seed: 1787742334
  selector: trainer.kubeflow.org/optimization-job=search
  startTime: "2026-12-31T03:20:44Z"
  startingPointsTaken: 0
  state: Complete
  succeeded: 3
  trials:
  - completionIndex: 0
    completionTime: "2026-12-31T03:20:44Z"
    creationTime: "2026-12-31T03:20:44Z"
    curve:
      counted: true
      steps:
      - "1"
      - "2"
      values:
      - "9"
      - "0.316302"
    index: 0
    metrics:
    - name: loss
      value: "0.316302"
    - name: latency
      value: "1"
    parameters:
    - name: x
      value: "0.316302"
    startTime: "2026-12-31T03:20:44Z"
    state: Succeeded
    trainJobName: search-09db29d6-0
  - completionIndex: 1
    completionTime: "2026-12-31T03:20:44Z"
    creationTime: "2026-12-31T03:20:44Z"
    curve:
      counted: true
      steps:
      - "1"
      - "2"
      values:
      - "9"
      - "0.403722"
    index: 1
    metrics:
    - name: loss
      value: "0.403722"
    - name: latency
      value: "1"
    parameters:
    - name: x
      value: "0.403722"
    startTime: "2026-12-31T03:20:44Z"
    state: Succeeded
    trainJobName: search-09db29d6-1
  - completionIndex: 2
    completionTime: "2026-12-31T03:20:45Z"
    creationTime: "2026-12-31T03:20:44Z"
    curve:
      counted: true
      steps:
      - "1"
      - "2"
      values:
      - "9"
      - "0.316302"
    index: 2
    metrics:
    - name: loss
      value: "0.316302"
    - name: latency
      value: "2"
    parameters:
    - name: x
      value: "0.316302"
    repeat: 1
    startTime: "2026-12-31T03:20:45Z"
    state: Succeeded
    trainJobName: search-09db29d6-2
  units:
  - metric: latency
    unit: ms
