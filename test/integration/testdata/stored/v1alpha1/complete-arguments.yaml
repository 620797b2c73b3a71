# Recorded from a running controller. Every later version must continue it: do not edit or remove.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata:
  annotations:
    trainer.kubeflow.org/history: search
  creationTimestamp: "2026-12-31T10:32:58Z"
  generation: 1
  name: search
  namespace: recording-j4wq2
  uid: 925f3c97-b1a1-4b85-b146-446f7b2940df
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
          - args:
            - sh
            - $(OPTJOB_ARGUMENTS)
            command:
            - sh
            - -c
            - |-
              hold() { case $NAMESPACE in recording-*) sleep 600;; esac; }
              i=$OPTJOB_TRIAL_INDEX x=$KUBEFLOW_TRAINER_OPT_x
              set -- "$@"; echo "loss=$#"
            env:
            - name: NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            image: example.com/train:1
            name: main
            resources: {}
  numTrials: 2
  objectives:
  - direction: Minimize
    metric: loss
    strategy: Last
  parallelTrials: 1
  parameters:
  - argument: --size
    name: x
    searchSpace:
      categorical:
        choices:
        - '[1, 2]'
        - "null"
        type: JSON
  - name: kind
    searchSpace:
      categorical:
        choices:
        - a
        - b
        type: String
  retainTrials: All
  searchAlgorithm:
    grid: {}
  suspend: false
status:
  active: 0
  completionTime: "2026-12-31T10:32:58Z"
  conditions:
  - lastTransitionTime: "2026-12-31T10:32:58Z"
    message: Trials are being created
    observedGeneration: 1
    reason: TrialsCreated
    status: "True"
    type: Created
  - lastTransitionTime: "2026-12-31T10:32:58Z"
    message: No trial is in trouble
    observedGeneration: 1
    reason: Healthy
    status: "True"
    type: TrialsHealthy
  - lastTransitionTime: "2026-12-31T10:32:58Z"
    message: All 2 trials have finished
    observedGeneration: 1
    reason: MaxTrialsReached
    status: "True"
    type: Complete
  earlyStopped: 0
  failed: 0
  gpuHours: "0"
  observedGeneration: 1
  progress: 2/2
  result:
    metrics:
    - name: loss
      value: "4"
    parameters:
    - name: x
      value: '[1, 2]'
    - name: kind
      value: a
    trainJobName: search-276a8d0f-0
  selector: trainer.kubeflow.org/optimization-job=search
  startTime: "2026-12-31T10:32:58Z"
  startingPointsTaken: 0
  state: Complete
  succeeded: 2
  trials:
  - completionIndex: 0
    completionTime: "2026-12-31T10:32:58Z"
    creationTime: "2026-12-31T10:32:58Z"
    index: 0
    metrics:
    - name: loss
      value: "4"
    parameters:
    - name: x
      value: '[1, 2]'
    - name: kind
      value: a
    startTime: "2026-12-31T10:32:58Z"
    state: Succeeded
    trainJobName: search-276a8d0f-0
  - completionIndex: 1
    completionTime: "2026-12-31T10:32:58Z"
    creationTime: "2026-12-31T10:32:58Z"
    index: 1
    metrics:
    - name: loss
      value: "4"
    parameters:
    - name: x
      value: '[1, 2]'
    - name: kind
      value: b
    startTime: "2026-12-31T10:32:58Z"
    state: Succeeded
    trainJobName: search-276a8d0f-1
