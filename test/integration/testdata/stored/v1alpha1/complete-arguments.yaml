# Recorded from a running controller. Every later version must continue it: do not edit or remove.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata:
  annotations:
    trainer.kubeflow.org/history: search
  creationTimestamp: "2026-12-31T09:55:29Z"
  generation: 1
  name: search
  namespace: recording-nkf2n
  uid: bc7ba2aa-f123-48e9-a990-63d4639a2996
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
  - name: "true"
    searchSpace:
      categorical:
        choices:
        - a
        type: String
  retainTrials: All
  searchAlgorithm:
    grid: {}
  suspend: false
status:
  active: 0
  completionTime: "2026-12-31T09:55:30Z"
  conditions:
  - lastTransitionTime: "2026-12-31T09:55:30Z"
    message: Trials are being created
    observedGeneration: 1
    reason: TrialsCreated
    status: "True"
    type: Created
  - lastTransitionTime: "2026-12-31T09:55:30Z"
    message: No trial is in trouble
    observedGeneration: 1
    reason: Healthy
    status: "True"
    type: TrialsHealthy
  - lastTransitionTime: "2026-12-31T09:55:30Z"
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
      value: "1"
    parameters:
    - name: x
      value: "null"
    - name: "true"
      value: a
    trainJobName: search-b9f8fbc0-1
  selector: trainer.kubeflow.org/optimization-job=search
  startTime: "2026-12-31T09:55:29Z"
  startingPointsTaken: 0
  state: Complete
  succeeded: 2
  trials:
  - completionIndex: 0
    completionTime: "2026-12-31T09:55:30Z"
    creationTime: "2026-12-31T09:55:29Z"
    index: 0
    metrics:
    - name: loss
      value: "4"
    parameters:
    - name: x
      value: '[1, 2]'
    - name: "true"
      value: a
    startTime: "2026-12-31T09:55:30Z"
    state: Succeeded
    trainJobName: search-b9f8fbc0-0
  - completionIndex: 1
    completionTime: "2026-12-31T09:55:30Z"
    creationTime: "2026-12-31T09:55:30Z"
    index: 1
    metrics:
    - name: loss
      value: "1"
    parameters:
    - name: x
      value: "null"
    - name: "true"
      value: a
    startTime: "2026-12-31T09:55:30Z"
    state: Succeeded
    trainJobName: search-b9f8fbc0-1
