# Recorded from a running controller. Every later version must continue it: do not edit or remove.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata:
  creationTimestamp: "2026-12-25T08:21:04Z"
  generation: 1
  name: search
  namespace: recording-qz5j5
  uid: a8ae0c9b-3b76-4f53-8719-4c8e97e46bcf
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
              [ $i = 0 ] || hold; echo "accuracy is 0.95"; echo "accuracy is 0.8"
            env:
            - name: NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            image: example.com/train:1
            name: main
            resources: {}
  metrics:
    patterns:
    - (\w+) is (\S+)
  numTrials: 4
  objectives:
  - direction: Maximize
    goal: "0.9"
    metric: accuracy
    strategy: Best
  parallelTrials: 2
  parameters:
  - name: x
    searchSpace:
      uniform:
        max: "1"
        min: "0"
        type: Float
  retainTrials: All
  suspend: false
status:
  active: 0
  completionTime: "2026-12-25T08:21:05Z"
  conditions:
  - lastTransitionTime: "2026-12-25T08:21:05Z"
    message: Trials are being created
    observedGeneration: 1
    reason: TrialsCreated
    status: "True"
    type: Created
  - lastTransitionTime: "2026-12-25T08:21:05Z"
    message: Trial search-e63dbb65-0 met the goal
    observedGeneration: 1
    reason: GoalReached
    status: "True"
    type: Complete
  earlyStopped: 1
  failed: 0
  gpuHours: "0"
  observedGeneration: 1
  progress: 2/4
  result:
    metrics:
    - name: accuracy
      value: "0.95"
    parameters:
    - name: x
      value: "0.198405"
    trainJobName: search-e63dbb65-0
  seed: 2057944472
  selector: trainer.kubeflow.org/optimization-job=search
  startTime: "2026-12-25T08:21:05Z"
  state: Complete
  succeeded: 1
  trials:
  - completionIndex: 0
    completionTime: "2026-12-25T08:21:05Z"
    creationTime: "2026-12-25T08:21:05Z"
    index: 0
    metrics:
    - name: accuracy
      value: "0.95"
    parameters:
    - name: x
      value: "0.198405"
    startTime: "2026-12-25T08:21:05Z"
    state: Succeeded
    trainJobName: search-e63dbb65-0
  - completionIndex: 1
    completionTime: "2026-12-25T08:21:05Z"
    creationTime: "2026-12-25T08:21:05Z"
    index: 1
    parameters:
    - name: x
      value: "0.341317"
    reason: GoalReached
    startTime: "2026-12-25T08:21:05Z"
    state: EarlyStopped
    trainJobName: search-e63dbb65-1
