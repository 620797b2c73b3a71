# Recorded from a running controller. Every later version must continue it: do not edit or remove.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata:
  creationTimestamp: "2026-12-25T08:21:01Z"
  generation: 1
  name: search
  namespace: recording-jglsn
  uid: 4018976f-592c-4e3a-8b4a-bd8922d74b2e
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
              echo "loss=$x"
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
      categorical:
        choices:
        - "1"
        - "2"
  retainTrials: All
  suspend: false
status:
  active: 0
  completionTime: "2026-12-25T08:21:04Z"
  conditions:
  - lastTransitionTime: "2026-12-25T08:21:02Z"
    message: Trials are being created
    observedGeneration: 1
    reason: TrialsCreated
    status: "True"
    type: Created
  - lastTransitionTime: "2026-12-25T08:21:04Z"
    message: The search space has no point left after 2 trials
    observedGeneration: 1
    reason: SearchSpaceExhausted
    status: "True"
    type: Complete
  earlyStopped: 0
  failed: 0
  gpuHours: "0"
  observedGeneration: 1
  progress: 2/3
  result:
    metrics:
    - name: loss
      value: "1"
    parameters:
    - name: x
      value: "1"
    trainJobName: search-728cf4fb-1
  seed: 1088367431
  selector: trainer.kubeflow.org/optimization-job=search
  startTime: "2026-12-25T08:21:01Z"
  state: Complete
  succeeded: 2
  trials:
  - completionIndex: 0
    completionTime: "2026-12-25T08:21:02Z"
    creationTime: "2026-12-25T08:21:01Z"
    index: 0
    metrics:
    - name: loss
      value: "2"
    parameters:
    - name: x
      value: "2"
    startTime: "2026-12-25T08:21:02Z"
    state: Succeeded
    trainJobName: search-728cf4fb-0
  - completionIndex: 1
    completionTime: "2026-12-25T08:21:04Z"
    creationTime: "2026-12-25T08:21:03Z"
    index: 1
    metrics:
    - name: loss
      value: "1"
    parameters:
    - name: x
      value: "1"
    startTime: "2026-12-25T08:21:03Z"
    state: Succeeded
    trainJobName: search-728cf4fb-1
