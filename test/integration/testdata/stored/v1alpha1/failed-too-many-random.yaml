# Recorded from a running controller. Every later version must continue it: do not edit or remove.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata:
  creationTimestamp: "2026-12-25T08:21:12Z"
  generation: 1
  name: search
  namespace: recording-cx26v
  uid: 8e3f8ac6-8dc6-41a9-abbe-17fb39087a88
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
              case $i in 0) exit 1;; 1) hold;; esac; echo "loss=$x"
            env:
            - name: NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            image: example.com/train:1
            name: main
            resources: {}
  maxFailedTrials: 0
  numTrials: 4
  objectives:
  - direction: Minimize
    metric: loss
    strategy: Last
  parallelTrials: 2
  parameters:
  - name: x
    searchSpace:
      uniform:
        max: "1"
        min: "0"
        type: Float
  retainTrials: All
  searchAlgorithm:
    random:
      seed: 1
  suspend: false
status:
  active: 0
  completionTime: "2026-12-25T08:21:13Z"
  conditions:
  - lastTransitionTime: "2026-12-25T08:21:13Z"
    message: Trials are being created
    observedGeneration: 1
    reason: TrialsCreated
    status: "True"
    type: Created
  - lastTransitionTime: "2026-12-25T08:21:13Z"
    message: 1 of the trials failed, and maxFailedTrials is 0
    observedGeneration: 1
    reason: TooManyFailedTrials
    status: "True"
    type: Failed
  earlyStopped: 1
  failed: 1
  gpuHours: "0"
  observedGeneration: 1
  progress: 2/4
  seed: 1
  selector: trainer.kubeflow.org/optimization-job=search
  startTime: "2026-12-25T08:21:13Z"
  state: Failed
  succeeded: 0
  trials:
  - completionIndex: 0
    completionTime: "2026-12-25T08:21:13Z"
    creationTime: "2026-12-25T08:21:13Z"
    index: 0
    parameters:
    - name: x
      value: "0.888437"
    reason: TrainJobFailed
    startTime: "2026-12-25T08:21:13Z"
    state: Failed
    trainJobName: search-379c4057-0
  - completionIndex: 1
    completionTime: "2026-12-25T08:21:13Z"
    creationTime: "2026-12-25T08:21:13Z"
    index: 1
    parameters:
    - name: x
      value: "0.361235"
    reason: TooManyFailedTrials
    startTime: "2026-12-25T08:21:13Z"
    state: EarlyStopped
    trainJobName: search-379c4057-1
