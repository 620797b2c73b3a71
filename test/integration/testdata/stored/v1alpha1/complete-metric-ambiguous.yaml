# Recorded from a running controller. Every later version must continue it: do not edit or remove.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: OptimizationJob
metadata:
  creationTimestamp: "2026-12-29T03:32:42Z"
  generation: 1
  name: search
  namespace: recording-tqgmk
  uid: 7fa2c69a-5da7-43ce-8109-7c3df180ed72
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
              printf "[1]\ttraining's l2: 0.1\tvalid_1's l2: $x\n"
            env:
            - name: NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            image: example.com/train:1
            name: main
            resources: {}
  numTrials: 1
  objectives:
  - direction: Minimize
    metric: l2
    strategy: Last
  parallelTrials: 1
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
  completionTime: "2026-12-29T03:32:42Z"
  conditions:
  - lastTransitionTime: "2026-12-29T03:32:42Z"
    message: No trial has been created yet
    observedGeneration: 1
    reason: NoTrialYet
    status: Unknown
    type: Created
  - lastTransitionTime: "2026-12-29T03:32:42Z"
    message: 'Trial search-42e26588-0: l2 is ambiguous: the log has training''s l2
      and valid_1''s l2; create the job anew with the whole name, or write the result
      to /dev/termination-log'
    observedGeneration: 1
    reason: MetricAmbiguous
    status: "False"
    type: TrialsHealthy
  - lastTransitionTime: "2026-12-29T03:32:42Z"
    message: The only trial has finished
    observedGeneration: 1
    reason: MaxTrialsReached
    status: "True"
    type: Complete
  earlyStopped: 0
  failed: 0
  gpuHours: "0"
  observedGeneration: 1
  progress: 1/1
  result:
    metrics:
    - name: l2
      value: "0.562157"
    parameters:
    - name: x
      value: "0.562157"
    trainJobName: search-42e26588-0
  seed: 166792799
  selector: trainer.kubeflow.org/optimization-job=search
  startTime: "2026-12-29T03:32:42Z"
  state: Complete
  succeeded: 1
  trials:
  - completionIndex: 0
    completionTime: "2026-12-29T03:32:42Z"
    creationTime: "2026-12-29T03:32:42Z"
    index: 0
    metrics:
    - name: l2
      value: "0.562157"
    parameters:
    - name: x
      value: "0.562157"
    startTime: "2026-12-29T03:32:42Z"
    state: Succeeded
    trainJobName: search-42e26588-0
